// The small pattern language in which the grammar's tables are written. It matches whole words.
//   (a|b) c?   choice and option       [a|b]   capture       $come   a word class
//   S P T …    a marked phrase         _       any word      ^ and . the start and the end of a clause
import { WORD_CLASSES } from './word-classes.ts';

/** Every word that any table uses. Only other words can be typos. */
export const KNOWN_WORDS = new Set<string>();

const unused = new WeakMap<RegExp, { source: string; spared: number }>();
const MOST_SPARED = 12;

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

const PIECE = /\/[^/ ]+\/|\(\?<?[=!]|\{\d,\d+\}|\$\w+|[a-z]+|[A-Z]|\S|\s+/g;

function translate(source: string): string {
  return source.replace(PIECE, (piece) => {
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
  const regex = new RegExp(`(?<= )(?:${sources.map(translate).join('|')})`, 'g');
  unused.set(regex, { source: sources.join('|'), spared: 0 });
  return regex;
}

/** Whether the source could match a text of these words, in any order. */
function hasWordsFor(source: string, words: ReadonlySet<string>): boolean {
  const pieces = source.match(PIECE) ?? [];
  let at = 0;
  const choice = (): boolean => {
    let [some, all, last] = [false, true, true];
    for (let piece = pieces[at++]; piece !== undefined && piece !== ')' && piece !== ']'; piece = pieces[at++]) {
      if (/^([?*]|\{0)/.test(piece)) last = true;
      if (/^[\s?*+{]/.test(piece)) continue;
      all &&= last;
      if (piece === '|') [some, all, last] = [some || all, true, true];
      else if (piece[0] === '(' || piece === '[') last = choice() || piece.endsWith('!');
      else if (piece[0] === '$') last = !all || hasWordsFor(wordClass(piece.slice(1)), words);
      else last = !/^[a-z]/i.test(piece) || words.has(piece);
    }
    return some || (all && last);
  };
  return choice();
}

/**
 * Compiling a regular expression costs a thousand times more than running it, and a question needs few of them. So a
 * young pattern is spared its first run while the text lacks the words for it, which keeps the first answer quick.
 */
export function isWorthRunning(regex: RegExp, text: string): boolean {
  const young = unused.get(regex);
  if (!young) return true;
  const words = new Set(text.replace(/(?<=[A-Z])\d+/g, '').split(' '));
  if (young.spared++ < MOST_SPARED && !hasWordsFor(young.source, words)) return false;
  return unused.delete(regex);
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
