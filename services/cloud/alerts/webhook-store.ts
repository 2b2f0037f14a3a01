import type { CloudDatabase } from '../storage/database.ts';

/** Where a connection's alerts go, for its card. */
export interface WebhookSummary {
  host: string;
  lastSentMs?: number;
  lastFailure?: string;
}

export async function webhookSummaries(db: CloudDatabase, connection: string): Promise<WebhookSummary[]> {
  const rows = await db
    .selectFrom('webhooks')
    .selectAll()
    .where('connection', '=', connection)
    .orderBy('slot')
    .execute();
  return rows.map((row) => ({
    host: row.host,
    lastSentMs: row.last_sent_ms ?? undefined,
    lastFailure: row.last_failure ?? undefined,
  }));
}
