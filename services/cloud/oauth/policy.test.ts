import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { destinationOf, isRedirectAllowed, narrowRequest, SCOPES, scopeRefusal } from './policy.ts';

const CLOUD = 'https://cloud.example';
const RUNS = { seed: 6, numRuns: 2000 };
const pieces = (...parts) =>
  fc.array(fc.oneof(fc.constantFrom(...parts), fc.string({ maxLength: 3 })), { maxLength: 7 });

test('whatever a client elsewhere asks for, it is refused or gets camera levels alone', async () => {
  const scope = pieces(...SCOPES, 'ui', 'openid').map((words) => words.join(' '));
  const resource = fc.constantFrom(undefined, CLOUD, `${CLOUD}/mcp/`, `${CLOUD}/shell/mcp`);
  const redirect = fc.constantFrom(
    undefined,
    'https://localhost.example/',
    'http://127.0.0.1.example/',
    'app://localhost/',
  );
  const property = fc.property(fc.record({ scope, resource, redirect }), (asked) => {
    const narrowed = narrowRequest(CLOUD, asked);
    if (scopeRefusal(narrowed.scope, [asked.redirect])) return;
    expect(narrowed).toEqual({ resource: `${CLOUD}/mcp`, scope: expect.stringMatching(/^ask( watch( see)?)?$/) });
  });
  await fc.assert(property, RUNS);
});

test('no address passes a pattern, or looks familiar, unless a browser would go to that very host', async () => {
  const patterns = [new URLPattern('https://claude.ai/*')];
  const address = pieces('claude.ai', 'a.example', '@', '.', '/', '\\', ':', '#', '?', '%2f').map(
    (parts) => `https://${parts.join('')}`,
  );
  const property = fc.property(address, (text) => {
    const familiar = isRedirectAllowed(text, []) && destinationOf(text).familiar;
    if (familiar || isRedirectAllowed(text, patterns)) expect(new URL(text).origin).toBe('https://claude.ai');
  });
  await fc.assert(property, RUNS);
});
