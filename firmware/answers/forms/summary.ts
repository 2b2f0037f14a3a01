// What happened in a period: falls first, then people, pets, vehicles and scenes.

import { totalOf, unionOf } from '../../protocol/spans.ts';
import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import type { Sighting } from '../evidence/sighting.ts';
import { FALL, isAbout, PERSON, PET_LABELS, VEHICLE_LABELS } from '../query.ts';
import { counted, durationOf, listOf, sentence, timesOf } from '../sentences/grammar.ts';
import { clauseOf, nothingFound, whenOf, whereOf } from '../sentences/sightings.ts';
import { actorOf, whereSeen } from '../sentences/subjects.ts';
import { RETURNED_MOMENTS } from './occurrences.ts';

const SPELLED_OUT_FALLS = 5;

export function summary(asked: Inquiry): Finding {
  const inquiry = asked.with({ event: 'present' });
  const { span, view, search, scope } = inquiry;
  const sight = inquiry.sight();
  const general = search.subjects.some(({ noun }) => noun === 'activity');
  const cameras = scope.cameras.map(({ id }) => id);

  const least = sight.gaps.length > 0 ? 'at least ' : '';

  const ofFalls = inquiry.with({ subjects: [FALL], place: cameras, period: span });
  const withFalls = general || isAbout(search, 'person') || isAbout(search, 'fall');
  const falls = withFalls ? ofFalls.evidence.list(span, { order: 'latest', limit: 1000 }) : [];
  const points = falls.slice(0, SPELLED_OUT_FALLS).map((fall) => sentence(clauseOf(ofFalls, fall, inquiry.briefTimes)));
  if (falls.length > SPELLED_OUT_FALLS)
    points.push(sentence(`there were ${counted(falls.length - SPELLED_OUT_FALLS, 'earlier possible fall')}`));

  const scenes = general
    ? view.series().filter(({ label, camera }) => label === 'scene' && cameras.includes(camera))
    : [];
  const kinds = Map.groupBy(
    [...scope.series, ...scenes],
    ({ label, name }) => `${rankOf(label)} ${label} ${label === 'person' ? '' : name}`,
  );
  for (const [, series] of [...kinds].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const { label = '', name = '' } = series[0] ?? {};
    const stays = view.select(series, { event: 'present' });
    const [first] = stays.list(span, { order: 'earliest', limit: 1 });
    const last = first && stays.last(span);
    if (!first || !last) continue;
    const count = stays.count(span);
    if (count === 1) points.push(sentence(clauseOf(inquiry, last, inquiry.briefTimes)));
    else if (label === 'scene' || label === 'thing') {
      points.push(
        sentence(
          `I saw ${actorOf(last)} for ${least}${durationOf(totalOf(unionOf(stays.stays(span), span)))} in all, last`,
          lastSeen(inquiry, last),
        ),
      );
    } else {
      const from = first.fromMs > span.fromMs && `first ${inquiry.briefTimes.at(first.fromMs)} and`;
      points.push(
        sentence(
          `I saw ${label === PERSON.noun ? 'people' : actorOf({ label, name })} ${least}${timesOf(count)},`,
          from,
          'last',
          lastSeen(inquiry, last),
        ),
      );
    }
    const [ins = 0, outs = 0] = (['in', 'out'] as const).map((event) => view.select(series, { event }).count(span));
    const crossings = [ins > 0 && `came in ${timesOf(ins)}`, outs > 0 && `went out ${timesOf(outs)}`].filter(
      (part) => part !== false,
    );
    if (crossings.length > 0)
      points.push(`${points.pop()} ${sentence(label === 'person' ? 'people' : actorOf(last), listOf(crossings))}`);
  }

  if (points.length === 0) {
    const finding = nothingFound(inquiry, sight);
    // A quiet day is still a day that was watched and can be reported.
    return general && finding.verdict === 'not_seen' ? { ...finding, verdict: 'seen' } : finding;
  }
  if (withFalls && falls.length === 0) points.push('I saw no fall.');
  const lead = `${sight.mostlyMissed ? 'I could not see for most of that time. ' : ''}Here is what I saw ${[whereOf(inquiry), whenOf(inquiry)].filter(Boolean).join(' ')}:`;
  const latest = isAbout(search, 'fall')
    ? []
    : inquiry.evidence.list(span, { order: 'latest', limit: RETURNED_MOMENTS });
  const moments = [...falls, ...latest.filter(({ id }) => !falls.some((fall) => fall.id === id))].slice(
    0,
    RETURNED_MOMENTS,
  );
  return { verdict: 'seen', lines: [lead, ...points.map((point) => `- ${point}`)], sight, moments };
}

function rankOf(label: string): number {
  return label === 'person' ? 0 : PET_LABELS.includes(label) ? 1 : VEHICLE_LABELS.includes(label) ? 2 : 3;
}

function lastSeen(inquiry: Inquiry, last: Sighting): string {
  const when =
    last.toMs > inquiry.span.toMs
      ? `from ${inquiry.briefTimes.time(last.fromMs)} on`
      : inquiry.briefTimes.at(last.toMs);
  return `${whereSeen(last, inquiry.camera(last))} ${last.state === 'open' && last.toMs === inquiry.span.toMs ? 'just now' : when}`;
}
