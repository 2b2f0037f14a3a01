// The small pattern language in which the grammar's tables are written. It matches whole words.
//   (a|b) c?   choice and option       [a|b]   capture       $come   a word class
//   S P T …    a marked phrase         _       any word      ^ and . the start and the end of a clause
import { WORD_CLASSES } from './word-classes.ts';

/** Every word that any table uses. Only other words can be typos. */
export const KNOWN_WORDS = new Set<string>();

const SYMBOLS: Record<string, string> = {
  '(': '(?:',
  '[': '(',
  ']': ')',
  '^': '(?<=^ |, )',
  '.': '(?=, |$)',
  ',': '(?:, )',
  _: '(?:[^ ,]+ )',
  '#': '(?:\\d+ )',
};

function translate(source: string): string {
  return source.replace(/\/[^/ ]+\/|\(\?<?[=!]|\{\d,\d+\}|\$\w+|[a-z]+|[A-Z]|\S|\s+/g, (piece) => {
    if (piece.length > 2 && piece.startsWith('/')) return `(?:${piece.slice(1, -1)} )`;
    if (piece.startsWith('$')) return `(?:${translate(wordClass(piece.slice(1)))})`;
    if (/^[A-Z]$/.test(piece)) return `(?:${piece}\\d+ )`;
    if (!/^[a-z]+$/.test(piece)) return SYMBOLS[piece] ?? piece.trim();
    KNOWN_WORDS.add(piece);
    return `(?:\\b${piece} )`;
  });
}

function wordClass(name: string): string {
  const source = WORD_CLASSES[name];
  if (source === undefined) throw new Error(`There is no word class "${name}".`);
  return source;
}

/** Several sources are alternatives. `/regex/` inside one matches a single word. */
export function pattern(...sources: string[]): RegExp {
  return new RegExp(`(?<= )(?:${sources.map(translate).join('|')})`, 'g');
}

/** Splits a table of single words. */
export function wordSet(words: string): Set<string> {
  const set = new Set(words.trim().split(/\s+/));
  for (const word of set) KNOWN_WORDS.add(word);
  return set;
}

/** Splits a table of phrases, which commas part. */
export function phraseList(phrases: string): string[] {
  wordSet(phrases.replaceAll(',', ' '));
  return phrases.trim().split(/\s*,\s*/);
}
