import { z } from 'zod';
import { CameraHealth, CameraSetup } from './camera-setup.ts';
import { Id, Name, Nothing, TimeZone } from './fields.ts';
import { Camera, Station } from './history.ts';
import { request } from './request.ts';

/** A camera's id or its name. */
export const CameraReference = z.string().trim().min(1).max(128);

const { shape } = CameraSetup;

/** Fields that are left out stay as they are, and `null` clears one. */
export const CameraChanges = z
  .object({
    name: Name,
    room: z.string().trim().max(80),
    outdoor: z.boolean(),
    door: z.boolean(),
    source: shape.source,
    subSource: shape.subSource.nullable(),
    transport: shape.transport.unwrap(),
    masks: shape.masks.unwrap(),
    zones: shape.zones.unwrap(),
    doorLine: shape.doorLine.nullable(),
    flipDoor: z.boolean(),
    sleeps: z.boolean(),
  })
  .partial();
export type CameraChanges = z.output<typeof CameraChanges>;

export const NewCamera = CameraChanges.required({ name: true, source: true });
export type NewCamera = z.output<typeof NewCamera>;

/** `setup` is absent for a camera that has only a past. Its addresses come without their passwords. */
export const CameraDetails = Camera.extend({ setup: CameraSetup.optional(), health: CameraHealth.optional() });
export type CameraDetails = z.output<typeof CameraDetails>;

/** Whether a new address has to give video before it is accepted. */
const Check = z.boolean().default(true);

export const cameraRequests = {
  listCameras: request({
    level: 'ask',
    tool: {
      name: 'list_cameras',
      title: 'List cameras',
      description:
        'Lists the cameras that this connection may ask about: name, room, whether it watches a door, and whether it is ' +
        'watching right now. Also gives the time zone, and what the owner has taught the station to recognise.',
      effect: 'reads',
    },
    input: Nothing,
    output: z.object({
      station: Station,
      cameras: z.array(Camera.extend({ watching: z.boolean(), last_watched: z.string().optional() })),
      taught: z.array(z.object({ name: z.string(), label: z.string() })),
    }),
  }),
  describeCameras: request({ level: 'owner', input: Nothing, output: z.object({ cameras: z.array(CameraDetails) }) }),
  addCamera: request({ level: 'owner', input: NewCamera.extend({ check: Check }), output: CameraDetails }),
  changeCamera: request({
    level: 'owner',
    input: CameraChanges.extend({ camera: CameraReference, check: Check }),
    /** `unmaskedFiles` counts the stored pictures and clips that a new mask does not cover, so they can be purged. */
    output: CameraDetails.extend({ unmaskedFiles: z.number() }),
  }),
  /** Stops watching. The camera's past stays until `deleteHistory` removes it. */
  removeCamera: request({ level: 'owner', input: z.object({ camera: CameraReference }), output: z.object({ id: Id }) }),
  changeStation: request({
    level: 'owner',
    input: z.object({ name: Name, timezone: TimeZone }).partial(),
    output: Station,
  }),
};
