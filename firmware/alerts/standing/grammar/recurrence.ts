// Words for days that come again: "on weekdays", "every night", "except Sundays".
import { Declined } from '../../../answers/query.ts';
import { NUMBERS, WEEKDAYS } from '../../../answers/times/vocabulary.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import type { Sentence } from '../../../answers/words/sentence.ts';

const PLURALS = WEEKDAYS.map((names) => `${names.split('|')[0]}s`);
const ALL = [0, 1, 2, 3, 4, 5, 6];
const ONE = `(${WEEKDAYS.join('|')})`;
const WORKING =
  '(weekday|weekdays|week (day|days)|weeknight|weeknights|workday|workdays|(work|working|business|school) (day|days)|during the week)';
const MANY = `(${PLURALS.join('|')}|weekends|${WORKING})`;
const DAY = `(${ONE}|${MANY}|the? weekend)`;
const MORE = `((,|and|or|, and|, or|$to) on? ${DAY}|${DAY})`;
const PART = '(morning|afternoon|evening|night|lunchtime)';

const EXCEPT = pattern(`,? ($except|but not|not|but|unless it is) (on|at|for|during)? a? [${DAY} ${MORE}*]`);
const RECURRING = pattern(
  `(only)? (on|at|during|for|from)? (a|any)? [${MANY} ${MORE}*] only?`,
  `(only)? on? (every|each|any|on a|at (?=the weekend)|on (?=the weekend)) [${DAY} ${MORE}*]`,
  `(only)? on? (?<!from|between|this|next) [${ONE} ${MORE}+] only?`,
  'from [(monday|mon) $to (friday|fri|saturday|sat)]',
  `on? [${DAY} ${MORE}*] (?=mornings|afternoons|evenings|nights)`,
);
const OTHER_HOURS = pattern(
  `(outside of?|but not|, not|$except|unless it is) (the hours of?|between|from)? (?=(/\\d\\S*/|noon|midnight) (_){0,2} ($to|and) (/\\d\\S*/|noon|midnight))`,
);
const OTHER_PARTS = pattern(
  `(but not|, not|$except|unless it is) (?=(at|in|during)? the? (${PART}|day|daytime|overnight|mornings|evenings|afternoons))`,
);
const DAILY = pattern('(on)? (every|each|any) single? day (of the week)?|daily|everyday|(seven|/7/) days a week');
const PER_DAY = pattern(
  '(?<!(no|not|nobody|nothing|without) (_){0,9}) (in (a|one|a single) day|per day)',
  '(?<=(times|twice|than|over|least) (_){0,7}) (?<!for|than|over|least) ((in|within|on)? (a|one|the same|a single|any single) day|per day)',
);
const EACH_PART = pattern(`(on)? (every|each|any) [${PART}]|[nightly]`);
const NIGHTS = pattern('(?=weeknight|weeknights)');
const TIMELY = `(/\\d\\S*/|${ONE}|tomorrow|tonight|today|next|this|noon|midnight|the /\\d+\\w\\w/)`;
const IN_FORCE = pattern(
  `(effective|valid|active|applicable|(to remain|remaining)? in (effect|force)) (?=until|till|through|from|for|between|only|immediately|on|${ONE}|${MANY})`,
);
const STARTING = pattern(
  `(starting|beginning|commencing|effective|as of|from) (on|at|from)? (?=${TIMELY}) (?!(_){1,5} ($to|and) (${TIMELY}|the end))`,
);
const ENDING = pattern(
  `(and|,)? (through|thru|ending|concluding|finishing|terminating|ends|end|expires|expiring|expire|stop|stopping) (watching|it)? (on|at|after)? (?=${TIMELY})`,
  '(for|during) the rest of (?=today|tonight|this)',
);
const REST_OF = pattern(
  `(for|during)? the (rest|remainder) of the [day|week|month|year|weekend|${PART}]|(until|till|through) the? end of the? [day|week|month|year]`,
);
const OWN_PERIOD = pattern(', for? (?=this (week|month|year) .)');
/** A word in between keeps "at night until Friday" from being read as one stretch of time. */
const LAST_DAY = pattern(
  `(?<!(from|since|between) (_){1,4}|$the|at|if) (until|till|til) (?!#|/\\d\\d?:\\d\\d/|noon|midnight|${NUMBERS.join('|')})`,
);
const AFTER_UNTIL = pattern('after [/\\d\\S*/] [am|pm]? (?=(until|till) (/\\d\\S*/|noon|midnight))');
const DURING_HOURS = pattern('(during|within) (the hours of?)? (?=/\\d\\S*/ (am|pm)? (to|and) /\\d\\S*/)');
const LASTING = pattern(
  '(and|,)? (expires|expiring|ends|ending|stop|stop watching|end it) (in|after) (?=#|a|an|one|two|three)',
);
const GIVEN_HOURS = pattern('/\\d\\S*/ (am|pm)? ($to|and) /\\d\\S*/ (am|pm)');
const UNKNOWN_LENGTH = pattern(
  '(?<=if (_){1,14}) ((for|in) (a (little|short|long)? (while|bit|time)|ages|long|hours|days|some time)|too long)',
);
/** The station knows no sunsets, bedtimes or opening hours. */
const UNKNOWN_HOURS = pattern(
  '(after|before|at|until|till|by|during|outside of?|out of|past) [dark|sunset|sunrise|dusk|dawn|bedtime|closing time?|close|(business|opening|office|working|work|store|shop|school)? hours] (?!of)',
  '(while|if) [$we (am|are) (away|out|asleep|sleeping|gone|closed|open|not (home|in)|at work|on (holiday|vacation))|(the (shop|store)|it) is (closed|dark|shut)]',
);

function daysIn(words: string): number[] {
  const text = ` ${words} `;
  const days = new Set<number>();
  if (/weekend/.test(text)) days.add(5).add(6);
  if (/week(?!end)|work|business|school/.test(text)) for (const day of ALL.slice(0, 5)) days.add(day);
  let previous: number | undefined;
  let isRange = false;
  for (const word of words.split(' ')) {
    const day = WEEKDAYS.findIndex((names, index) => names.split('|').includes(word) || PLURALS[index] === word);
    if (day < 0) {
      isRange ||= /^(to|until|till|til|through|thru)$/.test(word);
      continue;
    }
    for (let each = isRange ? (previous ?? day) : day; each !== day; each = (each + 1) % 7) days.add(each);
    days.add(day);
    [previous, isRange] = [day, false];
  }
  return ALL.filter((day) => days.has(day));
}

export interface Recurrence {
  days?: number[];
  /** The words say that the hours come again. */
  recurs: boolean;
  /** The hours that are given are the ones not to watch. */
  inverted: boolean;
}

/** Takes those words out, and puts a request's start and end in the words that questions use for them. */
export function takeRecurrence(sentence: Sentence): Recurrence {
  sentence.rewrite(UNKNOWN_HOURS, (a, b) => {
    if (sentence.has(GIVEN_HOURS) && a) return '';
    throw new Declined(
      'unclear',
      `I cannot tell when "${a || b}" is. Give clock times, such as "between 9 PM and 6 AM".`,
    );
  });
  if (sentence.has(UNKNOWN_LENGTH))
    throw new Declined('unclear', 'For how long? Give a length, such as "for 10 minutes".');
  const [chosen, left]: [number[], number[]] = [[], []];
  const into =
    (days: number[]) =>
    (...captures: string[]): string => {
      days.push(...daysIn(captures.slice(0, -1).join(' ')));
      return '';
    };
  sentence.take(IN_FORCE);
  const inverted = sentence.has(OTHER_HOURS) || sentence.has(OTHER_PARTS);
  sentence.rewrite(OTHER_HOURS, () => 'between');
  sentence.take(OTHER_PARTS);
  sentence.rewrite(PER_DAY, () => 'in total daily');
  sentence.rewrite(NIGHTS, () => 'at night');
  sentence.rewrite(EXCEPT, into(left));
  sentence.rewrite(RECURRING, into(chosen));
  let recurs = sentence.take(DAILY) || chosen.length + left.length > 0;
  sentence.rewrite(EACH_PART, (part) => {
    recurs = true;
    return part && part !== 'night' ? `in the ${part}` : 'at night';
  });
  sentence.rewrite(REST_OF, (a, b) => `, this ${a || b}`.replace('this night', 'tonight'));
  sentence.rewrite(STARTING, () => 'since');
  sentence.rewrite(ENDING, () => 'until');
  sentence.rewrite(OWN_PERIOD, () => 'until');
  sentence.rewrite(DURING_HOURS, () => 'between');
  sentence.rewrite(
    AFTER_UNTIL,
    (hour, half) => `from ${hour} ${half || (/^([5-9]|1[01])(:|$)/.test(hour) ? 'pm' : '')}`,
  );
  sentence.rewrite(LAST_DAY, () => 'just until');
  sentence.rewrite(LASTING, () => 'for the next');

  const days = ALL.filter((day) => (chosen.length === 0 || chosen.includes(day)) && !left.includes(day));
  if (days.length === 0) throw new Declined('unclear', 'That leaves no day to watch on.');
  return { recurs, inverted, ...(days.length < ALL.length && { days }) };
}
