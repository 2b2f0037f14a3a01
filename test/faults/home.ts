// A hub and a cloud in processes of their own, paired over a link that can be cut, with a busy camera and a webhook.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { connectLocally } from '../../firmware/system/local-socket.ts';
import { family } from '../bench/video/processes.ts';
import { alertReceiver } from '../support/alert-receiver.ts';
import { balancer } from '../support/balancer.ts';
import { composeScene } from '../support/composed-footage.ts';
import { newOwner } from '../support/owner.ts';
import { callTool } from '../support/running-station.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startWatchful } from '../support/watchful.ts';

export const eventually = (check, timeout = 180_000) => vi.waitFor(check, { timeout, interval: 600 });

/** Someone walks through every three seconds. */
export function passersBy() {
  return composeScene({
    seconds: 3,
    keyframeEveryS: 1,
    paths: [
      [
        [0.2, -0.04, 0.8],
        [2.2, 1.04, 0.8],
      ],
    ],
  });
}

export async function startHome({ data = scratchFolder(), env = {}, cameras = [] } = {}) {
  const receiver = await alertReceiver();
  const authority = join(scratchFolder(), 'receiver.pem');
  writeFileSync(authority, receiver.cert);
  const wire = await balancer('http://127.0.0.1:9');
  const cloudData = scratchFolder();
  const sources = [`Hall=${await passersBy()}`, ...cameras].flatMap((camera) => ['--camera', camera]);
  let port = '0';

  const home = {
    ...{ data, cloudData, wire, receiver, hub: undefined, cloud: undefined, key: '' },
    async startCloud() {
      const args = ['cloud', '--data', cloudData, '--port', port, '--allow-address', '127.0.0.1'];
      home.cloud = await startWatchful(args, { env: { NODE_EXTRA_CA_CERTS: authority } });
      wire.target = home.cloud.ready.local;
      port = new URL(wire.target).port;
    },
    async startHub() {
      home.hub = await startWatchful(['hub', '--data', data, '--port', '0', ...sources], { env });
    },
    visionPid: () => family(home.hub.pid).find((pid) => pid !== home.hub.pid && titleOf(pid).includes('vision')),
    async call(name, input = {}) {
      const hub = await connectLocally(data, 'hub');
      if (!hub) throw new Error('The hub is not running.');
      return hub.call(name, input).finally(hub.close);
    },
    /** The tool's structured result. Rejects if the call did not work. */
    async tool(name, input = {}, key = home.key) {
      const { status, isError, content, structuredContent } = await callTool(home.cloud.ready.mcp, key, name, input);
      if (status !== 200 || isError) throw Object.assign(new Error(`${status} ${content?.[0].text}`), { status });
      return structuredContent;
    },
    /** Resolves once the camera is watched and an assistant gets through. */
    working: () =>
      eventually(async () => {
        if (!(await home.tool('list_cameras')).cameras[0].watching) throw new Error('The camera is not watched.');
      }),
    posted: () => receiver.alerts('/hook'),
  };
  onTestFinished(async () => {
    await Promise.all([home.hub?.stop('SIGKILL'), home.cloud?.stop('SIGKILL')]);
    wire.close();
    receiver.close();
  });

  await Promise.all([home.startCloud(), home.startHub()]);
  const offer = await home.call('newCode', { cloud: wire.url });
  const owner = newOwner({ publicUrl: home.cloud.ready.url, localUrl: home.cloud.ready.local });
  await eventually(() => owner.pair({ offer: () => offer }));
  home.key = (await home.call('createAgentKey', { name: 'Listener' })).key;
  await home.call('startWatching', { request: 'Tell me whenever someone appears in the hall' });
  await home.working();
  await home.tool('subscribe_alerts', { url: receiver.url('/hook') });
  return home;
}

function titleOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
  } catch {
    // It has ended since it was listed.
    return '';
  }
}
