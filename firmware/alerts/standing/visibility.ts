// Which standing requests exist for a caller.
import { type Caller, OWNER } from '../../access/caller.ts';
import { scopeOf } from '../../answers/evidence/scope.ts';
import { Declined, type Search } from '../../answers/query.ts';
import { namesIn } from '../../answers/words/lexicon.ts';
import { searchesOf } from './rule.ts';
import { hasEnded, type StandingRequest } from './store.ts';

function canJudge(search: Search, { history }: Caller): boolean {
  try {
    return scopeOf(search, history).cameras.length > 0;
  } catch (error) {
    if (error instanceof Declined) return false;
    throw error;
  }
}

/**
 * The owner has them all. A connection has its own and the owner's, but none whose words could name a camera that was
 * left out, or a thing that was taught only there.
 */
export function visibleTo(caller: Caller, requests: readonly StandingRequest[]): StandingRequest[] {
  const { id, history: view } = caller;
  const current = requests.filter((request) => !hasEnded(request, view.asOfMs));
  if (id === OWNER) return current;
  const names = new Set(namesIn(view).map(({ name }) => name));
  return current.filter(({ maker, rule, stoppedBy }) => {
    if ((maker !== id && maker !== OWNER) || stoppedBy !== null) return false;
    return searchesOf(rule.condition).every((search) => {
      const { place, exceptCameras, subjects, exceptSubjects } = search;
      const named = [...(Array.isArray(place) ? place : []), ...exceptCameras];
      const taught = [...subjects, ...exceptSubjects].every(({ name }) => !name || names.has(name));
      return taught && (maker === id || named.every((camera) => view.has(camera))) && canJudge(search, caller);
    });
  });
}
