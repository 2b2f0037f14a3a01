// Whether, how often, and which: the forms `any`, `count` and `list`.

import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import type { Sighting } from '../evidence/sighting.ts';
import { isAbout } from '../query.ts';
import { counted, numberOf, sentence, timesOf } from '../sentences/grammar.ts';
import {
  circumstancesOf,
  clauseOf,
  doubtOf,
  latestOf,
  nothingFound,
  whenOf,
  whereOf,
  whoOf,
} from '../sentences/sightings.ts';

/** How many moments an answer in words carries. */
export const RETURNED_MOMENTS = 10;
const SPELLED_OUT = 20;

/** "I counted at least 13 entries today", "I saw Rex go out twice today". */
export function countPhrase(inquiry: Inquiry, count: number, atLeast: boolean): string {
  const { search } = inquiry;
  const least = atLeast ? 'at least ' : '';
  const around = [whereOf(inquiry), whenOf(inquiry)].filter(Boolean).join(' ');
  if (isAbout(search, 'fall')) return `I saw ${least}${counted(count, 'possible fall')} ${around}`;
  if (isAbout(search, 'person') && search.longerThanMs === undefined && ['in', 'out'].includes(search.event)) {
    return `I counted ${least}${counted(count, search.event === 'in' ? 'entry' : 'exit')} ${around}`;
  }
  return `I saw ${whoOf(inquiry)} ${circumstancesOf(inquiry, least + timesOf(count))}`;
}

function found(inquiry: Inquiry, lines: (count: number, atLeast: boolean, latest: Sighting) => string[]): Finding {
  const { evidence, span } = inquiry;
  const latest = evidence.last(span);
  if (!latest) return nothingFound(inquiry);
  const sight = inquiry.sight();
  const count = evidence.count(span);
  const lookalike = inquiry.lookalike();
  const doubt = lookalike ? [sentence('besides that,', doubtOf(inquiry, lookalike))] : [];
  const others = count > 1 ? evidence.list(span, { order: 'latest', limit: RETURNED_MOMENTS }) : [];
  return {
    verdict: 'seen',
    lines: [...lines(count, sight.gaps.length > 0 || lookalike !== undefined, latest), ...doubt],
    sight,
    count: sight.mostlyMissed && inquiry.query.period !== 'always' ? undefined : count,
    atMs: inquiry.timeOf(latest),
    camera: latest.camera,
    moments: [latest, ...others.filter(({ id, fromMs }) => id !== latest.id || fromMs !== latest.fromMs)].slice(
      0,
      RETURNED_MOMENTS,
    ),
  };
}

export function any(inquiry: Inquiry): Finding {
  return found(inquiry, (count, atLeast, latest) =>
    count === 1
      ? [sentence(clauseOf(inquiry, latest))]
      : [sentence(countPhrase(inquiry, count, atLeast)), latestOf(inquiry, latest, count)],
  );
}

export function count(inquiry: Inquiry): Finding {
  const { event } = inquiry.search;
  const unit = event === 'in' || event === 'out' ? 'crossings of a door' : 'sightings';
  const finding = found(inquiry, (count, atLeast, latest) => [
    sentence(countPhrase(inquiry, count, atLeast)),
    ...(count > 1 && isAbout(inquiry.search, 'person')
      ? [`These are ${unit}, so one person may be counted more than once.`]
      : []),
    latestOf(inquiry, latest, count),
  ]);
  if (finding.verdict === 'not_seen') return { ...finding, count: 0 };
  if (finding.verdict !== 'seen' || finding.count !== undefined) return finding;
  const lead = 'I cannot give the full count, because I could not see for most of that time.';
  return { ...finding, verdict: 'unknown', lines: [lead, ...finding.lines] };
}

export function list(inquiry: Inquiry): Finding {
  const { evidence, span, query } = inquiry;
  const page = query.page ?? { order: 'latest', limit: RETURNED_MOMENTS };
  const beyond = evidence.list(span, { ...page, limit: page.limit + 1 });
  const moments = beyond.slice(0, page.limit);
  const [first] = moments;
  if (!first && !page.after) return { ...nothingFound(inquiry), ...(inquiry.sight().blind ? {} : { count: 0 }) };
  // Only the first page has the count, or paging through a long list would read all of it for each page.
  const isCut = beyond.length > page.limit;
  const total =
    page.after || (isCut && page.counted === false) ? undefined : isCut ? evidence.count(span) : moments.length;
  const sight = inquiry.sight();
  const which = page.after ? 'next' : page.order;
  const here = moments.length === 1 ? `Here is the ${which}.` : `Here are the ${which} ${numberOf(moments.length)}.`;
  const atLeast = sight.gaps.length > 0 || inquiry.lookalike() !== undefined;
  const lines = [
    ...(total === undefined ? [] : [sentence(countPhrase(inquiry, total, atLeast))]),
    ...(moments.length === total ? [] : [first ? here : 'There are no more.']),
    ...moments
      .slice(0, SPELLED_OUT)
      .map((moment) => `- ${sentence(clauseOf(inquiry, moment, page.after ? inquiry.times : inquiry.briefTimes))}`),
    ...(moments.length > SPELLED_OUT
      ? [`The other ${moments.length - SPELLED_OUT} of this page are in “moments”.`]
      : []),
  ];
  const edge = moments.at(-1);
  const more = edge && isCut && query.page;
  return {
    ...{ verdict: 'seen', lines, sight, count: total, moments },
    atMs: first && inquiry.timeOf(first),
    camera: first?.camera,
    next_cursor: more
      ? Buffer.from(JSON.stringify([page.order, edge.fromMs, edge.id])).toString('base64url')
      : undefined,
  };
}
