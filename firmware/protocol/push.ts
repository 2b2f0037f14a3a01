// Web Push, as the cloud and the app's service worker both see it.
import { z } from 'zod';
import type { AlertKind } from './history.ts';

const Key = (length: number) =>
  z
    .string()
    .overwrite((text) => text.replace(/=+$/, ''))
    .length(length)
    .regex(/^[\w-]*$/, 'is not base64url');

/** What `PushSubscription.toJSON()` gives. */
export const PushSubscription = z.object({
  endpoint: z.url({ protocol: /^https$/, error: 'is not an https address' }).max(2000),
  keys: z.object({ p256dh: Key(87), auth: Key(22) }),
});
export type PushSubscription = z.output<typeof PushSubscription>;

/** The JSON in a push event. */
export interface PushMessage {
  kind: AlertKind | 'notice' | 'test';
  title: string;
  body: string;
  /** The page that a tap opens. Only the owner's browsers get one. */
  path?: string;
  /** The same in each repeat of an alert, so that one notification replaces the last. */
  tag?: string;
  urgent?: boolean;
  /** A request for approval, which lapses in a minute. */
  brief?: true;
  atMs?: number;
  /** On a fall: post it to `/api/push/acknowledge` as `token` to end the repeats. */
  acknowledge?: string;
}

export interface PushReceiver {
  id: string;
  role: 'owner' | 'member';
  name: string;
  /** `lost` is a browser whose push service has dropped it. It gets nothing until it subscribes again. */
  state: 'invited' | 'invitation_ended' | 'on' | 'lost';
  lastSentMs?: number;
  lastFailure?: string;
}
