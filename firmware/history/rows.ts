// How the tables' rows become the protocol's types.
import type { Alert, AlertKind, Camera, Direction, Moment } from '../protocol/history.ts';

export interface CameraRow {
  id: string;
  name: string;
  room: string;
  outdoor: number;
  door: number;
  removed_ms: number | null;
}

export type StoredCamera = Camera & { removedMs?: number };

export function cameraFromRow({ id, name, room, outdoor, door, removed_ms }: CameraRow): StoredCamera {
  return { id, name, room, outdoor: outdoor === 1, door: door === 1, removedMs: removed_ms ?? undefined };
}

/** One kind of subject that one camera has seen. */
export interface Series {
  camera: string;
  label: string;
  /** '' for unnamed subjects. */
  name: string;
  longestMs: number;
}

export interface MomentRow {
  id: string;
  camera: string;
  label: string;
  name: string;
  from_ms: number;
  to_ms: number;
  direction: Direction | null;
  state: Moment['state'];
  box: string | null;
  description: string | null;
  has_picture?: number;
  has_clip?: number;
}

export const MOMENT_COLUMNS = `moments.*,
  EXISTS (SELECT 1 FROM files WHERE moment = moments.id AND kind = 'picture') AS has_picture,
  EXISTS (SELECT 1 FROM files WHERE moment = moments.id AND kind = 'clip') AS has_clip`;

export function momentFromRow(row: MomentRow): Moment {
  return {
    id: row.id,
    camera: row.camera,
    label: row.label,
    name: row.name || undefined,
    fromMs: row.from_ms,
    toMs: row.to_ms,
    direction: row.direction ?? undefined,
    state: row.state,
    box: row.box ? JSON.parse(row.box) : undefined,
    description: row.description ?? undefined,
    hasPicture: row.has_picture === 1,
    hasClip: row.has_clip === 1,
  };
}

export interface AlertRow {
  serial: number;
  id: string;
  camera: string | null;
  kind: AlertKind;
  at_ms: number;
  headline: string;
  detail: string | null;
  moment: string | null;
  connection: string | null;
  acknowledged_ms: number | null;
  resolved_ms: number | null;
}

export function alertFromRow(row: AlertRow): Alert {
  return {
    id: row.id,
    camera: row.camera ?? undefined,
    kind: row.kind,
    atMs: row.at_ms,
    headline: row.headline,
    detail: row.detail ?? undefined,
    moment: row.moment ?? undefined,
    connection: row.connection ?? undefined,
    acknowledgedMs: row.acknowledged_ms ?? undefined,
    resolvedMs: row.resolved_ms ?? undefined,
  };
}
