// The words for a station that the cloud cannot reach. The cloud says them at the time, and the hub records them later.
import type { Alert, Station } from './history.ts';

type Named = Pick<Station, 'name' | 'timezone'>;

export function utcMinute(atMs: number): string {
  return `${new Date(atMs).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

/** "Oct 17, 4:51 PM" at the station. */
export function stationTime({ timezone: timeZone }: Named, atMs: number): string {
  const format = { timeZone, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' } as const;
  return new Date(atMs).toLocaleString('en-US', format).replace(/\s/g, ' ');
}

export function offlineAlert(station: Named, sinceMs: number): Alert & { detail: string } {
  return {
    id: `offline-${sinceMs}`,
    kind: 'station_offline',
    atMs: sinceMs,
    headline: `${station.name} is offline`,
    detail: `Since ${stationTime(station, sinceMs)}. No alert can leave it until its power and internet are back.`,
  };
}

export function recoveredAlert(station: Named, sinceMs: number, nowMs: number): Alert {
  return {
    id: `online-${sinceMs}`,
    kind: 'recovered',
    atMs: nowMs,
    headline: `${station.name} is back online`,
    detail: `It was offline from ${stationTime(station, sinceMs)} to ${stationTime(station, nowMs)}.`,
  };
}
