import querystring from 'node:querystring';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Handlers } from '../../access/caller.ts';
import { localCameras } from '../../media/local-devices.ts';
import { sameName } from '../../protocol/fields.ts';
import { localAddresses } from '../../protocol/node-mdns.ts';
import type { Pushed } from '../../protocol/observations.ts';
import type { cameraRequests } from '../../protocol/requests-cameras.ts';
import type { discoveryRequests, FoundCamera } from '../../protocol/requests-nodes.ts';
import type { Settings } from '../../system/settings.ts';
import type { Cameras } from '../registry.ts';
import { OnvifEvents } from './onvif-events.ts';
import type { OnvifLogin } from './onvif-jobs.ts';
import { probeOnvif } from './onvif-probe.ts';
import { onvifSources, serviceAddress } from './onvif-streams.ts';

const LOCAL_DEVICE = /^(\/dev\/|libcamera:)/;

interface Parts {
  cameras: Cameras;
  settings: Settings;
  log: Logger;
  /** Where the hub listens. Only those networks are searched. */
  host: string;
  cameraRequests: Pick<Handlers<typeof cameraRequests>, 'addCamera' | 'changeCamera'>;
  push(camera: string, pushed: Pushed): void;
}

export interface Discovery {
  handlers: Handlers<typeof discoveryRequests>;
  close(): void;
}

/** The login for an ONVIF service, if this source is a stream of the same device. */
function loginAt(address: string, source = ''): OnvifLogin | undefined {
  // A password may hold anything, so the host is taken from after the last `@`.
  const [, username = '', password = '', host] = /^\w+:\/\/(?:([^:]*):?(.*)@)?([^:/]+)/s.exec(source) ?? [];
  if (host !== new URL(address).hostname) return undefined;
  return { address, username: querystring.unescape(username), password: querystring.unescape(password) };
}

function watches(source: string, { kind, address }: FoundCamera): boolean {
  return kind === 'onvif' ? loginAt(address, source) !== undefined : source === address;
}

/** Finds cameras, adds them, and lets the motion signals of ONVIF cameras wake the detector. */
export function startDiscovery({ cameras, settings, log, host, push, ...parts }: Parts): Discovery {
  const { addCamera, changeCamera } = parts.cameraRequests;
  // Each camera's device service. The password is the one in its source, so there is only one to change.
  const services = settings.section('onvifServices', z.record(z.string(), z.url()));
  const events = new OnvifEvents(log, ({ camera, on }) => push(camera, { type: 'motion', on }));

  function followEvents(): void {
    const logins: Record<string, OnvifLogin> = {};
    for (const [camera, address] of Object.entries(services.get())) {
      const login = loginAt(address, cameras.setup(camera)?.source);
      if (login) logins[camera] = login;
    }
    events.follow(logins);
  }

  /** An ONVIF camera of this name that no longer answers where it was. */
  function lostCamera(name: string): string | undefined {
    const id = cameras.watched().find((camera) => sameName(camera.name, name))?.id;
    return id && services.get()[id] && cameras.health(id)?.state === 'down' ? id : undefined;
  }

  followEvents();
  cameras.on('change', followEvents);
  return {
    handlers: {
      async findCameras() {
        const addresses = localAddresses(host);
        const found = (await Promise.all([localCameras(), probeOnvif(addresses)])).flat();
        const watched = cameras.watched();
        return {
          cameras: found.map((camera) => ({
            ...camera,
            addedAs: watched.find(({ source }) => watches(source, camera))?.name,
          })),
          searchedNetwork: addresses.length > 0,
        };
      },
      async addFoundCamera({ address, username, password, ...wanted }, caller) {
        if (LOCAL_DEVICE.test(address)) return addCamera({ ...wanted, source: address }, caller);
        const service = serviceAddress(address);
        const setup = { ...wanted, ...(await onvifSources(service, { username, password })) };
        // Only the owner can say that it has moved. It keeps its masks, which removing and adding it would lose.
        const camera = lostCamera(wanted.name);
        const added = await (camera
          ? changeCamera({ ...setup, camera, subSource: setup.subSource ?? null }, caller)
          : addCamera(setup, caller));
        services.set({ ...services.get(), [added.id]: service.href });
        followEvents();
        return added;
      },
    },
    close() {
      cameras.off('change', followEvents);
      events.follow({});
    },
  };
}
