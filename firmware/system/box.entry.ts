// The jobs around an update that are not the hub's. The units in overlays/ run them as the hub's user.
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { parseEnv } from 'node:util';
import { newerOffer } from './box-channel.ts';
import { copyData, dropCopies, restoreData } from './box-data-guard.ts';
import { checkHealth } from './box-health.ts';
import { Machine } from './box-machine.ts';
import { trialJudge } from './box-trial.ts';
import { noteLastUpdate, readLastUpdate, Updates } from './box-updates.ts';

const [job = '', dataFolder = ''] = process.argv.slice(2);
const machine = Machine.find() as Machine;

const jobs: Record<string, () => unknown> = {
  /** Runs before the hub starts, and again once a trial has succeeded. */
  'guard-data'() {
    const { booted, tried } = machine.slots;
    if (tried === booted) copyData(dataFolder);
    else if (tried) console.log(`Put back after the roll-back: ${restoreData(dataFolder).join(', ') || 'nothing'}`);
    else dropCopies(dataFolder);
  },

  /** Ends well once the new version is healthy. The unit sets the deadline, and restarts the box on a failure. */
  async trial() {
    let last = readLastUpdate(dataFolder);
    const judge = trialJudge({ ...last.before, answers: machine.release.program === 'hub' });
    for (;;) {
      const shown = execFileSync('systemctl', ['show', '--property=MainPID,NRestarts', 'watchful.service']);
      const { MainPID, NRestarts } = parseEnv(shown.toString());
      const health = await checkHealth(dataFolder);
      const verdict = judge({ atMs: performance.now(), pid: Number(MainPID), restarts: Number(NRestarts), health });
      if (verdict.state === 'good') return;
      if (verdict.fault !== last.fault) {
        last = { ...last, fault: verdict.fault };
        noteLastUpdate(dataFolder, last);
      }
      if (verdict.state === 'bad') throw new Error(`Version ${machine.release.version} failed: ${verdict.fault}.`);
      await setTimeout(5000);
    }
  },

  /** A camera node has no app, so it follows its channel by itself. */
  async update() {
    const updates = new Updates(machine, dataFolder);
    const offer = await newerOffer(machine.read('run/watchful/updates'), machine.release);
    if (offer && !updates.hasFailed(offer.version)) await updates.install(offer, true);
    console.log(updates.status.text);
  },
};

await jobs[job]?.();
