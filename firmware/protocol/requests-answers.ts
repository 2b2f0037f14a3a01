import { z } from 'zod';
import { Answer } from './answer.ts';
import { Id, Name, Nothing, Time } from './fields.ts';
import { Direction } from './history.ts';
import { LIMITS } from './limits.ts';
import { request } from './request.ts';
import { CameraReference } from './requests-cameras.ts';

const Words = z
  .string()
  .max(LIMITS.questionCharacters, `is longer than ${LIMITS.questionCharacters.toLocaleString('en')} characters`);

export const MomentSearch = z.object({
  subject: Name.optional().describe(
    '"person", "dog", "cat", "car", "fall", or a name that the owner taught (see list_cameras). Leave out for all.',
  ),
  camera: CameraReference.optional().describe("A camera's name or its room. Leave out for all."),
  from: Time.optional().describe('Start of the period, in RFC 3339. Leave out to search the whole history.'),
  to: Time.optional().describe('End of the period, in RFC 3339. Leave out for now.'),
  direction: Direction.optional().describe('Only crossings of a door: "in" came in, "out" went out.'),
  group_by: z.enum(['hour', 'day', 'camera']).optional().describe('Adds counts by local hour, local day or camera.'),
  order: z.enum(['latest', 'earliest']).default('latest').describe('Which moments come first.'),
  limit: z.number().int().min(1).max(200).default(20).describe('Moments on one page.'),
  count: z.boolean().optional().describe('False leaves out the total, which is quicker over a long period.'),
  cursor: z.string().trim().max(400).optional().describe('The "next_cursor" of the page before.'),
});
export type MomentSearch = z.output<typeof MomentSearch>;

export const answerRequests = {
  ask: request({
    level: 'ask',
    tool: {
      name: 'ask',
      title: 'Ask the cameras',
      description:
        'Answers one question, in plain English, from what the cameras recorded: "Is anyone home?", "When did the dog ' +
        'last go out?", "How many people came in yesterday?", "Where are my keys?", "Any falls this week?", "What ' +
        'happened today?", "Are the cameras working?". Start here. Clock times are the station\'s local time. It cannot ' +
        'tell who someone is, what they wear or what they do. Pass on any gaps that the answer states: "unknown" means ' +
        'that the cameras could not see, never that nothing happened.',
      effect: 'reads',
    },
    input: z.object({ question: Words.describe('One question, in English.') }),
    output: Answer,
  }),
  findMoments: request({
    level: 'ask',
    tool: {
      name: 'find_moments',
      title: 'Find moments',
      description:
        'The exact form of "ask": counts and lists moments (one subject\'s stay on one camera) by subject, camera, ' +
        'period and direction, with the times when cameras could not see. Use it when "ask" did not understand, for ' +
        'counts by hour, day or camera, and to page through a long list.',
      effect: 'reads',
    },
    input: MomentSearch,
    output: Answer,
  }),
  startWatching: request({
    level: 'watch',
    tool: {
      name: 'start_watching',
      title: 'Start a standing request',
      description:
        'Has the station raise an alert when something happens, or fails to: "when the dog goes out", "if someone is ' +
        'at the front door for more than 5 minutes", "if more than 3 people are in the shop", "if nobody is in the ' +
        'kitchen by 10 am on weekdays". Add hours ("between 10 pm and 6 am"), "once" or an end ("until Friday") as ' +
        'needed. Check what the station repeats back. Alerts arrive through "subscribe_alerts" and "list_alerts".',
      effect: 'adds',
    },
    input: z.object({ request: Words.describe('What to watch for, in English.') }),
    output: Answer,
  }),
  stopWatching: request({
    level: 'watch',
    tool: {
      name: 'stop_watching',
      title: 'Stop a standing request',
      description:
        "Stops one standing request: this connection's own, or the owner's, who is told and can undo it. Fall and " +
        'camera alerts are part of the set-up and cannot be stopped.',
      effect: 'removes',
    },
    input: z.object({ id: Id.describe('Its id, from "list_watches" or "start_watching".') }),
    output: Answer,
  }),
  listWatches: request({
    level: 'watch',
    tool: {
      name: 'list_watches',
      title: 'List standing requests',
      description: "Lists this connection's standing requests and the owner's, each with its id and what it means.",
      effect: 'reads',
    },
    input: Nothing,
    output: Answer,
  }),
  /** Undoes a connection's stopping of one of the owner's standing requests. */
  resumeWatching: request({ level: 'owner', input: z.object({ id: Id }), output: Answer }),
};
