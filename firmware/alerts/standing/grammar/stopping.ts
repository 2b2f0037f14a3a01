// Which standing requests "stop watching the porch" means.

import { rejectLeftovers } from '../../../answers/grammar/leftovers.ts';
import { markedSentence, type Reading } from '../../../answers/grammar/reading.ts';
import { readSearch } from '../../../answers/grammar/search.ts';
import { Declined, isAbout, type Search } from '../../../answers/query.ts';
import { pattern, wordSet } from '../../../answers/words/pattern.ts';
import { Sentence } from '../../../answers/words/sentence.ts';
import { tokenize } from '../../../answers/words/tokens.ts';
import type { HistoryView } from '../../../history/view.ts';
import { searchesOf } from '../rule.ts';
import type { StandingRequest } from '../store.ts';
import { plainWords } from './prepare.ts';

const ALL = pattern('all|every|everything|both');
const BUT_ONE = pattern('$except|but|keep|apart|aside');
const LATEST = pattern('(last|latest|newest|most recent) one?');
const SLIGHT = wordSet('is are being at if when');
const FOR_A_TIME = pattern(
  'today|tonight|tomorrow|until|till|this|next|night|weekends|weekdays|after|before|between|during|while',
);
const NO_PAUSE = 'I can stop a standing request, but not pause it. Name it without a time, or give its id.';
export const BUILT_IN = 'Fall and camera alerts are part of the set-up, so I cannot stop them.';

function fits(wanted: Search, hasEvent: boolean, search: Search): boolean {
  const { subjects, place } = wanted;
  const isSubject = subjects.every(({ labels, name }) =>
    search.subjects.some((own) => own.labels.every((label) => labels.includes(label)) && (!name || own.name === name)),
  );
  const own = search.place;
  const isPlace = Array.isArray(place)
    ? Array.isArray(own) && own.some((id) => place.includes(id))
    : [own, 'anywhere'].includes(place);
  return isSubject && isPlace && (!hasEvent || wanted.event === search.event);
}

function requestsAbout(reading: Reading, requests: StandingRequest[]): StandingRequest[] {
  const { search, said } = readSearch(reading);
  if (isAbout(search, 'fall', 'outage')) throw new Declined('refused', BUILT_IN);
  rejectLeftovers(reading.sentence);
  if (reading.sentence.text.includes(' W')) throw new Declined('unclear', NO_PAUSE);
  return requests.filter(({ rule }) => searchesOf(rule.condition).some((own) => fits(search, said.event, own)));
}

/** Those that were asked for in these very words: "the porch light" is half of a scene's name, and no subject. */
function requestsWorded(words: string[], requests: StandingRequest[]): StandingRequest[] {
  const wanted = words.filter((word) => !SLIGHT.has(word));
  if (wanted.length === 0 || new Sentence(words).has(FOR_A_TIME)) return [];
  return requests.filter((request) => new Set(tokenize(request.words)).isSupersetOf(new Set(wanted)));
}

/** `all` says that the words ask for every one that fits. */
export function requestsMeant(
  words: string,
  requests: StandingRequest[],
  view: HistoryView,
): { meant: StandingRequest[]; all: boolean } {
  const squeezed = words.toLowerCase().replaceAll(' ', '');
  const byId = requests.filter(({ id }) => squeezed.includes(id));
  if (byId.length > 0) return { meant: byId, all: true };
  const plain = new Sentence(tokenize(words));
  if (plain.has(BUT_ONE)) throw new Declined('unclear', 'Name those to stop, rather than those to keep.');
  const all = plain.take(ALL);
  const isLatest = plain.take(LATEST);
  const quoted = requestsWorded(plain.words, requests);
  let meant: StandingRequest[] = [];
  try {
    meant = requestsAbout(markedSentence(plainWords(plain), view, true), requests);
  } catch (error) {
    if (!(error instanceof Declined) || error.verdict === 'refused' || error.message === NO_PAUSE) throw error;
  }
  if (meant.length === 0) meant = quoted;
  return { meant: isLatest ? meant.slice(-1) : meant, all };
}
