// The ways in which a pet, a taught thing or a taught scene may be named.
import { squeezed } from './lexicon-places.ts';
import { wordSet } from './pattern.ts';
import { phraseKey } from './tokens.ts';
import { type Mention, SCENE_STATES, TAUGHT_SYNONYMS } from './vocabulary-subjects.ts';

export interface Named {
  label: string;
  name: string;
}

export interface Wording {
  subject: Mention;
  /** The words of the name itself. */
  words: string[];
  isPet: boolean;
  /** Other phrases for it, without spaces. For a scene with a state, they name the thing that has the state. */
  loose: string[];
  /** A scene such as "gate open" has two halves, which can stand apart in a sentence. */
  state?: (typeof SCENE_STATES)[number];
}

const LINKS = wordSet('the a an is are on in at of by');
const TITLES = wordSet('mr mrs miss ms sir lady lord dr captain senor little big old the');

export const contentWords = (words: string[]): string[] => words.filter((word) => !LINKS.has(word));

function stateOf(words: string[]): { state?: Wording['state']; noun: string } {
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const state = SCENE_STATES.find(({ same }) => same[0] === last || (same[0] === first && first.length > 3));
  if (!state || words.length < 2) return { noun: words.join(' ') };
  return { state, noun: words.filter((word) => word !== state.same[0] && !/^(is|are|left|the)$/.test(word)).join(' ') };
}

const synonymsOf = (noun: string): string[] =>
  TAUGHT_SYNONYMS.filter((row) => row.some((phrase) => squeezed(phrase) === squeezed(noun))).flat();

export function wordingOf({ label, name }: Named): Wording {
  const subject: Mention = { labels: [label], name: name || undefined, noun: name || label };
  const words = phraseKey(subject.noun).split(' ');
  if (name !== '' && label !== 'thing' && label !== 'scene') {
    const loose = words.filter((word) => word.length > 2 && !TITLES.has(word));
    return { subject, words, isPet: label === 'dog' || label === 'cat', loose };
  }
  const { state, noun } = label === 'scene' ? stateOf(words) : { state: undefined, noun: words.join(' ') };
  const head = label === 'thing' || state ? noun.replace(/^.* (?!door$)/, '') : noun;
  const stem = noun.replace(/ing$/, '');
  const forms = [
    noun,
    head,
    ...(label === 'thing' ? [words.slice(-2).join(' ')] : []),
    ...(synonymsOf(noun).length > 0 ? synonymsOf(noun) : synonymsOf(head).filter((phrase) => !phrase.includes(' '))),
    ...(state ? [noun.replace(/ door$/, '')] : []),
    ...(label === 'scene' && !state ? [stem, `${stem}ing`, `${stem}ed`, `${stem}y`] : []),
  ];
  const loose = forms.flatMap((form) => [form.replaceAll(' ', ''), squeezed(form), `${squeezed(form)}s`]);
  return { subject, words, isPet: false, loose: [...new Set(loose)], state };
}
