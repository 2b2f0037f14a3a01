// Answers a typed query from the history.
import type { HistoryView } from '../history/view.ts';
import type { Answer } from '../protocol/answer.ts';

import { type Finding, Inquiry } from './evidence/inquiry.ts';
import { withContext } from './forms/context.ts';
import { duration } from './forms/duration.ts';
import { first, last, where } from './forms/extremes.ts';
import { compare, peak, withGroups } from './forms/groups.ts';
import { cameras, outages } from './forms/health.ts';
import { MEASURES } from './forms/measures.ts';
import { any, count, list } from './forms/occurrences.ts';
import { doorEvidence, presence } from './forms/presence.ts';
import { summary } from './forms/summary.ts';
import { Declined, type Form, isAbout, type Query, WALKING_LABELS } from './query.ts';
import { plainReply, replyOf } from './reply.ts';
import { sentence } from './sentences/grammar.ts';
import { clauseOf, nothingFound } from './sentences/sightings.ts';
import { calendarOf, DAY_MS, HOUR_MS, MINUTE_MS } from './times/calendar.ts';
import { isRepeatOf } from './times/period.ts';

const FORMS: Record<Form, (inquiry: Inquiry) => Finding> = {
  ...{ any, count, list, first, last, where, duration, compare, summary, cameras },
  busiest: peak,
  quietest: peak,
};
const ABOUT_THE_PRESENT: Form[] = ['any', 'count', 'list', 'summary'];

export function declinedReply(error: unknown, view: HistoryView): Answer {
  if (!(error instanceof Declined)) throw error;
  return plainReply(view, error.verdict, [error.message]);
}

export function answerQuery(asked: Query, view: HistoryView, appUrl: string): Answer {
  try {
    const query = withUsablePeriod(asked, view);
    const fromDoors = homeFromDoorsAlone(query, view);
    const inquiry = fromDoors ?? new Inquiry(query, view);
    let finding = fromDoors ? atTheDoors(inquiry) : find(inquiry);
    if (asked.period === 'now' && query.period !== 'now' && finding.verdict === 'not_seen') {
      const now = inquiry.with({ period: 'now' });
      if (now.sight().blind && !isAbout(query, 'outage')) finding = nothingFound(now);
    }
    return replyOf(withCaveat(withContext(inquiry, finding), inquiry), inquiry, appUrl);
  } catch (error) {
    return declinedReply(
      asked.caveat && error instanceof Declined ? new Declined('unknown', asked.caveat) : error,
      view,
    );
  }
}

function find(inquiry: Inquiry): Finding {
  const { form, measure, period, groupBy, otherReading } = inquiry.query;
  if (form === 'cameras') return cameras(inquiry);
  if (isAbout(inquiry.search, 'outage')) {
    if (measure)
      throw new Declined(
        'unclear',
        'Of the cameras, I can tell when they were off, how often, and for how long in all.',
      );
    return outages(inquiry);
  }
  if (isAbout(inquiry.search, 'fall') && measure === 'longest') return duration(inquiry);
  if (period === 'now') return presence(inquiry);
  const read = measure ? MEASURES[measure] : FORMS[form];
  const finding = read(inquiry);
  if (
    inquiry.query.orAlreadyOut &&
    form === 'any' &&
    inquiry.search.event === 'out' &&
    finding.verdict === 'not_seen'
  ) {
    const away = any(inquiry.with({ event: 'away' }));
    if (away.verdict === 'seen') return away;
  }
  if (otherReading && otherReading.fromMs < inquiry.view.asOfMs) {
    const other = inquiry.with({ period: otherReading });
    if (read(other).verdict !== finding.verdict) {
      const [one, another] = [inquiry, other].map(({ times, span }) => times.range(span));
      const remedy = isRepeatOf(inquiry.span, other.span) ? 'ask about a period that holds both' : 'add AM or PM';
      throw new Declined('unclear', `Do you mean ${one}, or ${another}? The answers differ, so please ${remedy}.`);
    }
  }
  return groupBy && !measure && ABOUT_THE_PRESENT.includes(form) ? withGroups(inquiry, finding, groupBy) : finding;
}

/** Only a stay can be going on now. For anything else, "now" stands for the period that a person would mean by it. */
function withUsablePeriod(query: Query, view: HistoryView): Query {
  const { form, period, event } = query;
  const recently = (ms: number): Query => ({ ...query, period: { fromMs: view.asOfMs - ms, toMs: view.asOfMs } });
  if (
    query.subjects.length > 1 &&
    !isAbout(query, 'fall') &&
    query.subjects.some(({ labels }) => labels.includes('fall') || labels.includes('outage'))
  ) {
    throw new Declined('unclear', 'That is two questions. Ask about falls, cameras and sightings one at a time.');
  }
  if (query.periodAssumed && typeof period === 'object' && form === 'any' && isAbout(query, 'fall')) {
    return { ...query, period: { ...period, fromMs: Math.min(period.fromMs, fallsMatterFromMs(query, view)) } };
  }
  if (period !== 'now' || form === 'cameras') return query;
  if (isAbout(query, 'outage'))
    return event === 'end' || form === 'first' || form === 'last' ? { ...query, period: 'always' } : query;
  if (['busiest', 'quietest', 'compare'].includes(form)) {
    const calendar = calendarOf(view.station.timezone);
    return { ...query, period: calendar.days(calendar.day(view.asOfMs)) };
  }
  if (query.measure || !ABOUT_THE_PRESENT.includes(form)) return { ...query, period: 'always' };
  if (isAbout(query, 'fall')) return recently(view.asOfMs - fallsMatterFromMs(query, view));
  if (event === 'away' && !view.cameras.some(({ door }) => door))
    return { ...query, event: 'present', place: 'outdoors' };
  return event === 'present' || event === 'away' ? query : recently(5 * MINUTE_MS);
}

/** A fall bears on the present for an hour, and for up to a day while the person was not seen to get up or leave. */
function fallsMatterFromMs(query: Query, view: HistoryView): number {
  const falls = new Inquiry({ ...query, period: { fromMs: view.asOfMs - DAY_MS, toMs: view.asOfMs } }, view);
  const unresolved = falls.evidence
    .list(falls.span, { order: 'earliest', limit: 100 })
    .find((fall) => !fall.gotUpMs && ['open', 'lost'].includes(view.moment(fall.id)?.state ?? ''));
  return Math.min(view.asOfMs - HOUR_MS, unresolved?.fromMs ?? Infinity);
}

/** "Is anyone home?", where only doors have cameras. */
function homeFromDoorsAlone(query: Query, view: HistoryView): Inquiry | undefined {
  const asked =
    query.place === 'indoors' &&
    query.period === 'now' &&
    query.event === 'present' &&
    isAbout(query, ...WALKING_LABELS);
  const onlyDoors = view.cameras.every(({ outdoor }) => outdoor) && view.cameras.some(({ door }) => door);
  return asked && onlyDoors ? new Inquiry({ ...query, place: 'doors' }, view) : undefined;
}

function atTheDoors(inquiry: Inquiry): Finding {
  const { inside, lines, moments } = doorEvidence(inquiry);
  const lead = 'I have no camera indoors, so I cannot tell.';
  return {
    verdict: 'unknown',
    lines: [lead, ...(inside ? [sentence(inside)] : []), ...lines],
    sight: inquiry.sight(),
    moments,
  };
}

/** What cannot be recognised is said first, and what was seen follows without the figures that would pass for an answer. */
function withCaveat(finding: Finding, inquiry: Inquiry): Finding {
  const { caveat, subjects } = inquiry.query;
  if (!caveat) return finding;
  const { sight, gapsSaid, moments } = finding;
  if (!subjects.every(({ name, labels }) => name === '' && labels.includes('thing'))) {
    return { verdict: 'unknown', lines: [caveat, ...finding.lines], sight, gapsSaid, moments };
  }
  const candidates = inquiry.evidence.list(inquiry.span, { order: 'latest', limit: 3 });
  const oldest = candidates.at(-1);
  if (!oldest) throw new Declined('unknown', caveat);
  const places = candidates.map((thing) => `- ${sentence(clauseOf(inquiry, thing))}`);
  const lines = [caveat, 'I did see something small put down, which may or may not be it:', ...places];
  return {
    verdict: 'unknown',
    lines,
    sight: inquiry.sight({ ...inquiry.span, fromMs: Math.max(inquiry.span.fromMs, oldest.fromMs) }),
    moments: candidates,
  };
}
