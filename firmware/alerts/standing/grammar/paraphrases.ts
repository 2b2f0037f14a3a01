// Turns of phrase that only conditions use, put into plainer words before names and times are marked.
import { pattern } from '../../../answers/words/pattern.ts';
import type { Sentence } from '../../../answers/words/sentence.ts';

const LENGTH =
  '$over? (/\\d\\S*/|an|a|half an|two|three|four|five|six|eight|ten|twelve) (minutes|mins|hour|hours|hrs|day|days)';
const CLOCK = '(/\\d\\S*/|noon|midnight) (am|pm)?';

/** `$1` is a capture, and `$&` the match. */
const TABLE: [string, string][] = [
  ['no (sign|signs|sight|trace) of (?!life)', 'no'],
  ['(get|gets|got|gotten) (up|out of bed)', 'is about'],
  ['who (comes|goes) (and|or) (comes|goes)', 'if someone comes in or goes out'],
  ['(?<=if) (counter|register|till)', 'the $&'],
  ['(?<=watching (over)?) everything', 'everywhere'],
  ['the (line|queue) (?=(_){0,4} (is|gets|grows|exceeds|reaches) (_){0,3} #)', 'the number of people'],
  ['(gets|grows) (?=(longer|bigger|larger) than)', 'is'],
  ['(bigger|larger|higher) than', 'over'],
  ['the day (?=_ count|total|footfall|count)', 'in total the'],
  ['(?<=$be|$get) picked up (?!(by|on) (_){1,3} $camera)', 'taken away'],
  ['occupancy', 'the number of people'],
  ['(?<=# _) for the day', 'in total'],
  ['(?<=door) $go up', 'opens'],
  [
    '(?<=minutes|minute|seconds|hour|hours|min|mins) of (opening|being opened|going out|leaving|exiting|arriving|entering)',
    '',
  ],
  ['(?<=is|are|get|gets) left (?=(in|on|at) (_){1,5} (overnight|night|after|past|between))', ''],
  ['(?<=is|are) left (?=(in|on|at) (the|my|our) (?!night|morning|evening|day|weekend))', 'placed'],
  ['(?<=is|are) left (?=on|inside)', ''],
  ['neither (?=(_){1,4} nor)', 'no'],
  ['nor', 'or'],
  ['neither (of (the|my|our))? (?=pet|pets|dog|dogs|cat|cats|car|cars)', 'no'],
  ['(?<=$except) (through|via)', 'at'],
  ['(?<=(in|through|via|by) the) (front|back|side) (?=.|after|before|between|at|tonight|asking)', '$& door'],
  ['school (night|nights)', 'sundays to thursdays at night'],
  [
    '(a|an|any) (continuous|unbroken|uninterrupted|consecutive)? (period|duration|stretch|span|interval) (of|lasting|(?=$over))',
    '',
  ],
  ['(continuous|consecutive|unbroken|uninterrupted) (?=seconds|minutes|hours|days)', ''],
  ['^ were (?=on|away|going|out|off)', 'we are'],
  [`(stays|stay|remains|remain) [(in|on|at) (_){1,4}?] (past|beyond) (?=${CLOCK})`, 'is still $1 at'],
  ['(drives|drive|pulls|pull|rolls) (away|off) from?', 'leaves'],
  ['(backs|reverses) (into|onto)', 'arrives at'],
  ['(?<=(car|truck|vehicle|cars|trucks|vehicles|lorry) ) (stops|stop) (?=in|at|on|by|outside)', 'parks'],
  ['(?<=#) x', 'times'],
  ['(?<=times|twice) (in|during|per)? (a|one|/1/|the same|any) night', 'every night'],
  [
    `if it (has|is) been [${LENGTH}] since (anyone|anybody|someone|somebody) last? (was|has been) last?`,
    'if for $1 nobody is',
  ],
  [
    `if it (has|is) been [${LENGTH}] since [(_){1,3}?] last? (went|was let|has been) (out|outside)`,
    'if for $1 $2 has not gone out',
  ],
  [`if [${LENGTH}] (pass|passes|go by|goes by|elapse) with (?=no|nobody)`, 'if for $1'],
  [`if it (gets to|reaches|is) [${CLOCK}] and (?=nobody|no|(_){1,4} not)`, 'if by $1'],
  [`(spends|spend|(has|have) spent) (?=$over|at least|longer|${LENGTH})`, 'stays for'],
  ['(persist|persists|lasts|last|continues|continue) (?=for|longer|more|over)', 'stays'],
  ['dwell time (exceeds|is (over|more than))', 'stays for over'],
  ['(?<=open|on|closed|down) state', ''],
  ['(is|goes|stays|remains|has been) unused', 'is empty'],
  ['(makes|make) it (into|onto)|(jumps|jump|climbs|hops|strays|creeps|breaks) (into|onto)', 'goes into'],
  ['(makes|make|takes) [(_){0,3} #] trips (down|along|through|to|into)', 'goes $1 times into'],
  ['(?<=from|to|near|by|behind) (counter|register|till) (?=.|for|after|before)', 'the $&'],
  [
    '[the (_){1,3}?] (registers|detects|sees|spots|picks up|records|shows) (an|any) (entry|entrance)',
    'someone comes in by $1',
  ],
  ['[the (_){1,3}?] camera? (registers|detects|records) [(a|an|any)? _]', '$2 at $1'],
  [
    '(goes|go) (out)? (into|to|in) the (garden|yard|back yard|backyard) (?=(and|but) $aux not (come|get)? back)',
    'goes out',
  ],
  ['midnite', 'midnight'],
  ['(?<=someone|somebody|anyone|anybody) entry', 'enters'],
  ['shuts', 'closes'],
  ['(?<!no|any|some) (one|either|any) of (the|my|our) (?=cats|dogs|pets|cars)', 'the'],
  ['(is|are) no longer (visible|seen|present|in view|there) (at|on|in)?', 'disappears from'],
  ['(makes|make) it to', 'comes to'],
  ['left behind', 'left'],
  ['(turns|switches|(is|gets) (turned|switched)) (?=on|off)', 'goes'],
  ['(?<=light|lights|lamp) (goes|go) out', 'goes off'],
  ['re (entered|enters|enter)|reentered|reenters', 'comes back in'],
  ['(is|are) (registered|logged|identified|picked up (?=by|on))', 'is seen'],
  ['(any|every|each|an) (entry|entries) (into|to)', 'if someone enters'],
  ['(every|each|any) (instance|occurrence|case) of', 'if'],
  ['(detection|sighting) of', ''],
  ['occurring|taking place', ''],
  ['the? first (sign|signs) of (movement|activity|life)', 'if someone first appears indoors'],
  ['(had|been for|been on|been taken for) (a|his|her) walk|been walked', 'gone out'],
  ['(for|during|over|in) the (period|interval|window|dates) (of|from)? (?=/\\d\\S*/)', 'from'],
  [
    `(during|in|within)? the? (daytime|day|night|nighttime|waking|business|working|opening|quiet) (hours|time) (of|,) (?=${CLOCK} $to)`,
    'between',
  ],
  [`(closing|opening) time? , (?=${CLOCK})`, ''],
  ['(subject|camera|hours|location|place) (?=(person|/\\d\\S*/) ) (?<=, _)', ''],
  ['(?<=next (#|two|three|four|five|few)) nights', 'days at night'],
  ['(?<=next (#|two|three|four|five|few)) mornings', 'days in the morning'],
];
const ROWS = TABLE.map(([from, to]) => [pattern(from), to] as const);

export function paraphraseCondition(sentence: Sentence): void {
  for (const [from, to] of ROWS) {
    sentence.rewrite(from, (...captures) =>
      to.replace(/\$([\d&])/g, (_, n) => captures.at(n === '&' ? -1 : n - 1) ?? ''),
    );
  }
}
