// Joins the pieces of times into phrases such as "between 2 and 4 on Saturday", each marked `W`.
import { Declined } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { DAY_MS, MINUTE_MS, weekdayOf } from './calendar.ts';
import { markPoints, type Now, type Point } from './points.ts';
import { ZONES } from './vocabulary.ts';

export interface TimePhrase {
  relation: 'during' | 'around' | 'between' | 'since' | 'after' | 'before' | 'until' | 'by';
  point: Point;
  /** The far end of `between`. */
  end?: Point;
}

const ROUGHLY = '(about|around|roughly|approximately|like|say)?';
const ADJACENT = pattern('[T] ,? (on|at|of|in|for)? the? [T]');
const ZONE_NAMES = Object.entries(ZONES).map(
  ([names, zone]) =>
    [
      pattern(
        `(in|(?<=(/\\d\\S*/|am|pm|noon|midnight|day|today|yesterday|times|zone|timezone|,))) (${names}) time?|(${names}) time`,
      ),
      zone,
    ] as const,
);
const LOCAL = pattern(
  '(the)? (calendar|local) (day|date) of? (?=T)|(in the?)? (station local?|local) (time|timezone|time zone)|(?<=T) local|(?<=T) ,? inclusive',
);
/** The asker's own doings can be dropped only where the time of them is given: "since I left at 8" is "since 8". */
const OWN_DOINGS = pattern(
  `(?<=since|after|before|until) ($we (?!T|S|P) (_){1,5}?|/\\w{2,}ing/ (out|in|home|up)? (at|(?=T))|(?!T) (_){1,5}? at|(closing|close|opening) time?) ,? (?=${ROUGHLY} [T])`,
);
const AS_I_DID = pattern('(?<!^|ask|me|know|and) when $we (_){1,3}? (?=at T)');
const MEANWHILE = pattern(
  `(while|whilst|when) $we (was|were|/\\w+ed/|went|slept|had) (_){0,5}? ,? (?=T? (between|from)|${ROUGHLY} [T] [$to]?)`,
);
const LATELY = pattern('(?<!most|how) recently|lately|(in the last|a) (little|short)? while ago?');
const JUST_NOW = pattern(
  '(?<=(did|has|have) $the? S) just (?=$move|$leave|$arrive|$enter|$fall)',
  '(?<=(was|were|did|has|have) (_){0,9}) just now|(a|/[123]/|a few|a couple of?) (moment|moments|minute|minutes|min|mins|second|seconds) ago',
);
const JUST_NOW_MS = 10 * MINUTE_MS;
const RELATIONS: [RegExp, TimePhrase['relation']][] = [
  [pattern(`between (the hours of)? ${ROUGHLY} [T] (and|$to) ${ROUGHLY} [T]`), 'between'],
  [
    pattern(`(from|since|starting (at|from)?|start)? ${ROUGHLY} [T] ,? ($to|and? (ending|end) at?) ${ROUGHLY} [T]`),
    'between',
  ],
  [pattern(`ever? since (early|the (start|beginning) of)? ${ROUGHLY} [T]`), 'since'],
  [pattern(`(from|starting (at|from)?) [T] (on .|onward|onwards)`), 'since'],
  [pattern(`(after|past|later than) ${ROUGHLY} [T]`), 'after'],
  [pattern(`(before|prior to|earlier than) ${ROUGHLY} [T]`), 'before'],
  [pattern(`(until|till|til|up (to|until)) (the end of)? ${ROUGHLY} [T]`), 'until'],
  [pattern(`(by|no later than) ${ROUGHLY} [T]`), 'by'],
  [pattern('at? (around|about|roughly|approximately|near|circa) [T] ish?'), 'around'],
  [pattern('at? [T] (ish|or so)'), 'around'],
  [pattern('(earlier|early|late|later)? (on|at|during|over|for|from|throughout|as of|all of?)? the? [T]'), 'during'],
];
const CLOSE_TO = pattern('(just|shortly|right|soon|a (bit|little)) [before|after] [T]');
const TWO_DAYS = pattern('(?<!between|from) [T] (and|or) on? [T]');
const COMPARING = pattern(
  'more|fewer|less|busier|quieter|compare|compared|comparison|better|difference|which|most|busiest',
);
const ROLLING = pattern(
  '(in|within|over|during|for|from)? (the|this|these)? [last|past|previous|preceding|next|coming] [L]',
  'within [] [L]',
);

/** Undefined when the two say different things about the same matter. */
export function joined(a: Point, b: Point): Point | undefined {
  if (a.atMs !== undefined || b.atMs !== undefined || (a.clock && b.clock)) return undefined;
  const isNight = (a.part?.to ?? 0) > 24 && (b.part?.to ?? 0) > 24;
  if (a.part && b.part && !isNight) return undefined;
  if (a.day === undefined || b.day === undefined || a.day === b.day) return { ...a, ...b };
  const [named, date] = a.weekday === undefined ? [b, a] : [a, b];
  if (named.weekday === undefined || date.weekday !== undefined || date.days) return undefined;
  if (named.weekday !== weekdayOf(date.day ?? 0))
    throw new Declined('unclear', 'That date is not on that day of the week.');
  return { ...named, ...date };
}

/** Returns the zone, if the sentence names one. */
export function takeZone(sentence: Sentence): string | undefined {
  return ZONE_NAMES.find(([names]) => sentence.take(names))?.[1];
}

export function markTimes(sentence: Sentence, now: Now): void {
  const phrase = (meaning: TimePhrase): string => sentence.mark('W', meaning);
  sentence.rewrite(JUST_NOW, () => phrase({ relation: 'since', point: { atMs: now.nowMs - JUST_NOW_MS } }));
  markPoints(sentence, now);
  sentence.take(LOCAL);
  for (let pass = 0; pass < 3; pass++) {
    sentence.rewrite(ADJACENT, (a, b) => {
      const point = joined(sentence.meaning(a), sentence.meaning(b));
      return point && sentence.mark('T', point);
    });
  }
  sentence.rewrite(AS_I_DID, () => '');
  sentence.rewrite(OWN_DOINGS, (mark, doing) => {
    const { clock } = sentence.meaning<Point>(mark);
    const isEvening = clock && !clock.sure && clock.minutes >= 4 * 60 && /clos|lock|shut|bed/.test(doing);
    if (isEvening) Object.assign(clock, { minutes: clock.minutes + 12 * 60, sure: true });
    if (clock && /open/.test(doing) && clock.minutes >= 4 * 60) clock.sure = true;
    return clock && '';
  });
  sentence.rewrite(MEANWHILE, (mark, to) => {
    const { days, part } = mark ? sentence.meaning<Point>(mark) : ({} as Point);
    return !mark || to || days || (part?.to ?? 0) > 24 ? '' : undefined;
  });
  sentence.rewrite(CLOSE_TO, (side, mark) => {
    const point = sentence.meaning<Point>(mark);
    const clock = point.clock && { ...point.clock, minutes: point.clock.minutes + (side === 'before' ? -15 : 15) };
    return clock && sentence.mark('T', { ...point, clock, slackMs: 15 * MINUTE_MS });
  });
  sentence.rewrite(TWO_DAYS, (a, b) => {
    if (sentence.has(COMPARING)) return undefined;
    const days = [a, b]
      .map((mark) => sentence.meaning<Point>(mark))
      .map(({ day = NaN, days, part, clock }) => (days || part || clock ? NaN : day));
    return Math.max(...days) - Math.min(...days) === 1
      ? sentence.mark('T', { day: Math.min(...days), days: 2 })
      : undefined;
  });
  sentence.rewrite(ROLLING, (which, length, _, within) => {
    const lengthMs = Math.min(sentence.meaning<number>(length || within), 100 * 365 * DAY_MS);
    if (which === 'next' || which === 'coming') {
      return phrase({ relation: 'between', point: { atMs: now.nowMs }, end: { atMs: now.nowMs + lengthMs } });
    }
    return phrase({ relation: 'since', point: { atMs: now.nowMs - lengthMs } });
  });
  for (const [source, relation] of RELATIONS) {
    sentence.rewrite(source, (point, end) =>
      phrase({
        relation,
        point: sentence.meaning(point),
        end: relation === 'between' ? sentence.meaning(end) : undefined,
      }),
    );
  }
  if (!sentence.text.includes(' W')) {
    sentence.rewrite(LATELY, () => phrase({ relation: 'since', point: { atMs: now.nowMs - DAY_MS } }));
  }
}
