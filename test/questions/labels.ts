// Compares what was understood with a label. A line of a question file is `question | label`, and a label has these
// parts in any order, parted by spaces. `_` is a space in a name, and ` / ` parts readings that are equally right.
//   form      any by default                    event    present by default
//   subject   a noun, person by default         place    @Camera+Camera or @indoors, anywhere by default
//   -name     a camera or subject left out      >10      longer than 10 minutes       by:day   grouping
//   period    now, always, d0 (today), d-1, or 9..14:30, d-1T22..6, d-2..now       vs:d-1   the other period
//   =longest  the measure
// Whole labels: decline (unknown or unclear), refused, watch, stop, watches. `A >> B` asks B as a follow-up to A.
import { isDeepStrictEqual } from 'node:util';
import { Temporal } from 'temporal-polyfill';
import { Declined, type Query } from '../../firmware/answers/query.ts';
import { understand } from '../../firmware/answers/understand.ts';
import type { HistoryView } from '../../firmware/history/view.ts';

const FORMS = 'any count first last where duration busiest quietest compare summary cameras list'.split(' ');
const EVENTS = 'present start end in out away'.split(' ');

function timeOf(text: string, { asOfMs, station }: HistoryView): number {
  if (text === 'now') return asOfMs;
  const [, days = '0', hour = '0', minute = '0'] = text.match(/^(?:d(-?\d+)T?)?(\d+)?(?::(\d+))?$/) ?? [];
  const today = Temporal.Instant.fromEpochMilliseconds(asOfMs).toZonedDateTimeISO(station.timezone);
  const time = today.add({ days: Number(days) }).withPlainTime({ hour: Number(hour), minute: Number(minute) });
  return Math.min(time.epochMilliseconds, asOfMs);
}

function periodOf(text: string, view: HistoryView) {
  if (text === 'now' || text === 'always') return text;
  const [from = '', to = `d${Number(from.slice(1)) + 1}`] = text.split('..');
  return { fromMs: timeOf(from, view), toMs: timeOf(to, view) };
}

function expected(label: string, view: HistoryView) {
  const reading = { form: 'any', event: 'present', subjects: 'person', place: 'anywhere', except: [] as string[] };
  for (const part of label.split(' ').map((each) => each.replaceAll('_', ' '))) {
    if (FORMS.includes(part)) reading.form = part;
    else if (EVENTS.includes(part)) reading.event = part;
    else if (part.startsWith('@')) reading.place = part.slice(1).split('+').sort().join('+');
    else if (part.startsWith('-')) reading.except = [...reading.except, part.slice(1)].sort();
    else if (part.startsWith('>')) Object.assign(reading, { longerThanMs: Number(part.slice(1)) * 60_000 });
    else if (part.startsWith('=')) Object.assign(reading, { measure: part.slice(1) });
    else if (part.startsWith('by:')) Object.assign(reading, { groupBy: part.slice(3) });
    else if (part.startsWith('vs:')) Object.assign(reading, { against: periodOf(part.slice(3), view) });
    else if (/^(now|always|d?-?\d)/.test(part)) Object.assign(reading, { period: periodOf(part, view) });
    else reading.subjects = part.split('+').sort().join('+');
  }
  return reading;
}

function readingOf(query: Query, view: HistoryView) {
  const { form, event, place, period, against, groupBy, longerThanMs, measure } = query;
  const nameOf = (id: string) => view.camera(id).name;
  return JSON.parse(
    JSON.stringify({
      ...{
        form,
        event,
        period,
        against,
        longerThanMs,
        measure,
        groupBy: groupBy === 'hour' && form !== 'count' ? undefined : groupBy,
      },
      subjects: query.subjects
        .map(({ noun }) => noun)
        .sort()
        .join('+'),
      place: typeof place === 'string' ? place : place.map(nameOf).sort().join('+'),
      except: [...query.exceptCameras.map(nameOf), ...query.exceptSubjects.map(({ noun }) => noun)].sort(),
    }),
  );
}

function outcomeOf(question: string, view: HistoryView) {
  let query: Query | undefined;
  try {
    for (const text of question.split(' >> ')) {
      const intent = understand(text, view, query);
      if (intent.kind !== 'question') return { whole: intent.kind === 'list' ? 'watches' : intent.kind };
      query = intent.query;
    }
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    return { whole: error.verdict === 'refused' ? 'refused' : 'decline', why: error.message };
  }
  return query?.caveat ? { whole: 'decline', why: query.caveat } : readingOf(query as Query, view);
}

/** `wrong` is any confident reading other than the label's, even where the answer would have come out the same. */
export function judge(line: string, view: HistoryView) {
  const [question = '', labels = ''] = line.split(' | ');
  const got = outcomeOf(question, view);
  const isRight = labels
    .split(' / ')
    .some((label) => (got.whole ? got.whole === label : isDeepStrictEqual(got, expected(label, view))));
  const declined = got.whole === 'decline' || got.whole === 'refused';
  return { line, got, outcome: isRight ? 'right' : declined ? 'declined' : 'wrong' };
}
