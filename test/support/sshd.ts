// Debian's OpenSSH server, with a host key, a home and an authorized_keys of its own in a scratch folder.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { scratchFolder } from './scratch.ts';

/** `enter` is the command that runs it on another machine of a `homeNetwork()`. */
export async function startSshd({ host = '127.0.0.1', port = 22, enter = [] as string[] } = {}) {
  const folder = scratchFolder();
  const [hostKey, authorized, config] = ['host-key', 'authorized_keys', 'sshd_config'].map((it) => join(folder, it));
  const settings = {
    ...{ ListenAddress: `${host}:${port}`, HostKey: hostKey, AuthorizedKeysFile: authorized, PidFile: 'none' },
    ...{ StrictModes: 'no', UsePAM: 'no', PasswordAuthentication: 'no', PrintMotd: 'no', PrintLastLog: 'no' },
    ...{ PermitUserRC: 'no', DisableForwarding: 'yes', SetEnv: `HOME=${folder} LANG=C.UTF-8 "PS1=ready> "` },
    ForceCommand: 'cd && exec env "PS1=ready> " bash --noprofile --norc',
  };
  writeFileSync(
    config,
    Object.entries(settings)
      .map((setting) => `${setting.join(' ')}\n`)
      .join(''),
  );
  // As root it confines itself there, and only its service would make the folder.
  if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });

  let server: ReturnType<typeof execa>;
  let log = '';
  async function start() {
    for (const file of [hostKey, `${hostKey}.pub`]) rmSync(file, { force: true });
    await execa('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', hostKey]);
    const [program, ...args] = [...enter, '/usr/sbin/sshd', '-D', '-e', '-f', config];
    server = execa(program, args, { reject: false, buffer: false });
    await new Promise((resolve, reject) => {
      server.stderr.on('data', (chunk) => {
        log += chunk;
        if (String(chunk).includes('Server listening')) resolve(undefined);
      });
      server.then(() => reject(new Error(log)));
    });
  }
  async function close() {
    server.kill();
    await server;
  }
  await start();
  return {
    endpoint: { label: 'NAS', host, port, username: userInfo().username },
    authorizedKeys: authorized,
    log: () => log,
    fingerprint: async () => (await execa('ssh-keygen', ['-l', '-f', hostKey])).stdout.split(' ')[1],
    authorize: (...publicKeys: string[]) => writeFileSync(authorized, publicKeys.map((key) => `${key}\n`).join('')),
    /** It comes back with another host key. */
    reinstall: () => close().then(start),
    close,
  };
}
