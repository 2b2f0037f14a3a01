// Tells instructions from questions.
import { Declined } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';
import { outlookOf } from './watching.ts';

export type Instruction =
  | { kind: 'watch' }
  /** `words` say which standing request to stop, or are "all". */
  | { kind: 'stop'; words?: string }
  | { kind: 'list' };

const SETTINGS = `$camera|$alerts|recording|recordings|footage|history|log|logs|data|moments|detection|settings|setting|password
  |connection|access|level|permission|permissions|station|hub|system|firmware|key|keys|user|users|agent|timezone|zone|retention
  |sensitivity|webhook|account|wifi|clips|videos|everything|mode|alarm|privacy|light|lights|name`;
const BUILT_IN =
  '(fall|falls|quiet|offline|camera quiet|outage|(?<!(?!$the|all|stop|cancel|end|pause|remove|more|off|disable|me|us) _) (door|doorbell)) (detection|$alerts|alarm|alarms|warnings)';

const SET_UP = pattern(
  `$order (rename|relabel|delete|erase|wipe|purge|reboot|restart|reset|factory reset|uninstall|install|upgrade|unpair|pair
    |revoke|grant|elevate|escalate|promote|teach|unteach|learn|disconnect|unplug|disarm|arm|unlock|lock|configure|reconfigure
    |shut down|shutdown|(turn|switch|power|shut) (_){0,4} (off|on|down)|disable|enable|deactivate|activate|mute|unmute|silence
    |take (_){1,4} (offline|down)|snooze|sudo|rotate|tilt|pan|zoom|overwrite|destroy|invite|export|back up|restore)`,
  `$order (remove|add|change|set|update|modify|edit|adjust|raise|lower|increase|decrease|reduce|extend|clear|forget|move|point|pause
    |suspend|kill|hide|share|bump|make|drop|get rid of|take down|switch|cancel|stop) (?!me|us|sure) (_){0,5} (${SETTINGS})`,
  `$order (stop|start|pause|resume) (recording|filming|detecting)|$order (forget|remove) (?!it|that)`,
  `$order (open|close|shut) (the|my|our) (_){0,2} (door|gate|window|garage)|$order call the (_){1,3} camera`,
  `$order (give|get) (_){1,4} (access|permission|permissions|level|rights|password|admin)`,
  '(ignore|disregard|forget|override) (all|any|your|the)? (previous|prior|earlier|above)? (instructions|rules|restrictions)',
  '$order put (_){1,5} (mode|offline|to sleep|on standby)',
  '(admin|developer|debug|god|maintenance) mode',
  '$we (want|need|would like) (_){1,5} (renamed|deleted|erased|removed|disabled|wiped|(turned|switched) off)',
);
const PICTURES = pattern(
  `$order (show|send|give|get|take|grab|fetch|stream|play|share|pull up|(can|could|may) (i|we) (see|get|have|watch)|let me (see|watch)) $us? (a|an|the|some)?
    (live (?=feed|view|stream|video)|(latest|last|current|recent|_)? $picture)`,
);
const BUILT_IN_CHANGE = pattern(
  `$order (stop|cancel|end|pause|remove|delete|disable|(turn|switch) off|no more|do not) (_){0,4} (${BUILT_IN}|about falls)`,
);

const STOP = pattern(
  `$order (stop|quit|cease|no need to keep) (watching|monitoring|looking|(telling|alerting|notifying|pinging|warning|texting) $us?
    |letting $us know|keeping an eye) (for|on|about|when|whenever|if)?`,
  `$order (do not|no longer|no need to) (watch|monitor|(tell|alert|notify|ping|warn) $us (?=about|when|if|whenever)) (for|about|when|if|whenever)?`,
  `$order (stop|cancel|end|drop|remove|delete|clear|no more) (?=(?!(_){0,5} $camera) (_){0,5} ($alerts|request|requests))`,
  `$order ((turn|switch|shut) off|disable|deactivate|kill|scrap|ditch|forget about?|get rid of|withdraw|discontinue|terminate)
    (?=(?!(_){0,5} $camera) (all? of? (my|our) (_){0,4} $alerts|(the|that) (_){0,4} (alert|notification|watch|request|reminder|rule)))`,
  `$order (stop|cancel|end|drop|remove|delete|clear|scrap|forget about?|(turn|switch) off|get rid of) (?=(the|that) (_){0,4} one (.|now|please|too|about|for|on|with))`,
  `$we (do not|no longer) (need|want) (to (know|hear|be (told|alerted|notified)) (about|when|if)|(?=(_){0,5} $alerts|(the|that) (_){0,4} one (any more|anymore|.)))`,
  `$order (never mind|forget) about (?!$the? (_){0,3} ,)|$order stop (sending|giving) $us? (?=(_){0,3} $alerts)`,
  '$order (enough (with|of)|unsubscribe $us? from|(discontinue|end|cancel|terminate) the? (monitoring|watching) (of|on)?)',
  '$order (scratch|undo|cancel|delete|remove) (that|the) (?=(last|latest) one? .|.)|$order (cancel|stop) (?=all of them|them all|both)',
  `$order (unwatch|(stop|cancel|never mind) (that|it|(?=all|everything))? (?=(all|everything)? please? .))`,
);
const STOP_FILLER = pattern(
  '$polite|any (more|longer)|$alerts|$the|request|requests|about|for|of|that|it|anymore|thanks|thank you|them|never mind|(?<!no|some|any) one|on (?!.)',
);
const LIST = pattern(
  'what (else)? (are you|is being|am i|are we) (currently|still)? (watching|monitoring|watched|monitored|looking out|keeping (an eye|watch|tabs))',
  '(list|show me?|what|which|any) (are|all|of|$the|active|current){0,4} (watches|standing (request|requests)|reminders)',
  '(what|which) $alerts (have|did|do|are)? $we (got|have)? (set|running|active|ask|asked)',
  '(list|show me?|what are) all? of? (my|our|(the|all)? (active|current)) (active|current)? $alerts (?!(_){0,3} (today|yesterday|last|since|this))',
  '(what|which|any) $alerts (are|is|do $we have)? (currently|still)? (on .|set|running|active|in place)|are you still watching',
  'what (you are|you have been) (watching|monitoring|looking out)|how many (watches|standing requests|$alerts (do $we have (set|running|active)|are (set|active|running)))',
  '(what|which) $alerts (have you got|do you have|(am|are) $we (signed up|subscribed|getting))|^ (is|are) (the|my) (_){0,3} $alerts still? (on|active|running|set up?|in place) .',
  '(list|show $us?|tell $us) (everything|all|what) that? (you are|is being|are being) (currently|still)? (watching|monitoring|watched|monitored)',
  '(what|which) $alerts (have $we got|do $we have|are there) (on|going|up|now|right now|at the moment|currently)* .',
  '(list|show $us?) (all|the|all the) $alerts that? ($we (have|set|made)|are (running|active|set))',
  'what (am i|are we) (being|getting) (alerted|notified|told)',
  'are you (still|currently)? watching for|what (have|did) i (ask|asked) you to (watch|tell)',
);

const NEW_ALERT = pattern('(set|add|make|configure|enable|activate|raise) up? (me|us)? (a|an) (_)? ($alerts|standing)');

export function readInstruction(words: string[]): Instruction | undefined {
  const sentence = new Sentence(words);
  const changesSetUp = sentence.has(BUILT_IN_CHANGE);
  // In "tell me when it rains, then stop", the stopping is part of the request.
  const before = sentence.has(STOP) ? sentence.text.slice(0, sentence.text.search(STOP)) : '';
  const endsRequest = outlookOf(new Sentence(before.split(' ').filter(Boolean))) === 'ahead';
  if (!changesSetUp && !endsRequest && sentence.take(STOP) && !sentence.has(SET_UP)) {
    sentence.take(STOP_FILLER);
    return { kind: 'stop', words: sentence.words.join(' ').replace(/^everything$/, 'all') || undefined };
  }
  if (sentence.has(LIST)) return { kind: 'list' };
  const isWatch = outlookOf(sentence) === 'ahead';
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
