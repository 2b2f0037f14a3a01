import { afterEach, beforeEach, expect, test } from 'vitest';
import { HOUR, standingHome } from '../../../test/support/standing-home.ts';
import { storedStanding } from './stored.ts';

let home: ReturnType<typeof standingHome>;
beforeEach(() => {
  home = standingHome();
});
afterEach(() => home.close());

const idOf = (answer) => answer.watches[0].id;
const stop = (id, caller = home.caller()) => home.standing.handlers.stopWatching({ id }, caller);

test('it repeats back what it understood, keeps it across a restart, and does not keep it twice', () => {
  const answer = home.watch('tell me when the dog goes out');
  expect(answer.text).toMatch(/^I will alert you each time I see a dog go out by any door\./);
  home.restart();
  expect(idOf(home.watch('  When the DOG goes out\r\n'))).toBe(idOf(answer));
  expect(home.watches()).toEqual(answer.watches);
});

test('a connection gets its own alerts, from its own cameras, and they end with it', () => {
  const [ours, theirs] = [home.connect('Ours', [home.hall]), home.connect('Theirs', [home.hall, home.kitchen])];
  home.watch('when you see someone', ours());
  home.visit(home.kitchen);
  home.visit(home.hall);
  expect(home.headlines(ours.grant)).toEqual(['Someone is in the hall.']);
  expect([home.alerts(theirs.grant), home.alerts(), home.watches(theirs())]).toEqual([[], [], []]);
  expect(home.watches()).toMatchObject([{ connection: 'Ours' }]);
  home.turnOff(ours);
  home.restart();
  expect(home.watches()).toEqual([]);
});

test('a camera that was left out does not exist in requests, lists, errors or alerts', () => {
  const agent = home.connect('Agent', [home.porch]);
  const hidden = [
    'if someone is in the kitchen',
    'when the keys disappear',
    'if someone is anywhere except the kitchen',
  ];
  const ids = hidden.map((words) => idOf(home.watch(words)));
  home.watch('if nobody is indoors for 1 hour');
  home.watch('when you see a cat');
  home.visit(home.kitchen, { label: 'cat' });
  home.pass(2 * HOUR);
  expect(home.alerts()).toHaveLength(2);

  expect(home.watches(agent())).toMatchObject([{ request: 'when you see a cat', last_fired: undefined }]);
  expect(home.alerts(agent.grant)).toEqual([]);
  for (const id of [...ids, 'w0000000000'])
    expect(() => stop(id, agent())).toThrow('There is no such standing request.');
  const refusal = home.watch('if someone is in the kitchen', agent());
  expect(refusal.verdict).toBe('unknown');
  expect(refusal.text).toBe(home.watch('if someone is in the attic', agent()).text.replace('attic', 'kitchen'));
});

test('a camera that is taken from a connection stops its request', () => {
  const agent = home.connect('Agent', [home.porch, home.kitchen]);
  home.watch('if nobody is in the kitchen for 1 hour', agent());
  agent.grant.cameras = [home.porch];
  home.pass(2 * HOUR);
  expect([home.alerts(agent.grant), home.watches(agent())]).toEqual([[], []]);
});

test('a connection may stop the owner’s request, who is told and can undo it, but never another’s', () => {
  const [agent, other] = [home.connect('Agent', [home.porch]), home.connect('Other', [home.porch])];
  const id = idOf(home.watch('when someone comes in'));
  expect(() => stop(idOf(home.watch('when a car arrives', other())), agent())).toThrow('no such standing request');
  expect(stop(id.toUpperCase(), agent()).text).toContain('They have been told');
  home.visit(home.porch, { direction: 'in' });
  expect(home.headlines()).toEqual(['Agent stopped your standing request “when someone comes in”.']);
  expect(home.alerts(other.grant)).toEqual([]);

  home.restart();
  expect(home.watches()[0]).toMatchObject({ id, stopped_by: 'Agent' });
  home.standing.handlers.resumeWatching({ id }, home.caller());
  home.visit(home.porch, { direction: 'in' });
  expect(home.headlines().at(-1)).toMatch(/^Someone came in/);
});

test('words stop the one request that they fit, and ask back if there are more', () => {
  const agent = home.connect('Agent', [home.porch, home.kitchen]);
  for (const words of ['when the dog goes out', 'when the dog comes in', 'if someone is in the kitchen'])
    home.watch(words, agent());
  home.watch('when a car arrives');
  const say = (words) => home.standing.instructions.stop(words, agent());
  expect(say('dog').verdict).toBe('unclear');
  expect(say('cat').verdict).toBe('unclear');
  expect(() => say('falls')).toThrow('part of the set-up');
  expect(say('dog goes out').watches).toMatchObject([{ request: 'when the dog goes out' }]);
  expect(say('kitchen').watches).toMatchObject([{ request: 'if someone is in the kitchen' }]);
  expect(say('all').watches).toMatchObject([{ request: 'when the dog comes in' }]);
  expect(say(undefined).verdict).toBe('unclear');
  expect(home.watches()).toMatchObject([{ request: 'when a car arrives', stopped_by: undefined }]);
});

test('two conditions joined by "or" are two requests, and neither starts unless both can', () => {
  expect(home.watch('if a cat is in the kitchen or someone is in the attic').verdict).toBe('unknown');
  expect(home.watches()).toEqual([]);
  expect(home.watch('if a cat is in the kitchen or someone is in the hall').watches).toHaveLength(2);
  home.visit(home.kitchen);
  home.visit(home.hall);
  home.visit(home.kitchen, { label: 'cat' });
  expect(home.headlines()).toEqual(['Someone is in the hall.', 'A cat is in the kitchen.']);
});

test('words that say which requests to keep stop none', () => {
  home.watch('if someone is in the kitchen');
  expect(() => home.standing.instructions.stop('all except kitchen', home.caller())).toThrow('Name those to stop');
  expect(home.watches()).toHaveLength(1);
});

test('a station holds 500', () => {
  const longer = (minutes) => home.watch(`if someone is in the hall for more than ${minutes} minutes`);
  const ids = Array.from({ length: 500 }, (_, i) => idOf(longer(i + 1)));
  expect(() => longer(501)).toThrow('500 standing requests');
  stop(ids[0]);
  expect(longer(501).verdict).toBe('done');
}, 60_000);

test('a running hub takes up what a command stored', async () => {
  const command = storedStanding(home.dataFolder);
  await command.start('when someone comes in', home.caller());
  command.close();
  home.pass(1000);
  home.visit(home.porch, { direction: 'in' });
  expect(home.alerts()).toHaveLength(1);
});
