// The longest stay, the times when nobody was there, averages, and on how many days.
import type { Span } from '../../protocol/history.ts';
import { cutTo, holesIn, lengthOf, totalOf } from '../../protocol/spans.ts';
import type { Finding, Inquiry } from '../evidence/inquiry.ts';
import type { Query } from '../query.ts';
import { counted, durationOf, listOf, numberOf, pluralOf, sentence } from '../sentences/grammar.ts';
import { circumstancesOf, clauseOf, nothingFound, whenOf, whereOf, whoOf } from '../sentences/sightings.ts';
import { soughtOf } from '../sentences/subjects.ts';
import { last } from './extremes.ts';
import { comparable, groupsOf, published, unitOf } from './groups.ts';
import { any } from './occurrences.ts';

/** Shorter ones are someone passing from one camera's view to another's. */
const VACANCY_MS = 60_000;
const SPELLED_OUT = 3;

const longestFirst = (a: Span, b: Span): number => lengthOf(b) - lengthOf(a) || a.fromMs - b.fromMs;

function longest(inquiry: Inquiry): Finding {
  const { evidence, span } = inquiry;
  const [stay] = evidence.stays(span).toSorted(longestFirst);
  if (!stay) return nothingFound(inquiry);
  const [moment] = inquiry
    .with({ longerThanMs: lengthOf(stay) - 1 })
    .evidence.list(span, { order: 'earliest', limit: 1 });
  if (!moment) return nothingFound(inquiry);
  const sight = inquiry.sight();
  const lines = [
    sentence(
      'the longest that I saw',
      whenOf(inquiry),
      `was ${durationOf(lengthOf(moment))}`,
      moment.state === 'open' && 'so far',
    ),
    sentence(clauseOf(inquiry, moment, inquiry.briefTimes)),
  ];
  const figures = { atMs: moment.fromMs, camera: moment.camera, durationMs: lengthOf(moment) };
  return {
    verdict: sight.mostlyMissed && inquiry.query.period !== 'always' ? 'unknown' : 'seen',
    lines,
    sight,
    moments: [moment],
    ...figures,
  };
}

/** Time in which any of the cameras was blind is not known to be empty. */
function vacant(inquiry: Inquiry): Finding {
  const { search, span, view, query } = inquiry;
  const without = `without seeing ${soughtOf(search)} ${whereOf(inquiry)}`.trim();
  if (query.period === 'always') {
    const finding = last(inquiry);
    if (finding.verdict !== 'seen' || finding.atMs === undefined || finding.atMs === view.asOfMs) return finding;
    const durationMs = view.asOfMs - finding.atMs;
    return {
      ...finding,
      durationMs,
      lines: [sentence(`I have gone ${durationOf(durationMs)}`, without), ...finding.lines],
    };
  }
  const finding = any(inquiry);
  if (finding.verdict !== 'seen') return finding;
  const empty = holesIn([...inquiry.evidence.stays(span), ...finding.sight.gaps], span).filter(
    (hole) => lengthOf(hole) >= VACANCY_MS,
  );
  const durationMs = totalOf(empty);
  const top = empty
    .toSorted(longestFirst)
    .slice(0, SPELLED_OUT)
    .map((hole) => inquiry.briefTimes.range(hole));
  const lines =
    empty.length === 0
      ? [
          sentence(
            finding.sight.gaps.length > 0 && 'while I could see,',
            'I never went as long as a minute',
            without,
            whenOf(inquiry),
          ),
        ]
      : [
          sentence(
            `I went ${finding.sight.gaps.length > 0 ? 'at least ' : ''}${durationOf(durationMs)}`,
            without,
            whenOf(inquiry),
            empty.length > 1 && `, in ${empty.length} stretches`,
          ),
          sentence(empty.length > SPELLED_OUT ? 'the longest were' : 'that was', listOf(top)),
        ];
  return {
    verdict: finding.sight.mostlyMissed ? 'unknown' : 'seen',
    lines,
    sight: finding.sight,
    moments: finding.moments,
    durationMs,
  };
}

function average(inquiry: Inquiry): Finding {
  const { groupBy = 'day' } = inquiry.query;
  const sight = inquiry.sight();
  const groups = groupsOf(inquiry, groupBy, sight);
  if (groups.every(({ count }) => count === 0)) return nothingFound(inquiry, sight);
  const whole = comparable(inquiry, groups, groupBy);
  if (whole.length === 0)
    return { verdict: 'unknown', lines: [`I cannot tell, because I saw no ${groupBy} from start to end.`], sight };
  const mean = whole.reduce((sum, { count }) => sum + count, 0) / whole.length;
  const count = Number(mean.toFixed(mean < 100 ? 1 : 0));
  const unit = count === 1 ? unitOf(inquiry) : pluralOf(unitOf(inquiry));
  const lines = [
    sentence(`on average ${count < 100 ? count : numberOf(count)} ${unit} per ${groupBy}`, whenOf(inquiry)),
    sentence(
      `that is over the ${counted(whole.length, groupBy)} that I saw from start to end`,
      groupBy === 'hour' && ', between each day’s first activity and its last',
    ),
  ];
  return { verdict: 'seen', lines, sight, count, groups: published(groups) };
}

/** A stay that runs past midnight counts on both days. */
function days(inquiry: Inquiry): Finding {
  const finding = any(inquiry);
  if (finding.verdict !== 'seen') return finding.verdict === 'not_seen' ? { ...finding, count: 0 } : finding;
  const { sight, moments } = finding;
  const groups = groupsOf(inquiry, 'day', sight).map((day) => ({
    ...day,
    count: inquiry.evidence.count(cutTo(day, inquiry.span)),
  }));
  const some = groups.filter(({ count }) => count > 0);
  const least = groups.some(({ count, complete }) => count === 0 && !complete) ? 'at least ' : '';
  const lines = [
    sentence(
      `I saw ${whoOf(inquiry)}`,
      circumstancesOf(inquiry, `on ${least}${some.length} of the ${counted(groups.length, 'day')}`),
    ),
    ...(some.length <= 7 ? some.map(({ name }) => `- ${sentence(name)}`) : []),
  ];
  const known = finding.count !== undefined;
  return {
    verdict: known ? 'seen' : 'unknown',
    lines,
    sight,
    moments,
    count: known ? some.length : undefined,
    groups: published(groups),
  };
}

export const MEASURES: Record<NonNullable<Query['measure']>, (inquiry: Inquiry) => Finding> = {
  longest,
  vacant,
  average,
  days,
};
