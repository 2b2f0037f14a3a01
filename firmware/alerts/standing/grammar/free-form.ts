// A request that the station cannot judge itself, as a statement for a vision-language model to check.
import { ANYTHING, Declined, searchFor } from '../../../answers/query.ts';
import type { Lexicon } from '../../../answers/words/lexicon.ts';
import type { Place } from '../../../answers/words/lexicon-places.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import { Sentence } from '../../../answers/words/sentence.ts';
import type { Mention } from '../../../answers/words/vocabulary-subjects.ts';
import type { HistoryView } from '../../../history/view.ts';
import type { Rule } from '../rule.ts';
import { prepare, scheduleIn } from './prepare.ts';

const MOST_STATEMENT_WORDS = 30;
/** One picture shows neither who someone is, nor a sound, nor what went before. */
const NOT_IN_A_PICTURE = pattern(
  '(my|our) (?!S|P|dog|cat|car|house|shop|home|garden|yard)|mum|mom|mother|dad|father|grandma|granny|grandpa|wife|husband|son|daughter|neighbor|stranger|strangers|intruder|unknown|unfamiliar',
  'bark|barks|barking|rings|knocks|noise|sound|hear|shouts|screams|cries|crying|says|again|before|after|until|nobody|no (one|body)|$except',
  'while|unless|times|often|usual|usually|late|early|longer|$move ($out|in .|inside|back|home)|$leave (.|here|$the? $site)|$return|$stay',
);
const LEADING = pattern('^ (watching for?)? (if)? (you (see|spot|notice)|there (is|are))?', 'watching|if');

/** Undefined unless it names a subject that the cameras detect, since only a moment's pictures are checked. */
export function readFreeForm(text: string, view: HistoryView): Rule | undefined {
  const { reading, words, recurrence, once, restMs, otherwise } = prepare(text, view);
  if (otherwise) return undefined;
  const { sentence } = reading;
  const [subject] = sentence.meanings<Mention>('S');
  const places = sentence.meanings<Place>('P');
  if (!subject || subject.noun === ANYTHING.noun || subject.role === 'nobody' || sentence.text.includes(' L'))
    return undefined;
  if (places.some(({ cameras }) => cameras.length === 0)) return undefined;
  const { schedule, deadline } = scheduleIn(reading, { ...recurrence, negated: false, evening: false });
  if (deadline === 'at')
    throw new Declined('unclear', 'Give hours, such as "between 9 and 10 PM", rather than one time.');

  const statement = new Sentence(spelledOut(sentence, words, reading.lexicon));
  statement.take(LEADING);
  if (statement.has(NOT_IN_A_PICTURE) || statement.words.length > MOST_STATEMENT_WORDS) return undefined;
  const { labels, name, noun } = subject;
  const place = places.length > 0 ? [...new Set(places.flatMap(({ cameras }) => cameras))] : 'anywhere';
  const search = searchFor({ labels, name, noun }, { place });
  return { condition: { kind: 'picture', search, statement: statement.words.join(' ') }, schedule, once, restMs };
}

const WATCHED = pattern('watching $the? P $camera? (or $the? P)* (and|for)?|W');
const WHERE = pattern('(in|on|at|near|by|into|to) $the? P $camera? (or (in|on|at)? $the? P)*');

/** The sentence without its times, with "here" for its place, and with each subject in the words that were used for it. */
function spelledOut(sentence: Sentence, words: string[], lexicon: Lexicon): string[] {
  const phrases = words.flatMap((_, at) => [3, 2, 1].map((length) => words.slice(at, at + length).join(' ')));
  const named = phrases.filter((phrase) => !/^,|,$/.test(phrase) && lexicon.subject(phrase));
  sentence.rewrite(WATCHED, () => '');
  sentence.rewrite(WHERE, () => 'here');
  return sentence.words.flatMap((word) => {
    if (word.startsWith('P')) return sentence.meaning<Place>(word).phrase.split(' ');
    if (!word.startsWith('S')) return word;
    const { noun, role } = sentence.meaning<Mention>(word);
    const at = named.findIndex((phrase) =>
      lexicon.subject(phrase)?.some((each) => each.noun === noun && each.role === role),
    );
    const [phrase = noun] = at < 0 ? [] : named.splice(at, 1);
    return phrase.replace(/^any(one|body)$/, 'someone').split(' ');
  });
}
