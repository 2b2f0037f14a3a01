// The talk around a condition: other ways of asking, and why it is wanted. It is dropped, but lends what is referred to.
import { Declined } from '../../../answers/query.ts';
import type { TimePhrase } from '../../../answers/times/phrases.ts';
import type { Now } from '../../../answers/times/points.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import { Sentence } from '../../../answers/words/sentence.ts';
import type { Mention } from '../../../answers/words/vocabulary-subjects.ts';

const ASKS = pattern(
  '$us|asking|know|hear|alert|alarm|notify|notified|notification|flag|monitoring|warn|warning|aware|signal|ping|heads up|nudge|shout|attention|notice|notifications|alerts',
);
/** These would narrow the request, or ask for more than an alert. */
const SAYS_MORE = pattern(
  'S|P|W|L|#|not|no|never|only|once|twice|watching|in|at|on|near|by|during|while|after|before|until|unless|$except|every|each|later',
  'turn|switch|lock|unlock|open|close|shut|record|save|play|police|ambulance|emergency|sound|siren|order|buy|$picture',
);
const BEFORE_IF = pattern('(^|(?<=and)) [((?!and|if) _){1,14}] (?=if)');
const AT_THE_END = pattern('(?<=if (_|,){1,40} ,) [((?!if) _){1,9}] (?!_|,)');

const STATEMENT = pattern(
  '^ (and|but|so|well|oh|ok|okay|also|fyi|btw)? W? ($we|(my|our) (_){1,3} ($be|has|have|lives|keeps|gets|likes|tends|usually|often|sometimes|goes|wanders))',
  '^ (he|she|they|it|there|$the? S) (keeps|keep|tends|usually|normally|often|sometimes|lives|likes|has been|have been|was|were)',
  '^ (?!this|that|it) (_){1,3} (lives|live|keeps|tends|likes|loves|usually|normally|often|sometimes|(has|have) been|had|fell|recently|is (_)? (staying|visiting|coming to stay|moving in|on (his|her) own|recovering|elderly|frail|unsteady|unwell|ill|alone|living|getting|#))',
  '^ (he|she|$the? S) (has (?!been|not|left|gone|come)|gets (?!$in|$out|into|to|back|home)|forgets|wanders|wakes|eats|takes|needs|is about|is (_)? (home|here|staying|visiting|on (his|her) own))',
  '^ (my|our) S (staying|visiting|living|recovering|been|got|coming)|^ (it|that) (is not? (very|too|really|so)? (dangerous|unsafe|safe|important|slippery|off limits|broken|a worry)|does not (close|shut|latch))',
  '^ (worried|concerned|going|heading|off) (about|to|out|away)',
);
const IS_ASKED = pattern('if|asking|watching|only|$except|mean|interested|care|(want|need) (to|it)');
const NOT = pattern('not|no');
const WORRY = pattern('worried|concerned|nervous|anxious|problem|trouble|expecting');
const ABSENCE = pattern('away|out|gone|holiday|vacation|trip|traveling|travelling|closed|back|work|asleep|town');
const POINTS_AT_PLACE = pattern('(?<!if|$be|$have|$aux not|and|that|^) (in|out|down|up|over)? there (?!$be|$have)');
const POINTS_AT_TIME = pattern(
  '[until|till|before|by|after] (then|that)|(during|in) that time|in the meantime|meanwhile',
);

function dropAsking(sentence: Sentence): void {
  const drop = (words: string): string | undefined => {
    const piece = new Sentence(words.split(' '));
    return piece.has(ASKS) && !piece.has(SAYS_MORE) ? '' : undefined;
  };
  sentence.rewrite(BEFORE_IF, drop);
  sentence.rewrite(AT_THE_END, drop);
}

function isAboutAbsence(sentence: Sentence): boolean {
  return sentence.has(NOT) || sentence.meanings<Mention>('S').some(({ role }) => role === 'nobody');
}

export function isRemark(clause: Sentence): boolean {
  return clause.has(STATEMENT) && !clause.has(IS_ASKED);
}

export function takeRemarks(sentence: Sentence, { calendar, nowMs }: Now): void {
  const clauses = sentence.text.split(/(?<= ), /).map((clause) => new Sentence(clause.split(' ').filter(Boolean)));
  const hasRequest = clauses.some((clause) => clause.has(IS_ASKED));
  const remarks = clauses.filter((clause) => hasRequest && isRemark(clause));
  const asked = clauses.filter((clause) => !remarks.includes(clause) && clause.words.length > 0);
  sentence.text = ` ${asked.map(({ text }) => text.trimStart()).join(', ')}`;
  dropAsking(sentence);

  const marks = (letter: string, some = remarks): string[] =>
    some.flatMap(({ words }) => words.filter((word) => word.startsWith(letter)));
  const lacks = (letter: string): boolean => !sentence.text.includes(` ${letter}`);
  const [place, subject] = [marks('P').at(-1), marks('S').at(-1)];
  const worried = marks(
    'P',
    remarks.filter((remark) => remark.has(WORRY)),
  );
  if (lacks('P')) {
    sentence.rewrite(POINTS_AT_PLACE, () => place && `in ${place}`);
    if (lacks('P') && worried.length > 0) sentence.text += `in ${worried.join(' or ')} `;
  }
  // "She has breakfast in the kitchen, so tell me if nobody turns up" may mean there.
  if (place && lacks('P') && isAboutAbsence(sentence))
    throw new Declined('unclear', 'I could not tell which place you mean. Name it in the request itself.');
  if (lacks('S') && subject) sentence.text = sentence.text.replace(/ (it|he|she|they) /, ` ${subject} `);

  // "We are away until Sunday" says when to watch. "She gets up at 8" and "it happened yesterday" do not.
  const times = marks(
    'W',
    remarks.filter((remark) => remark.has(ABSENCE)),
  ).filter((mark) => {
    const { point, relation } = sentence.meaning<TimePhrase>(mark);
    return (
      !point.now &&
      (point.day ?? Infinity) >= calendar.day(nowMs) &&
      !(relation === 'during' && (point.clock || point.day === undefined))
    );
  });
  // "She is up by 8, so tell me if nobody is in the kitchen" may mean by 8.
  const hints = marks('W').filter((mark) => {
    const { clock, day = Infinity } = sentence.meaning<TimePhrase>(mark).point;
    return clock && day >= calendar.day(nowMs);
  });
  if (times.length > 0) {
    sentence.take(POINTS_AT_TIME);
    sentence.text += `, ${times.join(' ')} `;
  } else if (sentence.has(POINTS_AT_TIME) || (hints.length > 0 && lacks('W') && lacks('L')))
    throw new Declined('unclear', 'I could not tell which time you mean. Name it.');
}
