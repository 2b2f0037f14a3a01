// Turns of phrase, rewritten into the plainer words that the rest of the grammar knows. `$1` is a capture.
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';

const rows = (table: [string, string][]): [RegExp, string][] => table.map(([from, to]) => [pattern(from), to]);

/** Before names and times are marked, for words that would be taken for them. */
const OF_WORDS = rows([
  ['good (morning|afternoon|evening|night|day)|^ (morning|evening) . (?=, (?!after|before|between))', ','],
  ['(just|wait|hang on|hold on|give me) (a|one) (second|sec|minute|moment)', ','],
  ['(when|if) you (get|have) a (second|sec|minute|moment|chance)|first (of all|off)|last but not least', ','],
  ['(one|/1/) (more|last|other|quick) (thing|question)|(first|last) question|do me a quick? favor', ','],
  ['have a (nice|good|great|lovely) (day|evening|night|weekend)|thanks a (lot|million|bunch)', ','],
  ['(oh|my) (boy|man|god)|^ man .|put my mind at (rest|ease)|before i (forget|go|leave|head _|call _)', ','],
  ['(?<=,) ($aux not? (they|it|he|she|there) not?|is that (right|correct)|am i right) .', ''],
  ['who (?=many|long|often|much|busy)', 'how'],
  ['^ (were|wear) (?=is|are|did|was)', 'where'],
  ['^ where (?=there|any)', 'were'],
  ['form (?=/\\d\\S*/|noon|midnight)', 'from'],
  ['since (when|what time) (has|have|is|are)', 'how long has'],
  ['for the life of me|(thank you|thanks) (ever so|so|very) much', ''],
  ['in la|in el', 'in the'],
  ['going on (?!$the)|(?<=what $aux?) (went|gone|goes) on', 'happening'],
  ['(tell|talk to) (me|us) about|(walk|take|talk) me through', 'summary of'],
  ['what [$aux] [(_){1,3}?] been? (get|got|getting)? up to', 'summary of $2'],
  [
    '(^|(?<=,|has|have)) (anyone|anybody|someone) (seen|know where) (?=my|our|the) (?!(_){1,3} (in|at|on|today|yesterday))',
    'where',
  ],
  ['(system|station|hub) (health|status) check?|health check|status check', 'camera status'],
  ['(?<=last|first|latest) thing (?=you|that|seen)', 'activity'],
  ['door (count|counts|traffic)', 'footfall'],
  ['(the|my|our) place (?=empty|occupied|vacant)', 'the house'],
  ['how many walks', 'how many outings'],
  ['(?<=first|last|earliest|latest|recent|final|an|any|no|person|customer) entry (?!$camera|door)', 'arrival'],
  ['(back|in|inside|home) from (outside|outdoors|being out|(a|his|her|the) walk)', 'in'],
  ['(go|goes|went|gone|been) for a (wee|pee|poo|run|stroll)', 'gone out'],
  ['(different|distinct) (?=times|occasions)|another (?=$fall|outage)', ''],
  ['(trip|trips) (?=to $the)', 'visits'],
  ['how much downtime', 'how long offline'],
  [
    'what $aux [(_){0,4} ($camera|you)] (?=seeing|showing|looking at|(see|show) (?<=(do|does|can) (_){1,6}))',
    'is there anything $1',
  ],
  ['what (did|has|have) [(_){0,4} $camera] (?=$see|show)', 'summary $1'],
  ['[day|hour|week] or two', 'couple of $1'],
  ['(?<=day|hour|hours|week|minutes) or so', ''],
  ['within the hour|this hour', 'within the last hour'],
  ['early this morning', 'today early morning'],
  ['late last night', 'yesterday overnight'],
  ['ago today', 'ago'],
  ['(?<=$come|$stop|$walk|drop|dropped|swing|swung|pass|passed) by (?!$the|/\\d\\S*/|noon|midnight)', 'round'],
  ['(stop|stopped|drop|dropped|called|passed|pass|passing) (?=in (?!$the)|through $the)', 'came'],
  [
    '(?<=(is|are) there? (anyone|anybody|someone|people|customers)?|(^|any) (anyone|anybody|people|customers)) left (?=in|inside|at|on|.) (?!(in|at|on) (the (last|past)|/\\d\\S*/))',
    'still',
  ],
  ['(have|had) a (busy|quiet|slow|good) (?=day|morning|afternoon|week|weekend)', 'how busy'],
  ['(^|(?<=today|yesterday|the|our|much|was)) traffic', 'footfall'],
  ['most popular', 'busiest'],
  ['(start and end|begin and end) (time|times)', 'when'],
  [
    '(interruption|interruptions|break|breaks|loss|lapse|lapses) (in|of) $the? (coverage|recording|service|footage|video)',
    'outage',
  ],
  ['in (#|one|two|three|a|a few) (short)? (sentence|sentences|words|lines|line|paragraph|bullet points)', ''],
  ['(?<=at|around|about|by|since) like', 'around'],
  ['(?<=anyone|anybody|someone|somebody) not (?=(in|at|on) the)', 'except'],
  ['out of (action|order|service|commission)|(packed|conked|given) (up|out|in)|on the (blink|fritz)', 'offline'],
  ['(lose|lost) [(any|the|a) (_){0,2} $camera]', '$1 offline'],
  ['[week|month|year] to date', 'this $1'],
  ['this [week|month|year] [(_){0,3} (than|to|with|versus)] last .', 'this $1 $2 last $1'],
  ['first thing [this|yesterday] morning', '$1 morning before 9'],
  ['(during|in|within|between) the hours of', 'between'],
  ['how (much time|long) (has|is)? (elapsed|passed|gone by) since', 'how long since'],
  ['(what|which) (time|hour) [(_){1,3}] more (?!(_){1,6} than)', 'what hour $1 most'],
  ['(trading|shopping|business) (?=hour|day)', ''],
  ['(brief|update) (me|us) on?|what (sort|kind) of a? (?=day|morning|night|week)|/tl/ ,? /dr/|tldr', 'summary of'],
  ['(what|describe) [(_){1,8}] (look|looks|looked) like', '$1 wearing'],
  ['question mark|full stop|/y/ and .', ''],
  ['p m', 'pm'],
  ['a m', 'am'],
  ['^ (you|we)? got (?=anyone|anybody|someone|any)', 'is there'],
  ['zero (?!#)', 'no'],
  ['that [morning|afternoon|evening|night]', 'that day $1'],
  ['(nothing|anything) in the way of', 'any'],
  ['[have|had] [anyone|anybody|someone|people|guests|visitors] (over|round) (?!the)', '$2 came round'],
  ['(?<=home|in|inside) yet (?<=^ (is there?)? _ _ yet)', 'now'],
  ['(catch|fill) (me|us) (up|in) on?|anything to report', 'summary'],
  ['[night|evening] [before|after] that? .', 'day $2'],
  ['at the (mo|min)', 'now'],
  ['(break|split) [(_){1,3}?] (down|up|out) (?=by|per|into)', '$1'],
  ['how long back', 'how long ago'],
  ['(anything|something) (unusual|odd|strange|weird|out of the ordinary)', 'summary'],
  [
    '$be [(_){1,3}?] (currently|still)? (inside or out|in or out|inside or outside|indoors or outdoors|indoors or out|outside or inside)',
    'where is $1',
  ],
  [
    '[after|before] (closing|close|opening|hours|dark|work) time? [(_){0,2}] , (say|so|like|meaning|that is) (after|before|from)?',
    '$2 $1',
  ],
  ['(?<=$camera) (miss|missed) anything', 'offline'],
  ['how many (times did)? (people|customers)? (came and went|come and go|have come and gone)', 'summary'],
  ['(?<=when|time) did (someone|somebody|anyone|we|they) open up', 'did someone first come in'],
  ['(hope|hoping|trust) (you|your|all|the (morning|day|evening|week|weekend)|things) (_){0,6} .', ''],
  ['how (may|man|any|manny)', 'how many'],
  ['how (log|lone|lung)', 'how long'],
  ['(?<=^ (is|was|are|has)) (three|their) (?=$the|anyone|anybody|someone|somebody|been)', 'there'],
  ['(?<=(has|have) (_){1,4}) ben', 'been'],
  ['^ (and|ok|okay|so)? (what|how) about', 'and'],
  ['(ask|tell) you? (something|a question)|(look into|check|check on|confirm) something', 'help'],
  ['(?<=customers|people|visitors|times|entries|get|have) (a|an) [day|hour]', 'per $1'],
  [
    '(have|had|having|make|made|making|get|got|been given) (his|her|their|its|any|some)? (breakfast|lunch|dinner|supper|tea)',
    'eat',
  ],
  [
    '(which|what) (room|rooms) (is|are) (empty|occupied|in use)|(which|what) rooms have (people|someone|anyone|nobody) (in them)?',
    'is anyone inside',
  ],
  ['to day', 'today'],
  ['yester day', 'yesterday'],
  [
    '(pick|picks|picked) up (?!$the (?!sign|movement|motion|activity|person|people|one|body))|(get|got|have|had|lay|laid|clap|clapped) eyes on',
    'see',
  ],
  ['(lying|lie|laying|down) on the (floor|ground)|on the ground', 'fallen'],
  [
    'up and (about|around|moving)|(?<=(anyone|anybody|someone|somebody|nobody) (been|still)?) up (?!in|on|at|by|the|to|here|there|early|late)',
    'inside',
  ],
  ['out and about', 'around'],
  ['(get|gets|got|gotten) (back? up|out of bed)|(go|goes|went|gone) to (bed|sleep)', 'woke'],
  ['[take|took|taken] (him|her)? for a walk', '$1 out'],
  ['(had|have|been on|get|got) (a|his|her) walk|been walked', 'gone out'],
  ['(each|every) (of the)? (?=$camera)|every single', 'all'],
  ['what (time|day|date) is it|what is the (time|date) .', 'clock'],
  [
    '(is|are) (everything|things|all) (ok|okay|alright|all right|fine|well|good|quiet) (?!with (_){0,3} $camera)',
    'summary',
  ],
  [
    '(anything|something) (interesting|new|notable|noteworthy|of note|important|(i|we) (should|need to) know about?)',
    'summary',
  ],
  ['any (news|updates)|the (news|latest) (?=.|at|from)|how (did|are|have) we (do|doing|done)', 'summary'],
  ['(everything|system|station|hub) (?=still? (working|online|running|up|down|offline))', 'camera'],
  ['comings and goings|ins and outs|who came and went', 'summary'],
  ['(was|is|were|are|has|have) (it|we|the (shop|store)) been? (very|really)? (busy|quiet|slow)', 'how busy'],
  ['how (was|is) (business|trade|traffic)', 'how busy'],
  ['(any|no) (sign|signs) of (?!life)', 'any'],
]);

/** After marking. */
const OF_MARKS = rows([
  ['[P] [$be|W|last|first|still|ever]? (manned|staffed|attended|used|in use|visited)', '$1 $2 occupied'],
  ['[P|$site] [W|last|first]? (entered|accessed)', '$1 $2 entered'],
  ['(behind|beside|next to|close to|in front of|working at?|manning|covering) (?=$the P (?!$camera))', 'at'],
  [
    '(sit|sitting|seated|sat|serving|lying|chilling|relaxing|resting|lounging|hiding|queuing|queueing|sheltering) (?=(in|on|at) $the? P)',
    '',
  ],
  ['(?<=S) (that|who|which) $have? (?=$move|$enter|$leave|$exit|$arrive|visited)', ''],
  [
    'can you still? see (?=$the P (W)? .)|(is there|do you have|have you got) a $camera (?=(in|at|on|for) $the? P)',
    'is camera working',
  ],
  ['(are|were|have) you been? (watching|covering|monitoring|able to see) (?=$the P)', 'camera working'],
  [
    '[P] (monitored|watched|(being|fully) (monitored|watched|recorded)|covered by $the? $camera)|[P] (?=$go? (down|dark) (.|W))',
    '$1 $2 camera working',
  ],
  ['S $have? (just|gone and)? (lost|mislaid|misplaced|(can|could) not find) (?=(his|her|their|$the) S)', 'i lost'],
  ['when did [$the? (P|$site)] (become|go) empty', 'when was $1 last occupied'],
  ['(?<=where $aux) (S|$we) $have? last? (?!$see|find|last|first) _ (?=it|them|(his|her|their|$the) S)', 'i put'],
  ['$be $the? [P]? $site? (very|really)? busy', 'how busy $1'],
  ['(?<=S|P|W|$out|$in|home) when (?=($we|he|she|they|it|$the? S) _)', 'while'],
  // Words that are harmless elsewhere say what a subject does when they follow it.
  [
    `(?<=$aux $the? S (not|ever|been|still){0,2}) (want|wanted|need|needed|help|helped|give|say|tell|think|know|answer|check|look|looked|looking|find|catch
      |recording|good|nice|little|(make|made|get|got|see|receive|move|moved) (?=(the|a|my|our) (?!S|$fall)))`,
    'doing',
  ],
  ['(have|had|got) (a|any)? (visit|visits)', 'visits'],
  ['(^|(?<=ask)) [is|was|has|are|were] [$the? S] back (home|$in)? yet? .', '$1 $2 back inside'],
  ['[first|last] [S]? (one)? [in|out] (?=.|W)', '$1 $2 came $3'],
  ['(?<=$be $the? S (still|W)?) (ok|okay|alright|all right|fine|safe|well) (?=.|W)', 'hurt'],
  ['(?<=S $be?|$be) on the floor', 'fallen'],
  [
    '(down|up|over) (?=(in|at|by|on) $the? P) (?<!($move|$fall|$camera|show|showed|shown|turn|turned|$drive|end|ended) (down|up|over))',
    '',
  ],
  ['(?<!$camera (_){0,2}) (break|broken) (down|out|it down)|breakdown', ''],
]);

function apply(sentence: Sentence, table: [RegExp, string][]): void {
  for (const [from, to] of table) {
    sentence.rewrite(from, (...captures) => to.replace(/\$(\d) ?/g, (_, n) => `${captures[n - 1]} `.trimStart()));
  }
}

export const paraphraseWords = (sentence: Sentence): void => apply(sentence, OF_WORDS);
export const paraphraseMarks = (sentence: Sentence): void => apply(sentence, OF_MARKS);
