import { basename } from 'node:path';
import { DEMO_FILE, ensureDemoFootage } from '../../build/demo-footage.ts';
import { eraseCamera } from '../../firmware/history/deletion.ts';
import type { Hub } from '../../firmware/main.ts';

const DEMO_ID = 'demo';

/** Watches real footage, on a station that has never had a camera. */
export async function addDemoCamera({ history, cameras, clock }: Hub): Promise<void> {
  const known = history.view('all', clock()).cameras;
  if (known.some(({ id, removedMs }) => id !== DEMO_ID || removedMs !== undefined)) return;
  const source = await ensureDemoFootage();
  if (basename(cameras.setup(DEMO_ID)?.source ?? DEMO_FILE) !== DEMO_FILE) return;
  history.saveCamera({ id: DEMO_ID, name: 'Demo', room: 'street', outdoor: true, door: false });
  cameras.change(DEMO_ID, { source });
}

/** The demo's strangers must not count in answers about a real home, so they go when a real camera comes. */
export async function replaceDemoCamera({ history, recorder, cameras, call }: Hub): Promise<boolean> {
  const isDemo = basename(cameras.setup(DEMO_ID)?.source ?? '') === DEMO_FILE;
  if (!isDemo || cameras.watched().length < 2) return false;
  cameras.remove(DEMO_ID);
  await call('deleteHistory', { camera: DEMO_ID });
  eraseCamera({ history, recorder }, DEMO_ID);
  return true;
}
