// A question can pass over "help", "okay" or "quickly". A condition cannot: without them it would be another condition.
import { rejectLeftovers } from '../../../answers/grammar/leftovers.ts';
import { Declined, type Search } from '../../../answers/query.ts';
import { pattern, wordSet } from '../../../answers/words/pattern.ts';
import type { Sentence } from '../../../answers/words/sentence.ts';

/** The only words that may be left once a condition has been read. */
const IDLE = wordSet(`a an the my our your their any some this that it they there here you i we me us if
  is are be been being do does has have had gets get at in on of to for by into onto near around about via through
  and or but so then also too either still yet ever again even just only actually really
  see sees seen spot spots spotted detect detects detected detection detections notice notices noticed catch caught
  observe observed sighted recorded captured found find visible present presence shows appear appears view sight camera cameras feed
  anywhere somewhere everywhere area property parked
  please kindly thanks thank cheers ta hi hey hello ok watchful`);

const FILLER = pattern(
  'watching|(set up)? monitoring|notify|(watching)? over (?=$the? (P|$site))|happens|occurs|becomes|become|(?<=S) (visit|visits)|of any (kind|sort)|(?<=^|,) (but|and) only',
  '(?<=S (_){0,3}) (shows|show|shown|showing) up|(?<=S is) up|(?<=S) presence|(?<=if) all (?=S)|local time|at all|(?<=P) (room|zone|space)|^ (okay|alright|right|well|oh|yes|sorry|btw) .',
);
/** Idle elsewhere, but not in "if only the dog is there" or "if she is ok". */
const TELLING = pattern('(?<=if (there $be)?) [only|just] (?=$the? S)', '(?<=$be|S) [ok]');
const FROM = pattern('from');

/** Throws unless every word is accounted for. */
export function rejectRest(sentence: Sentence, { subjects, event }: Search): void {
  const telling = sentence.text.match(TELLING) ?? [];
  sentence.take(FILLER);
  // Where something came from is not recorded, unless that is a door.
  if (event !== 'start') sentence.take(FROM);
  rejectLeftovers(sentence, subjects.length > 0);
  const [word] = [...telling, ...sentence.words.filter((each) => !/^[SPW]\d/.test(each) && !IDLE.has(each))];
  if (word) throw new Declined('unclear', `I did not understand "${word.trim()}" in that.`);
}
