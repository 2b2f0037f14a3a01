import { formatTime } from '../protocol/fields.ts';
import type { Span } from '../protocol/history.ts';
import { ALL_TIME } from './deletion.ts';
import { alertRecord, cameraRecord, coverageRecord, momentRecord, stationRecord } from './records.ts';
import { type AlertRow, alertFromRow, type MomentRow, momentFromRow } from './rows.ts';
import { openHistoryDatabase } from './schema.ts';
import { HistoryView } from './view.ts';

const CHUNK_CHARACTERS = 64 * 1024;

/** The whole history as JSON Lines, in pieces of text. It is one snapshot, even while the hub goes on writing. */
export function* exportHistory(dataFolder: string): Generator<string> {
  let chunk = '';
  for (const record of records(dataFolder)) {
    chunk += `${JSON.stringify(record)}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

function* records(dataFolder: string): Generator<object> {
  const db = openHistoryDatabase(dataFolder, { readOnly: true });
  try {
    db.exec('BEGIN');
    const view = new HistoryView(db, 'all', ALL_TIME.toMs);
    yield stationRecord(view.station);
    yield* view.cameras.map(cameraRecord);
    for (const { name, label, cameras, sinceMs } of view.taught()) {
      yield { type: 'taught', name, label, cameras, since: formatTime(sinceMs) };
    }
    const spans = db.iterate<Span & { camera: string }>(
      'SELECT camera, from_ms AS fromMs, to_ms AS toMs FROM coverage',
    );
    for (const span of spans) yield coverageRecord(span.camera, span);
    for (const row of db.iterate<MomentRow>('SELECT * FROM moments ORDER BY rowid')) {
      // Only the view knows how far an open moment reaches.
      yield momentRecord((row.state === 'open' && view.moment(row.id)) || momentFromRow(row));
    }
    for (const row of db.iterate<AlertRow>('SELECT * FROM alerts ORDER BY serial'))
      yield alertRecord(alertFromRow(row));
  } finally {
    db.close();
  }
}
