/** Paths into the owner's app. They open only for the signed-in owner. */
export function momentPath(station: string, camera: string, atMs: number): string {
  return `/app/v/${station}?t=${Math.floor(atMs / 1000)}&cam=${encodeURIComponent(camera)}`;
}

export function terminalPath(station: string, sessionId: string): string {
  return `/app/terminal/${station}?id=${encodeURIComponent(sessionId)}`;
}

export function livePath(station: string, camera: string): string {
  return `/app/live/${station}?cam=${encodeURIComponent(camera)}`;
}
