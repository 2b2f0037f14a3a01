// Every word must be accounted for. One that is left over, and is not known to be harmless, stops the answer.
import { Declined } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { HARMLESS, HARMLESS_PHRASES } from '../words/vocabulary-filler.ts';
import { whyUnrecognisable, whyUntellable } from '../words/vocabulary-limits.ts';

const AS_A_PLACE = pattern('(in|at|on|into|near|by|inside) (the|my|our) [_] (room|camera)? (.|(?=W))');
const AS_A_SUBJECT = pattern('(?<=my|our|the|a|an|any|many|is|was|did|has|where) [_]');

/** Words for a stretch of time that are also places. */
const SOMEWHERE_ELSE = pattern(
  '(at|by|near|through|outside|on|out of?) $the [window|stage|range|course] (?!of)',
  'in $the [window] (?!of|W)',
);

/** The words that nothing has accounted for. */
export function leftovers(sentence: Sentence): string[] {
  sentence.take(HARMLESS_PHRASES);
  return sentence.words.filter((word) => !/^[SPW]\d/.test(word) && !HARMLESS.has(word));
}

/** Takes out words for what cannot be told about a subject, such as its colour, and returns why. */
export function takeUntellable(sentence: Sentence): string | undefined {
  const words = leftovers(sentence);
  const reasons = words.map(whyUntellable);
  if (reasons.includes(undefined)) return undefined;
  sentence.text = sentence.text.replace(/\S+ /g, (word) => (words.includes(word.trim()) ? '' : word));
  return reasons[0];
}

/** Takes out the name of something that was never taught, as in "where is my passport", and returns it. */
export function takeUntaught(sentence: Sentence): string | undefined {
  const words = leftovers(sentence);
  const name = words.join(' ');
  if (
    words.length === 0 ||
    words.length > 2 ||
    !sentence.text.match(/ (my|our) /) ||
    !sentence.text.includes(` ${name} `)
  )
    return undefined;
  sentence.text = sentence.text.replace(` ${name} `, ' ');
  return name;
}

const noCameraFor = (place: string): Declined =>
  new Declined('unknown', `I have no camera for "${place}", so I cannot tell.`);

function firstAs(role: RegExp, sentence: Sentence, words: string[]): string | undefined {
  return [...sentence.text.matchAll(role)].map((match) => match[1]?.trim() ?? '').find((word) => words.includes(word));
}

/** Throws unless every word is accounted for. It says why as exactly as it can. */
export function rejectLeftovers(sentence: Sentence, hasSubject = true): void {
  sentence.rewrite(SOMEWHERE_ELSE, (a, b) => {
    throw noCameraFor(a || b);
  });
  const words = leftovers(sentence);
  if (words.length === 0) return;
  const reason = words.map(whyUnrecognisable).find(Boolean);
  if (reason) throw new Declined('unknown', reason);
  const place = hasSubject && words.length <= 2 && firstAs(AS_A_PLACE, sentence, words);
  if (place) throw noCameraFor(place);
  const subject = !hasSubject && words.length === 1 && firstAs(AS_A_SUBJECT, sentence, words);
  if (subject) {
    throw new Declined(
      'unknown',
      `I cannot recognise "${subject}". I know people, dogs, cats, vehicles and what the owner has taught me.`,
    );
  }
  const quoted = [...new Set(words)]
    .slice(0, 3)
    .map((word) => (/^[A-Z]\d/.test(word) ? 'the time' : `"${word.slice(0, 40)}"`));
  throw new Declined('unclear', `I did not understand ${quoted.join(', ')} in that.`);
}
