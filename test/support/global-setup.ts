import { chmodSync } from 'node:fs';
import { ensureBundles } from '../../build/bundle.ts';
import { ensureModels } from '../../build/models.ts';
import { scratchFolder } from './scratch.ts';

export default async function setUp() {
  await ensureBundles();
  await ensureModels();
  // Workers are killed rather than exited, so their scratch folders lie in one of this process's.
  // PostgreSQL runs as a user of its own, which has to be able to pass through it.
  process.env.WATCHFUL_SCRATCH = scratchFolder();
  chmodSync(process.env.WATCHFUL_SCRATCH, 0o711);
}
