// A station's own names beside the common words for subjects and places, and how they are found in a sentence.
import { LRUCache } from 'lru-cache';
import type { HistoryView } from '../../history/view.ts';
import { DETECTED_LABELS } from '../../protocol/history.ts';
import { type Place, placesOf, squeezed } from './lexicon-places.ts';
import { wordSet } from './pattern.ts';
import { Sentence } from './sentence.ts';
import { phraseKey } from './tokens.ts';
import { SITES } from './vocabulary-places.ts';
import { type Mention, SCENE_STATES, SUBJECTS, TAUGHT_SYNONYMS } from './vocabulary-subjects.ts';

const LONGEST_PHRASE_WORDS = 16;
/** A name that is also one of these counts only after an article: "the till", but "till six". */
const GRAMMAR_WORDS =
  wordSet(`till drive entry lot watch back front home inside outside out in side may will march left right
  lead stick light shower counter register place set fall last first one up down here there day night morning live`);
const ARTICLES = wordSet('the my our his her your their');
const BEFORE_NAME = wordSet('is was has did at on');

interface Named {
  label: string;
  name: string;
}
/** A scene such as "gate open", whose two halves can stand apart in a sentence. */
interface Scene {
  subject: Mention;
  same: string[];
  opposite: string[];
}

export class Lexicon {
  /** The words of the station's own names, and true for a pet's. */
  readonly ownWords = new Map<string, boolean>();
  readonly #places: Map<string, Place>;
  readonly #subjects = new Map<string, Mention[]>();
  readonly #scenes = new Map<string, Scene[]>();
  readonly #sites = new Map<string, string>();

  constructor({ cameras, station }: HistoryView, named: Named[]) {
    this.#places = placesOf(cameras, station.name);
    for (const [site, phrases] of Object.entries(SITES)) for (const p of phrases) this.#sites.set(squeezed(p), site);
    const own = phraseKey(station.name);
    const business = own.split(' ').find((word) => /^(office|studio|workshop|gym|warehouse)$/.test(word));
    if (business) this.#sites.set(business, 'shop');
    const isShop = business || cameras.some(({ door, outdoor }) => door && !outdoor);
    if (own !== 'home' && !this.#sites.has(squeezed(own))) this.#sites.set(squeezed(own), isShop ? 'shop' : 'house');

    for (const [subject, phrases] of SUBJECTS)
      for (const p of phrases) this.#subjects.set(p.replaceAll(' ', ''), [subject]);
    const taught = new Map<string, Mention[]>();
    for (const exact of [false, true]) for (const each of named) this.#learn(each, exact, taught);
    for (const [key, subjects] of taught) this.#subjects.set(key, subjects);
    for (const name of [station.name, ...cameras.flatMap(({ name, room }) => [name, room])]) {
      for (const word of phraseKey(name).split(' ')) this.ownWords.set(word, false);
    }
  }

  /** Loose forms are learnt first, so that a name as it was taught overrides them. */
  #learn({ label, name }: Named, exact: boolean, taught: Map<string, Mention[]>): void {
    const subject: Mention = { labels: [label], name: name || undefined, noun: name || label };
    const key = phraseKey(subject.noun);
    const isPet = name !== '' && label !== 'thing' && label !== 'scene';
    const words = key.split(' ');
    if (exact) {
      for (const word of words) this.ownWords.set(word, isPet);
      const [joined, earlier] = [words.join(''), taught.get(words.join('')) ?? []];
      taught.set(joined, [...earlier.filter(({ noun }) => phraseKey(noun) === key && noun !== subject.noun), subject]);
      return;
    }
    const state =
      label === 'scene' && SCENE_STATES.find(({ same }) => words.length > 1 && words.some((w) => w === same[0]));
    const noun = state ? words.filter((word) => word !== state.same[0] && word !== 'is').join(' ') : key;
    const synonyms = TAUGHT_SYNONYMS.filter((row) => !isPet && row.includes(noun)).flat();
    const head = label === 'thing' || state ? [noun.replace(/^.* (?!door$)/, '')] : [];
    const short = state ? [noun.replace(/ door$/, '')] : [];
    const inflected = label === 'scene' && !state ? [`${noun}ing`, `${noun}ed`, `${noun}y`] : [];
    const forms = [noun, ...synonyms, ...head, ...short, ...inflected].flatMap((form) => {
      return isPet ? [form.replaceAll(' ', '')] : [form.replaceAll(' ', ''), squeezed(form), `${squeezed(form)}s`];
    });
    for (const form of new Set(forms)) {
      if (state) this.#scenes.set(form, [...(this.#scenes.get(form) ?? []), { subject, ...state }]);
      else if (!this.#subjects.has(form) && !this.#places.get(form)?.cameras.length) {
        taught.set(form, [...(taught.get(form) ?? []), subject]);
      }
    }
  }

  subject(name: string): Mention[] | undefined {
    return this.#subjects.get(phraseKey(name).replaceAll(' ', ''));
  }

  place(name: string): Place | undefined {
    return this.#places.get(squeezed(phraseKey(name).replace(/^the /, '')));
  }

  /** Marks subjects as `S` and places as `P`, the longest phrase first. */
  markNames(words: string[]): Sentence {
    const sentence = new Sentence();

    const marked: string[] = [];
    for (let at = 0; at < words.length; ) {
      const clauseEnd = words.indexOf(',', at);
      let length = Math.min(LONGEST_PHRASE_WORDS, (clauseEnd < 0 ? words.length : clauseEnd) - at);
      let mark: string | undefined;
      for (; length > 0 && mark === undefined; length--) mark = this.#mark(sentence, words, at, length);
      marked.push(mark ?? words[at] ?? '');
      at += mark === undefined ? 1 : length + 1;
    }
    sentence.text = new Sentence(marked).text;
    return sentence;
  }

  #mark(sentence: Sentence, words: string[], at: number, length: number): string | undefined {
    const phrase = words.slice(at, at + length).join('');
    const before = words[at - 1] ?? '';
    const subjects = this.#subjects.get(phrase);
    if (length === 1 && GRAMMAR_WORDS.has(phrase) && !ARTICLES.has(before) && words[at + 1] !== 'camera') {
      const isPet = subjects && this.ownWords.get(phrase);
      if (!(isPet && BEFORE_NAME.has(before)) && !(/^(till|register|counter)$/.test(phrase) && before === 'at'))
        return undefined;
    }
    // Joining words must not make a name out of "car is" or "a pet".
    if (
      length > 1 &&
      /^(is|s|a|i|as)$/.test(words[at + length - 1] ?? '') &&
      !this.ownWords.has(words[at + length - 1] ?? '')
    )
      return undefined;
    const scenes = this.#scenesIn(phrase, words, at, at + length);
    if (scenes) return scenes.map((subject) => sentence.mark('S', subject)).join(' or ');
    if (subjects) return subjects.map((subject) => sentence.mark('S', subject)).join(' or ');
    const place = this.#places.get(squeezed(phrase));
    const site = this.#sites.get(squeezed(phrase));
    return place && !(site && place.cameras.length === 0) ? sentence.mark('P', place) : site;
  }

  /** The scenes that a noun means, given a word for their state elsewhere in the sentence. */
  #scenesIn(noun: string, words: string[], from: number, to: number): Mention[] | undefined {
    const scenes = this.#scenes.get(noun);
    if (!scenes || /^(camera|door)$/.test(words[to] ?? '')) return undefined;
    // "On" is a state in "is the stove on", but not in "on Monday was the stove…".
    const reaches = (word: string, i: number): boolean => word.length > 3 || (i >= from - 2 && i <= to + 3);
    for (const side of ['same', 'opposite'] as const) {
      const found = scenes.filter((scene) => words.some((word, i) => scene[side].includes(word) && reaches(word, i)));
      const role = side === 'opposite' ? side : undefined;
      if (found.length > 0) return found.map(({ subject }) => ({ ...subject, role }));
    }
    return undefined;
  }
}

const lexicons = new LRUCache<string, Lexicon>({ max: 32 });

/** The names that the view's cameras have seen or been taught, with any labels that came from an import. */
export function namesIn(view: HistoryView): Named[] {
  const builtIn: readonly string[] = [...DETECTED_LABELS, 'thing', 'scene'];
  const all = [...view.series(), ...view.taught()].filter(({ label, name }) => name !== '' || !builtIn.includes(label));
  return [...new Map(all.map(({ label, name }) => [`${label}:${name}`, { label, name }])).values()];
}

export function lexiconOf(view: HistoryView): Lexicon {
  const named = namesIn(view);
  const key = JSON.stringify([view.station.name, view.cameras, named]);
  const lexicon = lexicons.get(key) ?? new Lexicon(view, named);
  lexicons.set(key, lexicon);
  return lexicon;
}
