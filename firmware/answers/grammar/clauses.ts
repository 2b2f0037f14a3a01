// Parts the question from the talk around it. Talk is dropped, but lends the question what it refers back to.
import type { TimePhrase } from '../times/phrases.ts';
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';
import { whyUnrecognisable } from '../words/vocabulary-limits.ts';

/** The ways of leading up to a question. Each becomes the word "ask". */
const LEAD_IN = pattern(
  `($we (am|are|was|were|would|have been)? (just|really|also|only)? | the (user|owner|homeowner) (is|was|has|would)?|just)?
    ((want|wants|wanted|need|needs|like|love|trying|keen|curious|hoping) to (know|check|see|confirm|verify|find out|ask|make sure|understand|determine)
    |wonder|wonders|wondering|wondered|curious|asks|asking|asked|checking|double checking) (?=if|whether|$wh|that|about|for|.|the (number|total|time|last))`,
  `(can|could|would|will) you please? (mind|be able to|possibly|kindly)? (tell|telling|show|let|remind|give|get) $us know?`,
  `(^|(?<=please|kindly|you|to|and|just|quickly)) (double? check|confirm|verify|determine|establish|find out|figure out|work out|look up|report|return|provide
    |retrieve|fetch|state|indicate|identify (?=$wh|the|whether)|query|search|look|have a look|take a look|review|scan|calculate|compute|advise)
    (?!home|in .|inside)`,
  '(tell|show|give|get|let|remind) (me|us|the user) know?|(do|would) you (happen to)? (know|remember|recall)|any (idea|clue|chance)|whether or not',
  'see (?=if|whether|$wh)',
);
/** A question that starts with no comma before it. */
const QUESTION_START = pattern(
  `(?<!^|$wh|$we|it|that|there|he|she|they|S|time|times|long|often|room|camera|hour|day) (?=$aux not? ($the? S|there|you (see|spot|notice)|the? P camera))`,
  '(?=(what time|when|where|how (many|long|often)) (_)? $aux|ask)',
  '(?=because|as (i|we) (am|are|was|were|have)|so (that)? (i|we) (can|know))',
  '(?<=and|but|so) (?=$aux|$wh|any|S)',
);
const OPENERS =
  '(and|but|so|well|oh|ok|okay|hey|hi|hello|also|then|just|ugh|um|hmm|sorry|yo|please|actually|anyway|honestly|watchful){0,4}';
const QUESTION = pattern(`^ ${OPENERS} ($aux|$wh|ask|any|whether|count|list|summarize|compare|find|locate)`, 'ask');
const STATEMENT = pattern(
  `^ ${OPENERS} W? ($we|because|as|so that|(this|that|it|he|she|they|there) ($be|has|have|will|would|keeps|seems|seemed|looks|sounded|gets|usually|never|always|should|might|may)
    |(my|our|the) (user|owner|homeowner)|(my|our|the) (_){1,3} ($be|has|have|had|keeps|says|said|thinks|told|mentioned|swears|claims|reckons|wants|needs|seems|should|went)
    |(S|$the S) (says|said|told|mentioned|swears|thinks|reckons|keeps)|(been|stuck|still|currently|back|away|sitting) (at|in|on|from|away) (work|the office|holiday|vacation|a _|traffic)
    |(can|could) not (find|remember|sleep|see)|lost|heard|thought|got (a|an)|need (to|my)|running late|on behalf of|for (context|the record|$the _ (report|records|log|claim)))`,
);
/** Directions for the answer's layout, which is fixed. */
const LAYOUT = pattern(
  `^ ${OPENERS} (if (possible|available|applicable|known|you can)|(respond|reply|answer|format|keep (it|the answer)|be (brief|concise|precise|specific|honest)|use|note|mention|flag|cite)
    |(include|including|with|along with|ask) (any|the|a|all|exact|relevant|their){0,3} (timestamp|timestamps|times|details|coverage|gaps|camera (name|names)|evidence|link|links|confidence|caveats)
    |(a|just)? (simple|brief|short|quick)? yes or no|no need)`,
);
/** A remark with one of these narrows the question, so it cannot be dropped. */
const NARROWS = pattern(
  'only|mean|meant (?!to)|interested|specifically|except|excluding|exclude|ignore|ignoring|(apart|aside) from|other than|besides|counting|(care|talking|asking) about|not (count|include)',
);
const MARK = /[SPWL]\d/;

function partsOf(sentence: Sentence): { asked: string[]; remarks: string[] } {
  const clauses = sentence.text.split(/(?<= ), /).filter((clause) => clause.trim() !== '');
  const pieces = clauses.map((clause) => new Sentence(clause.trim().split(' ')));
  const firstQuestion = pieces.findIndex((piece) => piece.has(QUESTION) && !piece.has(STATEMENT));
  const start =
    firstQuestion < 0 ? pieces.findIndex((piece) => MARK.test(piece.text) && !piece.has(STATEMENT)) : firstQuestion;
  const parts = { asked: [] as string[], remarks: [] as string[] };
  for (const [i, piece] of pieces.entries()) {
    const isMarked = MARK.test(piece.text);
    const isPreamble = i < start && !isMarked && !piece.words.some(whyUnrecognisable) && !piece.has(TOPICAL);
    const isRemark = start >= 0 && (piece.has(STATEMENT) || isPreamble || (!isMarked && piece.has(LAYOUT)));
    parts[
      isRemark && !(piece.has(NARROWS) && i > start) && !(isMarked && piece.has(NARROWS)) ? 'remarks' : 'asked'
    ].push(piece.text.trim());
  }
  return parts;
}

const TOPICAL = pattern('$fall|$down|$camera|$site|$out|$in|$summary|busiest|quietest|first|last|count|total|$except');
const HAS_SUBJECT = pattern('S|$fall|$camera|$summary|busiest|happened');
const POINTS_AT_PLACE = pattern(
  '(?<!$be|$have|$be not|$have not|hi|hey|hello) (in|out|down|up|over)? there (?!$be|$have)',
);
const POINTS_AT_TIME = pattern(
  '[since|after|before] (then|that|.)|(at|around|during) (that|the) time .|(back|around) then',
);
const IN_THE_PAST = pattern('did|was|were|has|have|had|came|went|happened|any (?!S .)');
const WHOLE_HISTORY = pattern('last|latest|where|recent|recently|ever');

export function keepQuestion(sentence: Sentence): void {
  sentence.rewrite(LEAD_IN, () => 'ask');
  sentence.rewrite(QUESTION_START, () => ',');
  const { asked, remarks } = partsOf(sentence);
  sentence.text = new Sentence(asked.join(' , ').split(' ').filter(Boolean)).text;
  const lent = (letter: string): string[] =>
    remarks.flatMap((remark) => remark.split(' ').filter((word) => word[0] === letter));
  const [subjects, places, times] = [lent('S'), lent('P'), lent('W')];

  if (!sentence.has(HAS_SUBJECT)) {
    const last = subjects.findLast((mark) => !sentence.meaning<{ role?: string }>(mark).role) ?? subjects.at(-1);
    if (last) sentence.text += `, ${last} `;
  }
  if (!sentence.text.includes(' P') && places.length > 0)
    sentence.rewrite(POINTS_AT_PLACE, () => `in ${places.at(-1)}`);
  if (sentence.text.includes(' W') || times.length === 0) return;
  if (sentence.has(POINTS_AT_TIME)) {
    sentence.rewrite(POINTS_AT_TIME, (relation) =>
      times
        .map((mark) => sentence.mark('W', { ...sentence.meaning<object>(mark), ...(relation && { relation }) }))
        .join(' '),
    );
  } else if (sentence.has(IN_THE_PAST) && !sentence.has(WHOLE_HISTORY)) {
    // "I was away on Monday" sets the period. "I left at 8" and "I am at work now" do not.
    const stretches = times.filter((mark) => {
      const { relation, point } = sentence.meaning<TimePhrase>(mark);
      return !point.now && (relation !== 'during' || !point.clock || point.day !== undefined) && relation !== 'until';
    });
    sentence.text += stretches.map((mark) => `${mark} `).join('');
  }
}
