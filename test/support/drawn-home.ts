// A made-up home for the app's tests, benchmark and pictures: cameras that serve drawings, and a past to look through.
import { once } from 'node:events';
import { createServer } from 'node:http';
import sharp from 'sharp';
import { History } from '../../firmware/history/store.ts';
import { drawRoom } from './drawn-rooms.ts';

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];

export const CAMERAS = [
  { id: 'porch', name: 'Front door', room: 'porch', outdoor: true, door: true },
  { id: 'lounge', name: 'Living room', room: 'living room', outdoor: false, door: false },
  { id: 'kitchen', name: 'Kitchen', room: 'kitchen', outdoor: false, door: false },
  { id: 'garden', name: 'Garden', room: 'garden', outdoor: true, door: false },
];

/** Snapshot cameras on loopback. No two pictures are alike, since the station takes that for a frozen camera. */
export async function drawnCameras() {
  let served = 0;
  const server = createServer(async ({ url }, response) => {
    const picture = sharp(await drawRoom(url.slice(1))).modulate({ brightness: 1 + (served++ % 7) / 400 });
    response.setHeader('content-type', 'image/jpeg').end(await picture.jpeg({ quality: 88 }).toBuffer());
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address();
  return { sourceOf: (room) => `http://127.0.0.1:${port}/${room}`, close: () => server.close().closeAllConnections() };
}

/** A time zone in which it is this hour now, so that "today" is the same whenever a test runs. */
export function zoneWhereItIs(hour: number): string {
  const behind = ((new Date().getUTCHours() - hour + 36) % 24) - 12;
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
}

/** Writes a history that ends now. The garden camera was off for 100 minutes, five hours ago. */
export async function writePast(data: string, { days = 3, eachDay = 40, pictured = 120, timezone = 'UTC' } = {}) {
  const [history, nowMs] = [new History(data), Date.now()];
  const fromMs = nowMs - days * DAY_MS;
  const gap = { fromMs: nowMs - 5 * HOUR_MS, toMs: nowMs - 200 * MINUTE_MS };
  history.changeStation({ name: 'Maple Street', timezone });
  for (const camera of CAMERAS) {
    history.saveCamera(camera);
    history.addCoverage(camera.id, { fromMs, toMs: camera.id === 'garden' ? gap.fromMs : nowMs });
  }
  history.addCoverage('garden', { fromMs: gap.toMs, toMs: nowMs });
  history.saveTaught({ name: 'Rex', label: 'dog', cameras: CAMERAS.map(({ id }) => id), sinceMs: fromMs });

  const stepMs = DAY_MS / eachDay;
  const moments = Array.from({ length: days * eachDay - 2 }, (_, index) => {
    const scatter = Math.abs(Math.sin(index * 12.9898) * 43_758) % 1;
    const startMs = Math.round(nowMs - 4 * MINUTE_MS - (index + scatter * 0.9) * stepMs);
    const camera = CAMERAS[[0, 1, 2, 0, 3, 1, 2][index % 7]].id;
    const subject = index % 5 === 4 ? { label: 'dog', name: 'Rex' } : { label: 'person' };
    const direction = camera === 'porch' ? ['in', 'out', undefined][index % 3] : undefined;
    const toMs = startMs + Math.min(stepMs, (camera === 'porch' ? 0.5 : 3) * MINUTE_MS) * (0.2 + scatter);
    return { id: `m${index}`, camera, ...subject, direction, fromMs: startMs, toMs, state: 'ended' };
  }).filter(({ camera, fromMs, toMs }) => camera !== 'garden' || toMs < gap.fromMs || fromMs > gap.toMs);
  history.db.transaction(() => {
    for (const moment of moments) history.saveMoment(moment);
  });
  for (const [index, { id, camera, label }] of moments.slice(0, pictured).entries()) {
    history.files.savePicture(id, await drawRoom(camera, label, index));
  }

  const caller = moments.find(({ camera, label, direction }) => camera === 'porch' && label === 'person' && !direction);
  const alerts = [
    { kind: 'camera_quiet', camera: 'garden', atMs: gap.fromMs, headline: 'Garden has gone quiet' },
    { kind: 'recovered', camera: 'garden', atMs: gap.toMs, headline: 'Garden is back' },
    { kind: 'door', camera: 'porch', atMs: caller.fromMs, headline: 'Someone is at Front door', moment: caller.id },
  ];
  for (const alert of alerts.sort((a, b) => a.atMs - b.atMs)) history.addAlert({ id: alert.kind, ...alert });
  history.close();
  return { moments, gap };
}
