// Tells a standing request from a question: "tell me when the dog goes out" from "tell me when the dog went out".
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';

const TELL = 'tell|remind|let|text|message|email|call|inform|update|send|shout|holler|yell|say|report';
const ALERT = 'alert|notify|warn|ping|buzz|wake|page|nudge';

const PLAINLY = pattern(
  `(${ALERT}) ($us|$if)|(be|get) (alerted|notified|told|warned|pinged) ($if|of|about)|keep $us (posted|informed|updated)`,
  `$order (watch|monitor|guard|(keep|keeping) (an eye|watch|tabs|a lookout|a look out)|look out|be on the lookout|listen for
    |(start|begin|keep) (watching|monitoring|tracking|keeping|looking out))`,
  `(?<!$aux $we) (set|create|add|make|start|register|put|schedule|want|like|need|send|give|get|drop|shoot|new|establish|configure) up? $us? (a|an|new)?
    (_)? (alert|notification|watch|standing|reminder|warning|rule|heads up|shout|ping|text|buzz|nudge|message $if)`,
  '(text|message|email|call|shout|holler|yell|heads up) $us? $if|^ (alert|notify) (on|for|about)|^ from now on|going forward|(tell|let|alert|warn) $us know? (otherwise|if not .) (?<=by (_|,){1,9})',
);
const TOLD = pattern(
  `(${TELL}|to know) $us? know? (right away|straight away|immediately|please)? [$if|immediately (?=$the)] (?!$aux) [(_|,)+]`,
  `^ [$if] (?!so|yes|not|$aux|possible|you (can|could|have|know|do|would)) [(_){2,14}?] ,? ($polite){0,2}
    ((${TELL}) $us know? (please|straight away|right away|immediately|at once|asap)? .|$we (want|need|would like) to know .)`,
);
const LET_ME_KNOW = pattern('let $us know');

const LOOKS_BACK = pattern(
  'was|were|did|had|went|came|fell|saw|took|yesterday|ago|earlier|busiest|quietest|last (?!_ /\\w+s/)|already|so far|currently|right now',
);
const PERFECT = pattern('has|have|been');
const PAST_VERB = pattern(
  '(?<!(is|are|gets|get|stays|remains) (not|ever|still|left)?) (/\\w{2,}ed/|left|got|began|seen)',
);
const UP_TO_NOW = pattern('today|since|this (morning|afternoon|evening|week)|past|now|at the moment|yet');
const DEADLINE = pattern(
  'not (_){1,3} within #|by (/\\d\\S*/|noon|midnight|midday|six|seven|eight|nine|ten|eleven|lunch|lunchtime|bedtime)',
);
const TOO_LONG = pattern(
  'for $over|(empty|open|unattended|on|out) for #|(not|no|nobody|nothing) (_){1,9} for (#|an|a|two|three|four|six|twelve)',
);
const LATER = pattern(
  `tonight|tomorrow|weekdays|weekends|every|until|ever|again|next|later|overnight|at night|while|after|before|between|at (/\\d\\S*/|noon|midnight|bedtime)|except on
    |(is|are) (left|moved|taken|opened|seen|spotted|detected)|more than #`,
);
const STATE = pattern('is|are|can|do|does');
const ABOUT_NOW = pattern('home|still|now|at the moment|working|online');
const PRESENT_VERB = pattern(
  '/\\w{2,}[^s]s/|come|go|get|arrive|enter|leave|appear|show|turn|pull|see|spot|notice|detect|start|stop|fall|move|open|passes|crosses',
);

function looksAhead(link: string, condition: Sentence, whole: Sentence): boolean {
  if (condition.has(LOOKS_BACK)) return false;
  const isIf = link === 'if';
  if (condition.has(DEADLINE)) return true;
  if (condition.has(PERFECT)) return !condition.has(UP_TO_NOW) && (!isIf || condition.has(TOO_LONG));
  if (condition.has(PAST_VERB) && !condition.has(STATE) && !condition.has(THIRD_PERSON)) return false;
  if (!isIf || condition.has(TOO_LONG) || condition.has(LATER)) return true;
  return condition.has(STATE) ? whole.has(LET_ME_KNOW) && !condition.has(ABOUT_NOW) : condition.has(PRESENT_VERB);
}
const THIRD_PERSON = pattern('comes|goes|gets|leaves|arrives|enters|shows|appears|starts|stops|stays|opens|moves');

export function isStandingRequest(sentence: Sentence): boolean {
  if (sentence.has(PLAINLY)) return true;
  if (!sentence.has(TOLD)) return false;
  return [...sentence.text.matchAll(TOLD)].some(([, a, b, c, d]) =>
    looksAhead((a ?? c ?? '').trim(), new Sentence((b ?? d ?? '').trim().split(' ')), sentence),
  );
}
