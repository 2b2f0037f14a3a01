// A station whose access, door and link are real. Every other request's handler only says who reached it.
import { once } from 'node:events';
import { openAccess } from '../../firmware/access/main.ts';
import { Outbox } from '../../firmware/alerts/outbox.ts';
import { Link } from '../../firmware/link/link.ts';
import { requests } from '../../firmware/protocol/requests.ts';
import { answerOf, testCloud } from './cloud.ts';
import { stationParts } from './station-parts.ts';

/** `time.aheadMs` moves the station's clock. `reached` lists the requests that got past the door. */
export function guardedStation({ name = 'Maple Street', dataFolder = undefined } = {}) {
  const time = { aheadMs: 0 };
  const parts = { ...stationParts(dataFolder), clock: () => Date.now() + time.aheadMs };
  parts.history.changeStation({ name });
  const access = openAccess(parts);
  const reached = [];
  const tell = (request) => (_, caller) => {
    reached.push(request);
    return answerOf(
      `${caller.name} sees ${caller.history.cameras
        .map((camera) => camera.name)
        .sort()
        .join(' and ')} at ${name}.`,
    );
  };
  const handlers = {
    ...Object.fromEntries(Object.keys(requests).map((request) => [request, tell(request)])),
    ...access.handlers,
  };
  const door = access.door(handlers);
  const outbox = new Outbox({ ...parts, connections: access.connections, appUrl: () => '' });
  const link = new Link({
    ...parts,
    outbox,
    isPaired: () => access.cloud()?.paired === true,
    identity: access.identity,
    station: () => parts.history.station,
    door: door.link,
    accessHandlers: door.messages,
    acknowledge() {},
  });
  const online = async () => link.online || (await once(link, 'online'));
  const follow = () => link.dial(access.cloud()?.url);
  access.announceThrough(() => link.send('accessChanged', {}));
  return {
    ...{ ...parts, id: access.identity.station, time, access, door, handlers, link, outbox, reached, call: door.local },
    /** Dials its cloud, and any that it is given later. */
    async connect() {
      access.events.off('cloud', follow).on('cloud', follow);
      follow();
      if (access.cloud()) await online();
    },
    /** The code and link of `watchful pair`, once the cloud knows of them. */
    async offer(cloud) {
      await this.connect();
      const offer = await door.local('newCode', { cloud: cloud.publicUrl });
      await online();
      return offer;
    },
    close() {
      access.events.off('cloud', follow);
      link.close();
      access.close();
      parts.history.close();
    },
  };
}

/** A station and its own cloud, as in `watchful up`. */
export async function ownCloud(station = guardedStation(), options = {}) {
  const cloud = await testCloud({ ...options, policy: { ...options.policy, ownStation: station.id } });
  station.access.useOwnCloud({ url: cloud.localUrl, publicUrl: cloud.publicUrl });
  await station.connect();
  return { station, cloud };
}

export type GuardedStation = ReturnType<typeof guardedStation>;
export type TestCloud = Awaited<ReturnType<typeof testCloud>>;
