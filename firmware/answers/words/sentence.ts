import { isWorthRunning } from './pattern.ts';

/**
 * Words that the grammar eats away. A phrase that has been understood is taken out, or replaced by a mark such as `S0`
 * that stands for its meaning. What is left at the end was not understood.
 */
export class Sentence {
  /** Each word has a space on both sides, and a comma parts clauses. */
  text: string;
  readonly #meanings: unknown[] = [];

  constructor(words: readonly string[] = []) {
    this.text = ` ${words.map((word) => `${word} `).join('')}`;
  }

  get words(): string[] {
    return this.text.split(' ').filter((word) => word !== '' && word !== ',');
  }

  mark(letter: string, meaning: unknown): string {
    return `${letter}${this.#meanings.push(meaning) - 1}`;
  }

  /** The meanings of the marks with this letter, in a piece of the text or in all of it. */
  meanings<Meaning>(letter: string, piece = this.text): Meaning[] {
    const marks = piece.split(' ').filter((word) => word[0] === letter);
    return marks.map((mark) => this.#meanings[Number(mark.slice(1))] as Meaning);
  }

  meaning<Meaning>(mark: string): Meaning {
    return this.#meanings[Number(mark.slice(1))] as Meaning;
  }

  has(pattern: RegExp): boolean {
    return isWorthRunning(pattern, this.text) && this.text.search(pattern) >= 0;
  }

  /** `replace` gets the captures, '' for those that are absent, and then the match. Undefined leaves the match alone. */
  rewrite(pattern: RegExp, replace: (...captures: string[]) => string | undefined): void {
    if (!this.has(pattern)) return;
    this.text = this.text.replace(pattern, (match, ...rest) => {
      const captures = rest.slice(0, -2).map((capture) => capture?.trim() ?? '');
      const replacement = replace(...captures, match.trim())?.trim();
      if (replacement === undefined) return match;
      return replacement && `${replacement} `;
    });
  }

  /** Takes out the words of each match, and leaves its marks. Returns whether there was one. */
  take(pattern: RegExp): boolean {
    if (!this.has(pattern)) return false;
    this.text = this.text.replace(pattern, (match) => match.match(/[A-Z]\d+ |, /g)?.join('') ?? '');
    return true;
  }
}
