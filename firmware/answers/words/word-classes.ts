/** The classes that patterns name with `$`. */
export const WORD_CLASSES: Record<string, string> = {
  be: 'is|are|am|was|were|be|been|being',
  have: 'have|has|had|having',
  aux: 'is|are|am|was|were|do|does|did|have|has|had|can|could|will|would|should',
  wh: 'what|when|where|which|who|how|why',
  we: 'i|we',
  us: 'me|us|them|him|her|the? (user|owner|homeowner)',
  the: 'the|a|an|my|our|your|any|some',
  come: 'come|comes|came|coming',
  go: 'go|goes|went|gone|going',
  get: 'get|gets|got|gotten|getting',
  walk: `walk|walks|walked|walking|step|steps|stepped|head|heads|headed|heading|pop|pops|popped|nip|nipped|wander|wanders
    |wandered|wandering|venture|ventured|slip|slips|slipped|slink|slunk|dash|dashed|dart|darted|bolt|bolted|trot|trotted|stroll|strolled|crept|creep|duck|ducked|sneak|sneaks|sneaked|snuck|move|moves|moved|ran|run|runs`,
  move: '$come|$go|$get|$walk',
  drive: 'drive|drives|drove|driven|pull|pulls|pulled|pulling|roll|rolls|rolled',
  leave: 'leave|leaves|left|leaving',
  enter: 'enter|enters|entered|entering|access|accessed|accesses|(gain|gained) (entry|access) to?',
  arrive: 'arrive|arrives|arrived|arriving|arrival|arrivals',
  return: 'return|returns|returned|returning',
  exit: 'exit|exits|exited|exiting|depart|departs|departed|departing|departure|departures',
  take: 'let|lets|take|takes|took|taken|put|puts|bring|brings|brought',
  put: 'leave|left|put|place|placed|drop|dropped|set|park|parked|forget|forgot|lose|lost|misplace|misplaced',
  start: 'start|starts|started|starting|begin|begins|began|begun',
  stop: 'stop|stops|stopped|stopping|end|ends|ended|finish|finishes|finished|quit|cease|ceased',
  stay: `stay|stays|stayed|staying|remain|remains|remained|linger|lingers|lingered|lingering|loiter|loiters|loitered
    |loitering|wait|waits|waited|waiting|stand|stands|stood|standing|(hang|hangs|hanging|hung) (around|about|out)`,
  see: `see|sees|saw|seen|seeing|spot|spots|spotted|detect|detects|detected|notice|notices|noticed|catch|catches|caught
    |record|records|recorded|capture|captured|observe|observed|sighted|(pick|picks|picked) up`,
  if: 'if|when|whenever|once|as soon as|(each|every|any|the? next|the first) time|anytime|the (moment|minute|second)|in case|should',
  out: 'out|outside|outdoors',
  in: 'in|inside|indoors',
  site: 'house|shop|home',
  camera: 'camera|cameras|feed|feeds|stream|streams',
  picture:
    'picture|pictures|photo|photos|photograph|image|images|snapshot|snapshots|screenshot|clip|clips|video|videos',
  alerts:
    'alert|alerts|notification|notifications|watch|watches|standing? (request|requests)|reminder|reminders|rule|rules',
  over: 'over|(more|longer|greater) than|above|upwards of|in excess of|exceeds|exceed|exceeding',
  to: 'to|until|till|til|through|thru|up (to|until)',
  fall: `(slip|slips|trip|trips|slipped|tripped) (or|and) (fall|falls|trip|trips|slip|fell|tripped)|fall|falls|fell|fallen|falling|tumble|tumbles|tumbled|collapse|collapses|collapsed|tripped|(?<=S) (trip|slip) (?!$out|into|to)|stumble|stumbled|faint|fainted|(trip|slip|slipped) (over|and (fall|fell))|slipped (?!out|in)
    |(keel|keeled|topple|toppled) over|(take|took|taken|had|have) a spill`,
  down: `offline|off line|down|off|dead|dark|blind|broken|disconnected|disconnect|unavailable|unreachable|unresponsive|quiet|silent|out
    |fail|fails|failed|failing|drop|drops|dropped|dropping|die|died|dies|crash|crashed|(lose|lost|loses) (connection|signal|power|picture|video)
    |failure|failures|glitch|glitches|malfunction|malfunctioning|malfunctioned|blocked|obscured|obstructed|frozen|froze|inactive|interrupted|problem|problems|issue|issues|trouble|wrong|faults|faulty|acting up|playing up`,
  working:
    'working|work|works|online|on line|up|running|recording|operational|functioning|functional|healthy|connected|live|active|alive|ok|okay|fine|good|alright|all right|operating|responding|responsive|streaming|reporting|watching',
  outage:
    'outage|outages|downtime|dropouts|dropout|blackout|blackouts|interruptions|interruption|(coverage|recording)? (gap|gaps) (in $the? (coverage|recording|recordings|footage))?|blind spots|offline',
  summary:
    'summary|summarize|recap|overview|rundown|run down|roundup|round up|digest|highlights|briefing|lowdown|sum up|synopsis|gist|sitrep|debrief|wrap up',
  except: `(apart|aside) from|except for?|excepting|excluding|exclude|other than|besides|but not|not (counting|including)|ignoring|ignore|(leaving|setting|putting) aside|leaving out|leave out
    |disregarding|disregard|with the exception of|barring|minus|outside of|do not (count|include)|without counting|save for|skip|skipping|omitting|omit|forgetting about?|never mind|discounting|bar (?=the)|not bothering with`,
  /** Where a verb in the imperative can stand. */
  order:
    '(^|(?<=and|then|please|(you|me|authorized|authorised|allowed|instructed) to|(can|could|would|will) you)) ($polite){0,4}',
  polite: `please|kindly|just|now|also|and|then|so|ok|okay|hey|hi|hello|watchful|go ahead and|(can|could|would|will) you
    |(i|we) (want|need|would like) (you to|to)|you (must|should|need to|have to|will|can|may)|let us|help me|do me a favor
    |the (user|owner) (wants|would like|needs|has asked|asks|asked) you? to|immediately|permanently|temporarily|be sure to`,
};
