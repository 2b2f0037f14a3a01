// The small pattern language in which the grammar's tables are written. It matches whole words.
//   (a|b) c?   choice and option       [a|b]   capture       $come   a word class
//   S P T …    a marked phrase         _       any word      ^ and . the start and the end of a clause
import { WORD_CLASSES } from './word-classes.ts';
import { type Needs, rarestFirst, WordIndex } from './word-index.ts';

/** Every word that any table uses. Only other words can be typos. */
export const KNOWN_WORDS = new Set<string>();

const index = new WordIndex<RegExp>();
/** Patterns are indexed when the first sentence is read, to keep the start quick. */
const unindexed: [RegExp, string][] = [];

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
  unindexed.push([regex, sources.join('|')]);
  return regex;
}

const classNeeds = new Map<string, Needs>();

function needsOfAny(choices: Needs[]): Needs {
  if (choices.length === 1) return choices[0] ?? [];
  return choices.every((needs) => needs.length > 0) ? [choices.flatMap((needs) => rarestFirst(needs)[0] ?? [])] : [];
}

/** What each of the source's alternatives needs, in any order. */
function needsOf(source: string): Needs[] {
  const pieces = source.match(PIECE) ?? [];
  let at = 0;
  function needsOfPiece(piece: string): Needs {
    if (piece[0] === '(' || piece === '[') {
      const inner = needsOfAny(choices());
      return piece.endsWith('!') ? [] : inner;
    }
    if (piece[0] !== '$') return /^[a-z]/i.test(piece) ? [[piece]] : [];
    const needs = classNeeds.get(piece) ?? needsOfAny(needsOf(wordClass(piece.slice(1))));
    classNeeds.set(piece, needs);
    return needs;
  }
  function choices(): Needs[] {
    const sequences: Needs[][] = [[]];
    for (let piece = pieces[at++]; piece !== undefined && piece !== ')' && piece !== ']'; piece = pieces[at++]) {
      if (piece === '|') sequences.push([]);
      else if (/^([?*]|\{0)/.test(piece)) sequences.at(-1)?.splice(-1, 1, []);
      else if (!/^[\s+{]/.test(piece)) sequences.at(-1)?.push(needsOfPiece(piece));
    }
    return sequences.map((sequence) => sequence.flat());
  }
  return choices();
}

/**
 * A question is tried against hundreds of patterns and has the words for few. Compiling the others would make the first
 * answer slow, and running them would slow every answer.
 */
export function isWorthRunning(regex: RegExp, text: string): boolean {
  if (unindexed.length > 0) for (const [key, source] of unindexed.splice(0)) index.add(key, needsOf(source));
  return index.isMetBy(regex, text);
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
