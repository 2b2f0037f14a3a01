// The history format: what `export` and `replay` print, and `import` reads.
import { z } from 'zod';
import { Box, formatTime, Id, Name, Time, TimeZone } from '../protocol/fields.ts';
import { type Alert, AlertKind, Direction, type Moment, type Span, type Station } from '../protocol/history.ts';
import type { StoredCamera } from './rows.ts';

const HISTORY_FORMAT = 1;

const Word = z.string().trim().toLowerCase();
const Ms = Time.transform(Date.parse);
const Text = z.string().max(4000);

/** A field that is `null` or empty counts as left out. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (value === null || value === '' ? undefined : value), schema.optional()).optional();
}

const inOrder = z.refine<{ from: number; to: number }>(({ from, to }) => from <= to, '"to" is before "from"');

export const RECORDS = {
  station: z.object({
    format: z.literal(HISTORY_FORMAT, {
      error: ({ input }) =>
        Number(input) > HISTORY_FORMAT
          ? 'is newer than this Watchful reads. Update Watchful'
          : `must be the number ${HISTORY_FORMAT}`,
    }),
    id: optional(Id),
    name: Name,
    timezone: TimeZone,
  }),
  camera: z.object({
    id: Id,
    name: Name,
    room: optional(Name),
    outdoor: optional(z.boolean()),
    door: optional(z.boolean()),
    removed: optional(Ms),
  }),
  taught: z.object({ name: Name, label: optional(Word), cameras: z.array(Id).min(1), since: Ms }),
  coverage: z.object({ camera: Id, from: Ms, to: Ms }).check(inOrder),
  moment: z
    .object({
      id: Id,
      camera: Id,
      label: Word.min(1).max(40),
      name: optional(Name),
      from: Ms,
      to: Ms,
      direction: optional(Word.pipe(Direction)),
      lost: optional(z.boolean()),
      box: optional(Box),
      description: optional(Text),
    })
    .check(inOrder),
  alert: z.object({
    id: Id,
    camera: optional(Id),
    kind: Word.pipe(AlertKind),
    at: Ms,
    headline: Text,
    detail: optional(Text),
    moment: optional(Id),
    connection: optional(Id),
    acknowledged: optional(Ms),
    resolved: optional(Ms),
  }),
};

export type RecordType = keyof typeof RECORDS;
/** A record that was read. Its times are in milliseconds. */
export type ReadRecord<Type extends RecordType> = z.output<(typeof RECORDS)[Type]>;
export type WrittenRecord<Type extends RecordType> = { type: Type } & z.input<(typeof RECORDS)[Type]>;

const optionalTime = (ms: number | undefined): string | undefined => (ms === undefined ? undefined : formatTime(ms));

export function stationRecord({ id, name, timezone }: Station): WrittenRecord<'station'> {
  return { type: 'station', format: HISTORY_FORMAT, id, name, timezone };
}

export function cameraRecord({ id, name, room, outdoor, door, removedMs }: StoredCamera): WrittenRecord<'camera'> {
  return { type: 'camera', id, name, room, outdoor, door, removed: optionalTime(removedMs) };
}

export function coverageRecord(camera: string, { fromMs, toMs }: Span): WrittenRecord<'coverage'> {
  return { type: 'coverage', camera, from: formatTime(fromMs), to: formatTime(toMs) };
}

/** A moment that is still open is written as lost from sight, since the file will never tell how it ended. */
export function momentRecord(moment: Moment): WrittenRecord<'moment'> {
  const { id, camera, label, name, direction, box, description } = moment;
  const [from, to] = [formatTime(moment.fromMs), formatTime(moment.toMs)];
  return {
    type: 'moment',
    id,
    camera,
    label,
    name,
    from,
    to,
    direction,
    lost: moment.state !== 'ended' || undefined,
    box,
    description,
  };
}

export function alertRecord(alert: Alert): WrittenRecord<'alert'> & { severity: string } {
  const { id, camera, kind, headline, detail, moment, connection } = alert;
  return {
    type: 'alert',
    id,
    camera,
    kind,
    at: formatTime(alert.atMs),
    severity: severityOf(alert),
    headline,
    detail,
    moment,
    connection,
    acknowledged: optionalTime(alert.acknowledgedMs),
    resolved: optionalTime(alert.resolvedMs),
  };
}

export function severityOf({ kind }: Alert): 'urgent' | '' {
  return kind === 'fall' ? 'urgent' : '';
}
