// What a finding would hide if it stood alone. "The car left at 8" is true, and misleads if it has since come back.

import { lengthOf, totalOf, unionOf } from '../../protocol/spans.ts';
import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import type { Sighting } from '../evidence/sighting.ts';
import { FALL, isAbout, PERSON, PET_LABELS, VEHICLE_LABELS } from '../query.ts';
import { durationOf, sentence } from '../sentences/grammar.ts';
import { clauseOf } from '../sentences/sightings.ts';
import { DAY_MS, MINUTE_MS } from '../times/calendar.ts';
import { last } from './extremes.ts';
import { presence, ROOMS_WITHOUT_CAMERA } from './presence.ts';

const MOST_AT_THE_DOOR = 20;

type Remark = (inquiry: Inquiry, finding: Finding) => string | false | undefined;

const reachesNow = ({ span, view }: Inquiry): boolean => span.toMs >= view.asOfMs;

/** "Someone is in the kitchen" must not reassure when they are lying on its floor. */
const stillDown: Remark = (inquiry, { moments = [] }) => {
  const people = moments.filter(({ label, state }) => label === 'person' && state === 'open');
  if (people.length === 0 || inquiry.search.event !== 'present' || inquiry.query.form === 'summary') return undefined;
  const period = { fromMs: Math.min(...people.map(({ fromMs }) => fromMs)), toMs: inquiry.view.asOfMs };
  const falls = inquiry.with({ subjects: [FALL], place: people.map(({ camera }) => camera), period });
  const fall = falls.evidence.last(period);
  return fall && !fall.gotUpMs && sentence(clauseOf(falls, fall));
};

/** Just after midnight, "no fall today" says next to nothing. Where no period was named, any fall may be meant. */
const earlierFall: Remark = (inquiry, { moments = [] }) => {
  if (!isAbout(inquiry.search, 'fall') || moments.length > 0 || !reachesNow(inquiry)) return undefined;
  const toMs = inquiry.view.asOfMs;
  const fall = inquiry.evidence.last({ fromMs: inquiry.query.periodAssumed ? 0 : toMs - DAY_MS, toMs });
  return fall && sentence('before that,', clauseOf(inquiry, fall));
};

const UNDONE_BY = { in: 'out', out: 'in', start: 'end', end: 'start' } as const;

/** People are left out, since the one who came in need not be the one who went out. */
const undone: Remark = (inquiry, { moments: [latest] = [] }) => {
  const { search, query, view } = inquiry;
  if (!latest || latest.label === 'person' || search.event === 'present' || search.event === 'away') return undefined;
  if (!['any', 'last'].includes(query.form) || !reachesNow(inquiry) || isAbout(search, 'outage')) return undefined;
  const crosses = search.event === 'in' || search.event === 'out';
  if (!crosses && PET_LABELS.includes(latest.label)) return undefined;
  const period = { fromMs: inquiry.timeOf(latest) + 1, toMs: view.asOfMs };
  if (lengthOf(period) === 0) return undefined;
  const subjects = [{ labels: [latest.label], name: latest.name, noun: latest.name ?? latest.label }];
  const place = crosses ? 'anywhere' : search.place;
  const since = inquiry.with({ subjects, place, period, event: UNDONE_BY[search.event], longerThanMs: undefined });
  const later = since.evidence.last(period);
  return later && sentence('after that,', clauseOf(since, later));
};

/** "I did not see the rain end" does not say whether it is raining. */
const unchanged: Remark = (inquiry, { verdict }) => {
  const { search, query } = inquiry;
  if (verdict !== 'not_seen' || query.form !== 'any' || !['start', 'end'].includes(search.event)) return undefined;
  if (!reachesNow(inquiry) || !isAbout(search, 'scene', 'thing', ...VEHICLE_LABELS)) return undefined;
  const now = presence(inquiry.with({ event: 'present', period: 'now', longerThanMs: undefined }));
  return now.verdict !== 'unknown' && now.lines[0];
};

/** Whoever asks whether anyone came would want to know of a caller who stayed outside. */
const caller: Remark = (inquiry, { verdict }) => {
  const { search, span } = inquiry;
  if (verdict !== 'not_seen' || search.event !== 'in' || !isAbout(search, 'person')) return undefined;
  const atDoors = inquiry.with({ event: 'present', place: inquiry.scope.cameras.map(({ id }) => id), period: span });
  const outside = atDoors.evidence
    .list(span, { order: 'latest', limit: MOST_AT_THE_DOOR })
    .find((moment) => !moment.direction && inquiry.camera(moment).outdoor);
  return outside && sentence(clauseOf(atDoors, outside), ', and I did not see them come in');
};

/** A pet must not pass for a sign of life from the person who lives there. */
const lastPerson: Remark = (inquiry, { moments: [latest] = [] }) => {
  if (!inquiry.query.moving || !latest || latest.label === 'person' || inquiry.camera(latest).outdoor) return undefined;
  if (!inquiry.search.subjects.some(({ labels }) => labels.includes('person'))) return undefined;
  const people = inquiry.with({ subjects: [PERSON], moving: false });
  if (inquiry.query.period !== 'now') return last(people).lines[0];
  const now = presence(people);
  return now.verdict !== 'seen' && now.lines[0];
};

const unseenRooms: Remark = ({ search, query }, { verdict }) =>
  search.place === 'indoors' &&
  isAbout(search, 'person') &&
  query.period !== 'now' &&
  (verdict === 'not_seen' || query.measure === 'vacant') &&
  ROOMS_WITHOUT_CAMERA;

/** One sighting is evidence, but no "yes" to "all day". */
const notThroughout: Remark = ({ query, search, evidence, span }, { verdict }) => {
  if (!query.throughout || verdict !== 'seen' || query.form !== 'any' || search.event !== 'present') return undefined;
  if (isAbout(search, 'fall', 'outage')) return undefined;
  const seenMs = totalOf(unionOf(evidence.stays(span), span));
  return lengthOf(span) - seenMs >= MINUTE_MS && `I saw that for ${durationOf(seenMs)} in all, not the whole time.`;
};

const REMARKS = [notThroughout, undone, unchanged, caller, lastPerson, stillDown, earlierFall, unseenRooms];

/** Someone who was in view from the period's start to its end may not have stirred. */
function mayNotHaveMoved({ query, search, span }: Inquiry, { moments = [] }: Finding): boolean {
  const lasts = ({ fromMs, toMs }: Sighting): boolean => fromMs < span.fromMs && toMs >= span.toMs;
  const asksOfOne = query.moving === true && search.subjects.every(({ noun }) => noun !== 'activity');
  return (
    asksOfOne && query.form === 'any' && lengthOf(span) > 10 * MINUTE_MS && moments.length > 0 && moments.every(lasts)
  );
}

export function withContext(inquiry: Inquiry, finding: Finding): Finding {
  if (inquiry.query.page) return finding;
  const lines = [...finding.lines, ...REMARKS.flatMap((remark) => remark(inquiry, finding) || [])];
  if (!mayNotHaveMoved(inquiry, finding)) return { ...finding, lines };
  const lead = 'I cannot tell whether they moved, only that they stayed in view.';
  return { ...finding, verdict: 'unknown', count: undefined, lines: [lead, ...lines] };
}
