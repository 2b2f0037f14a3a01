// Sentences about single sightings, and about finding none.

import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import { crossesDoor } from '../evidence/scope.ts';
import type { Sight } from '../evidence/sight.ts';
import type { Sighting } from '../evidence/sighting.ts';
import { isAbout, PET_LABELS, type Search } from '../query.ts';
import { gapClauses } from './gaps.ts';
import { durationOf, listOf, sentence } from './grammar.ts';
import { actorOf, deedOf, doorOf, has, is, placeOf, soughtOf, whereSeen } from './subjects.ts';

const EVENT_WORDS: Record<Search['event'], string> = {
  present: '',
  start: 'arrive',
  end: 'leave',
  in: 'come in',
  out: 'go out',
  away: 'go out',
};
const SCENE_WORDS: Partial<Record<Search['event'], string>> = { start: 'begin', end: 'end' };
const PART_WORDS = { anywhere: '', indoors: 'indoors', outdoors: 'outdoors', doors: 'at a door' };

/** "Rex went out by the back door at 4:08 PM", without a capital or a full stop. */
export function clauseOf(inquiry: Inquiry, moment: Sighting, times = inquiry.times): string {
  const event = moment.edge ?? inquiry.search.event;
  const camera = inquiry.camera(moment);
  const deed = deedOf(moment, event, camera);
  if (moment.label === 'fall') {
    const after = moment.gotUpMs ? `and got up ${times.at(moment.gotUpMs)}` : 'and I have no record of them getting up';
    return `${deed} ${times.at(moment.fromMs)}, ${after}${moment.acknowledgedMs ? ` (the alert was acknowledged ${times.at(moment.acknowledgedMs)})` : ''}`;
  }
  if (event === 'away') {
    const back = {
      open: 'and I have seen no return',
      ended: `and came back ${times.at(moment.toMs)}`,
      lost: `and was back by ${times.time(moment.toMs)}, though I missed the return`,
    };
    return `${deed} ${times.at(moment.fromMs)} ${back[moment.state]}`;
  }
  if (event === 'start' && inquiry.beganUnseen(moment)) {
    return `${deedOf(moment, 'present', camera)} ${times.at(moment.fromMs)}, when I was first able to see, so I missed the start`;
  }
  if (event !== 'present') return `${deed} ${times.at(event === 'end' ? moment.toMs : moment.fromMs)}`;
  if (moment.state === 'open') {
    const since = `since ${inquiry.beganUnseen(moment) ? 'at least ' : ''}${times.time(moment.fromMs)}`;
    if (moment.label === 'scene') return `I see ${actorOf(moment)} ${whereSeen(moment, camera)} now, and have ${since}`;
    return `${actorOf(moment)} ${is(moment)} ${placeOf(camera)}, and ${has(moment)} been ${since}`;
  }
  return `${deed} ${times.range(moment)}${moment.state === 'lost' ? ', when I lost sight' : ''}`;
}

/** Tells of a sighting that may have been the subject. */
export function doubtOf(inquiry: Inquiry, lookalike: Sighting): string {
  return `${clauseOf(inquiry, lookalike)}, and I could not tell whether it was ${soughtOf(inquiry.search)}`;
}

/** The sentence that follows a count. */
export function latestOf(inquiry: Inquiry, moment: Sighting, count: number): string {
  const goesOn = moment.state === 'open' && inquiry.search.event === 'present';
  return sentence(count > 1 && !goesOn && 'most recently,', clauseOf(inquiry, moment, inquiry.briefTimes));
}

/** "I last saw someone in the kitchen at 7:17 PM". */
export function lastSeenOf(inquiry: Inquiry, moment: Sighting): string {
  if (moment.edge) return `most recently, ${clauseOf(inquiry, moment)}`;
  return `I last saw ${actorOf(moment)} ${whereSeen(moment, inquiry.camera(moment))} ${inquiry.times.at(moment.toMs)}`;
}

/** Who was seen. Where the station knows only one dog, that is its name. */
export function whoOf({ search, scope }: Inquiry): string {
  const [name, ...others] = new Set(scope.series.map((series) => series.name));
  return name && others.length === 0 && isAbout(search, ...PET_LABELS) ? name : soughtOf(search, { any: false });
}

/** The place that was asked about: "in the kitchen", "indoors", or nothing. */
export function whereOf({ search, scope, view }: Pick<Inquiry, 'search' | 'scope' | 'view'>): string {
  const crossing = crossesDoor(search);
  const { place, exceptCameras } = search;
  const left = view.cameras.filter(({ id }) => exceptCameras.includes(id)).map(({ name }) => name);
  const but = left.length > 0 && !Array.isArray(place) ? `(leaving out ${listOf(left)})` : '';
  const few = Array.isArray(place) && scope.cameras.length <= 3;
  const where = few
    ? listOf(
        scope.cameras.map((camera) =>
          crossing ? doorOf(camera) : whereSeen({ label: search.subjects[0]?.labels[0] ?? '' }, camera),
        ),
        'or',
      )
    : Array.isArray(place) || crossing || isAbout(search, 'scene')
      ? ''
      : PART_WORDS[place];
  return `${where} ${but}`.trim();
}

/** "today", "since 6:00 PM". */
export function whenOf({ query, times, span }: Inquiry): string {
  return query.period === 'now' ? 'now' : query.period === 'always' ? 'in the history that I keep' : times.during(span);
}

/** What is done, where and when: "go out by the back door twice today". */
export function circumstancesOf(inquiry: Inquiry, howOften?: string): string {
  const { search } = inquiry;
  const event = isAbout(search, 'fall')
    ? ''
    : (isAbout(search, 'scene') && SCENE_WORDS[search.event]) || EVENT_WORDS[search.event];
  const length = search.longerThanMs !== undefined && `for more than ${durationOf(search.longerThanMs)}`;
  return [
    event,
    event === 'leave' ? whereOf(inquiry).replace(/\b(at|in|on) the /g, 'the ') : whereOf(inquiry),
    length && (search.event === 'present' ? length : `and stay ${length}`),
    howOften,
    whenOf(inquiry),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The finding when there is no evidence. Its gaps are in the same breath as its verdict. */
export function nothingFound(inquiry: Inquiry, sight: Sight = inquiry.sight()): Finding {
  const { search, query, times, view } = inquiry;
  const sought = `${soughtOf(search)} ${circumstancesOf(inquiry)}`;
  const sawNone = isAbout(search, 'fall')
    ? `I saw no fall ${circumstancesOf(inquiry)}`
    : search.event === 'away' && query.period === 'now'
      ? `I have not seen ${soughtOf(search)} go out without coming back`
      : `I ${query.period === 'now' ? 'do' : 'did'} not see ${sought}`;
  const gaps = listOf(gapClauses(sight, times, view.asOfMs));
  const lookalike = inquiry.lookalike(sight.span);
  if (lookalike) {
    const doubt = sentence(doubtOf(inquiry, lookalike));
    return { verdict: 'unknown', lines: ['I cannot be sure.', doubt], sight, moments: [lookalike] };
  }
  if (!sight.blind)
    return { verdict: 'not_seen', lines: [sentence(sawNone, gaps && `, but ${gaps}`)], sight, gapsSaid: true };
  const missedMs = sight.gaps.reduce((sum, gap) => sum + gap.toMs - gap.fromMs, 0);
  const sawAny =
    query.period === 'now'
      ? sight.gaps.length < sight.cameras.length
      : missedMs < sight.cameras.length * (sight.span.toMs - sight.span.fromMs);
  const rest = sawAny ? [sentence(query.period === 'now' ? 'where I can see,' : 'in what I could see,', sawNone)] : [];
  return {
    verdict: 'unknown',
    lines: [sentence('I cannot tell, because', gaps), ...rest],
    sight,
    gapsSaid: true,
  };
}
