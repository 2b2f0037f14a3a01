// Turns of phrase, and the plainer words that stand for them. Rows apply in order, and `$1` is a capture.
export type Idioms = [plain: string, ...phrases: string[]][];

const SLIPS: Idioms = [
  ['how', 'who (?=many|long|often|much|busy)'],
  ['how many', 'how (may|man|any|manny|meny|meant)'],
  ['how long', 'how (log|lone|lung)'],
  ['where', '^ (were|wear) (?=is|are|did|was)'],
  ['were', '^ where (?=there|any)'],
  ['there', '(?<=^ (is|was|are|has)) (three|their) (?=$the|anyone|anybody|someone|somebody|been)'],
  ['been', '(?<=(has|have) (_){1,4}) ben'],
  ['from', 'form (?=/\\d\\S*/|noon|midnight)'],
  ['today', 'to day'],
  ['yesterday', 'yester day'],
  ['pm', 'p m'],
  ['am', 'a m'],
  ['in the', 'in (la|el)'],
];

/** Its words would otherwise be taken for times and subjects. */
const SMALL_TALK: Idioms = [
  [
    ',',
    'good (morning|afternoon|evening|night|day)|^ (morning|evening) . (?=, (?!after|before|between))',
    '(just|wait|hang on|hold on|give me) (a|one) (second|sec|minute|moment)',
    '(when|if) you (get|have) a (second|sec|minute|moment|chance)|first (of all|off)|last but not least',
    '(one|/1/) (more|last|other|quick) (thing|question)|(first|last) question|do me a quick? favor',
    'have a (nice|good|great|lovely) (day|evening|night|weekend)|thanks a (lot|million|bunch)',
    '(oh|my) (boy|man|god)|^ man .|put my mind at (rest|ease)|before i (forget|go|leave|head _|call _)',
  ],
  [
    '',
    '(?<=,) ($aux not? (they|it|he|she|there) not?|is that (right|correct)|am i right) .',
    'for the life of me|(thank you|thanks) (ever so|so|very) much|question mark|full stop|/y/ and .',
    '(hope|hoping|trust) (you|your|all|the (morning|day|evening|week|weekend)|things) (_){0,6} .',
    'in (#|one|two|three|a|a few) short? (sentence|sentences|words|lines|line|paragraph|bullet points)',
    '(highlighting|noting|flagging|mentioning) (_){1,4} .|(am i|are we) right in (thinking|saying)|reassure me that?',
    '$we (have|got|have got|understand) (this|that|it) (right|correctly)',
    '(had|got|get|have) a chance to|(remember|remembered|bother|bothered) to',
  ],
  ['help', '(ask|tell) you? (something|a question)|(look into|check|check on|confirm) something'],
  ['and', '^ (and|ok|okay|so)? (what|how) about'],
];

const TIMES: Idioms = [
  ['how long has', 'since (when|what time) (has|have|is|are)'],
  ['for how long', '^ since when .'],
  ['how long since', 'how (much time|long) (has|is)? (elapsed|passed|gone by) since'],
  ['how long ago', 'how long back'],
  ['when', '(start|begin) and end (time|times)'],
  ['now', 'at the (mo|min)', '(?<=home|in|inside) yet (?<=^ (is there?)? _ _ yet)'],
  ['couple of $1', '[day|hour|week] or two'],
  ['', '(?<=day|hour|hours|week|minutes) or so', '(trading|shopping|business) (?=hour|day)'],
  ['within the last hour', 'within the hour|this hour'],
  ['the last $1 $2', 'the [#] [hour|day|minute] (period|window) (ending|up to|until) now'],
  ['today early morning', 'early this morning'],
  ['$1 morning before 9', 'first thing [this|yesterday] morning'],
  ['yesterday overnight', 'late last night'],
  ['ago', 'ago today'],
  ['around', '(?<=at|around|about|by|since) like'],
  ['between', '(during|in|within|between) the hours of'],
  ['this $1', '[week|month|year] to date'],
  ['this $1 $2 last $1', 'this [week|month|year] [(_){0,3} (than|to|with|versus)] last .'],
  ['that day $1', 'that [morning|afternoon|evening|night]'],
  ['day $1', '(night|evening) [before|after] that? .'],
  ['per $1', '(?<=customers|people|visitors|times|entries|get|have) (a|an) [day|hour]'],
  [
    '$2 $1',
    '[after|before] (closing|close|opening|hours|dark|work) time? [(_){0,2}] , (say|so|like|meaning|that is) (after|before|from)?',
  ],
  ['clock', 'what (time|day|date) is it|what is the (time|date) .'],
];

const SUMMARIES: Idioms = [
  ['happening', 'going on (?!$the)|(?<=what $aux?) (went|gone|goes) on'],
  [
    'summary of $1',
    'what $aux [(_){1,3}?] been? (get|got|getting)? up to',
    'what (did|has|have) [(_){0,4} $camera] (?=$see|show)',
  ],
  [
    'summary',
    '(tell|talk to) (me|us) about|(walk|take|talk) me through|(brief|update) (me|us) on?|(catch|fill) (me|us) (up|in) on?',
    '(bring|get) (me|us) up to speed on?|end of the? day (?=$summary|report)|/tl/ ,? /dr/|tldr',
    'what (sort|kind) of a? (?=day|morning|night|week)|any (news|updates)|the (news|latest) (?=.|at|from)',
    '(anything|something) (unusual|odd|strange|weird|out of the ordinary|interesting|new|notable|noteworthy|of note|important)',
    'anything (to report|(i|we) (should|need to) know about?)|how (did|are|have) we (do|doing|done)',
    '(is|are) (everything|things|all) (ok|okay|alright|all right|fine|well|good|quiet) (?!with (_){0,3} $camera)',
    'comings and goings|ins and outs|who came and went',
    'how many (times did)? (people|customers)? (came and went|come and go|have come and gone)',
  ],
];

const CAMERAS: Idioms = [
  ['camera status', '(system|station|hub) (health|status) check?|health check|status check'],
  ['camera', '(everything|system|station|hub) (?=still? (working|online|running|up|down|offline))'],
  [
    'outage',
    '(interruption|interruptions|break|breaks|loss|lapse|lapses) (in|of) $the? (coverage|recording|service|footage|video)',
  ],
  [
    'offline',
    'out of (action|order|service|commission)|(pack|packed|conk|conked|given) (up|out|in)|on the (blink|fritz)',
    '(?<=$camera) (miss|missed) anything',
  ],
  ['$1 offline', '(lose|lost) [(any|the|a) (_){0,2} $camera]'],
  ['how long offline', 'how much downtime'],
  ['all', '(each|every) (of the)? (?=$camera)|every single'],
  ['which $1', 'the [$camera|room] (on|in|at|by) which'],
];

const TRADE: Idioms = [
  [
    'how busy',
    '(have|had) a (busy|quiet|slow|good) (?=day|morning|afternoon|week|weekend)|what (kind|sort) of numbers',
    '(was|is|were|are|has|have) (it|we|the (shop|store)) been? (very|really)? (busy|quiet|slow)|how (was|is) (business|trade|traffic)',
  ],
  ['footfall', 'door (count|counts|traffic)|(^|(?<=today|yesterday|the|our|much|was)) traffic'],
  ['arrival', '(?<=first|last|earliest|latest|recent|final|an|any|no|person|customer) entry (?!$camera|door)'],
  ['busiest', 'most popular'],
  ['what hour $1 most', '(what|which) (time|hour) [(_){1,3}] more (?!(_){1,6} than)'],
  ['compared to', '(ahead of|behind|on a par with|level with) (?=yesterday|last)'],
  ['compare', '(better|worse|busier|quieter) day ,'],
  ['$1', '(break|split) [(_){1,3}?] (down|up|out) (?=by|per|into)'],
  ['did someone first come in', '(?<=when|time) did (someone|somebody|anyone|we|they) open up'],
];

const MOVEMENTS: Idioms = [
  ['in', '(back|in|inside|home) from (outside|outdoors|being out|(a|his|her|the) walk)'],
  [
    'gone out',
    '(go|goes|went|gone|been) for a (wee|pee|poo|run|stroll)|(had|have|been on|get|got) (a|his|her) walk|been walked',
  ],
  ['$1 out', '[take|took|taken] (him|her)? for a walk'],
  ['how many outings', 'how many walks'],
  ['visits', '(trip|trips) (?=to $the)'],
  [
    'round',
    '(?<=$come|$stop|$walk|drop|dropped|swing|swung|pass|passed) by (?!$the (?!week|weekend|day|night)|/\\d\\S*/|noon|midnight)',
  ],
  ['came', '(stop|stopped|drop|dropped|called|passed|pass|passing) (?=in (?!$the)|through $the)'],
  ['$1 came round', '(have|had) [anyone|anybody|someone|people|guests|visitors] (over|round) (?!the)'],
  ['fallen', '(lying|lie|laying|down) on the (floor|ground)|on the ground'],
];

const SIGHTINGS: Idioms = [
  [
    'where',
    '(^|(?<=has|have)) (anyone|anybody|someone) (seen|know where) (?=my|our|the) (?!(_){1,3} (in|at|on|today|yesterday))',
  ],
  ['where is $1', '$be [(_){1,3}?] (currently|still)? ($in or $out|$out or (inside|indoors))'],
  ['did you see', '^ (did|has|have) (anyone|anybody|someone) (see|seen|spot|spotted) (?=my|our|the)'],
  ['a vehicle', '(anyone|anybody|someone|somebody) (?=(been|still)? (park|parks|parked))'],
  ['is there', '^ (you|we)? got (?=anyone|anybody|someone|any)'],
  [
    'is there anything $1',
    'what $aux [(_){0,4} ($camera|you)] (?=seeing|showing|looking at|(see|show) (?<=(do|does|can) (_){1,6}))',
  ],
  [
    'is anyone inside',
    '(which|what) (room|rooms) (is|are) (empty|occupied|in use)',
    '(which|what) rooms have (people|someone|anyone|nobody) (in them)?',
  ],
  [
    'inside',
    'up and (about|around|moving)',
    '(?<=(anyone|anybody|someone|somebody|nobody) (been|still)?) up (?!in|on|at|by|the|to|here|there|early|late)',
  ],
  ['around', 'out and about'],
  [
    'still',
    `(?<=(is|are) there? (anyone|anybody|someone|people|customers)?|(^|any) (anyone|anybody|people|customers)) left
      (?=in|inside|at|on|.) (?!(in|at|on) (the (last|past)|/\\d\\S*/))`,
  ],
  ['the house', '(the|my|our) place (?=empty|occupied|vacant)'],
  [
    'see',
    '(?<!footfall|traffic|business|trade|things|rain) (pick|picks|picked) up (?!$the (?!sign|movement|motion|activity|person|people|one|body))',
    '(get|got|have|had|lay|laid|clap|clapped) eyes on',
  ],
  ['activity', '(?<=last|first|latest) thing (?=you|that|seen)'],
  ['it', '(?<=^ (has|did|is)) one (?=$move|$arrive|$leave|been|there)'],
  ['any', '(any|no) (sign|signs) of (?!life)|(nothing|anything) in the way of'],
  ['no', 'zero (?!#)|not (one|a single) (?!of)|neither (?=dog|cat|pet|car)'],
  ['except', '(?<=anyone|anybody|someone|somebody) not (?=(in|at|on) the)'],
  ['', '(different|distinct) (?=times|occasions)|another (?=$fall|outage)'],
];

/** Each becomes a word that the station knows it cannot tell, so that "have lunch" is not read as "at lunchtime". */
const UNTELLABLE: Idioms = [
  ['woke', '(get|gets|got|gotten) (back? up|out of bed)|(go|goes|went|gone) to (bed|sleep)'],
  [
    'eat',
    '(have|had|having|make|made|making|get|got|been given) (his|her|their|its|any|some)? (breakfast|lunch|dinner|supper|tea)',
  ],
  ['$1 sleep', '[anyone|anybody|someone|somebody] (stay|stayed|spend|spent) (over (?=.|last)|(?=the night|overnight))'],
  [
    'steal',
    '(try|tried|trying|attempt|attempted) to (break|get) in|(break|broke|broken|breaking) in (?!the? (coverage|recording))',
  ],
  ['$1 wearing', '(what|describe) [(_){1,8}] (look|looks|looked) like'],
];

export const IDIOMS: Idioms = [
  SLIPS,
  SMALL_TALK,
  TIMES,
  SUMMARIES,
  CAMERAS,
  TRADE,
  MOVEMENTS,
  SIGHTINGS,
  UNTELLABLE,
].flat();
