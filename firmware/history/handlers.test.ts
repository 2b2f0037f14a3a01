import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { at, stationParts } from '../../test/support/station-parts.ts';
import { formatTime } from '../protocol/fields.ts';
import { historyHandlers } from './handlers.ts';

function pictured() {
  const hub = stationParts();
  const setPicture = (moment, jpeg) => hub.recorder.observe({ type: 'picture', moment, jpeg });
  hub.see(hub.porch, 'a', 10, 20);
  hub.see(hub.hall, 'b', 10, 20);
  setPicture('a', Buffer.from('first'));
  setPicture('b', Buffer.from('hall'));
  return { ...hub, setPicture, agent: hub.caller('see', [hub.porch]), ...historyHandlers(hub) };
}

test('an assistant gets pictures only of moments that were returned to it, on its own cameras', async () => {
  const { getPicture, agent, history } = pictured();
  await expect(getPicture({ moment: 'a' }, agent)).rejects.toMatchObject({ code: 'not_found' });
  history.files.markShown(agent.id, ['a', 'b']);
  expect(await getPicture({ at: formatTime(at(15)) }, agent)).toMatchObject({ moment: 'a', camera: 'Porch' });
  await expect(getPicture({ moment: 'b' }, agent)).rejects.toMatchObject({ code: 'not_found' });
  await expect(getPicture({ at: formatTime(at(15)), camera: 'Hall' }, agent)).rejects.toThrow('Choose from: Porch.');
});

test('a picture is fixed once an assistant has it, but not by the owner looking', async () => {
  const { getPicture, agent, history, setPicture, caller } = pictured();
  const text = async (who) => Buffer.from((await getPicture({ moment: 'a' }, who)).jpeg).toString();
  history.files.markShown(agent.id, ['a']);
  expect(await text(caller())).toBe('first');
  setPicture('a', Buffer.from('second'));
  expect(await text(agent)).toBe('second');
  setPicture('a', Buffer.from('third'));
  expect(await text(agent)).toBe('second');
});

test('a large picture is made small enough for an assistant', async () => {
  const { getPicture, agent, history, setPicture } = pictured();
  const raw = { width: 1280, height: 720, channels: 3 };
  setPicture(
    'a',
    await sharp(randomBytes(1280 * 720 * 3), { raw })
      .jpeg()
      .toBuffer(),
  );
  history.files.markShown(agent.id, ['a']);
  const { jpeg } = await getPicture({ moment: 'a' }, agent);
  expect(jpeg.length).toBeLessThanOrEqual(100_000);
  expect((await sharp(jpeg).metadata()).width).toBeGreaterThanOrEqual(480);
});
