import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Mailbox } from './mailbox.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());
const available = (offset) => ({ method: 'output_available', params: { sessionId: 's', offset } });

test('notices are given again until they are confirmed, and only the latest offset waits', async () => {
  const mailbox = new Mailbox(() => {});
  for (const offset of [1, 2]) mailbox.post(available(offset));
  const first = await mailbox.collect(1);
  mailbox.post(available(3));
  expect([first.notices, await mailbox.collect(1)]).toEqual([[available(2)], first]);
  expect((await mailbox.collect(1, first.batch)).notices).toEqual([available(3)]);
});

test('a later stream takes over, and the client is gone only when none is left', async () => {
  const gone = vi.fn();
  const mailbox = new Mailbox(gone);
  expect(await mailbox.collect(1)).toEqual({ notices: [], replaced: false });
  const earlier = mailbox.collect(1);
  void mailbox.collect(2);
  expect([(await earlier).replaced, (await mailbox.collect(1)).replaced]).toEqual([true, true]);
  mailbox.streamBroke(1, 5000);
  await vi.advanceTimersByTimeAsync(10_000);
  mailbox.streamBroke(2, 5000);
  void mailbox.collect(3);
  await vi.advanceTimersByTimeAsync(59_000);
  expect(gone).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(gone).toHaveBeenCalledOnce();
});
