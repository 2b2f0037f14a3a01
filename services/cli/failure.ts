type SystemError = Error & { code?: string; path?: string; port?: number; address?: string; errcode?: number };

const SQLITE_FAULTS: Record<number, string> = {
  5: 'The data folder is busy with another Watchful command. Try again when it has finished.',
  8: 'The data folder cannot be written. Check its permissions and its disk.',
  11: 'A database in the data folder is damaged. Restore a backup.',
  13: 'The disk is full. Free some space and try again.',
  14: 'A database in the data folder cannot be opened. Check the folder and its permissions.',
  26: 'A database in the data folder is damaged. Restore a backup.',
};

const SYSTEM_FAULTS: Record<string, (error: SystemError) => string | undefined> = {
  EADDRINUSE: ({ port }) => `Port ${port} is in use. Stop what is using it, or choose another with --port.`,
  EADDRNOTAVAIL: ({ address }) => `${address} is not an address of this machine. Choose another with --host.`,
  EACCES: ({ path, port }) =>
    `This user may not use ${path ?? `port ${port}`}. Choose another, or change its permissions.`,
  ENOENT: ({ path }) => `${path} does not exist. Check the path.`,
  EISDIR: ({ path }) => `${path ?? 'That'} is a folder. Name a file.`,
  ENOTDIR: ({ path }) => `Part of ${path} is not a folder. Check the path.`,
  EEXIST: ({ path }) => `${path} is a file. Name a folder.`,
  ENOSPC: () => SQLITE_FAULTS[13],
  EROFS: ({ path }) => `${path} is on a read-only disk. Choose a folder that can be written.`,
  ERR_SQLITE_ERROR: ({ errcode = 0 }) => SQLITE_FAULTS[errcode & 0xff],
};

/** The one line that a failed command prints. */
export function describeFailure(failure: unknown): string {
  const error: SystemError = failure instanceof Error ? failure : new Error(String(failure));
  if (process.env.WATCHFUL_DEBUG) return error.stack ?? error.message;
  const known = error.name === 'WatchfulError' ? error.message : SYSTEM_FAULTS[error.code ?? '']?.(error);
  return (known ?? `Watchful failed: ${error.message}. Set WATCHFUL_DEBUG=1 to see where.`).replace(/\s*\n\s*/g, ' ');
}
