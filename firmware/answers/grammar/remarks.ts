// What a question takes from the talk around it: "I can't find my keys. Where are they?"
import { ANYTHING } from '../query.ts';
import type { TimePhrase } from '../times/phrases.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { whyUnrecognisable } from '../words/vocabulary-limits.ts';
import type { Mention } from '../words/vocabulary-subjects.ts';

const HAS_SUBJECT = pattern('S|$fall|$outage|$camera (_){0,4} ($down|$working)|$summary|busiest|happened');
const SAW_ANYTHING = pattern('$see S');
const FELL = pattern('$fall');
const ANY_SUBJECT = pattern('S');
const POINTS_AT_SUBJECT = pattern('it|them|they|one');
const DISTURBANCE = pattern(
  'heard|hear|noise|noises|sound|sounded|bang|footsteps|footprints|(saw|seen|spotted|noticed|there was) $the? S (in|at|on|by|near) $the P',
);
export const POINTS_AT_PLACE = pattern(
  '(in|out|down|up|over) there (?!$be|$have)|(?<!$be|$have|$be not|$have not|hi|hey|hello|^) there (?!$be|$have)|(?<=S $be) there',
);
const NAMES_A_PLACE = pattern('$site|where|anywhere|inside|outside|$move ($in|$out)|$fall');
const POINTS_AT_TIME = pattern(
  '[since|after|before] (then|that|.)|(at|around|during|in) (that|this) (time|period|window)|at the time .|(back|around)? then .|(back|around) then',
);
export const THAT_DAY = pattern('(that|the same) (day|date)');
const IN_THE_PAST = pattern('did|was|were|has|have|had|came|went|happened|any (?!S .)');
const SETS_THE_TIME = pattern(
  '(was|were|away|out|gone|went|left|heard|saw|seen|noise|came|due|supposed|meant|expecting|booked|said|says|not) (_){0,8} W|W (_){0,3} (was|were|heard|saw)',
);
const WHOLE_HISTORY = pattern('last|latest|where|when|what time|recent|recently|ever|room');

/** A subject comes with the word that describes it, so that "a blue car" is not taken for any car. */
function subjectOf(remarks: Sentence[], question: Sentence): string {
  const found = remarks.flatMap(({ words }) =>
    words.flatMap((mark, i) => (mark[0] === 'S' ? [{ mark, words, i }] : [])),
  );
  const best =
    found.findLast(({ mark }) => [undefined, 'movement'].includes(question.meaning<Mention>(mark).role)) ??
    found.at(-1);
  if (!best) {
    const owned = remarks.flatMap(({ text }) => text.match(/(?<= )(my|our|his|her) \w+/g) ?? []);
    const strange = remarks.flatMap(({ words }) => words.filter(whyUnrecognisable));
    return question.has(POINTS_AT_SUBJECT) ? (strange.at(-1) ?? owned.at(-1) ?? '') : '';
  }
  const [article = '', before = ''] = [best.words[best.i - 2], best.words[best.i - 1]];
  const describes = /^(my|our|his|her|the|an?)$/.test(article) || whyUnrecognisable(before);
  return describes ? `${before} ${best.mark}` : best.mark;
}

export function borrowFrom(remarks: Sentence[], question: Sentence): void {
  const marks = (letter: string, from = remarks): string[] =>
    from.flatMap(({ words }) => words.filter((word) => word[0] === letter));
  const add = (words: string): void => {
    if (words) question.text += `${words} `;
  };
  const isOpen =
    question.meanings<Mention>('S').every(({ noun }) => noun === ANYTHING.noun) && question.has(SAW_ANYTHING);
  if (isOpen && remarks.some((remark) => remark.has(FELL))) question.rewrite(ANY_SUBJECT, () => 'fall');
  if (!question.has(HAS_SUBJECT)) add(subjectOf(remarks, question));

  const place = marks('P').at(-1);
  if (place && !question.text.includes(' P')) {
    if (question.has(POINTS_AT_PLACE)) question.rewrite(POINTS_AT_PLACE, () => `in ${place}`);
    else if (!question.has(NAMES_A_PLACE))
      add(
        marks(
          'P',
          remarks.filter((remark) => remark.has(DISTURBANCE)),
        )
          .map((mark) => `in ${mark}`)
          .join(' '),
      );
  }

  const times = marks('W')
    .map((mark) => question.meaning<TimePhrase>(mark))
    .filter(({ point }) => !point.now);
  const marked = (phrases: TimePhrase[]): string => phrases.map((phrase) => question.mark('W', phrase)).join(' ');
  const days = times.flatMap(({ point: { day, days } }) => (day === undefined || days ? [] : day));
  if (days.length === 1) question.rewrite(THAT_DAY, () => marked([{ relation: 'during', point: { day: days[0] } }]));
  if (question.text.includes(' W') || times.length === 0) return;
  if (question.has(POINTS_AT_TIME)) {
    question.rewrite(POINTS_AT_TIME, (word) =>
      marked(times.map((phrase) => ({ ...phrase, ...(word && { relation: word as TimePhrase['relation'] }) }))),
    );
  } else if (
    question.has(IN_THE_PAST) &&
    !question.has(WHOLE_HISTORY) &&
    remarks.some((remark) => remark.has(SETS_THE_TIME))
  ) {
    // "I was away on Monday" sets the period. "I left at 8" and "I am away until Friday" do not.
    const isMoment = ({ relation, point }: TimePhrase): boolean =>
      relation === 'until' || (relation === 'during' && !!point.clock);
    add(marked(times.filter((phrase) => !isMoment(phrase))));
  }
}
