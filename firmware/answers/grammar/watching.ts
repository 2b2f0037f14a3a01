// Tells a standing request from a question: "tell me when the dog goes out" from "tell me when the dog went out".
import { WEEKDAYS } from '../times/vocabulary.ts';
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';

const TELL =
  'tell|telling|remind|let|letting|text|message|msg|email|call|inform|advise|(?<=if you) told|update|send|shout|holler|yell|say|report|ring|phone|sms';
const ALERT = 'mind (alerting|notifying|warning|pinging)|alert|notify|warn|ping|buzz|wake|page|nudge';
const AT_ONCE = 'please|straight away|right away|immediately|at once|asap|urgently';
const NOTICE = 'alert|notification|reminder|warning|heads up|shout|ping|text|buzz|nudge';

const PLAINLY = pattern(
  `(${ALERT}) ($us|$if)|(be|get|am) (alerted|notified|told|warned|pinged|informed|woken up?) ($if|of|about|in the event|.)|keep $us (posted|informed|updated)`,
  `$order (watch|monitor|guard|(keep|keeping) (an eye|watch|tabs|a lookout|a look out)|look out|be on the lookout|listen for
    |(start|begin|keep) (watching|monitoring|tracking|keeping|looking out)|flag)`,
  `(?<!(did|do|have|has) $we) (set|create|add|make|start|register|put|schedule|want|wants|request|requests|like|love|need|needs|send|give|get|drop|shoot|new|receive|establish|configure|issue|raise) up? $us? (a|an|new)?
    (_)? (${NOTICE}|watch|standing|rule|(message|note|word|line) $if)`,
  `(text|message|msg|email|call|shout|holler|yell|heads up|flag it (to $us)?|(raise|ring|sound) the alarm) $us? (please|pls)? $if|(^|(?<=and)) (alert|notify) (on|for|about)|(?<=, then?|please) (alert|notify|ping) (?!_)|^ (alert|notify) ,`,
  `(?<!(did|do|have|has|any) $we?) (want|like|need|have|get|receive|send $us|(sign|subscribe) $us up? (to|for)) (alerts|notifications) (for|about|on|of|$if)`,
  `(${NOTICE}|alerts|notifications) (to be|be|is)? (sent|issued|raised|triggered)? (whenever|(each|every|any) time|upon|in the event)`,
  `(${NOTICE}) to? be (sent|issued|raised|triggered)`,
  '^ please? (make sure|ensure) (_){2,12} by /\\d\\S*/|let $us know (about|of) (?!(_){0,9} (today|yesterday|last|this|since|past|earlier|now|what|it|that))',
  '^ from now on|going forward|(tell|let|alert|warn) $us know? (otherwise|if not .) (?<=by (_|,){1,9})',
);
/** Whatever the verb: "intimate me whenever", "flash my phone if". */
const TOLD_SOMEHOW = pattern(
  '$order (?!show|ask|$aux|$wh) _ (me|us|my phone) (_){0,3} [if|whenever|as soon as|(each|every|any) time|in case|the moment] (?!$aux) [(_|,)+]',
);
const TOLD = pattern(
  `(${TELL}|to know|to hear) $us? know? (about it|at /\\d\\S*/ (am|pm)?|(each|every) (day|morning|evening|night))? (${AT_ONCE}|,)? ,? [$if|immediately (?=$the)] (?!$aux) [(_|,)+]`,
);
/** The condition comes first: "if the gate opens, tell me". */
const TOLD_AFTERWARDS = pattern(
  `((${TELL}) $us (know|a (message|note|line))?|drop $us a line|(call|draw|bring) (it to)? my attention (to it)?|make $us aware|flag (it|that) (up|to $us)?|say so|(raise|sound) (the|an) alarm|shout|holler|$we (would)? (want|need|like) to (know|hear)) (about (it|that))? (${AT_ONCE})? (,? (please|thanks|thank you))? ,? (?!_|,)`,
  '(?<=,) (tell $us|let $us know) (?=, (but|only|except))',
);
const LEADING_IF = pattern('[$if] (?!so|yes|not|$aux|possible|you (can|could|have|know|do|would)) [(_|,)+]');
const ASKS_OUTRIGHT = pattern('^ ($polite){0,2} (when $aux|(?!when|should) ($wh|$aux))');
const TOLD_OF = pattern(
  `(tell $us|let $us know|inform $us|to (know|hear)) (about|of) (?!it|that)|$order report (any|every|all|each)`,
);
const URGENTLY = pattern(
  '(?<=$us know?) (straight away|right away|immediately|at once|at /\\d\\S*/ (am|pm)?) if|(be sure|remember|forget) to',
);
const LET_ME_KNOW = pattern('let $us know|(inform|remind|update) $us');

const LOOKS_BACK = pattern(
  'was|were|did|(?<!have|has|not) had|went|came|fell|saw|took|yesterday|ago|earlier|busiest|quietest|last (?!(_){1,2} /\\w+s/|_ has)|already|so far|currently|right now',
);
const BEEN_SO_LONG = pattern('^ it has been (_){2,5} since');
const PERFECT = pattern('has (?!$over|#|at least)|have|been');
const PAST_VERB = pattern(
  '(?<!(is|are|gets|get|stays|remains) (not|ever|still|left)?) (/\\w{2,}ed/|left|got|began|seen)',
);
const UP_TO_NOW = pattern('today|since|this (morning|afternoon|evening|week)|past|now|at the moment|yet');
const DEADLINE = pattern(
  'it gets to #|not (_){1,3} within #|not (_){1,4} after # (min|mins|minutes|hours)|by (/\\d\\S*/|half|quarter|noon|midnight|midday|six|seven|eight|nine|ten|eleven|lunch|lunchtime|bedtime)',
);
const AMOUNT = '(/\\d\\S*/|an|a|half|one|two|three|four|five|six|eight|ten|twelve|fifteen|twenty|thirty)';
const TOO_LONG = pattern(
  `(for|longer) ($over|than|at least)|(for|over|than) ${AMOUNT} (_){0,2} (second|seconds|min|mins|minute|minutes|hr|hrs|hour|hours|day|days)`,
  `(not|no|nobody|nothing) (_){1,9} (for|in) ${AMOUNT}|(empty|open|unattended|on|out) for #`,
);
const DAYS_AHEAD = `tonight|tomorrow|weekday|weekdays|weekends|mornings|evenings|nights|${WEEKDAYS.map((names) => `${names.split('|')[0]}s`).join('|')}`;
const AHEAD = pattern(
  `${DAYS_AHEAD}|(every|each) (day|night|morning|evening)|until|from now|for the next|(over|this) the? weekend`,
);
const LATER = pattern(
  `${DAYS_AHEAD}|every|until|ever|again|next|later|overnight|at night|while|after|before|between|unless|weekend|twice|this (afternoon|evening)|outside of? #|(at|past|from|around) (/\\d\\S*/|noon|midnight|bedtime)`,
  'except on|(in|during|of) the (day|night|morning|afternoon|evening)|(is|are) (left|moved|taken|opened|seen|spotted|detected|entered)|($over|at least) #|# _ are|# or more',
  '(is|are) (_){1,6} or (_){1,3} (is|are)',
);
const TERSELY_LATER = pattern(
  '^ then|(text|message|msg|ring|call|email) $us|(after|before|between|overnight|at night) (?<!(today|been|since|this) (_){1,9}) (?!(_){0,9} (today|this))',
);
const STATE = pattern('is|are|can|do|does');
const ABOUT_NOW = pattern('home (?!office)|still|now|at the moment|working|online');
const PRESENT_VERB = pattern(
  '/\\w{2,}[^s]s/|come|go|get|arrive|enter|leave|appear|show|turn|pull|see|spot|notice|detect|start|stop|fall|move|open|passes|crosses',
);
const THIRD_PERSON = pattern(
  'comes|goes|gets|leaves|arrives|enters|shows|appears|starts|stops|stays|opens|moves|falls',
);

/** `either` is for words such as "tell me if the gate is open", which may ask about now or about later. */
export type Outlook = 'ahead' | 'either' | 'back';

export const NOT_WATCHING = 'I took that as a question, and set no alert. For one, say “Alert me if …”.';

const sentenceOf = (words = ''): Sentence => new Sentence(words.split(' ').filter(Boolean));

function outlookOfCondition(link: string, words: string, whole: Sentence): Outlook {
  const condition = sentenceOf(words);
  // What follows the condition may give a reason, in any tense.
  const clause = sentenceOf(words.split(' , ')[0]);
  if (clause.has(BEEN_SO_LONG)) return 'ahead';
  if (clause.has(LOOKS_BACK)) return 'back';
  const isIf = link === 'if';
  if (condition.has(DEADLINE) || condition.has(AHEAD) || clause.has(THIRD_PERSON)) return 'ahead';
  if (clause.has(PERFECT)) {
    if (condition.has(UP_TO_NOW)) return isIf ? 'either' : link === 'when' ? 'back' : 'ahead';
    return !isIf || condition.has(TOO_LONG) ? 'ahead' : 'either';
  }
  if (clause.has(PAST_VERB) && !clause.has(STATE)) return 'back';
  if (!isIf || condition.has(TOO_LONG) || condition.has(LATER) || whole.has(AHEAD) || whole.has(URGENTLY))
    return 'ahead';
  const canWait = (whole.has(LET_ME_KNOW) || whole.has(TOLD_AFTERWARDS)) && !clause.has(ABOUT_NOW);
  const isAhead = canWait || (clause.has(STATE) ? condition.has(THIRD_PERSON) : clause.has(PRESENT_VERB));
  return isAhead ? 'ahead' : 'either';
}

export function outlookOf(sentence: Sentence): Outlook {
  if (sentence.has(PLAINLY)) return 'ahead';
  const conditions = (told: RegExp): Outlook[] =>
    sentence.has(told)
      ? [...sentence.text.matchAll(told)].map(([, link = '', words = '']) =>
          outlookOfCondition(link.trim(), words, sentence),
        )
      : [];
  const outlooks = [...conditions(TOLD), ...conditions(TOLD_SOMEHOW)];
  const isToldAfterwards = sentence.has(TOLD_AFTERWARDS) && !sentence.has(ASKS_OUTRIGHT);
  if (isToldAfterwards) outlooks.push(...conditions(LEADING_IF));
  if (outlooks.length === 0 && (isToldAfterwards || sentence.has(TOLD_OF)) && !sentence.has(LOOKS_BACK))
    return sentence.has(AHEAD) ||
      (isToldAfterwards && [TERSELY_LATER, DEADLINE, TOO_LONG, THIRD_PERSON].some((cue) => sentence.has(cue)))
      ? 'ahead'
      : 'either';
  return (['ahead', 'either'] as const).find((outlook) => outlooks.includes(outlook)) ?? 'back';
}
