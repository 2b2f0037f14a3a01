/** A standing request has come true. */
export interface Finding {
  /** Names the event. No request fires twice with one key. */
  key: string;
  atMs: number;
  headline: string;
  detail?: string;
  /** Set only if the finding rests on this camera alone, since connections that have it are told too. */
  camera?: string;
  moment?: string;
  /** The cameras could not see. That is said, but it does not use up a request for one alert. */
  blind?: boolean;
  /** Subjects that share this, and come into view together, are one event. */
  arrival?: string;
}

export interface Judgement {
  findings?: Finding[];
  /** To be stored with the request, and handed back next time. */
  mark?: string;
  /** When to judge again if nothing is seen before then. */
  dueMs?: number;
}
