// Rewrites turns of phrase into the plainer words that the rest of the grammar knows.
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { IDIOMS, type Idioms } from '../words/vocabulary-idioms.ts';

/** These turn on a subject, a place or a time, so they apply once those are marked. */
const AROUND_MARKS: Idioms = [
  ['$1 $2 occupied', '[P] [$be|W|last|first|still|ever]? (manned|staffed|attended|used|in use|visited)'],
  ['$1 $2 entered', '[P|$site] [W|last|first]? (entered|accessed)'],
  ['at', '(behind|beside|next to|close to|in front of|working at?|manning|minding|covering) (?=$the P (?!$camera))'],
  [
    '',
    '(sit|sitting|seated|sat|serving|lying|chilling|relaxing|resting|lounging|hiding|queuing|queueing|sheltering) (?=(in|on|at) $the? P)',
  ],
  ['', '(?<=S) (that|who|which) $have? (?=$move|$enter|$leave|$exit|$arrive|visited)'],
  [
    'is camera working',
    'can you still? see (?=$the P (W)? .)|(is there|do you have|have you got) a $camera (?=(in|at|on|for) $the? P)',
  ],
  ['camera working', '(are|were|have) you been? (watching|covering|monitoring|able to see) (?=$the P)'],
  [
    '$1 $2 camera working',
    '[P] (monitored|watched|(being|fully) (monitored|watched|recorded)|covered by $the? $camera)|[P] (?=$go? (down|dark) (.|W))',
  ],
  ['i lost', 'S $have? (just|gone and)? (lost|mislaid|misplaced|(can|could) not find) (?=(his|her|their|$the) S)'],
  ['when was $1 last occupied', 'when did [$the? (P|$site)] ((become|go) empty|empty out)'],
  ['i put', '(?<=where $aux) (S|$we) $have? last? (?!$see|find|last|first) _ (?=it|them|(his|her|their|$the) S)'],
  ['how busy $1', '$be $the? [P]? $site? (very|really)? busy'],
  ['while', '(?<=S|P|W|$out|$in|home) when (?=($we|he|she|they|it|$the? S) _)'],
  // Words that are harmless elsewhere say what a subject does when they follow it.
  [
    'doing',
    `(?<=$aux $the? S (not|ever|been|still){0,2}) (want|wanted|need|needed|help|helped|give|say|tell|think|know|answer|check|look|looked|looking|find|catch
      |recording|good|nice|little|(make|made|get|got|see|receive|move|moved) (?=(the|a|my|our) (?!S|$fall)))`,
  ],
  ['visits', '(have|had|got) (a|any)? (visit|visits)'],
  ['$1 $2 back inside', '(^|(?<=ask)) [is|was|has|are|were] [$the? S] back (home|$in)? yet? .'],
  ['$1 $2 came $3', '[first|last] [S]? (one)? [in|out] (?=.|W)'],
  ['hurt', '(?<=$be $the? S (still|W)?) (ok|okay|alright|all right|fine|safe|well) (?=.|W)'],
  ['fallen', '(?<=S $be?|$be (he|she|they)?) on the floor'],
  [
    '',
    '(down|up|over) (?=(in|at|by|on) $the? P) (?<!($move|$fall|$camera|show|showed|shown|turn|turned|$drive|end|ended) (down|up|over))',
  ],
  ['', '(?<!$camera (_){0,2}) (break|broken) (down|out|it down)|breakdown'],
];

function paraphraser(idioms: Idioms): (sentence: Sentence) => void {
  const rows = idioms.map(([plain, ...phrases]) => ({ plain, phrases: phrases.map((phrase) => pattern(phrase)) }));
  return (sentence) => {
    for (const { plain, phrases } of rows) {
      const write = (...captures: string[]): string =>
        plain.replace(/\$(\d) ?/g, (_, n) => `${captures[n - 1]} `.trimStart());
      for (const phrase of phrases) sentence.rewrite(phrase, write);
    }
  };
}

export const paraphraseWords = paraphraser(IDIOMS);
export const paraphraseMarks = paraphraser(AROUND_MARKS);
