// Verbs as requests about the future use them, put into the forms that questions use.
import { isAbout, VEHICLE_LABELS, WALKING_LABELS } from '../../../answers/query.ts';
import type { Place } from '../../../answers/words/lexicon-places.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import type { Sentence } from '../../../answers/words/sentence.ts';
import type { Mention } from '../../../answers/words/vocabulary-subjects.ts';
import type { Cues } from './condition.ts';

const NOT = '((does|do|is|are|has|have) not|(fails|fail) to|never)';
const STATE = pattern(
  '(?<!$be) (is|are) (?!not? (seen|spotted|detected|let|taken|coming|going|leaving|arriving|entering|opened|raised|lowered|turned|switched))|$stay|(has|have) been (?=$out|open|gone|on)',
);
const STILL = pattern('still (?!not)');
const BACK = pattern('back (?!$out)|home (?<!(leaves|leave|at|the|my|our) home)|$return');
const MOVEMENT = pattern(
  '(move|moves|moved|moving|stirs|stir|stirred|stirring) (around|about)? (?!$out|into|to|off|away)',
);
const ALL_OF_THEM = pattern('(?<=if) (all|both) of? $the? S');
const IS_BACK = pattern('[S] ($be|$come|$get)? back (?=(in|on|at) $the? P|W|.)');
const IS_OUT = pattern('[S] (is|are|stays|(has|have) been) (out|away|gone) (?=for|$over|L)');
const GOES_UP_TO = pattern('$move (down|up|over|back) [to|into] $the? [P]');
const PARKER = pattern('[S] (parks|$drive (in|into|onto|up))');
const VEHICLE: Mention = { labels: VEHICLE_LABELS, noun: 'vehicle' };
const OCCUPIED = pattern('occupied|in use|manned|staffed|attended|(?<=(P|$site) $be) (entered|accessed|used|visited)');
const WATCHING = pattern('watching');
const EVERYWHERE = pattern('$site|$camera|$in|$out|everywhere');

/** The first half of "goes out and does not come back", which the second implies. */
const UNFINISHED = pattern(
  `($move $out|$leave ($the? $site)?|$be let $out) (?=(_){0,4} ,? (and|but) (${NOT}|S $aux?) ($move|$return|back|$in|home))`,
  `($arrive|$enter|$move (in|into|to)|opens|$be opened) (?=(_){0,4} ,? (and|but) ${NOT} ($leave|$move (out|away)|$exit|close|closed|shut))`,
);
const RETURNER = pattern(`(?<=and|but) S (?=$aux? ($move|$return|back))`);
const REWRITES: [RegExp, string][] = [
  [pattern('($be|has) (over|done|finished|stopped|passed|cleared up?) .|lets up|clears up?|lifts|melts'), 'stops'],
  [pattern('($be|$get) (taken|removed|moved|carried) (out of|from|off)'), 'leaves'],
  [pattern('both (of $the)? (?=S are (in|on|at) $the? P)'), '2'],
  [pattern('(checks|checked|check|(looks|looked) in) (on|in)? (?=$the? P)'), 'is in'],
  [pattern('($be|$stay) (out of|(away|gone|missing|absent) from) (?=$the? P (for|$over|L|at|W))'), 'is not in'],
  [pattern('$move behind (?=$the? P)'), 'is at'],
  [pattern('($be|$get) left (?=$out|open|on (?!$the? P)|running|up|down)'), 'is'],
  [pattern('(backs|reverses|pulls) out of?'), 'leaves'],
  [pattern('(?<=if) $we go (?=L without|for L without)'), ''],
  [pattern('(sits|sit|lies|sleeps|stands|hangs out|hanging out) (?=(in|on|at|by|near) $the? P)'), 'stays'],
  [pattern('(comes|is taken) off .'), 'is off'],
  [pattern('(?<=S) not (?=(in|on|at|home|back|$out|open|closed) )'), 'is not'],
  [pattern('(shows|turns|rocks|rolls|pulls) up (?=(at|in|on|by|outside) $the? P)'), 'arrives'],
  [pattern('(ends|winds) up'), 'is'],
  [pattern('$move (onto|on to) (?=$the? P)'), 'arrives at'],
  [pattern('(rolls|sets) in (?=.|W)'), 'starts'],
  [pattern('($be|$get|(?<=S)) (stuck|sitting|lying|trapped|shut|locked) (?=(in|on|at|by) $the? P)'), 'is'],
  [pattern('turns (into|onto|in) (?=$the? P)'), 'arrives at'],
  [pattern('$move $out and ($stay|is) (still)? (out|outside|away|gone|there)'), 'goes out'],
  [pattern('(comes|come) (or|and) (goes|go) (?=(at|by|through|via) $the? P)'), 'comes in or goes out'],
  [pattern('opens up (?=W|.)'), 'comes in'],
  [pattern('the last (?=S ($have)? ($leave|$go|$exit))'), 'all'],
  [pattern('($arrive|$enter|$move (in|into|to|up to)|(shows|turns|pulls) (up|in|into)) (?=(_){0,3} and $stay)'), 'is'],
  [pattern('($be)? (no longer|not (?=(_){0,4} (any (more|longer)|anymore))) (?=(in|on|at|there) )'), 'leaves'],
  [pattern('any (more|longer)|anymore'), ''],
  [pattern('($go|$be) missing|($be|$get) (taken away|collected)|(moves|$move) from'), 'leaves'],
  [
    pattern(
      '($be|$get) (left|(put|set) (down|back)?|placed|dropped off?|delivered|returned) (?=(in|on|at|by|outside|to)? $the? P|anywhere|somewhere|.|W)',
    ),
    'appears',
  ],
  [pattern('parks|$drive (in|into|onto|up) (?=.|W)'), 'arrives'],
  [pattern('(comes|come|is|steps|walks) (into|in) (view|sight|frame|the picture)'), 'appears'],
  [pattern('(goes|go|is|walks) out of (view|sight|frame)'), 'disappears'],
  [pattern('(crosses|cross|crossing|(goes|passes|walks) through) (?=$the? P (.|W))'), 'comes in or goes out by'],
  [pattern('in (or|and) out'), 'in or goes out'],
  [pattern('out (or|and) (back)? in'), 'out or comes in'],
  [pattern('(comes|come) (or|and) (goes|go) (?!$out|$in)|comings (and|or) goings'), 'arrives or leaves'],
  [pattern('(opens|opened) or (closes|closed|shuts)|(closes|closed) or (opens|opened)'), 'starts or stops'],
];
const LOITERS = pattern('(loiter|loiters|loitering|linger|lingers|lingering|(hangs|hanging) (around|about))');
const LOITERING_MS = 60_000;

const DONE_TO = pattern(
  '[S] ($aux not?)? [opens|closes|shuts|(puts|leaves|drops|sets|places|brings) (down|back|off)?|(takes|moves|removes|picks|grabs) (up|away|out)?] [$the? S] (down|back|up|away|out of|from)?',
);

/** "Someone takes the keys" is about the keys. Nothing can tell who moved them. */
function takeDoers(sentence: Sentence): void {
  sentence.rewrite(DONE_TO, (doer, verb, object, whole) => {
    const [who, what] = sentence.meanings<Mention>('S', `${doer} ${object}`) as [Mention, Mention];
    if (!isAbout({ subjects: [who] }, 'person') || who.role === 'identity') return undefined;
    const not = who.role === 'nobody' || / not /.test(whole) ? 'does not' : '';
    if (isAbout({ subjects: [what] }, 'scene'))
      return `${object} ${not} ${/^(open|close|shut)/.test(verb) ? verb : 'is'}`;
    if (!isAbout({ subjects: [what] }, 'thing')) return undefined;
    return `${object} ${not} ${/^(takes|moves|removes|picks|grabs)/.test(verb) ? 'leaves' : 'appears'}`;
  });
}

export function takeCues(sentence: Sentence): Cues & Record<'watching' | 'occupied' | 'everywhere', boolean> {
  const mentions = sentence.meanings<Mention>('S');
  const unfinished = sentence.take(UNFINISHED);
  if (unfinished)
    sentence.rewrite(RETURNER, (mark) => (sentence.meaning<Mention>(mark).role === 'nobody' ? 'not' : mark));
  takeDoers(sentence);
  sentence.rewrite(PARKER, (mark) =>
    sentence.meaning<Mention>(mark).noun === 'person' ? `${sentence.mark('S', VEHICLE)} arrives` : undefined,
  );
  sentence.rewrite(IS_OUT, (mark) =>
    sentence.meaning<Mention>(mark).noun === 'person' ? `${mark} goes out` : undefined,
  );
  // Whoever comes up to a door has not come in by it.
  sentence.rewrite(GOES_UP_TO, (link, place) =>
    link === 'to' && sentence.meaning<Place>(place).doorway ? `comes to ${place}` : `goes into ${place}`,
  );
  for (const [words, plain] of REWRITES) sentence.rewrite(words, () => plain);
  if (sentence.has(LOITERS) && !sentence.text.includes(' L'))
    sentence.text += `for ${sentence.mark('L', LOITERING_MS)} `;
  const moves = sentence.take(MOVEMENT);
  const back = sentence.has(BACK);
  sentence.rewrite(IS_BACK, (mark) =>
    isAbout({ subjects: [sentence.meaning<Mention>(mark)] }, ...WALKING_LABELS) ? undefined : `${mark} arrives`,
  );
  return {
    unfinished,
    state: sentence.has(STATE),
    still: sentence.has(STILL),
    back,
    opposite: mentions.some(({ role }) => role === 'opposite') && !sentence.has(EITHER_STATE),
    everybody: mentions.some(({ role }) => role === 'everybody') || sentence.has(ALL_OF_THEM),
    movement: moves || mentions.some(({ noun }) => noun === 'activity'),
    watching: sentence.has(WATCHING),
    occupied: sentence.take(OCCUPIED),
    everywhere: sentence.has(EVERYWHERE),
  };
}

const EITHER_STATE = pattern('starts or stops');
const VERB = `($move (back)? (in|into|out|outside|inside|home) of?|$leave|$enter|$arrive|$exit|$return|$start|$stop|appears|disappears|(shows|turns|pulls) up)`;
const TWO_VERBS = pattern(`[${VERB}] ((at|in|to) (?=or))? (or|and|, or) (if)? (it|he|she|they)? [${VERB}]`);

/** Leaves the first of two verbs joined by "or", and returns the sentence's text with the second in its place. */
export function takeOtherMotion(sentence: Sentence): string | undefined {
  if (!sentence.has(TWO_VERBS)) return undefined;
  const both = sentence.text;
  sentence.rewrite(TWO_VERBS, (_, second) => second);
  const other = sentence.text;
  sentence.text = both;
  sentence.rewrite(TWO_VERBS, (first) => first);
  return other;
}
