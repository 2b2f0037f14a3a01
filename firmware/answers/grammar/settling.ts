// Settles what a question means where its form and its search bear on each other.
import { Declined, type Form, isAbout, type Query, type Search } from '../query.ts';
import type { Role } from '../words/vocabulary-subjects.ts';
import type { Asked } from './forms.ts';
import { isAnything, ONE_AT_A_TIME } from './subjects.ts';

/** These are about how many come in, unless another subject or a room is named. */
export const TRAFFIC: Asked[] = ['busiest', 'quietest', 'compare', 'traffic'];

export interface Cues {
  asked: Asked[];
  roles: Role[];
  hasPeriod: boolean;
  isPast: boolean;
  isNegated: boolean;
  /** "Was the till ever unattended?" */
  asksForAGap: boolean;
  /** "Have you seen the cat?" */
  isLookedFor: boolean;
  /** In a shop, a count of people over a period is a count of entries. */
  countsEntries: boolean;
}

export function formOf(search: Search, { asked, roles, hasPeriod, isLookedFor }: Cues): Form {
  const [form = 'any'] = asked;
  if (asked.includes('first') && asked.includes('last')) throw new Declined('unclear', ONE_AT_A_TIME);
  if (form === 'traffic') return 'count';
  if (form === 'amount') return isAbout(search, 'scene') ? 'duration' : 'count';
  if (form === 'when') return hasPeriod && search.event === 'start' && !roles.includes('opposite') ? 'first' : 'last';
  const isWhereLast = form === 'last' && asked.includes('where') && !asked.includes('when');
  if (isWhereLast && search.event === 'present') return 'where';
  if (form === 'summary' && !isAnything(search.subjects)) return isAbout(search, 'outage', 'fall') ? 'any' : 'list';
  // Whoever asks whether I have seen their keys wants to know where.
  const isLost = isAbout(search, 'thing') || (isLookedFor && !hasPeriod && isAbout(search, 'dog', 'cat'));
  return isLost && form === 'any' && search.place === 'anywhere' && search.event === 'present' ? 'where' : form;
}

/** Declines what the typed query cannot say, and returns the changes for what it says another way. */
export function settled(query: Query, cues: Cues): Partial<Query> {
  const { asked, roles, hasPeriod, isPast, isNegated, countsEntries } = cues;
  const { form, event, period, place } = query;
  if (isAbout(query, 'outage')) {
    if (form === 'last' && event === 'present' && period === 'always') return { event: 'start' };
    if (form !== 'where' && !(form === 'any' && event === 'start')) return {};
    return { form: asked.includes('last') || asked.includes('when') ? 'last' : 'any', event: 'present' };
  }
  const isVacancy = (form === 'duration' && isNegated && !query.measure) || (form === 'any' && cues.asksForAGap);
  if (isVacancy && event === 'present') return { form: 'duration', measure: 'vacant' };
  if (isNegated && !['any', 'where', 'summary'].includes(form)) {
    throw new Declined(
      'unclear',
      'I can tell when something was seen, but not when it was not. Ask when it was last seen.',
    );
  }
  const isOnePerson =
    isAbout(query, 'person') && (asked.includes('last') || asked.includes('first') || roles.includes('customer'));
  if (form === 'duration' && isOnePerson && typeof place === 'string') {
    throw new Declined(
      'unknown',
      'I cannot follow one person from camera to camera. Ask how long someone was in one place.',
    );
  }
  if (form === 'duration' && event === 'out') return { event: 'away' };
  if (form === 'duration' && event === 'start' && isPast) return { event: 'present' };
  if (form === 'duration' && event === 'end' && isPast) {
    throw new Declined('unclear', 'I can time a stay, but not an absence. Ask when it left and when it came back.');
  }
  if (roles.includes('opposite')) {
    if (form === 'any' && event === 'start') return { event: 'end' };
    if (form === 'any') return hasPeriod || event !== 'present' ? {} : { period: 'now' };
    if (['first', 'last', 'count'].includes(form)) return { event: 'end' };
    throw new Declined('unclear', `I can only tell when I saw "${query.subjects[0]?.noun}". Ask about that.`);
  }
  if (roles.includes('everybody') && form !== 'where' && form !== 'last') {
    return { caveat: 'I cannot tell people apart, so I cannot tell whether that is everyone.' };
  }
  if (form === 'where' && event === 'away') return { event: 'present' };
  if (form === 'where' && period === 'now' && !isAbout(query, 'person')) return { period: 'always' };
  const isTraffic = TRAFFIC.includes(asked[0] ?? 'any') || (countsEntries && form === 'count');
  const isAtLarge = (place === 'anywhere' || place === 'indoors') && query.groupBy !== 'camera' && period !== 'now';
  return isTraffic && isAtLarge && isAbout(query, 'person') && event === 'present'
    ? { event: 'in', place: 'anywhere' }
    : {};
}
