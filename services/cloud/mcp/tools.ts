// How each request of the table becomes a tool's result. One that is not named here is relayed, and shown as JSON.
import type { Answer } from '../../../firmware/protocol/answer.ts';
import { formatTime } from '../../../firmware/protocol/fields.ts';
import type { RequestName, RequestOutput } from '../../../firmware/protocol/requests.ts';
import { combine, resultOf, type Shown, type ToolResult } from './results.ts';
import { askEach, chooseAStation, type ToolCall } from './tool-call.ts';
import { subscribeAlerts, unsubscribeAlerts } from './tools-webhooks.ts';

type Run = (call: ToolCall) => Promise<ToolResult>;

function relayed<Name extends RequestName>(
  name: Name,
  show: (output: RequestOutput<Name>) => Shown,
  repeatData = false,
): Run {
  return async (call) => resultOf(await combine(call, await askEach(call, name), show), { repeatData });
}

/** For what must not happen on every station at once. */
function atOneStation(run: Run, applies = (_: ToolCall) => true): Run {
  return (call) =>
    call.targets.length > 1 && applies(call) ? chooseAStation(call, 'There are several stations.') : run(call);
}

function showAnswer({ pictures, ...data }: Answer): Shown {
  return { words: data.text, data, pictures };
}

function showCameras(data: RequestOutput<'listCameras'>): Shown {
  const { station, cameras, taught } = data;
  const lines = cameras.map(({ name, room, outdoor, door, watching, last_watched }) => {
    const state = watching ? 'watching' : `not watching${last_watched ? ` since ${last_watched}` : ''}`;
    return `- ${name}: ${[room, outdoor && 'outdoor', door && 'at a door', state].filter(Boolean).join(', ')}`;
  });
  const heading = `${station.name} (${station.timezone}) has ${lines.length > 0 ? 'these cameras:' : 'no camera for this connection.'}`;
  const names =
    taught.length > 0 ? [`Taught: ${taught.map(({ name, label }) => `${name} (${label})`).join(', ')}.`] : [];
  return { words: [heading, ...lines, ...names].join('\n'), data };
}

function showAlerts(data: RequestOutput<'listAlerts'>): Shown {
  const lines = data.alerts.map(
    ({ id, time, kind, severity, headline, detail, link }) =>
      `- ${id}, ${time}, ${`${severity} ${kind}`.trim()}: ${headline.replace(/\.$/, '')}. ${detail} ${link}`,
  );
  if (data.more) lines.push(`There are more. Call again with "after": "${data.alerts.at(-1)?.id}".`);
  return { words: lines.join('\n') || 'No alerts.', data };
}

/** An alert's id names its station, and says nothing of the place in another station's sequence. */
const listAlerts: Run = async (call) => {
  const run = relayed('listAlerts', showAlerts);
  const after = (call.input.after as string | undefined)?.trim().toLowerCase();
  if (!after || call.targets.length === 1) return run(call);
  const targets = call.targets.filter(({ id }) => after.startsWith(`${id}:`));
  if (targets.length === 0) return chooseAStation(call, '"after" does not begin with the id of a station.');
  const result = await run({ ...call, targets });
  result.content.push({
    type: 'text',
    text: "These are one station's alerts. Catch up on each other station with its own last id.",
  });
  return result;
};

/** A moment is on one station, so the others' "no such moment" is no news. */
async function findMoment<Name extends 'getPicture' | 'getClip'>(call: ToolCall, name: Name) {
  const { answered, failed } = await askEach(call, name);
  return { answered, failed: failed.filter(({ error }) => error.code === 'unavailable') };
}

const getPicture: Run = async (call) => {
  const shown = await combine(call, await findMoment(call, 'getPicture'), (picture) => {
    const { jpeg: _, ...data } = picture;
    return { words: 'This picture was recorded. It is not live.', data, pictures: [picture] };
  });
  return resultOf(shown);
};

const getClip: Run = async (call) => {
  const replies = await findMoment({ ...call, input: { ...call.input, range: { start: 0, bytes: 0 } } }, 'getClip');
  const shown = await combine(call, replies, ({ moment, camera, at, size }, station) => {
    const { url, endsMs } = call.parts.clipLink(call.connection, station, moment);
    const expires = formatTime(endsMs);
    const words = `The clip from ${camera} at ${at}: ${url}\nAnyone who has this link can watch it until ${expires}.`;
    return { words, data: { url, expires, moment, camera, at, size } };
  });
  return resultOf(shown);
};

const RUNS: Partial<Record<RequestName, Run>> = {
  ask: relayed('ask', showAnswer),
  findMoments: atOneStation(relayed('findMoments', showAnswer, true), ({ input }) => input.cursor !== undefined),
  startWatching: atOneStation(relayed('startWatching', showAnswer, true)),
  stopWatching: atOneStation(relayed('stopWatching', showAnswer)),
  listWatches: relayed('listWatches', showAnswer, true),
  listCameras: relayed('listCameras', showCameras),
  listAlerts,
  subscribeAlerts,
  unsubscribeAlerts,
  getPicture,
  getClip,
};

export function runTool(name: RequestName, call: ToolCall): Promise<ToolResult> {
  return (RUNS[name] ?? relayed(name, (output) => ({ words: JSON.stringify(output), data: output as object })))(call);
}
