// Which standing requests "stop watching the porch" means.

import { rejectLeftovers } from '../../../answers/grammar/leftovers.ts';
import { markedSentence } from '../../../answers/grammar/reading.ts';
import { readSearch } from '../../../answers/grammar/search.ts';
import { Declined, isAbout, type Search } from '../../../answers/query.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import { Sentence } from '../../../answers/words/sentence.ts';
import { tokenize } from '../../../answers/words/tokens.ts';
import type { HistoryView } from '../../../history/view.ts';
import { searchesOf } from '../rule.ts';
import type { StandingRequest } from '../store.ts';
import { plainWords } from './prepare.ts';

const ALL = pattern('all|every|everything|both');
const LATEST = pattern('(last|latest|newest|most recent) one?');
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
  const all = plain.take(ALL);
  const isLatest = plain.take(LATEST);
  const reading = markedSentence(plainWords(plain), view, true);
  const { search, said } = readSearch(reading);
  if (isAbout(search, 'fall', 'outage')) throw new Declined('refused', BUILT_IN);
  rejectLeftovers(reading.sentence);
  const meant = requests.filter(({ rule }) => searchesOf(rule.condition).some((own) => fits(search, said.event, own)));
  const isTimed = reading.sentence.text.includes(' W');
  if (isTimed)
    throw new Declined(
      'unclear',
      'I can stop a standing request, but not pause it. Name it without a time, or give its id.',
    );
  return { meant: isLatest ? meant.slice(-1) : meant, all };
}
