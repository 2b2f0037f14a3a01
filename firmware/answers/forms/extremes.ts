// The forms `first`, `last` and `where`.
import type { Span } from '../../protocol/history.ts';
import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import type { Sight } from '../evidence/sight.ts';
import type { Sighting } from '../evidence/sighting.ts';
import { durationOf, listOf, sentence } from '../sentences/grammar.ts';
import { clauseOf, doubtOf, lastSeenOf, nothingFound, whenOf } from '../sentences/sightings.ts';
import { actorOf, placeOf } from '../sentences/subjects.ts';
import { RETURNED_MOMENTS } from './occurrences.ts';

/** The stay that began first need not be the one that ended first. */
function earliest(inquiry: Inquiry, span: Span): Sighting | undefined {
  const [moment] = inquiry.evidence.list(span, { order: 'earliest', limit: 1 });
  if (!moment || inquiry.search.event !== 'end' || moment.toMs >= span.toMs) return moment;
  return earliest(inquiry, { ...span, toMs: moment.toMs }) ?? moment;
}

/** A period that was named is reported whole. Of the whole history, only the part that matters is. */
function searched(inquiry: Inquiry, relevant: Sight): Sight {
  return inquiry.query.period === 'always' ? relevant : inquiry.sight();
}

export function first(inquiry: Inquiry): Finding {
  const { span, search } = inquiry;
  const moment = earliest(inquiry, span);
  if (!moment) return nothingFound(inquiry);
  const atMs = Math.max(inquiry.timeOf(moment), span.fromMs);
  // Only what came before could change the answer.
  const sight = inquiry.sight({ fromMs: span.fromMs, toMs: Math.min(Math.max(atMs, span.fromMs + 60_000), span.toMs) });
  const lookalike = inquiry.lookalike(sight.span);
  const lines = [
    sentence(clauseOf(inquiry, moment)),
    sentence(
      `that was the first ${search.event === 'present' ? 'sighting' : 'time'}`,
      sight.gaps.length > 0 && 'that I saw',
      whenOf(inquiry),
    ),
    ...(lookalike ? [sentence('before that,', doubtOf(inquiry, lookalike))] : []),
  ];
  return { verdict: 'seen', lines, sight: searched(inquiry, sight), atMs, camera: moment.camera, moments: [moment] };
}

export function last(inquiry: Inquiry): Finding {
  const { evidence, span, search, view } = inquiry;
  const moment = evidence.last(span);
  if (!moment) return nothingFound(inquiry);
  const stay = search.event === 'present' && moment.label !== 'fall' && !moment.edge;
  const atMs = stay ? Math.min(moment.toMs, span.toMs) : inquiry.timeOf(moment);
  // Only what came after could change the answer.
  const sight = inquiry.sight({
    fromMs: Math.max(span.fromMs, atMs < span.toMs ? atMs : moment.fromMs),
    toMs: span.toMs,
  });
  const ago = span.toMs === view.asOfMs && view.asOfMs - atMs >= 60_000 && `, ${durationOf(view.asOfMs - atMs)} ago`;
  const lines =
    stay && moment.state !== 'open' && moment.toMs <= span.toMs
      ? [sentence(lastSeenOf(inquiry, moment), ago)]
      : [sentence(clauseOf(inquiry, moment), !stay && moment.label !== 'fall' && search.event !== 'away' && ago)];
  if (stay && moment.state === 'lost') lines.push('I could not see what happened next.');
  else if (stay && moment.direction === 'out')
    lines.push(sentence(moment.label === 'person' ? 'they were' : `${actorOf(moment)} was`, 'going out'));
  else if (!stay)
    lines.push(
      sentence(
        'that was the last time',
        sight.gaps.length > 0 && 'that I saw',
        typeof inquiry.query.period === 'object' && whenOf(inquiry),
      ),
    );
  const lookalike = inquiry.lookalike(sight.span);
  const later = lookalike && lookalike.toMs > moment.toMs ? [lookalike] : [];
  lines.push(...later.map((other) => sentence('after that,', doubtOf(inquiry, other))));
  return {
    verdict: 'seen',
    lines,
    sight: searched(inquiry, sight),
    atMs,
    camera: moment.camera,
    moments: [moment, ...later],
  };
}

/** The camera of the moment that ended last, and any others that have the subject in view. */
export function where(inquiry: Inquiry): Finding {
  const finding = last(inquiry);
  const [moment] = finding.moments ?? [];
  if (finding.verdict !== 'seen' || moment?.state !== 'open' || inquiry.search.event !== 'present') return finding;
  const now = { fromMs: inquiry.view.asOfMs, toMs: inquiry.view.asOfMs };
  const others = inquiry.evidence
    .list(now, { order: 'latest', limit: RETURNED_MOMENTS })
    .filter(({ camera }) => camera !== moment.camera);
  if (others.length === 0 || inquiry.span.toMs < now.toMs) return finding;
  const also = listOf([...new Set(others.map((other) => `${actorOf(other)} ${placeOf(inquiry.camera(other))}`))]);
  return { ...finding, lines: [...finding.lines, sentence('I also see', also)], moments: [moment, ...others] };
}
