import { z } from 'zod';
import { Correction } from './camera-setup.ts';
import { Bytes, Id, Nothing } from './fields.ts';
import { request } from './request.ts';

/** A question that the station puts to the owner: "Is this a person?" `box` is its place in `jpeg`. */
export const Doubt = Correction.pick({ id: true, atMs: true, label: true, box: true }).extend({
  camera: Id,
  question: z.string(),
  jpeg: Bytes,
});
export type Doubt = z.output<typeof Doubt>;

/** Only the owner sees the station's questions, and only the owner corrects it. */
export const visionRequests = {
  /** "That's nothing": removes a moment and its alerts. Its time stays watched. */
  dismissMoment: request({
    level: 'owner',
    input: z.object({ moment: Id }),
    /** Whether it will be ignored from now on. That takes its picture, and a camera that is being watched. */
    output: z.object({ learned: z.boolean() }),
  }),
  listDoubts: request({ level: 'owner', input: Nothing, output: z.object({ doubts: z.array(Doubt) }) }),
  answerDoubt: request({ level: 'owner', input: z.object({ doubt: Id, real: z.boolean() }), output: Nothing }),
  listCorrections: request({
    level: 'owner',
    input: Nothing,
    output: z.object({ corrections: z.array(Correction.omit({ pattern: true }).extend({ camera: Id })) }),
  }),
  /** What was ignored is reported again. A removed moment does not come back. */
  undoCorrection: request({ level: 'owner', input: z.object({ correction: Id }), output: Nothing }),
};
