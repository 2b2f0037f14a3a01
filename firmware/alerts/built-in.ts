// The alerts that vision's own observations raise, live and in `replay` alike.
import type { History } from '../history/store.ts';
import type { HistoryView } from '../history/view.ts';
import type { Alert } from '../protocol/history.ts';
import type { Observation } from '../protocol/observations.ts';
import { clockTime } from './notice.ts';

const KINDS = {
  fall: { kind: 'fall', headline: (camera: string) => `Someone may have fallen: ${camera}.` },
  waiting_at_door: { kind: 'door', headline: (camera: string) => `Someone is at the door: ${camera}.` },
} as const;

/** The id comes from the event, so that seeing it twice raises one alert. */
export function alertFor(observation: Observation, view: HistoryView): Alert | undefined {
  if (observation.type !== 'fall' && observation.type !== 'waiting_at_door') return undefined;
  const { camera, moment } = observation;
  const { kind, headline } = KINDS[observation.type];
  const atMs = Math.round(observation.atMs);
  const detail = `At ${clockTime(atMs, view.station.timezone)}.`;
  return {
    id: `${kind}-${camera}-${atMs}`,
    camera,
    kind,
    atMs,
    headline: headline(view.camera(camera).name),
    detail,
    moment,
  };
}

/** Notes on the fall that the person got up, and returns that alert's id. */
export function noteGotUp(
  history: History,
  { camera, atMs, moment }: { camera: string; atMs: number; moment?: string },
): string | undefined {
  const sql = `UPDATE alerts SET resolved_ms = ?1, detail = coalesce(detail || ' ', '') || ?2 WHERE serial = (
      SELECT serial FROM alerts WHERE kind = 'fall' AND camera = ?3 AND at_ms <= ?1 ORDER BY moment IS ?4 DESC, at_ms DESC LIMIT 1
    ) AND resolved_ms IS NULL RETURNING id`;
  const note = `They got up at ${clockTime(atMs, history.station.timezone)}.`;
  return history.db.get<{ id: string }>(sql, Math.round(atMs), note, camera, moment)?.id;
}
