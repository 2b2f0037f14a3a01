import { parseInput, WatchfulError } from '../../../firmware/protocol/errors.ts';
import { TRANSFER_BYTES } from '../../../firmware/protocol/link-frames.ts';
import { messageSender, toStation } from '../../../firmware/protocol/link-messages.ts';
import { stationTime, utcMinute } from '../../../firmware/protocol/link-outage.ts';
import { type RequestName, type RequestOutput, requests } from '../../../firmware/protocol/requests.ts';
import type { StationState, Stations } from '../parts.ts';
import type { Links } from './links.ts';
import type { Presence } from './presence.ts';
import type { Replicas, StationMessage } from './replicas.ts';

const DEADLINE_MS = 30_000;
/** A clip may have to be encoded, and then climb a slow uplink. */
const CLIP_DEADLINE_MS = 120_000;

function offline(station: StationState | undefined): WatchfulError {
  if (!station) return new WatchfulError('unavailable', 'That station is not linked to this cloud. Switch it on.');
  if (station.online) return new WatchfulError('unavailable', `${station.name} is reconnecting. Try again shortly.`);
  const since = `${stationTime(station, station.sinceMs)} its time (${utcMinute(station.sinceMs)})`;
  return new WatchfulError(
    'unavailable',
    `${station.name} has been offline since ${since}, so its cameras cannot be asked. Check its power and internet.`,
  );
}

/** Carries messages to a station, over a link of this replica's or through the replica that holds it. */
export function relay(links: Links, presence: Presence, replicas: Replicas): Stations {
  async function failOffline(station: string): Promise<never> {
    throw offline((await presence.describe([station]))[0]);
  }

  async function sendHere({ station, name, input, deadlineMs }: StationMessage): Promise<unknown> {
    const link = links.get(station);
    if (!link || !(await link.ready)) return failOffline(station);
    if (name === 'request') link.channel.receiveLimitBytes = TRANSFER_BYTES;
    return link.channel.call(name, input, deadlineMs);
  }

  async function send(message: StationMessage): Promise<unknown> {
    if (links.get(message.station)) return sendHere(message);
    const replica = await presence.replicaOf(message.station);
    if (replica === null || replica === presence.replica) return failOffline(message.station);
    return replicas.forward(replica, message, () => failOffline(message.station));
  }

  replicas.onForwarded(sendHere);
  return {
    async call<Name extends RequestName>(station: string, key: string | undefined, name: Name, input: unknown) {
      const deadlineMs = name === 'getClip' ? CLIP_DEADLINE_MS : DEADLINE_MS;
      const output = await send({ station, name: 'request', input: { key, name, input }, deadlineMs });
      return parseInput(requests[name].output, output, "The station's reply is wrong") as RequestOutput<Name>;
    },
    to: (station) => messageSender(toStation, (name, input) => send({ station, name, input, deadlineMs: DEADLINE_MS })),
    describe: (stations) => presence.describe(stations),
  };
}
