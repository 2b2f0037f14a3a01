// The unit and the Caddyfile are taken from the manual, so that it cannot drift from what works.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { grant, PATIENCE, rpc, testCloud, testStation } from './support/cloud.ts';
import { scratchFolder } from './support/scratch.ts';
import { freePort } from './support/sign-in.ts';

const manual = readFileSync(join(import.meta.dirname, '../docs/cloud.md'), 'utf8');
const block = (language) => manual.split(`\`\`\`${language}\n`)[1].split('```')[0];

test('systemd accepts the unit', async () => {
  const unit = join(scratchFolder(), 'watchful-cloud.service');
  writeFileSync(unit, block('ini'));
  expect((await execa('systemd-analyze', ['verify', unit])).stderr).not.toContain('watchful-cloud');
});

test('behind Caddy, a station links, an assistant asks, and the metrics stay private', async () => {
  const publicUrl = `https://localhost:${await freePort()}`;
  const cloud = await testCloud({ publicUrl });
  onTestFinished(cloud.close);
  const home = scratchFolder();
  const site = block('caddyfile')
    .replace('cloud.example.org', publicUrl)
    .replace('127.0.0.1:8080', new URL(cloud.localUrl).host);
  const onLoopbackOnly = 'admin off\ndefault_bind 127.0.0.1\nskip_install_trust\nauto_https disable_redirects';
  writeFileSync(join(home, 'Caddyfile'), `{\n${onLoopbackOnly}\n}\n${site}`);
  const env = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
  const caddy = execa('caddy', ['run'], { cwd: home, env, reject: false });
  onTestFinished(() => void caddy.kill());

  const authority = join(home, 'caddy/pki/authorities/local/root.crt');
  const curl = async (path, ...args) =>
    (await execa('curl', ['-sS', '--cacert', authority, publicUrl + path, ...args])).stdout;
  await vi.waitFor(async () => expect(await curl('/readyz')).toContain('"ready":true'), PATIENCE);

  const station = await testStation(cloud);
  onTestFinished(() => station.link.close());
  station.link.dial(publicUrl, { ca: readFileSync(authority, 'utf8') });
  const { token } = await grant(cloud.parts, [station]);
  const question = JSON.stringify(rpc('tools/call', { name: 'ask', arguments: { question: 'Is anyone home?' } }));
  await vi.waitFor(async () => {
    expect(await curl('/mcp', '-H', `Authorization: Bearer ${token}`, '-d', question)).toContain('All is well');
  }, PATIENCE);
  expect(JSON.parse(await curl('/.well-known/oauth-authorization-server')).token_endpoint).toContain(publicUrl);
  expect(await curl('/metrics')).not.toContain('watchful_linked_stations');
});
