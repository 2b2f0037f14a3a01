// What a request is about: the subjects that it names, or falls, or the cameras themselves.
import {
  ANYTHING,
  Declined,
  FALL,
  isAbout,
  OUTAGE,
  PERSON,
  type Search,
  type Subject,
  WALKING_LABELS,
} from '../query.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Mention } from '../words/vocabulary-subjects.ts';

export const ONE_AT_A_TIME = 'That sounds like more than one question. Ask one at a time.';

const LIST = pattern('S (,? (or|and|nor|,) (either|maybe|even)? $the? S)*');
const BOTH = pattern('S and $the? S|both|together');
/** "Did anyone let the dog out" and "did I leave the gate open" are about the dog and the gate. */
const AGENT = pattern(
  '[S|$we] $have? (ever|last|first|already)? [$take] (?=$the? S back? ($out|$in))',
  '[S|$we] $have? (ever|last|first)? [$put|opened|open|close|closed|shut|turn|turned|switch|switched] (on|off)? (?=$the S)',
);
const MOVER = pattern('(who|S) $have? (move|moved|take|took|taken|removed|picked up) $the [S] (?=.|W)');
const LEFT_THERE = pattern(
  '(?<=S (_){0,2}) (left|parked|sitting|lying) (?=(in|on|at|by) $the? P|open|$out|on (?!W)|W? .)',
);
const SOMEONE_KNOWN = pattern(
  '(?<=did|was|were|have|am|time|when) (?<!S _) $we (?=(last|first)? ($move back? ($in|$out|home|back|into)|$leave|$arrive|$return|home|in $the P|$fall))',
  '(?<!S ,?|ones|those) (who|whom)|identify',
);
const WHO_DID_IT = pattern('^ ask? who');
const HE_OR_SHE = pattern('he|she|him|his');

const FALLS = pattern(
  '($have|take|took|taken|suffer|suffered)? a? (possible|suspected|potential)? ($fall) (down|over)? ($alerts|alarm|alarms|event|events|incident|incidents)? (?!asleep)',
);
const GOT_UP = pattern('woke (again|afterwards|after|from|since)?');
const STATE =
  '($go|$get|cut|cuts|cutting|$stop|$be|been|turned|switched)? (not|no longer)? ($down|$working|on (?=.|W|all))+ (properly|normally|correctly|as (normal|expected))?';
const OUTAGES = pattern(
  `$outage|(?<=$camera (_|,){0,8}) ${STATE}|($down|$working) (?=(with|on)? (any of)? $the? P? $camera)`,
  '(?<=$camera) (health|status|coverage|uptime)|(health|status|state|condition|coverage|uptime) (?=(of|on|for) (_){0,3} $camera)|(?<=you) (down|blind|online|recording)|lose (coverage|sight)',
);
const FAULT = pattern('wrong|problem|problems|issue|issues|offline');
const RECOVERY = pattern(
  '($come|$get|$go|$be)? back (on|up|(?=$working|.|W))|recover|recovered|reconnect|reconnected|resume|resumed|restored|$start (?=$working)',
);
const FAILURE = pattern(
  '$go|$stop|cut|drop|dropped|fail|failed|die|died|lose|lost|disconnect|crash|crashed|last $working',
);

export const plain = ({ labels, name, noun }: Mention): Subject =>
  name === undefined ? { labels, noun } : { labels, name, noun };
export const distinct = <Item>(items: Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];
export const isAnything = ([first]: Subject[]): boolean => first?.noun === ANYTHING.noun;

/** Returns whether the agent was somebody in particular. */
function takeAgent(sentence: Sentence): boolean {
  let isParticular = false;
  sentence.rewrite(AGENT, (a, take, b, put) => {
    const agent = (a || b).startsWith('S') ? sentence.meaning<Mention>(a || b) : undefined;
    if (agent && !isAbout({ subjects: [agent] }, 'person')) return undefined;
    isParticular ||= agent?.role === 'identity';
    return take || (/^(open|close|shut)/.test(put) ? put.replace(/^open$/, 'opened') : 'was');
  });
  sentence.rewrite(MOVER, (object) => {
    if (isAbout({ subjects: [sentence.meaning<Mention>(object)] }, ...WALKING_LABELS)) return undefined;
    isParticular = true;
    return `${object} removed`;
  });
  return isParticular;
}

/** `particular` says that the question turns on who a person is. */
export function readSubjects(
  sentence: Sentence,
  assumed: Subject[],
  lasting: boolean,
): { subjects: Subject[]; particular: boolean } {
  let particular = takeAgent(sentence);
  const mentions = sentence.meanings<Mention>('S');
  particular ||= mentions.some(({ role }) => role === 'identity');
  // "Anything" gives way to a subject with more to it, and "our dog Rex" is one subject.
  const all = distinct(mentions.map(plain));
  const isCovered = (each: Subject): boolean =>
    !each.name && all.some(({ name, labels }) => name && labels[0] === each.labels[0]);
  const specific = all.filter((each) => !isAnything([each]) && !isCovered(each));
  const isOneList = (sentence.text.match(LIST) ?? []).some(
    (list) => distinct(sentence.meanings<Mention>('S', list).map(plain)).length >= specific.length,
  );
  if (specific.length > 1 && (!isOneList || (lasting && sentence.has(BOTH))))
    throw new Declined(
      'unclear',
      'I cannot relate one subject to another. Ask about one at a time, or join them with "or".',
    );
  const subjects = [specific, all, assumed].find((each) => each.length > 0) ?? [];

  if (!isAbout({ subjects }, 'person', 'dog', 'cat', 'car') || sentence.has(LEFT_IN_PLACE)) sentence.take(LEFT_THERE);
  const mayBePerson = subjects.length === 0 || isAbout({ subjects }, 'person') || isAnything(subjects);
  const isNamedByPronoun = sentence.take(HE_OR_SHE) && mayBePerson;
  if (isNamedByPronoun || (mayBePerson && sentence.has(SOMEONE_KNOWN))) return { subjects: [PERSON], particular: true };
  return { subjects, particular: particular || sentence.has(WHO_DID_IT) };
}
const LEFT_IN_PLACE = pattern('(left|parked) (in|on) $the? P|$be $the? S left ($out|$in)');

export const mentionsTrouble = (sentence: Sentence): boolean => sentence.has(FALLS) || sentence.has(OUTAGES);

/** Takes out the words for a fall or for a camera's state, and returns what they ask about. */
export function takeTrouble(
  sentence: Sentence,
  subjects: Subject[],
  lasting: boolean,
): Pick<Search, 'subjects' | 'event'> | undefined {
  const isNamed = sentence.text.includes(' S');
  // Whether they got up is part of every answer about a fall.
  if (sentence.has(FALLS) || isAbout({ subjects }, 'fall')) sentence.take(GOT_UP);
  if ((!isNamed || isAbout({ subjects }, 'person')) && sentence.take(FALLS))
    return { subjects: [FALL], event: 'present' };
  if (isNamed && !(isAnything(subjects) && sentence.has(FAULT))) return undefined;
  const recovers = (sentence.has(CAMERA) || isAbout({ subjects }, 'outage')) && sentence.has(RECOVERY);
  if (!recovers && !sentence.has(OUTAGES)) return undefined;
  const event = lasting ? 'present' : recovers ? 'end' : sentence.has(FAILURE) ? 'start' : 'present';
  sentence.take(RECOVERY);
  sentence.take(OUTAGES);
  sentence.take(FAILURE);
  return { subjects: [OUTAGE], event };
}
const CAMERA = pattern('$camera|$outage');
