// A station's own names beside the common words for subjects and places, and how they are found in a sentence.
import { LRUCache } from 'lru-cache';
import type { HistoryView } from '../../history/view.ts';
import { DETECTED_LABELS } from '../../protocol/history.ts';
import { type Place, placesOf, squeezed } from './lexicon-places.ts';
import { contentWords, type Named, type Wording, wordingOf } from './lexicon-taught.ts';
import { wordSet } from './pattern.ts';
import { Sentence } from './sentence.ts';
import { phraseKey } from './tokens.ts';
import { SITES } from './vocabulary-places.ts';
import { type Mention, SUBJECTS } from './vocabulary-subjects.ts';

const LONGEST_PHRASE_WORDS = 16;
/** A name that is also one of these counts only after an article: "the till", but "till six". */
const GRAMMAR_WORDS =
  wordSet(`till drive entry lot watch back front home inside outside out in side may will march left right
  lead stick light shower counter register place set fall last first one up down here there day night morning live
  cover`);
const ARTICLES = wordSet('the my our his her your their');
const BEFORE_NAME = wordSet('is was has did at on');
const SHOP_ROOMS = ['register', 'shop floor', 'stockroom', 'lobby', 'fitting room'];

function append<Item>(map: Map<string, Item[]>, key: string, item: Item): void {
  map.set(key, [...(map.get(key) ?? []), item]);
}

export class Lexicon {
  /** The words of the station's own names, and true for a pet's. */
  readonly ownWords = new Map<string, boolean>();
  readonly isShop: boolean;
  /** The station's time zone, as a question would spell it. */
  readonly zoneWords: string;
  readonly #places: Map<string, Place>;
  readonly #subjects = new Map<string, Mention[]>();
  /** How the words for people and animals are spaced, so that "dog go" is not taken for "doggo". */
  readonly #spacings = new Map<string, string[]>();
  readonly #stateful = new Set<Mention>();
  readonly #states = new Map<string, Wording[]>();
  /** Scenes such as "water on the floor", whose words may come in any order. */
  readonly #described: Wording[];
  readonly #sites = new Map<string, string>();

  constructor({ cameras, station }: HistoryView, named: Named[]) {
    this.zoneWords = phraseKey(station.timezone);
    this.#places = placesOf(cameras, station.name);
    for (const [site, phrases] of Object.entries(SITES)) for (const p of phrases) this.#sites.set(squeezed(p), site);
    const own = phraseKey(station.name);
    const business = own.split(' ').find((word) => /^(office|studio|workshop|gym|warehouse)$/.test(word));
    if (business) this.#sites.set(business, 'shop');
    const isShopWord = (word: string): boolean => this.#sites.get(word) === 'shop';
    this.isShop = own.split(' ').some(isShopWord) || SHOP_ROOMS.some((room) => this.place(room)?.cameras.length);
    const floor = this.place('shop floor');
    if (floor?.cameras.length) this.#places.set('floor', floor);
    if (own !== 'home' && !this.#sites.has(squeezed(own)))
      this.#sites.set(squeezed(own), this.isShop ? 'shop' : 'house');
    for (const name of [station.name, ...cameras.flatMap(({ name, room }) => [name, room])]) {
      for (const word of phraseKey(name).split(' ')) this.ownWords.set(word, false);
    }

    for (const [subject, phrases] of SUBJECTS) {
      for (const phrase of phrases) {
        this.#subjects.set(phrase.replaceAll(' ', ''), [subject]);
        append(this.#spacings, phrase.replaceAll(' ', ''), phrase);
      }
    }
    const wordings = named.map(wordingOf);
    this.#described = wordings.filter(
      ({ subject, state, words }) => subject.labels[0] === 'scene' && !state && contentWords(words).length > 1,
    );
    const [loose, exact] = [new Map<string, Mention[]>(), new Map<string, Mention[]>()];
    for (const wording of wordings) {
      for (const word of wording.words) this.ownWords.set(word, wording.isPet);
      if (wording.isPet) append(this.#spacings, wording.words.join(''), wording.words.join(' '));
      if (wording.state) this.#stateful.add(wording.subject);
      append(exact, wording.words.join(''), wording.subject);
      for (const form of wording.loose) {
        if (wording.state) append(this.#states, form, wording);
        else if (!this.#subjects.has(form) && !this.#places.get(form)?.cameras.length)
          append(loose, form, wording.subject);
      }
    }
    for (const [key, subjects] of [...loose, ...exact]) this.#subjects.set(key, subjects);
  }

  subject(name: string): Mention[] | undefined {
    return this.#subjects.get(phraseKey(name).replaceAll(' ', ''));
  }

  place(name: string): Place | undefined {
    return this.#places.get(squeezed(phraseKey(name).replace(/^the /, '')));
  }

  /** Marks subjects as `S` and places as `P`, the longest phrase first. */
  markNames(plainWords: string[]): Sentence {
    const sentence = new Sentence();
    const words = this.#markDescribed(sentence, plainWords);
    const marked: string[] = [];
    for (let at = 0; at < words.length; ) {
      const clauseEnd = words.indexOf(',', at);
      let length = Math.min(LONGEST_PHRASE_WORDS, (clauseEnd < 0 ? words.length : clauseEnd) - at);
      let mark: string | undefined;
      for (; length > 0 && mark === undefined; length--) mark = this.#mark(sentence, words, at, at + length);
      marked.push(mark ?? words[at] ?? '');
      at += mark === undefined ? 1 : length + 1;
    }
    sentence.text = new Sentence(marked).text;
    return sentence;
  }

  #markDescribed(sentence: Sentence, words: string[]): string[] {
    for (const { subject, words: name } of this.#described) {
      const at = contentWords(name).map((part) => words.findIndex((word) => squeezed(word) === squeezed(part)));
      if (at.includes(-1) || Math.max(...at) - Math.min(...at) > name.length + 3) continue;
      return words.flatMap((word, i) =>
        i === Math.min(...at) ? sentence.mark('S', subject) : at.includes(i) ? [] : word,
      );
    }
    return words;
  }

  /** Whether these words are doing a job in the sentence, though they spell a name. */
  #isGrammar(words: string[], from: number, to: number): boolean {
    const [before = '', last = '', next = ''] = [words[from - 1], words[to - 1], words[to]];
    // Joining words must not make a name out of "car is", or out of half of "out the back door".
    if (to - from > 1) {
      const runsOn = /^(back|front)$/.test(last) && this.#places.has(squeezed(last + next));
      const phrase = words.slice(from, to);
      const isMisjoined = this.#spacings.get(phrase.join(''))?.includes(phrase.join(' ')) === false;
      const isVerb = phrase.join(' ') === 'car park' && !this.place('car park')?.cameras.length;
      return runsOn || isMisjoined || isVerb || (/^(is|s|a|i|as)$/.test(last) && !this.ownWords.has(last));
    }
    if (!GRAMMAR_WORDS.has(last) || ARTICLES.has(before) || next === 'camera') return false;
    if (/^(till|register|counter|lot|drive)$/.test(last)) return !/^(at|on|in)$/.test(before);
    return !(this.ownWords.get(last) && BEFORE_NAME.has(before));
  }

  #mark(sentence: Sentence, words: string[], from: number, to: number): string | undefined {
    const phrase = words.slice(from, to).join('');
    const key = squeezed(phrase);
    const [place, site] = [this.#places.get(key), this.#sites.get(key)];
    const isName = place || site || this.#subjects.has(phrase) || this.#states.has(phrase);
    if (!isName || this.#isGrammar(words, from, to)) return undefined;
    // The state in a name such as "gate open" stays in the sentence, where it may be the verb.
    const whole = this.#subjects.get(phrase)?.filter((subject) => !this.#stateful.has(subject));
    // Where a camera is called "Cashier", the cashier is a place.
    const isCamera = whole?.[0]?.role === 'identity' && place;
    const subjects = this.#scenesIn(phrase, words, from, to) ?? (whole?.length && !isCamera ? whole : undefined);
    if (subjects) return subjects.map((subject) => sentence.mark('S', subject)).join(' or ');
    if (!place || (site && place.cameras.length === 0)) return site;
    // "Out back" and "Kitchen cam" each hold a word that the grammar needs too.
    const [before, after] = [
      words[from] === 'out' ? 'out in ' : '',
      words.slice(from, to).includes('camera') ? ' camera' : '',
    ];
    return `${before}${sentence.mark('P', place)}${after}`;
  }

  /** The scenes that a noun means, given a word for their state elsewhere in the sentence. */
  #scenesIn(noun: string, words: string[], from: number, to: number): Mention[] | undefined {
    const scenes = this.#states.get(noun);
    if (!scenes || /^(camera|door)$/.test(words[to] ?? '')) return undefined;
    // "On" is a state in "is the stove on", but not in "on Monday was the stove…".
    if (words[to] === 'status') return scenes.map(({ subject }) => subject);
    const reaches = (word: string, i: number): boolean => word.length > 3 || (i >= from - 2 && i <= to + 4);
    for (const side of ['same', 'opposite'] as const) {
      const found = scenes.filter(({ state }) =>
        words.some((word, i) => state?.[side].includes(word) && reaches(word, i)),
      );
      const role = side === 'opposite' ? side : undefined;
      if (found.length > 0) return found.map(({ subject }) => ({ ...subject, role }));
    }
    return undefined;
  }
}

const lexicons = new LRUCache<string, Lexicon>({ max: 32 });
const lexiconsOfViews = new WeakMap<HistoryView, Lexicon>();

/** The names that the view's cameras have seen or been taught, with any labels that came from an import. */
export function namesIn(view: HistoryView): Named[] {
  const builtIn: readonly string[] = [...DETECTED_LABELS, 'thing', 'scene'];
  const all = [...view.series(), ...view.taught()].filter(({ label, name }) => name !== '' || !builtIn.includes(label));
  return [...new Map(all.map(({ label, name }) => [`${label}:${name}`, { label, name }])).values()];
}

export function lexiconOf(view: HistoryView): Lexicon {
  const known = lexiconsOfViews.get(view);
  if (known) return known;
  const named = namesIn(view);
  const key = JSON.stringify([view.station, view.cameras, named]);
  const lexicon = lexicons.get(key) ?? new Lexicon(view, named);
  lexicons.set(key, lexicon);
  lexiconsOfViews.set(view, lexicon);
  return lexicon;
}
