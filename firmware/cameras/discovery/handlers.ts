import type { Handlers } from '../../access/caller.ts';
import { localNetworks } from '../../protocol/node-mdns.ts';
import type { cameraRequests } from '../../protocol/requests-cameras.ts';
import type { discoveryRequests, FoundCamera } from '../../protocol/requests-nodes.ts';
import type { Cameras } from '../registry.ts';
import { localCameras } from './local-devices.ts';
import { probeOnvif } from './onvif-probe.ts';
import { onvifSources } from './onvif-streams.ts';

const LOCAL_DEVICE = /^(\/dev\/|libcamera:)/;

interface Parts {
  cameras: Cameras;
  /** Where the hub listens. Only those networks are searched. */
  host: string;
  addCamera: Handlers<typeof cameraRequests>['addCamera'];
}

function watches(source: string, { kind, address }: FoundCamera): boolean {
  // A password in the source may hold anything, so the host is taken from after the last `@`.
  const host = /^\w+:\/\/(?:.*@)?([^:/]+)/s.exec(source)?.[1];
  return kind === 'onvif' ? host === new URL(address).hostname : source === address;
}

export function discoveryHandlers({ cameras, host, addCamera }: Parts): Handlers<typeof discoveryRequests> {
  return {
    async findCameras() {
      const devices = [...new Set(localNetworks(host).map(({ device }) => device))];
      const found = (await Promise.all([localCameras(), probeOnvif(devices)])).flat();
      const watched = cameras.watched();
      return {
        cameras: found.map((camera) => ({
          ...camera,
          addedAs: watched.find(({ source }) => watches(source, camera))?.name,
        })),
        searchedNetwork: devices.length > 0,
      };
    },
    async addFoundCamera({ address, username, password, check, ...placement }, caller) {
      const sources = LOCAL_DEVICE.test(address)
        ? { source: address }
        : await onvifSources(address, { username, password });
      return addCamera({ ...placement, ...sources, check }, caller);
    },
  };
}
