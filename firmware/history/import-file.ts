import { parseInput, WatchfulError } from '../protocol/errors.ts';
import { LIMITS } from '../protocol/limits.ts';
import { Database } from '../system/database.ts';
import { RECORDS, type ReadRecord, type RecordType } from './records.ts';

const STAGING = `CREATE TABLE records (type TEXT NOT NULL, line INTEGER NOT NULL, id TEXT, json TEXT NOT NULL,
  PRIMARY KEY (type, line)) WITHOUT ROWID;
  CREATE UNIQUE INDEX records_by_id ON records (type, id) WHERE id IS NOT NULL`;
const BATCH_RECORDS = 2000;

export function lineError(line: number, fault: string): WatchfulError {
  return new WatchfulError('invalid', `Line ${line} ${fault} Nothing was imported.`);
}

export type Numbered<Type extends RecordType> = ReadRecord<Type> & { line: number };

/** A history file whose every line has been read and found sound. It is held on disk, so its size does not matter. */
export class HistoryFile {
  /** SQLite deletes a database without a name by itself. */
  readonly #db = new Database('', { migrations: [STAGING] });
  /** Each camera id that a record refers to, and the first line that does. */
  readonly cameraUses = new Map<string, number>();
  records = 0;

  static async read(bytes: AsyncIterable<Uint8Array>, onProgress: (lines: number) => void): Promise<HistoryFile> {
    const file = new HistoryFile();
    file.#db.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN');
    let line = 0;
    try {
      for await (const lines of readLines(bytes)) {
        for (const text of lines) file.#add(++line, text);
        onProgress(line);
      }
      if (file.records === 0)
        throw new WatchfulError('invalid', 'The file is empty. Name one that "watchful export" wrote.');
      return file;
    } catch (error) {
      file.close();
      throw error;
    }
  }

  #add(line: number, text: string): void {
    if (text.length > LIMITS.historyLineBytes)
      throw lineError(line, 'is longer than the limit of 1 MiB. Put each record on a line of its own.');
    if (text.trim() === '') return;
    const { type, record } = parseLine(line, text);
    const cameras = 'cameras' in record ? record.cameras : 'camera' in record && record.camera ? [record.camera] : [];
    for (const camera of cameras) if (!this.cameraUses.has(camera)) this.cameraUses.set(camera, line);

    const id = type === 'station' ? type : 'id' in record ? record.id : undefined;
    const json = JSON.stringify(record);
    if (this.#db.run('INSERT OR IGNORE INTO records VALUES (?, ?, ?, ?)', type, line, id, json) > 0) {
      this.records++;
      return;
    }
    const first = this.#db.get<{ line: number; json: string }>(
      'SELECT line, json FROM records WHERE type = ? AND id = ?',
      type,
      id,
    );
    if (first?.json === json) return;
    const fault = type === 'station' ? 'is a second station' : `is a different ${type} with the id "${id}"`;
    throw lineError(line, `${fault}, after the one on line ${first?.line}. Import each history on its own.`);
  }

  *batches<Type extends RecordType>(type: Type): Generator<Numbered<Type>[]> {
    const sql = `SELECT line, json FROM records WHERE type = ? AND line > ? ORDER BY line LIMIT ${BATCH_RECORDS}`;
    for (let after = 0; ; ) {
      const rows = this.#db.all<{ line: number; json: string }>(sql, type, after);
      if (rows.length === 0) return;
      yield rows.map(({ line, json }) => Object.assign(JSON.parse(json), { line }));
      after = rows.at(-1)?.line ?? after;
    }
  }

  *each<Type extends RecordType>(type: Type): Generator<Numbered<Type>> {
    for (const batch of this.batches(type)) yield* batch;
  }

  close(): void {
    this.#db.close();
  }
}

function parseLine(line: number, text: string): { type: RecordType; record: ReadRecord<RecordType> } {
  let value: { type?: unknown } | null;
  try {
    value = JSON.parse(text.trim());
  } catch {
    throw lineError(line, 'is not valid JSON. Each line must be one whole record.');
  }
  const type = String(value?.type).trim().toLowerCase() as RecordType;
  if (!Object.hasOwn(RECORDS, type))
    throw lineError(line, `needs a "type", one of: ${Object.keys(RECORDS).join(', ')}.`);
  try {
    return { type, record: parseInput(RECORDS[type], value, `is not a valid ${type}`) };
  } catch (error) {
    throw lineError(line, (error as Error).message);
  }
}

/** Yields the lines of each piece together. An endless line is handed over as soon as it passes the limit. */
async function* readLines(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw new WatchfulError('invalid', 'The file is not UTF-8 text. Save it as UTF-8, and import it again.');
    }
  };
  let rest = '';
  for await (const piece of bytes) {
    // A carriage return at the very end waits, since the next piece may begin with its line feed.
    const lines = (rest + decode(piece)).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() ?? '';
    yield rest.length > LIMITS.historyLineBytes ? [...lines, rest] : lines;
  }
  yield [rest + decode()];
}
