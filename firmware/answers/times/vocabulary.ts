import { DAY_MS, HOUR_MS, MINUTE_MS } from './calendar.ts';

/** Each row holds one name's spellings. Monday is first. */
export const WEEKDAYS =
  'monday|mon tuesday|tue|tues wednesday|wed|weds thursday|thu|thur|thurs friday|fri saturday|sat sunday|sun'.split(
    ' ',
  );
export const MONTHS =
  'january|jan february|feb march|mar april|apr may june|jun july|jul august|aug september|sep|sept october|oct november|nov december|dec'.split(
    ' ',
  );

export const NUMBERS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
export const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

export const UNITS_MS: Record<string, number> = {
  'second|seconds|sec|secs|s': 1000,
  'minute|minutes|min|mins|m': MINUTE_MS,
  'hour|hours|hr|hrs|h': HOUR_MS,
  'day|days|d': DAY_MS,
  'week|weeks': 7 * DAY_MS,
  fortnight: 14 * DAY_MS,
  'month|months': 30 * DAY_MS,
  'year|years': 365 * DAY_MS,
};

/** A part of the day, in hours from its midnight. A night runs into the next day. */
export interface Part {
  from: number;
  to: number;
}

/** Longer phrases come first. */
export const PARTS: Record<string, Part> = {
  '(early|small|wee) hours (of the morning)?': { from: 0, to: 6 },
  'early (in the)? morning|first thing': { from: 0, to: 9 },
  'late morning|mid morning': { from: 9, to: 12 },
  'early afternoon': { from: 12, to: 15 },
  'late afternoon': { from: 15, to: 18 },
  'early evening': { from: 17, to: 20 },
  'late evening': { from: 20, to: 24 },
  'morning|mornings': { from: 5, to: 12 },
  'afternoon|afternoons': { from: 12, to: 18 },
  'evening|evenings': { from: 17, to: 24 },
  'lunchtime|lunch (time|hour)?': { from: 12, to: 14 },
  'breakfast time?': { from: 6, to: 9 },
  'dinnertime|(dinner|supper) time?': { from: 18, to: 20 },
  'daytime|during the day': { from: 6, to: 19 },
  'overnight|over night|nighttime|night time|(in|during|through|throughout) the night|(the middle of|all) the? night|at night':
    { from: 22, to: 30 },
  'night|nights': { from: 19, to: 30 },
};

/** Zones that a question may name. */
export const ZONES: Record<string, string> = {
  'utc|gmt|zulu|z': 'UTC',
  'et|est|edt|eastern|america new york': 'America/New_York',
  'ct|cst|cdt|america chicago': 'America/Chicago',
  'mst|mdt|america denver': 'America/Denver',
  'pt|pst|pdt|pacific|america los angeles': 'America/Los_Angeles',
  'bst|europe london': 'Europe/London',
  'cet|cest|europe (berlin|paris|madrid)': 'Europe/Berlin',
};

export const HOLIDAYS: Record<string, [month: number, date: number]> = {
  'christmas eve': [12, 24],
  'christmas day?': [12, 25],
  'new (year|years) eve': [12, 31],
  'new (year|years) day': [1, 1],
  halloween: [10, 31],
};
