// Takes away the asking ("please let me know"), and leaves the condition. Whatever introduces that becomes "if".
import { Declined } from '../../../answers/query.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../answers/times/calendar.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import type { Sentence } from '../../../answers/words/sentence.ts';

import type { Rule } from '../rule.ts';

const WHOM = '($us|my phone|the (family|household))';
const NOTICE = `(alert|alerts|notification|notifications|message|messages|text|warning|ping|heads up|shout|buzz|nudge|note|reminder
  |word|update|updates|push|alarm|bell|email|sms)`;
const RULE = `(standing|recurring|persistent|ongoing|permanent|automatic|automated|daily|new){0,2}
  (watch|request|order|rule|trigger|monitor|automation|watcher|${NOTICE})`;

const ONCE = pattern(
  '(just|only|but only) (this)? (once|one time|the once)|(?<!at least|than) once only|(?<!than) one time only?|(one|single) (off|shot)|a single (?=alert|notification)',
  '(?<=$us|$us know|alert|notify|fire|trigger|,) (?<!at least) once (?=.|$if|and|please|then)',
  '(and|,)? then stop watching?|and stop (watching|after that|.)|(only|just) the? first time .',
);
const REST = pattern(
  '(but|and)? (at most|no more than|not more than|max|maximum|(a maximum|a limit) of|(limited|limit it|limit|capped) (to|at)|only|just) (once|(one|/1/) (alert|notification|time)?) (an|a|per|every|each|in) [#]? [minute|minutes|min|mins|hour|hours|day] (at most)?',
);
const COOLDOWN = pattern(
  '(with|and)? a? ((cooldown|cool down|quiet|rest) (period|time)? of? [#] [minute|minutes|min|mins|hour|hours]|[#] [minute|minutes|min|mins|hour|hours] (cooldown|cool down|between alerts))',
);
/** "The request should remain active until Friday" says no more than "until Friday". */
const ITSELF = pattern(
  `^ (this|the) ${RULE}? (should|must|shall|is to|can|will|may) only? ((remain|stay|be) (active|in (effect|force|place)|valid)|run|last|apply|(fire|trigger) (?=only|just|once)|(?=expire|end|start|begin))`,
);
const REST_UNITS_MS: Record<string, number> = { m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };
const FIRST_EACH_DAY = pattern(
  '(only|just)? the first time (?=(_|,){0,20} ((each|every) (day|morning|afternoon|evening|night)|daily|of the day))',
);
/** "Make sure that the dog goes out, and tell me if not" is about its failing to. */
const OTHERWISE = pattern(
  '(and|,|, and)? (asking (if (not|(it|he|she|they|that|there) $aux not happen?)|otherwise)|(otherwise|if not|or else) ,? asking) .',
);
const ONLY_MAKE_SURE = pattern(
  '(?<!asking (_|,){0,30}) ^ please? (make sure|ensure) (?=(_){2,12} by) (?!(_|,){0,30} (asking|if))',
);
const MAKE_SURE = pattern('(make sure|check|ensure|verify|confirm) (that|if|whether)?');
const CHECK_AND_TELL = pattern('(check|see|look) (if|whether) (?=(_){1,12} ,? and asking (if (so|it is|it does))? .)');
const SO_ASKING = pattern('(?<!^|,|and) so (?=(please|$we (would)? (want|need|like)?|(can|could) you)? asking)');
const STAYS_DOWN = pattern('(?<=$fall (_){0,5}) (and|but) ((does|can) not (get back? up|move)|stays down)');
const NEXT_TIME = pattern(
  '(only|just)? the? very? (next|first) time that?|(?<=$us know?|upon|on|of|at|for) (the very?) next (?=arrival|person|car|visitor|customer|vehicle)|(?<=$us|$us know|^) once (?=_ _)',
);
const DOES_NEXT = pattern('(?<!the|for|until|till|from) next (?=$move|$arrive|$leave|$enter|appears|opens|shows)');
const EACH_TIME = pattern(
  '(each|every) time , not (just|only) once|not (just|only) (once|the first time)',
  '(each and)? (each|every|any) single? time (.|(?=$if))|always|repeatedly|continuously|recurring|indefinitely|permanently|constantly',
  'from now on|going forward|in the? future|until (further notice|(i|we) (say|tell you) (so|to? stop|otherwise)|canceled|cancelled|stopped)',
  'no matter (what|when|the (time|hour))|(at)? all times|/24[\\x2f]7/|around the clock|day (or|and) night|(at)? any (hour|time of (the)? (day|night))|with no end date?',
);
const CONDITION = pattern(
  '(whenever|when ever|when|if|as soon as|(on|upon)? (each|every|any) single? (time|occasion)|(?<!when|whenever|if|on|for|of) the (moment|minute|second|instant)|in case|in the event|upon) that?',
  '(if|when) (and|or) (if|when)|(for|on|under|in) (the|any) (condition|case|situation|event) (in which|where|that)|(for|on|of) (the|any|all)? (occasions|occasion|instances|cases|times) (on which|in which|where|when)',
  `(?<=^|$us|know|${NOTICE}) should (?!you|be|$we)`,
);
const IF_TWICE = pattern('if (?=if)');
const ASKING = pattern(
  `(set|create|add|make|start|register|put|schedule|configure|establish|setup|enable|activate) up? ${WHOM}? (a|an|the)? ${RULE} (in place|up)?
    (for $us)? (that (will|should)?|which|to|so that)? (fires|triggers|goes off|fire|trigger|be (triggered|sent|raised|issued))?`,
  `(with|arrange for|that)? (a|an) ${NOTICE} (to be|be|is)? (issued|sent|raised|triggered) (to ${WHOM})?|(sign|subscribe) $us up? (to|for) ${NOTICE}`,
  `(send|sends|give|gives|get|shoot|drop|raise|raises|issue|generate|trigger|fire|push|receive|want|wants|need|needs|request|requests|like|love|appreciate|have) ${WHOM}? (a|an)? (quick|push|little|urgent|immediate|instant|webhook|short){0,2} ${NOTICE} (to ${WHOM})?`,
  `((ensure|make sure|see) that? $we (am|are)|be|get|being) (alerted|notified|told|warned|pinged|informed|texted|messaged|woken up?)|keep $us (posted|informed|updated|in the loop)`,
  `(let|lets|letting) $us (know|no (?=if))|(tell|tells|telling|alerting|notifying|warning|texting|alert|alerts|notify|notifies|warn|warns|ping|pings|text|texts|message|inform|informs|buzz|remind|page|nudge|update|email|call|phone|ring|sms|contact|msg|advise|told) ${WHOM}`,
  `(ring|raise|sound) the alarm|drop $us a line|(call|draw|bring) (it to)? my attention (to it)?|make $us aware|wake $us up?|(want|wants|need|needs|like|love) to (know|hear)|make sure $we know`,
  `^ ($polite){0,3} (a|an|new)? (alert|notify|warn|shout|holler|yell|flag it? (to $us)?|report|say|ping|heads up|${RULE}) please? (?=if|on|for|about|of|any|every|all|each|.)`,
  `(?<=and|then|,) ($polite){0,2} (alert|notify|ping|shout|holler|yell|say so|report back?|flag it) (?=if|.)|please? (?<!the|an|a|one|this) (alert|notify) (?!_|,)|(?<=,) to report (?=any|every|all)`,
);
const WATCHING = pattern(
  '(request|begin|start|set up)? (ongoing|continuous) monitoring of|(?<=^|please) (track|keep track of)',
  '((start|begin|keep|continue) (watching|monitoring|looking)|(?<!$the) (watch|monitor|guard)) (out|over)?',
  '(keep|keeping) (an eye|a close eye|watch|tabs|a lookout|a look out|an eye out) (out|open)? (on|over)?|(?<=^|please) look out|be on the lookout',
);
const AT_ONCE = pattern('(right|straight) away|straightaway');
const MANNERS = pattern(
  '(sorry|apologies) (to|for) (bother|bothering|trouble|troubling) you (, but|but)?|(do not forget|remember|be sure|make sure) to (?=asking)',
  '$we would (feel (better|safer|happier)|rest easier|be (grateful|glad)|appreciate it) if you (could|would)?|it would (put my mind at (ease|rest)|reassure me|help) (if you (could|would)?)?',
  '^ (the|my) (user|owner|homeowner)? (resident|client|family|daughter|son|wife|husband|carer|caregiver) would? (like|wants|wishes)? to? (?=asking)',
  'as (the|my|your|their) (_){0,2} assistant|$we (am|are) (asking|requesting|writing to (request|ask)) (you to|that you)?',
  `(?<=^|,) ($polite){1,6}`,
  '($we|the (user|owner|homeowner)) (would|am|is|has)? really? (like|love|likes|wants?|want|needs|need|asked|requested|requests|going)? you? to? (?=asking)',
  '(it would be|that would be) (great|good|nice|helpful|lovely)( if you could)?|(can|could|may) $we (?=asking)|would you mind|if you (can|could|would|do not mind) please?',
  'immediately|at once (?=if)|asap|as soon as possible|instantly|urgently|promptly|automatically|on behalf of (the|my) (user|owner|homeowner|household|client)|for $us',
);
/** A reason says nothing about what to watch for. */
const REASON = pattern(
  '(so that|so (?=$we|they|he|she)|because|cause (?=$we)|as (?=$we (am|are|want|need|have|will)))  (?!(_){0,9} (asking|if|only|not between|except|(between|after|from) /\\d\\S*/)) (_)+',
  '(?<=asking) to (?!(_){0,9} (watching|once)) (_){1,9}? (?=if)',
);
const MY_ABSENCE = pattern(
  '(while|as|if) ($we|the (family|owner|owners|user|household)|they) (am|are|is|will be) (away|out|gone|on (holiday|vacation)|out of town|at work|asleep|closed) (?=,? (until|till|from|between|this|next|for|today|tonight|tomorrow|on|over|_? /\\d\\S*/))',
);
const TOPIC = pattern('asking (about|of|on|for|regarding) (it|all of?|every|each)?');
const CHECK_BACK = pattern(
  '(and|,)? asking (if (so|it (does|happens|is)|(that|this) happens|there (is|are) (any|one)|you (see|spot) (any|one|it|them)))? .',
);

const NOT_ASKING = pattern('(not|never|no longer|no more|no need to|^ (stop|quit|cancel)) (asking|watching)');

export interface Frame extends Pick<Rule, 'once' | 'restMs'> {
  /** The condition is what should happen, and the alert is for when it does not. */
  otherwise: boolean;
}

export function takeFrame(sentence: Sentence): Frame {
  let restMs: number | undefined;
  const rest = (count: string, unit: string): string => {
    restMs = (Number(count) || 1) * (REST_UNITS_MS[unit.charAt(0)] ?? 0);
    return '';
  };
  sentence.rewrite(REST, rest);
  sentence.rewrite(COOLDOWN, (a, b, c, d) => rest(a || c, b || d));
  sentence.take(ITSELF);
  sentence.take(STAYS_DOWN);
  sentence.rewrite(FIRST_EACH_DAY, () => 'if first');
  sentence.take(AT_ONCE);
  const isRepeated = sentence.take(EACH_TIME);
  let once = sentence.take(ONCE);
  sentence.rewrite(NEXT_TIME, () => {
    once ||= !isRepeated;
    return 'if';
  });
  if (sentence.take(DOES_NEXT)) once ||= !isRepeated;
  sentence.rewrite(CONDITION, () => 'if');
  sentence.rewrite(IF_TWICE, () => '');
  sentence.rewrite(ASKING, () => 'asking');
  sentence.rewrite(WATCHING, () => 'watching');
  if (sentence.has(NOT_ASKING))
    throw new Declined('unclear', 'Say only what I should tell you of. To end a request, stop it.');
  sentence.rewrite(CHECK_AND_TELL, () => 'if');
  const otherwise = sentence.take(OTHERWISE) || sentence.has(ONLY_MAKE_SURE);
  if (otherwise) sentence.rewrite(MAKE_SURE, () => 'if');
  sentence.take(MY_ABSENCE);
  sentence.rewrite(SO_ASKING, () => ',');
  sentence.take(REASON);
  sentence.take(MANNERS);
  sentence.rewrite(CHECK_BACK, () => ', asking ,');
  sentence.rewrite(TOPIC, () => 'asking');
  return { once, restMs, otherwise };
}
