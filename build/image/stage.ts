import { createHash } from 'node:crypto';
import { createReadStream, existsSync, globSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { cacheFolder } from '../../firmware/system/folders.ts';

export const imageCache = (...parts: string[]): string => join(cacheFolder(), 'image', ...parts);

export const fingerprint = (inputs: unknown): string =>
  createHash('sha256').update(JSON.stringify(inputs)).digest('hex');

export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/**
 * The folder that `make` fills for these inputs, made only if it is not there yet. It appears whole or not at all,
 * and replaces what the same stage made from other inputs.
 */
export async function stage(name: string, inputs: unknown, make: (folder: string) => Promise<void>): Promise<string> {
  const folder = imageCache(`${name}@${fingerprint(inputs).slice(0, 16)}`);
  if (existsSync(folder)) return folder;
  for (const old of globSync(`${name}@*`, { cwd: imageCache() })) rmSync(imageCache(old), { recursive: true });
  mkdirSync(`${folder}.part`, { recursive: true });
  await make(`${folder}.part`);
  renameSync(`${folder}.part`, folder);
  return folder;
}

/** A path in the checkout. This code may itself be running from a bundle in `dist`. */
export const projectPath = (...parts: string[]): string =>
  join(fileURLToPath(new URL('.', import.meta.resolve('#package'))), ...parts);
