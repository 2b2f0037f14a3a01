// Every word must be accounted for. One that is left over, and is not known to be harmless, stops the answer.
import { Declined } from '../query.ts';
import { pattern, wordSet } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import { whyUnrecognisable } from '../words/vocabulary-limits.ts';

/** Words that change no answer, wherever they stand. */
const HARMLESS = wordSet(`
  a an the my our your their its her any some this that these those it they them there here you i we me us one ones
  is are am was were be been being do does did done have has had having can could would may might
  at in on of to for from by with within into onto about around near nearby during over across throughout through via as per
  and or but so if whether then also too either what which who how ask yes no not never none yet already still ever again even
  all just only really actually currently exactly roughly approximately precisely total overall altogether possibly maybe perhaps
  please kindly thanks thank cheers hi hey hello yo ok okay oh ah ugh um umm uh er erm hm hmm hmmm well right sorry lol haha omg
  watchful assistant dear mate buddy quick quickly question query request wait anyway honestly basically like though btw
  see sees saw seen seeing spot spots spotted detect detects detected detection detections notice noticed catch caught sighted sighting sightings
  record records recorded recording recordings capture captured observe observed logged registered found find visible present presence view sight
  show shows showed shown showing appear sign signs trace evidence footage video history log logs data event events moment moments
  camera cameras feed feeds station system hub security monitoring monitored according based using named called labeled labelled
  anywhere somewhere everywhere area room zone place property time times period window timeframe range interval point instance instances
  occasion occasions occur occurred occurrence occurrences happen happened happening get got gets getting gotten
  stay stays stayed staying remain remained spend spent spends hanging waiting standing parked located occupied
  know tell check say idea think sure correct true case possible available relevant specific exact brief short concise little
  day whole entire full far earlier up distinctly separate give need want help info information details breakdown
  reported report raised triggered made make traffic business lately recently recent
  both timestamp timestamps inclusive local stuff kind clearly definitely certain
  bit properly physically positively`);
const HARMLESS_PHRASES = pattern(
  '(pick|picks|picked) up|$stay|at all|(by any|on the off) chance|so far|in total|all in all|(out of|just out of) (curiosity|interest)|by the way',
  'thank you (so|very) much|(many|much) (thanks|appreciated)|in advance|if so|for me|real quick|of any (kind|sort)|any (kind|sort|type) of',
  '(at least|more than zero) (/1/|a|one)? (once|(?=S))|(a single|/1/ or more) (?=S)|even once|as far as you (know|can tell)|$be able to|(manage|managed) to',
  '(moving|walking|wandering|roaming|lurking|snooping|prowling|sneaking|milling|poking) (around|about)?|(?<=S $be?) moving|on earth|the (hell|heck)',
  '(stupid|silly|damn|bloody|darn|poor|little|dear|sweet|old|lovely|blasted) (?=S)|take place|took place|time window|and counting',
);
const AS_A_PLACE = pattern('(in|at|on|into|near|by|inside) (the|my|our) [_] (room|camera)? (.|(?=W))');
const AS_A_SUBJECT = pattern('(?<=my|our|the|a|an|any|many|is|was|did|has|where) [_]');

/** The words that nothing has accounted for. */
export function leftovers(sentence: Sentence): string[] {
  sentence.take(HARMLESS_PHRASES);
  return sentence.words.filter((word) => !/^[SPW]\d/.test(word) && !HARMLESS.has(word));
}

function firstAs(role: RegExp, sentence: Sentence, words: string[]): string | undefined {
  return [...sentence.text.matchAll(role)].map((match) => match[1]?.trim() ?? '').find((word) => words.includes(word));
}

/** Throws unless every word is accounted for. It says why as exactly as it can. */
export function rejectLeftovers(sentence: Sentence, hasSubject = true): void {
  const words = leftovers(sentence);
  if (words.length === 0) return;
  const reason = words.map(whyUnrecognisable).find(Boolean);
  if (reason) throw new Declined('unknown', reason);
  const place = hasSubject && words.length <= 2 && firstAs(AS_A_PLACE, sentence, words);
  if (place) throw new Declined('unknown', `I have no camera for "${place}", so I cannot tell.`);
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
