// Puts a finding into the contract's form: verdict, evidence, period and gaps, footer, links.
import type { HistoryView } from '../history/view.ts';
import type { Answer, AnswerMoment, Verdict } from '../protocol/answer.ts';
import { formatTime } from '../protocol/fields.ts';
import { utcMinute } from '../protocol/link-outage.ts';
import { livePath, momentPath } from '../protocol/links.ts';
import { lengthOf } from '../protocol/spans.ts';
import type { Finding, Inquiry } from './evidence/inquiry.ts';
import { gapClauses } from './sentences/gaps.ts';
import { sentence } from './sentences/grammar.ts';
import { searchSentence } from './sentences/search.ts';

/** Assistants drop a result that is too long. The text still sums up every gap. */
const MOST_GAPS = 300;

function footerOf(view: HistoryView): string {
  return `(${view.station.name}, ${utcMinute(view.asOfMs)})`;
}

/** A reply that searched nothing. */
export function plainReply(view: HistoryView, verdict: Verdict, lines: readonly string[]): Answer {
  const now = formatTime(view.asOfMs);
  return {
    text: [...lines, footerOf(view)].join('\n'),
    verdict,
    searched: { from: now, to: now },
    gaps: [],
    moments: [],
  };
}

/** Adds a line to a reply, just above its footer. */
export function withLine(answer: Answer, view: HistoryView, line: string): Answer {
  const at = answer.text.lastIndexOf(footerOf(view));
  return {
    ...answer,
    text: at < 0 ? `${answer.text}\n${line}` : `${answer.text.slice(0, at)}${line}\n${answer.text.slice(at)}`,
  };
}

export function replyOf(finding: Finding, inquiry: Inquiry, appUrl: string): Answer {
  const { view, times } = inquiry;
  const { verdict, sight, count, groups, next_cursor, atMs, durationMs, moments = [] } = finding;
  const station = view.station.id;
  const listed = moments.map(
    (moment): AnswerMoment => ({
      id: moment.id,
      camera: inquiry.camera(moment).name,
      label: moment.label,
      name: moment.name,
      from: formatTime(moment.fromMs),
      to: formatTime(moment.toMs),
      direction: moment.direction,
      state: moment.state,
      model_description: moment.description,
      picture_available: moment.hasPicture === true,
      clip_available: moment.hasClip === true,
      link: appUrl + momentPath(station, moment.camera, moment.fromMs),
    }),
  );

  const [main] = listed;
  const live = finding.camera ?? moments[0]?.camera ?? sight.cameras[0]?.id ?? '';
  const lines = [
    ...finding.lines,
    main?.model_description &&
      `A language model, which can be wrong, described the picture ${times.at(Date.parse(main.from))} as: ${JSON.stringify(main.model_description)}`,
    main?.clip_available && 'There is a clip.',
    searchSentence(inquiry, sight),
    ...(finding.gapsSaid ? [] : gapClauses(sight, times, view.asOfMs).map((clause) => sentence(clause))),
    sight.gaps.length > MOST_GAPS &&
      `“gaps” lists the longest ${MOST_GAPS}. Ask about a shorter period for the others.`,
    footerOf(view),
    main && `See the moment: ${main.link}`,
    `Watch live in Watchful: ${appUrl}${livePath(station, live)}`,
  ];
  const longest = sight.gaps.toSorted((a, b) => lengthOf(b) - lengthOf(a)).slice(0, MOST_GAPS);
  return {
    text: lines.filter(Boolean).join('\n'),
    verdict,
    count,
    at: atMs === undefined ? undefined : formatTime(atMs),
    camera: finding.camera === undefined ? undefined : inquiry.camera({ camera: finding.camera }).name,
    duration_s: durationMs === undefined ? undefined : Math.round(durationMs / 1000),
    groups,
    searched: { from: formatTime(sight.span.fromMs), to: formatTime(sight.span.toMs) },
    gaps: longest
      .sort((a, b) => a.fromMs - b.fromMs)
      .map(({ camera, fromMs, toMs }) => ({ camera: camera.name, from: formatTime(fromMs), to: formatTime(toMs) })),
    moments: listed,
    next_cursor,
  };
}
