const KiB = 1024;

export const TERMINAL = {
  columns: 120,
  rows: 40,
  approvalMs: 60_000,
  /** A session that its client neither types in nor reads is closed after this long. */
  idleMs: 30 * 60_000,
  endpoints: 64,
  openSessions: 16,
  /** Of one connection. */
  waitingAsks: 3,
  /** Kept for one client. One without a stream never collects them. */
  notices: 100,
  /** A client whose stream the station has not heard of for this long is gone. */
  silenceMs: 60_000,
  keptBytes: 1024 * KiB,
  readBytes: 64 * KiB,
  typedBytes: 16 * KiB,
  /** Shorter than the link's deadline. */
  longestWaitMs: 20_000,
} as const;
