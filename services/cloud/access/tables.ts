import type { ColumnDefinitionBuilder } from 'kysely';
import type { AgentLevel } from '../../../firmware/protocol/levels.ts';
import type { CloudDatabase, Migrations } from '../storage/database.ts';

export type ConnectionKind = 'assistant' | 'agentKey' | 'terminal';

// An account is only an id: it is what passkeys, stations and connections have in common.
declare module '../storage/database.ts' {
  interface Tables {
    passkeys: { id: string; account: string; public_key: string; name: string; created_ms: number };
    sessions: {
      hash: string;
      account: string;
      /** The id of the passkey or password that opened it. */
      proof: string;
      expires_ms: number;
    };
    /** The device that a session's browser has on a station. Each ends with the other. */
    browsers: { session: string; station: string; device: string };
    pairings: {
      station: string;
      id: string;
      account: string;
      created_ms: number;
      paused_ms: number;
      resumed_ms: number;
      /** The ids of the passkeys that the station has pinned, separated by spaces. */
      passkeys: string;
    };
    codes: { station: string; hash: string };
    connections: {
      id: string;
      account: string;
      kind: ConnectionKind;
      name: string;
      level: AgentLevel;
      /** Of an agent key. */
      key_hash: string | null;
      used_ms: number | null;
      created_ms: number;
    };
    grants: {
      connection: string;
      station: string;
      device: string;
      sealed_key: string;
      created_ms: number;
      expires_ms: number;
    };
    tombstones: { station: string; id: string; at_ms: number };
    /** OAuth's clients, codes and tokens, and spent sign-in challenges. */
    records: {
      model: string;
      hash: string;
      sealed: string;
      connection: string | null;
      /** A second way to find it: a device's user code. */
      alias: string | null;
      consumed_ms: number | null;
      expires_ms: number;
    };
  }
}

interface Table {
  key: string[];
  text: string;
  times?: string;
  indexes?: string;
}

/** A column whose name ends in `?` may be null. */
const FIRST_TABLES: Record<string, Table> = {
  passkeys: { key: ['id'], text: 'account public_key name', times: 'created_ms', indexes: 'account' },
  sessions: { key: ['hash'], text: 'account proof', times: 'expires_ms', indexes: 'account' },
  browsers: { key: ['station', 'device'], text: 'session', indexes: 'session' },
  pairings: {
    key: ['station'],
    text: 'id account passkeys',
    times: 'created_ms paused_ms resumed_ms',
    indexes: 'account',
  },
  codes: { key: ['station'], text: 'hash', indexes: 'hash' },
  connections: {
    key: ['id'],
    text: 'account kind name level key_hash?',
    times: 'used_ms? created_ms',
    indexes: 'account key_hash',
  },
  grants: {
    key: ['connection', 'station'],
    text: 'device sealed_key',
    times: 'created_ms expires_ms',
    indexes: 'station expires_ms',
  },
  tombstones: { key: ['station', 'id'], text: '', times: 'at_ms' },
  records: {
    key: ['model', 'hash'],
    text: 'sealed connection? alias?',
    times: 'consumed_ms? expires_ms',
    indexes: 'connection alias expires_ms',
  },
};

export const words = (text = ''): string[] => text.split(' ').filter(Boolean);

async function createTable(db: CloudDatabase, name: string, { key, text, times, indexes }: Table): Promise<void> {
  let table = db.schema.createTable(name).addPrimaryKeyConstraint(`${name}_key`, key as never[]);
  for (const column of [...key, ...words(text), ...words(times)]) {
    const rule = (definition: ColumnDefinitionBuilder) => (column.endsWith('?') ? definition : definition.notNull());
    table = table.addColumn(column.replace('?', ''), words(times).includes(column) ? 'bigint' : 'text', rule);
  }
  await table.execute();
  for (const column of words(indexes)) {
    await db.schema.createIndex(`${name}_by_${column}`).on(name).column(column).execute();
  }
}

export const accessMigrations: Migrations = {
  async '0001-access'(db) {
    for (const [name, table] of Object.entries(FIRST_TABLES)) await createTable(db, name, table);
  },
};
