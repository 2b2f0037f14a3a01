import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { HOUR, MINUTE, standingHome } from '../../../test/support/standing-home.ts';
import { refuseCommits } from '../../../test/support/station-parts.ts';
import { StandingStore } from './store.ts';

let home: ReturnType<typeof standingHome>;
beforeEach(() => {
  home = standingHome();
});
afterEach(() => home.close());

const watch = (words: string) => expect(home.watch(words).verdict).toBe('done');
const DOG_OUT = { label: 'dog', direction: 'out' };

describe('something happens', () => {
  test('a crossing fires as it is observed, and once however often it is reported', () => {
    watch('when the dog goes out');
    const dog = home.enter(home.porch, { label: 'dog' });
    expect(home.alerts()).toEqual([]);
    dog.change({ direction: 'out' });
    expect(home.alerts()).toMatchObject([{ kind: 'alert', camera: 'Porch', detail: 'At 8:00 AM.' }]);
    dog.change({ name: 'Rex' });
    dog.leave();
    home.visit(home.porch, { label: 'dog', direction: 'in' });
    home.visit(home.porch, { direction: 'out' });
    home.visit(home.porch, DOG_OUT);
    expect(home.headlines()).toEqual(Array(2).fill('A dog went out on the porch.'));
  });

  test('what happened before the request does not count', () => {
    const dog = home.enter(home.porch, DOG_OUT);
    home.pass(2000);
    watch('when the dog goes out');
    dog.leave();
    expect(home.alerts()).toEqual([]);
  });

  test('a group is one arrival, and the next caller another', () => {
    watch('if someone is in the hall');
    const group = [home.enter(home.hall), home.enter(home.hall)];
    home.pass(MINUTE);
    for (const each of group) each.leave();
    home.visit(home.hall);
    expect(home.headlines()).toEqual(Array(2).fill('Someone is in the hall.'));
  });

  test('"once" is used up, and an end ends it', () => {
    watch('the next time someone comes in');
    watch('when the dog goes out, until 9 am');
    for (let i = 0; i < 2; i++) {
      home.visit(home.porch, { direction: 'in' });
      home.visit(home.porch, DOG_OUT);
      home.pass(HOUR);
    }
    expect(home.alerts()).toHaveLength(2);
    expect(home.watches()).toEqual([]);
  });

  test('hours run past midnight, and belong to the day on which they begin', () => {
    watch('if someone comes in between 10 pm and 6 am on Mondays');
    const fired = [13, 2, 4, 4, 16].map((hours) => {
      home.pass(hours * HOUR);
      home.visit(home.porch, { direction: 'in' });
      return home.alerts().length;
    });
    expect(fired).toEqual([0, 1, 2, 2, 2]);
  });

  test('a pet that was never named may be the one', () => {
    watch('when Rex goes out');
    home.visit(home.porch, DOG_OUT);
    home.visit(home.porch, { ...DOG_OUT, name: 'Bella' });
    expect(home.alerts()).toMatchObject([{ detail: expect.stringContaining('could not tell which dog it was') }]);
  });

  test('losing the picture is no leaving, and finding a parked car again is no arrival', () => {
    for (const words of ['when a car arrives', 'when the car leaves', 'if the keys go missing']) watch(words);
    home.enter(home.porch, { label: 'car' });
    home.enter(home.hall, { label: 'thing', name: 'keys' });
    home.pass(HOUR);
    home.restart(3 * HOUR);
    home.pass(3000);
    home.enter(home.porch, { label: 'car' });
    home.enter(home.hall, { label: 'thing', name: 'keys' }).leave();
    expect(home.headlines()).toEqual(['A car arrived on the porch.', 'The keys went out of view in the hall.']);
  });

  test('a parked car is no movement when the hours begin', () => {
    home.enter(home.porch, { label: 'car' });
    watch('if there is any movement on the porch after 10 pm');
    home.pass(15 * HOUR);
    home.visit(home.porch);
    expect(home.headlines()).toEqual(['Someone arrived on the porch.']);
  });

  test('a rest keeps alerts apart', () => {
    watch('when someone comes in, at most once an hour');
    for (let i = 0; i < 4; i++) {
      home.visit(home.porch, { direction: 'in' });
      home.pass(25 * MINUTE);
    }
    expect(home.alerts()).toHaveLength(2);
  });

  test('it fires while the disk refuses writes', () => {
    watch('when someone comes in');
    home.history.db.exec('PRAGMA query_only = ON');
    expect(() => home.enter(home.porch, { direction: 'in' })).toThrow();
    expect(home.outbox.pending()).toHaveLength(1);
  });
});

describe('too long, too many, too often', () => {
  test('a stay fires when it passes the length, once, also across a restart', () => {
    watch('if someone is in the hall for more than 10 minutes');
    home.visit(home.hall, {}, 9 * MINUTE);
    home.enter(home.hall);
    home.pass(6 * MINUTE);
    home.restart();
    home.enter(home.hall);
    home.pass(3 * MINUTE);
    expect(home.alerts()).toEqual([]);
    home.pass(MINUTE);
    expect(home.headlines()).toEqual(['Someone is in the hall, since 8:09 AM.']);
    home.restart();
    home.enter(home.hall);
    home.pass(HOUR);
    expect(home.alerts()).toHaveLength(1);
  });

  test('a state that holds when the hours begin fires then, each night', () => {
    home.enter(home.porch, { label: 'scene', name: 'gate open' });
    watch('if the gate is open after 10 pm');
    home.pass(40 * HOUR);
    expect(home.alerts().map(({ time }) => time)).toEqual(['2026-06-02 02:00 UTC', '2026-06-03 02:00 UTC']);
  });

  test('a pet that stays out', () => {
    watch('if the dog is out for more than 20 minutes');
    home.visit(home.porch, DOG_OUT);
    home.pass(15 * MINUTE);
    home.visit(home.porch, { label: 'dog', direction: 'in' });
    home.pass(HOUR);
    home.visit(home.porch, DOG_OUT);
    home.pass(HOUR);
    expect(home.headlines()).toEqual(['A dog went out on the porch at 9:15 AM, and I have seen no return.']);
  });

  test('only a person who goes out during the hours is waited for, and past their end', () => {
    watch('if someone goes out between 9 and 10 am and does not come back within 30 minutes');
    home.visit(home.porch, { direction: 'out' });
    home.pass(110 * MINUTE);
    expect(home.alerts()).toEqual([]);
    home.visit(home.porch, { direction: 'out' });
    home.pass(31 * MINUTE);
    expect(home.alerts()).toHaveLength(1);
  });

  test('stays and counts fire, each once, while the disk is full', () => {
    watch('if someone is in the hall for more than 10 minutes');
    watch('if more than 1 person is in the kitchen');
    const mend = refuseCommits(home.history);
    const { change } = StandingStore.prototype;
    const full = vi.spyOn(StandingStore.prototype, 'change').mockImplementation(function (...values) {
      change.apply(this, values);
      throw Object.assign(new Error('database or disk is full'), { code: 'ERR_SQLITE_ERROR' });
    });
    for (const camera of [home.hall, home.kitchen, home.kitchen]) expect(() => home.enter(camera)).toThrow();
    home.pass(20 * MINUTE);
    full.mockRestore();
    const headlines = ['I see 2 people at once in the kitchen.', 'Someone is in the hall, since 8:00 AM.'];
    expect(home.outbox.pending().map(({ notice }) => notice.headline)).toEqual(headlines);
    mend();
    home.outbox.writeHeld();
    home.pass(20 * MINUTE);
    expect(home.headlines()).toEqual(headlines);
  });

  test('a crowd fires once, until it has really thinned', () => {
    watch('if more than 2 people are in the hall');
    const [, , third] = [1, 2, 3].map(() => home.enter(home.hall));
    third?.leave();
    home.pass(3000);
    const again = home.enter(home.hall);
    expect(home.headlines()).toEqual(['I see 3 people at once in the hall.']);
    again.leave();
    home.pass(MINUTE);
    home.enter(home.hall);
    expect(home.alerts()).toHaveLength(2);
  });

  test('a tally fires once a day, and a rate counts nothing twice', () => {
    watch('if the dog goes out more than twice a day');
    watch('if more than 2 people come in within 5 minutes');
    for (let i = 0; i < 5; i++) home.visit(home.porch, DOG_OUT);
    for (let i = 0; i < 5; i++) home.visit(home.porch, { direction: 'in' });
    expect(home.alerts()).toHaveLength(2);
    home.pass(24 * HOUR);
    for (let i = 0; i < 3; i++) home.visit(home.porch, DOG_OUT);
    expect(home.headlines().at(-1)).toBe('I have seen a dog go out by any door 3 times today.');
  });
});

test('with nothing to see and nothing due, the history is not touched', () => {
  for (const words of [
    'when the dog goes out',
    'if nobody is in the kitchen by 10',
    'if nobody is in the hall for 3 hours',
  ])
    watch(words);
  home.pass(1000);
  const spies = (['get', 'all', 'run'] as const).map((method) => vi.spyOn(home.history.db, method));
  home.pass(10 * MINUTE, 1000);
  expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
});
