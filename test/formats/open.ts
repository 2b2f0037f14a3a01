// Opens a data folder with a hub and its cloud, and reads back all that the owner stored in it.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { startHub } from '../../firmware/main.ts';
import { startCloud } from '../../services/cloud/main.ts';
import { silent } from '../support/cloud.ts';
import { watchfulJson } from '../support/watchful.ts';

export async function withStation(dataFolder, work) {
  const started = new AsyncDisposableStack();
  try {
    const options = { dataFolder, log: silent, host: '127.0.0.1', brokerPort: 0, engine: 'onnx', restart() {} };
    const hub = await startHub(options, started);
    const policy = { ownStation: hub.access.identity.station };
    const cloud = await startCloud({ dataFolder: join(dataFolder, 'cloud'), port: 0, log: silent, policy });
    started.defer(cloud.close);
    hub.access.useOwnCloud({ url: cloud.localUrl, publicUrl: cloud.publicUrl });
    return await work(hub, cloud);
  } finally {
    await started.disposeAsync();
  }
}

export function contentsOf(dataFolder) {
  return withStation(dataFolder, async ({ call, door, cameras }, cloud) => {
    const { devices, hasPassword } = await call('describeAccess', {});
    const { id } = await cloud.parts.db.selectFrom('connections').select('id').executeTakeFirstOrThrow();
    const [{ key }] = (await cloud.access.connection(id)).stations;
    const { jpeg } = await call('getPicture', { moment: 'm1' });
    const contents = {
      records: await watchfulJson(['export', '--data', dataFolder]),
      picture: createHash('sha256').update(jpeg).digest('hex'),
      cameras: cameras.watched(),
      nodes: (await call('listNodes', {})).cameras.map(({ id, name, firmware }) => ({ id, name, firmware })),
      hasPassword,
      devices: devices.map(({ id, name, level, cameras, expiresMs }) => ({ id, name, level, cameras, expiresMs })),
      camerasOfTheKey: (await door.link(key, 'listCameras', {})).cameras.map(({ name }) => name),
      firstActivity: (await call('listActivity', {})).entries.at(-1),
      watches: (await call('listWatches', {})).watches.map(({ id, request }) => ({ id, request })),
      lessons: (await call('listLessons', {})).lessons.map(({ name, examples, places }) => ({
        name,
        examples,
        places,
      })),
      retention: (await call('describeStorage', {})).retention,
      endpoints: (await call('describeTerminals', {})).endpoints,
      troubles: (await call('describeHealth', {})).troubles,
    };
    return JSON.parse(JSON.stringify(contents));
  });
}
