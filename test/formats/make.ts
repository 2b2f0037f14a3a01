// `node test/formats/make.ts N` stores a small station as this release writes it, in folder N, and its contents in N.json.
// The station and its keys are made up, and guard nothing.
import { once } from 'node:events';
import { cpSync, globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import sharp from 'sharp';
import { draw } from '../support/composed-frames.ts';
import { scratchFolder } from '../support/scratch.ts';
import { watchfulJson } from '../support/watchful.ts';
import { contentsOf, withStation } from './open.ts';

const data = scratchFolder();
const madeMs = Date.now();
const ago = (minutes) => new Date(madeMs - minutes * 60_000).toISOString();
const records = [
  { type: 'station', format: 1, name: 'Érable Street', timezone: 'America/Toronto' },
  { type: 'camera', id: 'c1', name: 'Porch', room: 'porch', outdoor: true, door: true },
  { type: 'coverage', camera: 'c1', from: ago(60), to: ago(10) },
  { type: 'moment', id: 'm1', camera: 'c1', label: 'dog', name: 'Rex', from: ago(50), to: ago(49), direction: 'out' },
  { type: 'moment', id: 'm2', camera: 'c1', label: 'person', from: ago(20), to: ago(10), lost: true },
  { type: 'alert', id: 'a1', camera: 'c1', kind: 'fall', at: ago(15), headline: 'A fall.', acknowledged: ago(14) },
];
await watchfulJson(['import', '-', '--data', data], { input: records.map((line) => JSON.stringify(line)).join('\n') });
const endpoints = [
  { id: 'nas', label: 'NAS', host: 'nas.example', port: 22, username: 'admin', hostKey: `SHA256:${'A'.repeat(43)}` },
];
writeFileSync(join(data, 'settings.json'), JSON.stringify({ format: 1, terminal: { endpoints } }));
mkdirSync(join(data, 'cloud'));
writeFileSync(join(data, 'cloud/cloud.secret'), 'a made-up secret, for a made-up cloud\n');

await withStation(data, async ({ call, link, dial, history }) => {
  dial();
  await once(link, 'online');
  const wall = await sharp({ create: { width: 640, height: 480, channels: 3, background: '#789' } })
    .png()
    .toBuffer();
  const picture = await sharp(await draw(wall, ['parcel', 64, 96, 96]))
    .jpeg({ quality: 50 })
    .toBuffer();
  const corner = [
    { x: 0.8, y: 0 },
    { x: 1, y: 0 },
    { x: 1, y: 0.2 },
  ];
  history.files.savePicture('m1', picture);
  await call('addCamera', { name: 'Porch', source: 'rtsp://127.0.0.1:9/porch', masks: [corner], check: false });
  await call('addMqttCamera', { name: 'Shed', firmware: 'watchful' });
  const box = { x: 0.1, y: 0.2, width: 0.15, height: 0.2 };
  await call('teach', { name: 'Parcel', kind: 'thing', camera: 'Porch', picture, box });
  await call('startWatching', { request: 'Tell me when the dog goes out between 10 pm and 6 am on weekdays' });
  await call('changeRetention', { wordsDays: 500, filesDays: 60 });
  await call('changePassword', { password: 'a made-up password' });
  await call('createAgentKey', { name: 'Kept', cameras: ['Porch'] });
  await call('createAgentKey', { name: 'Ended' });
  await call('turnOff', { device: 'Ended' });
});

// These are made again, or belong to the machine.
for (const name of globSync(['**/last-good', '*.lock', 'history.checked', 'certificate.json', 'last-ran'], {
  cwd: data,
})) {
  rmSync(join(data, name), { recursive: true });
}
for (const file of globSync('**/*.db', { cwd: data })) {
  const db = new DatabaseSync(join(data, file));
  db.exec('PRAGMA journal_mode = DELETE; PRAGMA page_size = 512; VACUUM');
  db.close();
}
const folder = join(import.meta.dirname, process.argv[2]);
cpSync(data, folder, { recursive: true, force: false, errorOnExist: true });
writeFileSync(`${folder}.json`, JSON.stringify({ madeMs, contents: await contentsOf(data) }, null, 2));
