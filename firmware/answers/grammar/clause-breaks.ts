// Cuts a sentence into clauses, also where no punctuation does.
import { pattern } from '../words/pattern.ts';
import { Sentence } from '../words/sentence.ts';

/** The ways of leading up to a question. Each becomes the word "ask". */
const LEAD_IN = pattern(
  `($we (am|are|was|were|would|have been)? (just|really|also|only)?|(the|my) (user|owner|homeowner|client) (is|was|has|would)?|just)?
    ((want|wants|wanted|need|needs|like|love|trying|keen|curious|hoping|wish|wishes|asked me|(has|have) asked me?) to
      (know|check|see|confirm|verify|find out|ask|make sure|understand|determine|work out|figure out)
    |wonder|wonders|wondering|wondered|curious|asks|asking|asked|checking|double checking|inquiring|enquiring|not sure|making sure)
    (as to|about)? (?=if|whether|$wh|that|for|.|S|$the)`,
  `($we|the (user|owner)) (would like|need|needs|want|wants|require|requires|requests|(is|am) (requesting|asking for|looking for))
    (?=$the _? (number|total|count|time|timestamp|last|latest|most|first|$summary|list|breakdown|location|status|report|comparison))`,
  '(can|could|would|will) you please? (mind (awfully|terribly)?|be able to|be so kind as to|possibly|kindly)? (tell|telling|show|let|letting|remind|give|get|checking) $us? know?',
  `(^|(?<=please|kindly|you|to|and|just|quickly)) (double? check|confirm|verify|determine|establish|find out|figure out|work out|look (up|into|through|at)
    |report (on|back)?|return|provide|retrieve|fetch|state|indicate|identify (?=what|when|where|which|how|the (?!S)|whether|any)|query|search|look|(have|take) a (quick)? (look|peek)
    |review|scan|calculate|compute|advise|generate|produce|pull up?|make sure|go through|specify|clarify|assess|ascertain|describe|obtain|furnish|supply|share|outline|detail|inspect|examine|analyze|analyse|investigate)
    (?!home|in .|inside)`,
  '(tell|show|give|get|let|remind|inform|send) (me|us|the user) know?|(do|would) you (happen to)? (know|remember|recall)',
  'any (idea|ideas|clue|chance)|whether or not|see (?=if|whether|$wh)|(can|could) you (tell|say)',
);
const ASKER = pattern('^ (my|our|the) S (is|was|has|just|would)? (?=ask)');
export const PURPOSE = 'to (take|sign|let|receive|feed|answer|open|accept|walk|help|collect)';
const SPEAKER =
  '$we (am|are|was|have|need|want|can|could|think|thought|do not|just|keep|forgot|heard|got|swear|will|would|hope)';
/** A clause that starts with no comma before it. */
const CLAUSE_START = pattern(
  `(?<!^|$wh|$we|it|that|there|he|she|they|S|time|times|long|often|many|room|$camera|hour|day|door|P)
    (?=$aux not? ($the? S|there|you (see|seen|spot|notice)|the? P camera))`,
  '(?<!since) (?=(what time|when|where|how (many|long|often)) (_)? $aux|ask)',
  '(?<!in|on|at|by|during|of|ask|S|P|W|time|times|period|periods|know) (?=(what|which) (_)? $aux)',
  '(?<!not) (?=noting|including (any|the|timestamps)|along with|and (also)? (include|note|mention|flag|respond|reply|answer|give|list))',
  '(?=because|as (i|we) (am|are|was|were|have)|so that? (i|we) (can|know|do)|in order to|just (in case|to be))',
  `(?<=$site|there|in) (?=${PURPOSE})`,
  '(?<=and|but|so) (?=$aux|$wh|any|$summary)',
  `(?<!^|$aux|$wh|since|after|before|while|until|if|whether|that|ask|time|times|than|S|as|so|because) (?=${SPEAKER})`,
);
/** "Is the dog out, or did he come back?" is answered by its first half. */
const OR_THE_OPPOSITE = pattern('(?<=S (_){0,9} ,?) or $aux (he|she|it|they) ((?!S|P|W|$fall) _){0,6} .');

export function clausesOf(sentence: Sentence): Sentence[] {
  sentence.rewrite(LEAD_IN, () => 'ask');
  sentence.rewrite(ASKER, () => '');
  sentence.rewrite(OR_THE_OPPOSITE, () => '');
  sentence.rewrite(CLAUSE_START, () => ',');
  return sentence.text
    .split(/(?<= ), /)
    .filter((clause) => clause.trim() !== '')
    .map((clause) => new Sentence(clause.trim().split(' ')));
}
