/** A text has to hold one word of each list. */
export type Needs = string[][];

/** Lower for a list that fewer texts will meet. Short words are the common ones. */
const commonness = (words: string[]): number => words.reduce((sum, word) => sum + word.length ** -3, 0);

export function rarestFirst(needs: Needs): Needs {
  return needs.toSorted((a, b) => commonness(a) - commonness(b));
}

/** Finds, from the few words of a text, the keys whose needs it meets. */
export class WordIndex<Key> {
  /** Each alternative is filed under the words of its rarest list, and '' is in every text. */
  readonly #filed = new Map<string, { key: Key; rest: Needs }[]>();
  readonly #keys = new Set<Key>();
  #last: { text: string; keys: Set<Key> } | undefined;

  add(key: Key, alternatives: Needs[]): void {
    for (const [words = [''], ...rest] of alternatives.map(rarestFirst)) {
      const entry = { key, rest };
      for (const word of new Set(words)) if (!this.#filed.get(word)?.push(entry)) this.#filed.set(word, [entry]);
    }
    this.#keys.add(key);
    this.#last = undefined;
  }

  /** A key that was never added needs nothing. */
  isMetBy(key: Key, text: string): boolean {
    return this.#keysFor(text).has(key) || !this.#keys.has(key);
  }

  /** A mark counts as its letter. */
  #keysFor(text: string): ReadonlySet<Key> {
    if (this.#last?.text === text) return this.#last.keys;
    const words = new Set(text.match(/[A-Z]|[a-z]+/g)).add('');
    const keys = new Set<Key>();
    for (const word of words) {
      for (const { key, rest } of this.#filed.get(word) ?? []) {
        if (!keys.has(key) && rest.every((list) => list.some((needed) => words.has(needed)))) keys.add(key);
      }
    }
    this.#last = { text, keys };
    return keys;
  }
}
