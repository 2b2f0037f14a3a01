import type { CloudDatabase } from '../storage/database.ts';

interface Delivered {
  last_sent_ms: number | null;
  /** Why the latest delivery failed. Null if it succeeded. */
  last_failure: string | null;
}

declare module '../storage/database.ts' {
  interface Tables {
    /** `url` and `secret` are sealed: an address often holds a token. `id` is a keyed hash of connection and address. */
    webhooks: Delivered & { id: string; connection: string; slot: number; host: string; url: string; secret: string };
    /** One browser that gets an account's alerts, or an invitation for one. */
    push_receivers: Delivered & {
      id: string;
      account: string;
      role: 'owner' | 'member';
      name: string;
      /** The hash of the invitation and, once that is taken up, of the browser's own token. */
      token_hash: string;
      invited_until_ms: number | null;
      /** Sealed. Null before an invitation is taken up, and after the push service has dropped it. */
      subscription: string | null;
      endpoint_hash: string | null;
    };
    expiry_warnings: { connection: string; expires_ms: number };
  }
}

export async function createAlertTables({ schema }: CloudDatabase): Promise<void> {
  const receivers = (name: string, texts: string[]) =>
    texts.reduce(
      (table, text) => table.addColumn(text, 'text', (column) => column.notNull()),
      schema
        .createTable(name)
        .addColumn<string>('id', 'text', (column) => column.primaryKey())
        .addColumn('last_sent_ms', 'bigint')
        .addColumn('last_failure', 'text'),
    );
  await receivers('webhooks', ['connection', 'host', 'url', 'secret'])
    .addColumn('slot', 'integer', (column) => column.notNull())
    // Slots hold the limit even when two replicas subscribe at once.
    .addUniqueConstraint('webhook_slots', ['connection', 'slot'])
    .execute();
  await receivers('push_receivers', ['account', 'role', 'name', 'token_hash'])
    .addColumn('invited_until_ms', 'bigint')
    .addColumn('subscription', 'text')
    .addColumn('endpoint_hash', 'text')
    .addUniqueConstraint('push_tokens', ['token_hash'])
    .addUniqueConstraint('push_endpoints', ['account', 'endpoint_hash'])
    .execute();
  await schema
    .createTable('expiry_warnings')
    .addColumn('connection', 'text', (column) => column.notNull())
    .addColumn('expires_ms', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('expiry_warned_once', ['connection', 'expires_ms'])
    .execute();
}
