import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder } from '../firmware/system/folders.ts';
import { modelsFolder } from '../firmware/vision/models/catalogue.ts';

/** The models' folder, fetched and compiled unless it is there. It appears whole or not at all. */
export async function ensureModels(): Promise<string> {
  const folder = modelsFolder();
  if (existsSync(folder)) return folder;
  await mkdir(cacheFolder(), { recursive: true });
  const scratch = await mkdtemp(join(cacheFolder(), 'download-'));
  try {
    const { buildModels } = await import('./models-fetch.ts');
    await buildModels(join(scratch, 'models'));
    await rename(join(scratch, 'models'), folder);
  } catch (error) {
    // Another process may have finished first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  return folder;
}
