import { expect, test } from 'vitest';
import { Scheduler } from './scheduler.ts';

test('a camera with many regions takes turns with the others, and one failure stops nobody', async () => {
  const order = [];
  const scheduler = new Scheduler({
    async detect(camera) {
      order.push(camera);
      if (camera === 'broken') throw new Error('no');
      return [];
    },
  });
  async function ask(camera, regions) {
    for (let region = 0; region < regions; region++) await scheduler.detect(camera, {});
  }
  const results = await Promise.allSettled([ask('busy', 4), ask('broken', 1), ask('calm', 2)]);
  expect(order).toEqual(['busy', 'broken', 'calm', 'busy', 'calm', 'busy', 'busy']);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
});
