// Questions about now: who is in view, whether anyone is home, and whether the dog is out.

import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import type { Sighting } from '../evidence/sighting.ts';
import { isAbout, WALKING_LABELS } from '../query.ts';
import { counted, listOf, sentence } from '../sentences/grammar.ts';
import { clauseOf, lastSeenOf, nothingFound } from '../sentences/sightings.ts';
import { actorOf, placeOf } from '../sentences/subjects.ts';
import { DAY_MS } from '../times/calendar.ts';
import { RETURNED_MOMENTS } from './occurrences.ts';

export const ROOMS_WITHOUT_CAMERA = 'I cannot see into rooms that have no camera.';
const MOST_IN_VIEW = 1000;
const MOST_CROSSINGS = 50;

export function presence(inquiry: Inquiry): Finding {
  if (
    inquiry.search.event === 'away' &&
    inquiry.view.cameras.some(({ outdoor }) => outdoor) &&
    !isAbout(inquiry.search, 'person')
  ) {
    const outside = inquiry.with({ event: 'present', place: 'outdoors' });
    if (outside.evidence.count(outside.span) > 0) return presence(outside);
  }
  const inView = inquiry.evidence
    .list(inquiry.span, { order: 'latest', limit: MOST_IN_VIEW })
    .filter(({ state }) => state === 'open');
  const [latest] = inView;
  if (!latest) return absent(inquiry);
  const sight = inquiry.sight(inquiry.search.event === 'away' ? latest : inquiry.span);
  const byCamera = Map.groupBy(inView, ({ camera }) => camera);
  const here = [...byCamera].map(([camera, moments]) => `${company(moments)} ${placeOf(inquiry.camera({ camera }))}`);
  const many = inView.length > 1 && inquiry.search.event !== 'away';
  const lines = many
    ? [sentence('I see', listOf(here), 'now')]
    : inView.slice(0, 4).map((moment) => sentence(clauseOf(inquiry, moment)));
  if (inquiry.query.form === 'count' && sight.blind) lines.push('There may be more.');
  if (inquiry.query.form === 'count' && byCamera.size > 1)
    lines.push('Where two cameras overlap, the same one may be counted twice.');
  const moments = inView.slice(0, RETURNED_MOMENTS);
  return { verdict: 'seen', lines, sight, count: inView.length, atMs: latest.fromMs, camera: latest.camera, moments };
}

function company(moments: Sighting[]): string {
  const kinds = [...Map.groupBy(moments, actorOf)];
  return listOf(
    kinds.map(([actor, same]) =>
      same.length > 1 && !same[0]?.name ? counted(same.length, same[0]?.label ?? '') : actor,
    ),
  );
}

/** Nobody is in view. What was last seen says how much that means. */
function absent(inquiry: Inquiry): Finding {
  const { search, view } = inquiry;
  const finding = nothingFound(inquiry);
  if (finding.verdict === 'not_seen') finding.count = 0;
  if (finding.moments || search.longerThanMs !== undefined) return finding;
  const last = inquiry.evidence.last({ fromMs: 0, toMs: view.asOfMs });
  const lines = [...finding.lines];
  const moments = last ? [last] : [];
  if (search.event === 'away') {
    // A door that was unwatched since the last return may have been used.
    const since = inquiry.sight({ fromMs: last?.toMs ?? view.asOfMs, toMs: view.asOfMs });
    const wider = finding.verdict === 'not_seen' ? nothingFound(inquiry, since) : finding;
    return {
      ...wider,
      lines: [...wider.lines, ...moments.map((one) => sentence('the last time,', clauseOf(inquiry, one)))],
      moments,
    };
  }
  if (last) {
    lines.push(sentence(lastSeenOf(inquiry, last), last.state === 'lost' && ', and could not see what happened next'));
  }
  if (search.place === 'indoors' && search.exceptCameras.length === 0 && isAbout(search, ...WALKING_LABELS)) {
    const doors = doorEvidence(inquiry, last);
    const rooms = finding.sight.cameras.length <= 4 && listOf(finding.sight.cameras.map(placeOf), 'or');
    if (finding.verdict === 'not_seen' && isAbout(search, 'person'))
      lines[0] = sentence('nobody is in view', rooms, doors.inside && `, but ${doors.inside}`);
    else if (doors.inside) lines.push(sentence(doors.inside));
    lines.push(...doors.lines, ROOMS_WITHOUT_CAMERA);
    moments.push(...doors.moments.filter(({ id }) => id !== last?.id));
  }
  return { ...finding, lines, moments };
}

interface DoorEvidence {
  /** Why someone may be inside all the same. */
  inside?: string;
  lines: string[];
  moments: Sighting[];
}

/** What the doors say about who is inside. */
export function doorEvidence(inquiry: Inquiry, lastIndoors?: Sighting): DoorEvidence {
  const { view, times } = inquiry;
  if (!view.cameras.some(({ door, removedMs }) => door && removedMs === undefined)) {
    return { lines: ['No camera is marked as watching a door, so I cannot tell who came or went.'], moments: [] };
  }
  const [ins, outs] = [inquiry.with({ event: 'in', place: 'doors' }), inquiry.with({ event: 'out', place: 'doors' })];
  const always = { fromMs: 0, toMs: view.asOfMs };
  const [cameIn, wentOut] = [ins.evidence.last(always), outs.evidence.last(always)];
  const them = isAbout(inquiry.search, 'person') ? 'them leave' : 'a way out since';
  const latest = cameIn && cameIn.fromMs >= (wentOut?.fromMs ?? 0) ? cameIn : wentOut;
  const sinceMs = latest?.fromMs ?? view.asOfMs;
  const unwatched = [
    ...new Set(ins.sight({ fromMs: sinceMs, toMs: view.asOfMs }).gaps.map(({ camera }) => camera.name)),
  ];
  const lines =
    unwatched.length > 0
      ? [`${listOf(unwatched)} could not see for part of the time since, so I may have missed a crossing.`]
      : [];
  const moments = latest ? [latest] : [];
  if (latest && latest === cameIn) {
    return {
      inside: `${actorOf(latest)} came in ${times.at(latest.fromMs)} and I have not seen ${them}`,
      lines,
      moments,
    };
  }
  if (lastIndoors && lastIndoors.direction !== 'out' && lastIndoors.toMs > (wentOut?.toMs ?? 0) + 60_000) {
    return {
      inside: `I have seen nobody go out since ${actorOf(lastIndoors)} was indoors ${times.at(lastIndoors.toMs)}`,
      lines,
      moments,
    };
  }
  if (!wentOut) return { lines, moments };
  const day = { fromMs: wentOut.fromMs - DAY_MS, toMs: view.asOfMs };
  const crossings = [ins, outs].flatMap(({ evidence }) =>
    evidence.stays(day).map(({ fromMs }) => ({ fromMs, step: evidence === ins.evidence ? 1 : -1 })),
  );
  const remaining = crossings
    .sort((a, b) => a.fromMs - b.fromMs)
    .reduce((inside, { step }) => Math.max(0, inside + step), 0);
  // At a busy door a few missed crossings swamp the balance.
  const inside =
    remaining > 0 && crossings.length <= MOST_CROSSINGS ? 'more came in than I have seen go out' : undefined;
  return {
    inside,
    lines: [sentence(clauseOf(outs, wentOut), ', the last crossing of a door that I saw'), ...lines],
    moments,
  };
}
