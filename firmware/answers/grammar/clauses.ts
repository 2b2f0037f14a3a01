// Parts the question from the talk around it.
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';
import { whyUnrecognisable } from '../words/vocabulary-limits.ts';
import { clausesOf, PURPOSE } from './clause-breaks.ts';
import { borrowFrom } from './remarks.ts';

const OPENERS =
  '(and|but|so|well|oh|ok|okay|hey|hi|hello|also|then|just|ugh|um|hmm|sorry|yo|please|actually|anyway|honestly|watchful){0,4}';
const ASKED_ABOUT =
  '($the|S|P|W|there|it|he|she|they|you|$we|all|that|this|either|both|everything|$camera|$site|$fall|#|his|her|(?!been|like|/\\w+ed/) _ ($move|$in|$out|home|at|here|been))';
const QUESTION = pattern(
  `^ ${OPENERS} ($aux not? ${ASKED_ABOUT}|what|when|where|which (?!is|was)|how|any|whether|count|list|$summary|compare|find|locate)`,
  'ask',
);
const STATEMENT = pattern(
  `^ ${OPENERS} W? (?!$the? (S|P) (is|was|has) (_){0,6} , (right|yes|no|correct) .) ($we|because|as (?!of|per)|so that|in order to|in case|to (be|update|complete|finish|fill|prepare|plan|keep|make|settle)|${PURPOSE}|ask? whether to|ask for (my|a friend|peace|reassurance)|(this|that|it|he|she|they|there) (?!W|S|P) (_){2,3}
    |(my|our|the|his|her|their) (_){1,3} ($be|has|have|had|keeps|says|said|thinks|told|mentioned|swears|claims|reckons|wants|needs|seems|should|went|lives|runs|owns|manages|misplaced|lost|asked|usually)
    |$the? S (says|said|told|mentioned|swears|thinks|reckons|keeps|usually|normally|(is|was) (supposed|meant|due))
    |(been|stuck|still|currently|away|sitting) (at|in|on) (work|the office|holiday|vacation|a _|traffic)
    |looking for|(can|could) not (find|remember|sleep|see|reach|get)|lost|heard|thought|got (a|an)|need (to|my)|running late|(has|have) (asked|requested)|on behalf of|you are
    |for (context|reference|$the? (_){0,3} (report|records|record|log|claim|notes|spreadsheet|rota|briefing|diary|journal|analysis|audit|review|purposes|reasons|file|files|benefit|sake|mind)))`,
);
/** Directions for the answer's layout, which is fixed. */
const LAYOUT = pattern(
  `^ ${OPENERS} (if (possible|available|applicable|known|you (can|could|do|would|are)|unsure|uncertain|in doubt|that is|it is)
    |respond|reply|answer|format|output|keep (it|the|your)|be (brief|concise|precise|specific|honest)|use|using|note|mention|flag|cite|do not (guess|speculate)
    |(include|including|with|along with|ask|list) (any|the|a|all|exact|relevant|their|its){0,3}
      (timestamp|timestamps|times|details|coverage|gaps|camera (name|names)|evidence|link|links|confidence|caveats|result|results|answer|response)
    |(a|just)? (simple|brief|short|quick)? yes or no|no (need|rush|worries))`,
);
const ABOUT_THE_ANSWER = pattern(
  'format|formatted|json|boolean|output|iso|answer|response|reply|sufficient|suffice|enough|sentence|sentences|words|bullet|noting|note|mention|flag|include|including|timestamps|timezone|caveats|confidence|confident|link',
);
/** What follows a question and starts like this may still be a part of it. */
const DESCRIBES = pattern(
  `^ ${OPENERS} ($the|in|at|on|by|near|with|from|under|behind|inside|outside|before|after|while|when|until|during|since|or|not|no|maybe|perhaps|possibly|probably|like|such|named|called|especially|someone|who|that|which|more|less|over|unless|#|/\\w+ing/ $the)`,
);
const TIMELIKE = pattern(
  '#|/(?:minute|hour|day|night|week|month|year)s?/|ago|since|dark|dawn|dusk|sunrise|sunset|closing|opening|summer|winter|spring|autumn',
);
/** Every answer states its gaps. */
const ANY_GAPS = pattern('^ and? ($aux there|ask (if|whether) there $aux) any? (_)? gaps');
const CHATTER = pattern(
  `worried|worrying|worry|nervous|anxious|paranoid|panicking|curious|sorry|thanks|thank|appreciate|appreciated|grateful|urgent|asap|hurry|important
    |driving me|nuts|crazy|mad|help|friend|love|darling|silly|nosy|(he|she|they|it) $aux|$we (?!S)`,
);
/** A remark with one of these narrows the question, so it cannot be dropped. */
const NARROWS = pattern(
  'only (?=S|P|W|$the|in|at|on|if|count|want|care|interested)|mean|meant (?!to)|interested|specifically|$except (?=(in|at|on)? $the? (S|P))|counting',
  '(care|talking|asking) about|(does|do) not (count|include)|focus|focusing|limit|restrict|regarding|concerning',
);
const TOPICAL = pattern('$fall|$outage|$camera|$summary|busiest|quietest|^ (first|last|count|total|home|$out|$in) .');
/** A piece of the question that was put in front, as in "Yesterday, in the garage, …". */
const FRONTED = pattern(
  `^ ${OPENERS} ((in|at|on|for|from|about|re|by|near|$the|or|and|$camera|$site|$out|$in|S|P|W)+ .|(in|at|on|near|while|since|after|before (?!$we)|during) $the? (?!work|holiday|vacation|a|way|train|bus|road|plane))`,
);
const HAS_VERB = pattern('$aux|$we|he|she|they|(?<=S|P) /\\w+s/|_ /\\w{2,}ed/|came|went|got|saw|left|said|meant|due');
const SETS_THE_FORM = pattern(
  'how (many|long|often|much)|what time|^ (_){0,2} (when|where) (_){0,3} .|(number|count) of',
);
const LOSS = pattern('not (_){0,6} (find|locate)|lost|misplaced|mislaid|looking for|missing');
const ABOUT_SOMETHING = pattern('S|$fall|$camera|$summary|happened|empty');
const WHO_IS = pattern('^ who $aux W');
const REPORTED = pattern('^ ask (if|whether)');
const CHECKING_ON = pattern(
  '^ ask (in|up)? on $the? ($site|S) .|^ ask for $the? (update|report|check|information|details) .',
);
const DIRECT = pattern('^ (what time|when|where|how many)? $aux $the? S');
const PRONOUN = pattern('it|he|she|they|them|him|her');
const BARE = pattern(
  '^ (ask|$aux|you|please|he|she|it|they|there (?<!(it|they|he|she) there)|that|true|right|so|for me|help|thanks)+ .',
);
const SUPPOSING = pattern(
  '$we (am|are|was)? (a bit|really|just|so)? (worried|afraid|concerned|scared|hope|hoping|suspect|fear|thought)',
);
const MARK = /[SPWL]\d/;

function isRemark(clause: Sentence, isBefore: boolean): boolean {
  const isMarked = MARK.test(clause.text);
  if (clause.has(NARROWS) && (isMarked || !isBefore)) return false;
  if (clause.has(STATEMENT) || (!isMarked && clause.has(LAYOUT))) return true;
  if (!isMarked && !isBefore && clause.has(ABOUT_THE_ANSWER) && !clause.words.some(whyUnrecognisable)) return true;
  if (isBefore ? clause.has(REPORTED) : !isMarked && clause.has(ANY_GAPS)) return true;
  if (clause.has(QUESTION) && !(isBefore && !isMarked)) return false;
  if (isBefore && clause.has(SETS_THE_FORM)) return false;
  if (isBefore && isMarked) return clause.has(HAS_VERB) && !clause.has(FRONTED);
  if (isBefore) return !clause.has(FRONTED) && !(clause.has(TOPICAL) && clause.words.length <= 3);
  const isAside =
    clause.has(CHATTER) ||
    (clause.words.length > 2 && ![DESCRIBES, TOPICAL, TIMELIKE].some((words) => clause.has(words)));
  return !isMarked && isAside && !clause.words.some(whyUnrecognisable);
}

/** The clause at which the question starts, or -1. */
function startOf(clauses: Sentence[]): number {
  // "I want to know if my partner walked the dog. Has the dog been out?" gives its reason first.
  const isReason = (clause: Sentence, i: number): boolean =>
    (clause.has(REPORTED) && clauses.slice(i + 1).some((later) => later.has(DIRECT))) ||
    (clause.has(CHECKING_ON) && clauses.slice(i + 1).some((later) => later.has(ABOUT_SOMETHING)));
  const asks = clauses.findIndex((clause, i) => clause.has(QUESTION) && !clause.has(STATEMENT) && !isReason(clause, i));
  const isTopical = (clause: Sentence): boolean =>
    (MARK.test(clause.text) || clause.has(TOPICAL)) && !clause.has(WHO_IS);
  const names = clauses.findIndex((clause) => isTopical(clause) && !clause.has(STATEMENT));
  if (asks < 0) return names;
  // In "just checking, the house is empty?" the question is the statement.
  const stated = clauses.findLastIndex((clause) => clause.has(ABOUT_SOMETHING));
  if (stated > asks && clauses[asks]?.has(BARE) && clauses[stated]?.has(STATEMENT) && names < 0) return stated;
  // In "I think the dog is out, can you check?" and "anyone in the hall, can you look?" it is the first part.
  const told = clauses.slice(0, asks).findLastIndex((clause) => clause.has(ABOUT_SOMETHING));
  if (told >= 0 && clauses.slice(asks).every((clause) => clause.has(BARE))) return told;
  return names >= 0 &&
    names < asks &&
    !clauses.slice(asks).some((clause) => clause.has(ABOUT_SOMETHING) || clause.has(PRONOUN))
    ? names
    : asks;
}

/** Leaves only the question in the sentence, with whatever it borrows from the remarks. */
export function keepQuestion(sentence: Sentence): void {
  const clauses = clausesOf(sentence);
  const start = startOf(clauses);
  // "I cannot find my keys" asks where they are.
  const isLoss =
    sentence.has(LOSS) && (start < 0 || (clauses[start]?.has(LOSS) === true && clauses[start].has(STATEMENT)));
  const remarks = clauses.filter((clause, i) => isLoss || (start >= 0 && i !== start && isRemark(clause, i < start)));
  const asked = clauses.filter((clause) => !remarks.includes(clause));
  sentence.text = new Sentence(isLoss ? ['where', 'is', 'it'] : asked.flatMap((clause) => [...clause.words, ','])).text;
  sentence.take(SUPPOSING);
  borrowFrom(remarks, sentence);
}
