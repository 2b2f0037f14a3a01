import { z } from 'zod';
import { Id, Name, Nothing } from './fields.ts';
import { AccessId, NewPassword } from './grant.ts';
import { LEVELS } from './levels.ts';
import { LIMITS } from './limits.ts';
import { request } from './request.ts';
import { CameraReference } from './requests-cameras.ts';

/**
 * The first three are connections; a `terminal` has no camera, and its level counts for nothing.
 * `browser` is the owner's session through the cloud, and `console` the one at home.
 */
const DEVICE_KINDS = ['assistant', 'agentKey', 'terminal', 'browser', 'console'] as const;
export type DeviceKind = (typeof DEVICE_KINDS)[number];

/** Whatever holds a station key. */
export const Device = z.object({
  id: Id,
  kind: z.enum(DEVICE_KINDS),
  name: z.string(),
  /** As it is listed: `Agent · <name>` for a connection. */
  label: z.string(),
  level: z.enum(LEVELS),
  cameras: z.union([z.array(Id), z.literal('all')]),
  createdMs: z.number(),
  expiresMs: z.number(),
  /** True in a connection's last week. */
  endsSoon: z.boolean(),
  lastUsedMs: z.number().optional(),
  /** True for the session that is asking. */
  current: z.boolean(),
});
export type Device = z.output<typeof Device>;

export const ActivityEntry = z.object({
  id: z.number(),
  atMs: z.number(),
  /** Absent when nobody could be identified. */
  device: Id.optional(),
  label: z.string(),
  request: z.string(),
  /** The question, or the name of what was asked for. */
  subject: z.string(),
  outcome: z.enum(['done', 'refused', 'failed']),
  /** Why it was refused, or why it failed. */
  reason: z.string(),
  /** Repeats of a refusal are counted on one entry. */
  count: z.number(),
});
export type ActivityEntry = z.output<typeof ActivityEntry>;

/** A device's id or its name. */
const DeviceReference = z.string().trim().min(1).max(128);
const Cameras = z.array(CameraReference).max(LIMITS.cameras);

export const accessRequests = {
  describeAccess: request({
    level: 'owner',
    input: Nothing,
    output: z.object({
      paused: z.boolean(),
      hasPassword: z.boolean(),
      /** `own` is the cloud inside `watchful up`. */
      cloud: z.object({ url: z.string(), own: z.boolean(), paired: z.boolean() }).optional(),
      /** The cloud that `newCode` pairs with unless it is told another. */
      suggestedCloud: z.string().optional(),
      devices: z.array(Device),
      passkeys: z.array(z.object({ id: z.string(), name: z.string(), createdMs: z.number() })),
    }),
  }),
  /** Without `cameras` the key gets all that exist now. `key` is never shown again. */
  createAgentKey: request({
    level: 'owner',
    input: z.object({ name: Name, cameras: Cameras.optional() }),
    output: Device.extend({ key: z.string() }),
  }),
  /** Ends a connection or a session, for good. */
  turnOff: request({ level: 'owner', input: z.object({ device: DeviceReference }), output: Device }),
  /** The connection then lasts 90 days from now. */
  renew: request({ level: 'owner', input: z.object({ device: DeviceReference }), output: Device }),
  /** Without `cameras` the connection gets all that exist now. */
  chooseCameras: request({
    level: 'owner',
    input: z.object({ device: DeviceReference, cameras: Cameras.optional() }),
    output: Device,
  }),
  pauseAll: request({ level: 'owner', input: z.object({ paused: z.boolean() }), output: Nothing }),
  /** Newest first. `before` is the id of the last entry already seen. */
  listActivity: request({
    level: 'owner',
    input: z.object({
      device: Id.optional(),
      /** Leaves out all but what connections asked. */
      agents: z.boolean().optional(),
      before: z.number().optional(),
      limit: z.number().int().min(1).max(500).default(100),
    }),
    output: z.object({ entries: z.array(ActivityEntry), more: z.boolean() }),
  }),
  /**
   * A one-time code to type at `link`. It pairs the station with `cloud`, or, if the station is paired with that
   * cloud already, adds a passkey to its account.
   */
  newCode: request({
    level: 'owner',
    input: z.object({ cloud: z.string().trim().min(1).max(300).optional() }),
    output: z.object({ purpose: z.enum(['pair', 'enrol']), code: z.string(), link: z.string(), expiresMs: z.number() }),
  }),
  /** Also gives up a pairing that was begun. */
  unpair: request({ level: 'owner', input: Nothing, output: Nothing }),
  /** The sessions that the passkey opened end with it. */
  removePasskey: request({ level: 'owner', input: z.object({ id: AccessId }), output: Nothing }),
  /** Other sessions that were opened with a password end. */
  changePassword: request({ level: 'owner', input: z.object({ password: NewPassword }), output: Nothing }),
};
