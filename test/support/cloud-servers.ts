// Debian's PostgreSQL and NATS servers, each in a scratch folder.
import { chmodSync, chownSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { vi } from 'vitest';
import { PATIENCE } from './cloud.ts';
import { scratchFolder } from './scratch.ts';

async function stop(server, signal) {
  server.kill(signal);
  await server;
}

/** It listens only on a Unix socket. PostgreSQL refuses to run as root. */
export async function startPostgres() {
  const [bin] = globSync('/usr/lib/postgresql/*/bin').sort().reverse();
  const folder = scratchFolder();
  const idOf = async (flag) => Number((await execa('id', [flag, 'postgres'])).stdout);
  const user = process.getuid() === 0 ? { uid: await idOf('-u'), gid: await idOf('-g') } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  chmodSync(folder, 0o700);
  const run = (program, ...args) => execa(join(bin, program), args, { ...user, cwd: folder });
  await run('initdb', '-D', 'data', '-U', 'watchful', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  const server = run('postgres', '-D', 'data', '-k', folder, '-c', 'listen_addresses=', '-c', 'fsync=off');
  const ended = server.catch(() => {});
  await vi.waitFor(() => run('pg_isready', '-h', folder, '-U', 'watchful', '-d', 'postgres'), {
    ...PATIENCE,
    interval: 200,
  });
  const url = `postgresql://watchful@localhost/postgres?host=${folder}`;
  return {
    url,
    dump: async () => (await run('pg_dump', url)).stdout,
    async close() {
      server.kill('SIGINT');
      await ended;
    },
  };
}

export async function startNats(port = -1) {
  const folder = scratchFolder();
  const args = ['-a', '127.0.0.1', '-p', String(port), '--ports_file_dir', folder, '--auth', 'token'];
  const server = execa('/usr/sbin/nats-server', args, { reject: false });
  const read = () => JSON.parse(readFileSync(globSync(join(folder, '*.ports'))[0], 'utf8')).nats[0];
  const bound = Number(new URL(await vi.waitFor(read, PATIENCE)).port);
  return { url: `nats://token@127.0.0.1:${bound}`, port: bound, close: () => stop(server, 'SIGKILL') };
}
