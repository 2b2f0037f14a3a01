// Finds the pieces of times in a sentence: lengths (marked `L`), and days, parts of days and clock times (marked `T`).
import { Declined } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { type Calendar, DAY_MS, dateOf, dayOf, HOUR_MS, MINUTE_MS, weekdayOf } from './calendar.ts';
import { HOLIDAYS, MONTHS, NUMBERS, PARTS, type Part, TENS, UNITS_MS, WEEKDAYS } from './vocabulary.ts';

export interface Clock {
  minutes: number;
  /** Without AM or PM, `minutes` is under 720 and could mean twelve hours later. */
  sure: boolean;
}

export interface Point {
  day?: number;
  /** How many days it lasts, for a week or a month. */
  days?: number;
  /** Set when the day was given by its name alone. */
  weekday?: number;
  part?: Part;
  clock?: Clock;
  atMs?: number;
  /** "Two hours ago" is less exact than a timestamp. */
  slackMs?: number;
  now?: boolean;
}

export interface Now {
  calendar: Calendar;
  nowMs: number;
  /** In a standing request "Friday" is the next one, and in a question the last. */
  ahead: boolean;
}

type Rule = [RegExp, (now: Now & { today: number }, ...captures: string[]) => Point | undefined];
const rule = (source: string, read: Rule[1]): Rule => [pattern(source), read];
const indexIn = (rows: string[], word: string): number => rows.findIndex((row) => row.split('|').includes(word));
const WEEKDAY = WEEKDAYS.join('|');
const MONTH = MONTHS.join('|');
const DATE = '/\\d\\d?(?:st|nd|rd|th)?/';
const YEAR = '(,? [/(?:19|20)\\d\\d/])?';
const HOUR = '/\\d\\d?(?::\\d\\d){0,2}/';
const NIGHT: Part = { from: 19, to: 30 };

function dated({ today, ahead }: Now & { today: number }, month: number, date: number, year = ''): Point {
  const thisYear = dateOf(today).getUTCFullYear();
  const years = year ? [Number(year) + (year.length === 2 ? 2000 : 0)] : [thisYear + 1, thisYear, thisYear - 1];
  const days = years.map((each) => dayOf(each, month, date));
  const day = (ahead ? days.findLast((d) => d >= today) : days.find((d) => d <= today + 30)) ?? days[0] ?? 0;
  if (dateOf(day).getUTCDate() !== date || dateOf(day).getUTCMonth() + 1 !== month) {
    throw new Declined('unclear', 'That date does not exist.');
  }
  return { day };
}

/** 3/11 is read whichever way makes it recent. */
function slashed(now: Now & { today: number }, text: string): Point {
  const [a = '', b = '', year] = text.split('/');
  const orders = [
    [Number(a), Number(b)],
    [Number(b), Number(a)],
  ] as const;
  const points = orders.filter(([month]) => month <= 12).map(([month, date]) => dated(now, month, date, year));
  const near = points.filter(({ day = 0 }) => Math.abs(day - now.today) <= 21);
  const [only, other] = near.length > 0 ? near : points;
  if (only && (!other || a === b)) return only;
  throw new Declined('unclear', `I cannot tell which date ${text} is. Write the month as a word.`);
}

function clock(text: string, half = '', shift = 0): Point {
  const [hour = 0, minute = 0, second = 0] = text.split(':').map(Number);
  if (hour > 24 || minute > 59 || (half.startsWith('a') && hour > 12))
    throw new Declined('unclear', `${text} is not a time of day.`);
  const sure = half !== '' || hour === 0 || hour > 12 || text.startsWith('0');
  const hours = sure && half === '' ? hour : (hour % 12) + (half.startsWith('p') ? 12 : 0);
  return { clock: { minutes: hours * 60 + minute + second / 60 + shift, sure } };
}

function isoTime(text: string): Point {
  const [date = '', time] = text.split('t');
  const day = Date.parse(date) / DAY_MS;
  const atMs = time && /[z+-]/.test(time) ? Date.parse(text.toUpperCase()) : undefined;
  if (Number.isNaN(day + (atMs ?? 0)) || !dateOf(day).toISOString().startsWith(date)) {
    throw new Declined('unclear', `${text.toUpperCase()} is not a real time.`);
  }
  if (atMs !== undefined) return { atMs };
  return time ? { day, ...clock(`0${time.replace(/\..*/, '')}`) } : { day };
}

function month(today: number, shift: number): Point {
  const [year, index] = [dateOf(today).getUTCFullYear(), dateOf(today).getUTCMonth() + 1 + shift];
  return { day: dayOf(year, index, 1), days: dayOf(year, index + 1, 1) - dayOf(year, index, 1) };
}

const latest = (today: number, weekday: number): number => today - ((weekdayOf(today) - weekday + 7) % 7);
const SHIFTS: Record<string, number> = { last: -1, previous: -1, next: 1 };

const DAY_RULES: Rule[] = [
  rule('[/\\d{4}-\\d\\d-\\d\\d\\S*/]', (_, text) => isoTime(text)),
  [/(?<= )(\d\d?\/\d\d?(?:\/\d+)? )/g, slashed],
  rule(`the? [${DATE}] of? [${MONTH}] (?!${DATE} (?!am|pm)) ${YEAR}`, (now, date, name, year) =>
    dated(now, indexIn(MONTHS, name) + 1, Number.parseInt(date, 10), year),
  ),
  rule(`[${MONTH}] the? [${DATE}] (?!am|pm) ${YEAR}`, (now, name, date, year) =>
    dated(now, indexIn(MONTHS, name) + 1, Number.parseInt(date, 10), year),
  ),
  rule('the? [/\\d\\d?(?:st|nd|rd|th)/] (?!S|time|floor)', ({ today, ahead }, text) => {
    const around = Array.from({ length: 62 }, (_, i) => today + (ahead ? i : -i));
    const day = around.find((each) => dateOf(each).getUTCDate() === Number.parseInt(text, 10));
    return day === undefined ? undefined : { day };
  }),
  rule(`((?<=in|during|since|for|of)|last) [${MONTH}]`, ({ today }, name) =>
    month(today, -((dateOf(today).getUTCMonth() - indexIn(MONTHS, name) + 12) % 12)),
  ),
  ...Object.entries(HOLIDAYS).map(([name, [inMonth, date]]) =>
    rule(`last? (${name})`, (now) => dated(now, inMonth, date)),
  ),
  rule('the? day before (yesterday|last)', ({ today }) => ({ day: today - 2 })),
  rule('[/\\d\\d?/] nights (ago|back)', ({ today }, nights) => ({ day: today - Number(nights), part: NIGHT })),
  rule('the? [week|weekend] before last', ({ today }, unit) =>
    unit === 'week' ? { day: latest(today, 0) - 14, days: 7 } : { day: latest(today - 2, 5) - 7, days: 2 },
  ),
  rule('the? night before last', ({ today }) => ({ day: today - 2, part: NIGHT })),
  rule('(last|the previous) [night|evening]', ({ today }, part) => ({
    day: today - 1,
    part: part === 'night' ? NIGHT : PARTS['evening|evenings'],
  })),
  rule('tonight', ({ today, calendar, nowMs }) => ({
    day: today - Number(calendar.minutes(nowMs) < 300),
    part: { from: 17, to: 30 },
  })),
  rule('yesterday|yesterdays', ({ today }) => ({ day: today - 1 })),
  rule('tomorrow', ({ today }) => ({ day: today + 1 })),
  rule('today|todays|this day|the current day|this (?=morning|afternoon|evening|lunchtime|am|pm)', ({ today }) => ({
    day: today,
  })),
  rule(`[${WEEKDAY}] of? [last|this] week|[last|this] week on? [${WEEKDAY}]`, ({ today }, a, b, c, d) => ({
    day: latest(today, 0) + 7 * (SHIFTS[b || c] ?? 0) + indexIn(WEEKDAYS, a || d),
  })),
  rule(`(this (past|coming)?|[last|next|previous])? [${WEEKDAY}]`, ({ today, ahead }, which, name) => {
    const weekday = indexIn(WEEKDAYS, name);
    if (which === 'next') return { day: latest(today, weekday) + 7 };
    return which ? { day: latest(today - 1, weekday) } : { day: latest(today + (ahead ? 6 : 0), weekday), weekday };
  }),
  rule('the? (this past?|past|[last|next|previous])? weekend', ({ today, ahead }, which) => {
    if (which === 'next') return { day: latest(today, 5) + 7, days: 2 };
    return { day: latest(today + (which ? -2 : ahead ? 5 : 0), 5), days: 2 };
  }),
  rule(
    '(this|the current|the (?=week .|week so far)|(?<!the) [last|next]|the? [previous]) [week|month|year]',
    ({ today }, a, b, unit) => {
      const shift = SHIFTS[a || b] ?? 0;
      if (unit === 'week') return { day: latest(today, 0) + 7 * shift, days: 7 };
      const year = dateOf(today).getUTCFullYear() + shift;
      return unit === 'month'
        ? month(today, shift)
        : { day: dayOf(year, 1, 1), days: dayOf(year + 1, 1, 1) - dayOf(year, 1, 1) };
    },
  ),
];

const CLOCK_RULES: Rule[] = [
  rule(
    `([/(?:5|10|20|25)/] past|(?<=at|around|about|by|since) [/(?:5|10|20|25)/] to) [/\\d\\d?/] [am|pm]?`,
    (_, past, to, hour, half) => clock(hour, half, Number(past) - Number(to)),
  ),
  rule('(this|the same) time (?=T)', ({ calendar, nowMs }) => ({
    clock: { minutes: calendar.minutes(nowMs), sure: true },
    slackMs: HOUR_MS / 2,
  })),
  rule(`[half|a? quarter] [past|after|to]? [${HOUR}] [am|pm]?`, (_, amount, way, hour, half) =>
    clock(hour, half, (amount === 'half' ? 30 : 15) * (way === 'to' ? -1 : 1)),
  ),
  rule('[/\\d\\d?/] [/[0-5]\\d/] [am|pm]', (_, hour, minute, half) => clock(`${hour}:${minute}`, half)),
  rule('[/\\d{3,4}/] [am|pm]', (_, digits, half) => clock(digits.replace(/\d\d$/, ':$&'), half)),
  rule(`[${HOUR}] oclock? [am|pm|p|a (?=to|and|.)]`, (_, text, half) => clock(text, half)),
  rule('(/12(?::00)?/)? (noon|midday)', () => clock('12', 'pm')),
  rule('(/12(?::00)?/)? midnight', () => clock('12', 'am')),
  rule(`[/\\d\\d?(?::\\d\\d){1,2}/] (oclock|hours|hrs|h)?|[${HOUR}] oclock`, (_, a, b) => clock(a || b)),
  rule('(?<=at|since|after|before|between|from|$to|and|by) [/(?:[01]\\d|2[0-3])[0-5]\\d/] (hours|hrs)?', (_, digits) =>
    clock(`0${digits.replace(/\d\d$/, ':$&')}`),
  ),
  rule('(?<=T) [am|pm]|(?<=in the) [am|pm]', (_, a, b) => ({
    part: (a || b) === 'am' ? { from: 0, to: 12 } : { from: 12, to: 24 },
  })),
  ...Object.entries(PARTS).map(([source, part]) => rule(`(in the|the)? (${source})`, () => ({ part }))),
];

const BARE_HOURS = [
  '(?<=at|since|after|before|between|from|until|till|til|by|around|about|past) [/\\d\\d?/] (?!S|times|or more|of)',
  '(?<=(between|from) T+ (and|$to)|T to) [/\\d\\d?/] (?!S)',
  '[/\\d\\d?/] (?=$to (T|/\\d\\d?/)|ish)',
  '(?<=T to) [/\\d\\d?/] (?!S)',
].map((source) => rule(source, (_, text) => clock(text)));

const NOW =
  pattern(`(right|just) now|(?<!^) now|now (?!$wh|then|,)|(at|as of) (the|this) very? (moment|minute|second|instant|time) (?!of)|at present|currently
  |presently|as we speak|this very? (minute|second|instant)|at the (current|present) (time|moment)`);

const UNIT = Object.keys(UNITS_MS).join('|');
const unitMs = (word: string): number => Object.values(UNITS_MS)[indexIn(Object.keys(UNITS_MS), word)] ?? 0;
const AMOUNTS: [RegExp, (...captures: string[]) => string][] = [
  [
    pattern(`[${TENS.join('|')}] [${NUMBERS.slice(1, 10).join('|')}]?`),
    (tens, ones) => `${20 + 10 * TENS.indexOf(tens) + Math.max(0, NUMBERS.indexOf(ones))}`,
  ],
  [
    pattern(`(?<!which|that|this|(?<!in the) last|first) [one]|[${NUMBERS.slice(2).join('|')}]`),
    (a, b) => `${NUMBERS.indexOf(a || b)}`,
  ],
  [
    pattern(`(?<=at|since|after|before|between|and|to|from|by|around|until) [/\\d\\d?/] [/[1-5][05]/] (?!S|${UNIT})`),
    (hour, minute) => `${hour}:${minute}`,
  ],
  [pattern(`[${MONTH}] [/\\d\\d?/] [to] [/\\d\\d?/] (?!am|pm)`), (name, a, to, b) => `${name} ${a} ${to} ${name} ${b}`],
  [pattern(`a? couple of? (?=${UNIT})`), () => '2'],
  [pattern(`a? few (?=${UNIT})`), () => '3'],
  [pattern('(an|/1/)? hour and a half'), () => '90 minutes'],
  [pattern('a? half an? hour'), () => '30 minutes'],
  [pattern('a? quarter (of an)? hour'), () => '15 minutes'],
];
const LENGTH = pattern(`[/\\d{1,6}(?:\\.\\d+)?/|a|an] [${UNIT}]`);
const UNIT_ALONE = pattern(
  '(?<=the (last|past|next)|past|within last) [minute|hour|hr|day|week|fortnight|month|year] (?!end)|(?<=last) [hour|hr]',
);
const TWO_LENGTHS = pattern('[L] and? [L]');
const AGO = pattern('[L] (ago|back|earlier)');

export function markPoints(sentence: Sentence, now: Now): void {
  const context = { ...now, today: now.calendar.day(now.nowMs) };
  const apply = ([source, read]: Rule): void =>
    sentence.rewrite(source, (...captures) => {
      const point = read(context, ...captures);
      return point && sentence.mark('T', point);
    });
  for (const [source, write] of AMOUNTS) sentence.rewrite(source, write);
  sentence.rewrite(UNIT_ALONE, (a, b) => sentence.mark('L', unitMs(a || b)));
  sentence.rewrite(LENGTH, (amount, unit) =>
    /^\d{4}$/.test(amount) ? undefined : sentence.mark('L', (Number(amount) || 1) * unitMs(unit)),
  );
  sentence.rewrite(TWO_LENGTHS, (a, b) =>
    sentence.mark('L', sentence.meaning<number>(a) + sentence.meaning<number>(b)),
  );
  apply([AGO, (_, length) => ago(context, sentence.meaning<number>(length))]);
  apply([NOW, () => ({ atMs: now.nowMs, now: true })]);
  for (const each of [...DAY_RULES, ...CLOCK_RULES, ...BARE_HOURS]) apply(each);
}

function ago({ nowMs, today }: Now & { today: number }, lengthMs: number): Point {
  if (lengthMs > 100 * 365 * DAY_MS) throw new Declined('unknown', 'That is long before my history begins.');
  if (lengthMs % DAY_MS === 0) return { day: today - lengthMs / DAY_MS };
  return { atMs: nowMs - lengthMs, slackMs: Math.min(Math.max(lengthMs / 4, 2 * MINUTE_MS), HOUR_MS / 2) };
}
