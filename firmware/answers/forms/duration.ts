// How long.

import { lengthOf, totalOf, unionOf } from '../../protocol/spans.ts';
import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import { counted, durationOf, sentence } from '../sentences/grammar.ts';
import { clauseOf, latestOf, whenOf, whereOf, whoOf } from '../sentences/sightings.ts';

import { last } from './extremes.ts';
import { any } from './occurrences.ts';

export function duration(inquiry: Inquiry): Finding {
  const { search, query, view } = inquiry;
  if (search.event !== 'present' && search.event !== 'away') {
    const finding = last(inquiry);
    return { ...finding, durationMs: finding.atMs === undefined ? undefined : view.asOfMs - finding.atMs };
  }
  return typeof query.period === 'string' ? latestStay(inquiry) : timeInPeriod(inquiry);
}

function latestStay(inquiry: Inquiry): Finding {
  const finding = last(inquiry);
  const [moment] = finding.moments ?? [];
  if (finding.verdict !== 'seen' || !moment) return finding;
  if (moment.label === 'fall') return { ...finding, durationMs: moment.gotUpMs && moment.gotUpMs - moment.fromMs };
  const sight = inquiry.sight({ fromMs: moment.fromMs, toMs: inquiry.span.toMs });
  const bound =
    inquiry.search.event === 'away'
      ? moment.state === 'lost' && 'at most'
      : (moment.state === 'lost' || inquiry.beganUnseen(moment)) && 'at least';
  const over = inquiry.query.period === 'always' && moment.state !== 'open' && 'the last time,';
  const lines = [
    sentence(over, bound, durationOf(lengthOf(moment)), moment.state === 'open' && 'so far'),
    sentence(clauseOf(inquiry, moment)),
  ];
  return { ...finding, lines, sight, atMs: moment.fromMs, durationMs: lengthOf(moment) };
}

/** Time in which two cameras both had the subject counts once. */
function timeInPeriod(inquiry: Inquiry): Finding {
  const { search, span, evidence } = inquiry;
  const finding = any(inquiry);
  const [latest] = finding.moments ?? [];
  if (finding.verdict === 'not_seen') return { ...finding, durationMs: 0 };
  if (finding.verdict !== 'seen' || !latest || latest.label === 'fall') return finding;
  const stays = unionOf(evidence.stays(span), span);
  const durationMs = totalOf(stays);
  const away = search.event === 'away';
  const doubtful = finding.sight.gaps.length > 0 || inquiry.lookalike() !== undefined;
  const length = `for ${doubtful ? (away ? 'about ' : 'at least ') : ''}${durationOf(durationMs)}`;
  const sought = whoOf(inquiry);
  const parts = stays.length > 1 && `, in ${counted(stays.length, away ? 'outing' : 'stretch')}`;
  const lines = [
    sentence(away ? `${sought} was out` : `I saw ${sought} ${whereOf(inquiry)}`.trim(), length, whenOf(inquiry), parts),
    latestOf(inquiry, latest, stays.length),
  ];
  if (!finding.sight.mostlyMissed) return { ...finding, lines, durationMs };
  return {
    ...finding,
    verdict: 'unknown',
    count: undefined,
    lines: ['I cannot give the full time, because I could not see for most of it.', ...lines],
  };
}
