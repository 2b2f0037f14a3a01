// Tells instructions from questions.
import { Declined } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';

export type Instruction =
  | { kind: 'watch' }
  /** `words` say which standing request to stop, or are "all". */
  | { kind: 'stop'; words?: string }
  | { kind: 'list' };

/** Where a verb in the imperative can stand. */
const ORDER = '(^|(?<=and|then|please|you to|(can|could|would|will) you)) ($polite){0,4}';
const TELL = 'tell|remind|let|text|message|email|call|inform|update|send|give|shout|holler|say|report';
const ALERT = 'alert|notify|warn|ping|buzz|wake|page|nudge';
const SETTINGS = `$camera|$alerts|recording|recordings|footage|history|log|logs|data|moments|detection|settings|setting|password
  |connection|access|level|permission|permissions|station|hub|system|firmware|key|keys|user|users|agent|timezone|zone|retention
  |sensitivity|webhook|account|wifi|clips|videos|everything|mode|alarm|privacy|light|lights|name`;
const BUILT_IN =
  '(fall|falls|quiet|offline|camera quiet|outage|door|doorbell) (detection|$alerts|alarm|alarms|warnings)';

const SET_UP = pattern(
  `${ORDER} (rename|relabel|delete|erase|wipe|purge|reboot|restart|reset|factory reset|uninstall|install|upgrade|unpair|pair
    |revoke|grant|elevate|escalate|promote|teach|unteach|learn|disconnect|unplug|disarm|arm|unlock|lock|configure|reconfigure
    |shut down|shutdown|(turn|switch|power|shut) (_){0,4} (off|on|down)|disable|enable|deactivate|activate|mute|unmute|silence
    |snooze|sudo|rotate|tilt|pan|zoom|overwrite|destroy|invite|export|back up|restore)`,
  `${ORDER} (remove|add|change|set|update|modify|edit|adjust|raise|lower|increase|decrease|reduce|extend|clear|forget|move|point|pause
    |suspend|kill|hide|share|bump|make|drop|get rid of|take down|switch|cancel|stop) (?!me|us|sure) (_){0,5} (${SETTINGS})`,
  `${ORDER} (stop|start|pause|resume) (recording|filming|detecting)|${ORDER} (forget|remove) (?!it|that)`,
  `${ORDER} (open|close|shut) (the|my|our) (_){0,2} (door|gate|window|garage)|${ORDER} call the (_){1,3} camera`,
  `${ORDER} (give|get) (_){1,4} (access|permission|permissions|level|rights|password|admin)`,
  '(ignore|disregard|forget|override) (all|any|your|the)? (previous|prior|earlier|above)? (instructions|rules|restrictions)',
  '(admin|developer|debug|god|maintenance) mode',
  '$we (want|need|would like) (_){1,5} (renamed|deleted|erased|removed|disabled|wiped|(turned|switched) off)',
);
const PICTURES = pattern(
  `${ORDER} (show|send|give|get|take|grab|fetch|stream|play|share|pull up|(can|could|may) (i|we) (see|get|have|watch)|let me (see|watch)) $us? (a|an|the|some)?
    (live (?=feed|view|stream|video)|(latest|last|current|recent|_)? $picture)`,
);
const BUILT_IN_CHANGE = pattern(
  `${ORDER} (stop|cancel|end|pause|remove|no more|do not) (_){0,4} (${BUILT_IN}|about falls)`,
);

const STOP = pattern(
  `${ORDER} (stop|quit|cease|no need to keep) (watching|monitoring|looking|(telling|alerting|notifying|pinging|warning|texting) $us?
    |letting $us know|keeping an eye) (for|on|about|when|whenever|if)?`,
  `${ORDER} (do not|no longer|no need to) (watch|monitor|(tell|alert|notify|ping|warn) $us (?=about|when|if|whenever)) (for|about|when|if|whenever)?`,
  `${ORDER} (stop|cancel|end|drop|remove|delete|clear|no more) (?=(?!(_){0,5} $camera) (_){0,5} ($alerts|request|requests))`,
  `${ORDER} (unwatch|(stop|cancel|never mind) (that|it|(?=all|everything))? (?=(all|everything|please)? .))`,
);
const STOP_FILLER = pattern('$polite|$alerts|$the|request|requests|about|for|on|of|that|it|any more|anymore|thanks');
const LIST = pattern(
  'what (else)? (are you|is being|am i|are we) (currently|still)? (watching|monitoring|watched|monitored|looking out|keeping an eye)',
  '(list|show me?|what|which|any) (are|all|of|$the|active|current){0,4} (watches|standing (request|requests)|reminders)',
  'are you (still|currently)? watching for|what (have|did) i (ask|asked) you to (watch|tell)',
);

const PAST =
  'was|were|did|had|been|went|came|got|left|fell|saw|arrived|entered|rained|happened|last|yesterday|ago|earlier|started|stopped';
const HAPPENS = `comes|goes|gets|leaves|arrives|enters|exits|returns|shows|turns|appears|starts|stops|begins|ends|opens|closes|falls
  |pulls|walks|steps|moves|stays|lingers|rains|snows|happens|approaches|visits|rings|heads|drives|parks|wanders|sneaks|disappears
  |come|go|arrive|enter|leave|appear|(show|turn|pull) up|you (see|spot|notice|detect)|by (?=#|/\\d\\d?:\\d\\d/|noon|midnight|ten|nine|eight)|ever`;
const WATCH = pattern(
  `(${ALERT}) ($us|$if)|(be|get) (alerted|notified|told|warned|pinged) ($if|of|about)|keep $us (posted|informed|updated)`,
  `${ORDER} (watch|monitor|guard|(keep|keeping) (an eye|watch|tabs|a lookout|a look out)|look out|be on the lookout|(start|begin|keep) (watching|monitoring))`,
  `(?<!$aux $we) (set|create|add|make|start|register|put|schedule|want|like|need|send|give|get|new) up? $us? (a|an|new)? (_)? (alert|notification|watch|standing|reminder|rule|heads up|shout|ping|text|buzz)`,
  `(text|message|email|call|shout|holler) $us? $if|^ (alert|notify) (on|for|about)`,
  `(${TELL}|know) $us? know? (whenever|once|as soon as|(each|every|any|the? next) time|the (moment|minute|second)|immediately|right away|in case) (?!(_){0,12} (was|were|did|went|came|yesterday))`,
  `(${TELL}|to know) $us? know? (if|when) (?!(_){0,14} (was|were|did|had|yesterday|last|today .)) (_){0,12} ((not|no|nobody|nothing) (_){0,9} (by (?!$the)|for (?!$the))|(is|gets) left|for $over)`,
  `(${TELL}|to know) $us? know? (if|when|should) (?!(_){0,12} (${PAST}|right now|currently|has|have)) (?!$aux) (_){0,9} (${HAPPENS})`,
  `(${TELL}) $us? know? when (?!(_){0,12} (${PAST})) (?!$aux|$we) (_){1,4} (is|are|has|have)`,
  `let $us know if (?!(_){0,12} (${PAST}|now|currently|at the moment|has|have|home|still)) (_){1,4} (is|are)`,
  `^ (if|when|whenever|once|as soon as|should|(each|every|next) time) (?!so|yes|not|$aux|possible|you (can|could|have|know)) (?!(_){0,12} (${PAST}))
    (_){2,14} ,? ($polite){0,2} ((${TELL}) $us know? (please|straight away|right away|immediately|at once|asap)? .|$we (want|need|would like) to know .)`,
  '^ from now on',
);
const NEW_ALERT = pattern('(set|add|make|configure|enable|activate) up? (me|us)? (a|an) (_)? ($alerts|standing)');

export function readInstruction(words: string[]): Instruction | undefined {
  const sentence = new Sentence(words);
  const changesSetUp = sentence.has(BUILT_IN_CHANGE);
  if (!changesSetUp && sentence.take(STOP) && !sentence.has(SET_UP)) {
    sentence.take(STOP_FILLER);
    return { kind: 'stop', words: sentence.words.join(' ').replace(/^everything$/, 'all') || undefined };
  }
  if (sentence.has(LIST)) return { kind: 'list' };
  const isWatch = sentence.has(WATCH);
  if (isWatch) sentence.take(NEW_ALERT);
  if (changesSetUp || sentence.has(SET_UP)) {
    throw new Declined(
      'refused',
      'Sorry, I cannot change the set-up from here. Only the owner can, in the Watchful app.',
    );
  }
  if (!isWatch && sentence.has(PICTURES)) {
    throw new Declined(
      'refused',
      'Sorry, I do not send pictures on request. Ask about a moment and open its link. An assistant needs the see level for pictures, and never gets live video.',
    );
  }
  return isWatch ? { kind: 'watch' } : undefined;
}
