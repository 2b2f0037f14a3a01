import { expect, test } from 'vitest';
import { requireHandshakeRevision } from './revisions.ts';

test('an endpoint with sessions refuses any revision that has none', () => {
  const given = (revision) => () => requireHandshakeRevision({ 'mcp-protocol-version': revision });
  for (const revision of [undefined, '2025-11-25', '2024-11-05']) expect(given(revision)).not.toThrow();
  for (const revision of ['2026-07-28', '1999-01-01']) {
    expect(given(revision)).toThrow(expect.objectContaining({ status: 400, code: -31000 }));
  }
});
