import { z } from 'zod';
import { Id, Nothing } from './fields.ts';
import { JoinCode } from './node-code.ts';
import { request } from './request.ts';
import { CameraChanges, CameraDetails, CameraReference, cameraRequests } from './requests-cameras.ts';

export const FIRMWARES = ['watchful', 'home-assistant', 'thingino', 'mjpeg2sd', 'yi-hack', 'tasmota'] as const;
export const Firmware = z.enum(FIRMWARES);
export type Firmware = z.output<typeof Firmware>;

const Placement = CameraChanges.pick({ name: true, room: true, outdoor: true, door: true, sleeps: true });
const Address = z.string().trim().min(1).max(2000);

/** Its name is the node's own claim. Only the code shows which node it is. */
export const WaitingNode = z.object({ id: Id, name: z.string(), address: z.string(), sinceMs: z.number() });
export type WaitingNode = z.output<typeof WaitingNode>;

/** A camera that has a credential for the broker: one of our nodes, or other firmware. */
export const MqttCamera = z.object({
  id: Id,
  camera: Id,
  name: z.string(),
  firmware: Firmware,
  plain: z.boolean(),
  connected: z.boolean(),
  /** A stream address that it has offered. The hub does not fetch it until `approveAddress`. */
  advertised: z.string().optional(),
  /** What is wrong with what it sends, and what to do. */
  problem: z.string().optional(),
});
export type MqttCamera = z.output<typeof MqttCamera>;

/** What to type into a camera or Home Assistant. The password is shown only this once. */
export const BrokerLogin = z.object({
  host: z.string(),
  port: z.number(),
  username: z.string(),
  password: z.string(),
  /** The station's certificate in PEM form. Absent for plain MQTT. */
  certificate: z.string().optional(),
});
export type BrokerLogin = z.output<typeof BrokerLogin>;

export const FoundCamera = z.object({
  kind: z.enum(['onvif', 'usb', 'csi']),
  name: z.string(),
  /** What `addFoundCamera` takes: an ONVIF service's address, or a local device's source. */
  address: z.string(),
  /** The name of the camera that already watches it. */
  addedAs: z.string().optional(),
});
export type FoundCamera = z.output<typeof FoundCamera>;

export const HomeAssistantState = z.object({
  /** `station` is this hub's broker, and `own` is the one that Home Assistant already uses. */
  broker: z.enum(['none', 'station', 'own']),
  address: z.string().optional(),
  connected: z.boolean(),
});
export type HomeAssistantState = z.output<typeof HomeAssistantState>;

export const mqttRequests = {
  listNodes: request({
    level: 'owner',
    input: Nothing,
    output: z.object({
      waiting: z.array(WaitingNode),
      cameras: z.array(MqttCamera),
      /** `reachable` is false on loopback, where no other machine can join. */
      broker: z.object({ host: z.string(), port: z.number(), reachable: z.boolean() }),
    }),
  }),
  approveNode: request({ level: 'owner', input: Placement.extend({ code: JoinCode }), output: MqttCamera }),
  /** Ends its access and stops watching it. `removeCamera` does the same. */
  removeNode: request({ level: 'owner', input: z.object({ camera: CameraReference }), output: z.object({ id: Id }) }),
  addMqttCamera: request({
    level: 'owner',
    input: Placement.required({ name: true }).extend({ firmware: Firmware, plain: z.boolean().default(false) }),
    output: MqttCamera.extend({ login: BrokerLogin }),
  }),
  /** `address` is the one that the owner was shown, so that a node cannot swap it in between. */
  approveAddress: request({
    level: 'owner',
    input: z.object({ camera: CameraReference, address: Address }),
    output: MqttCamera,
  }),
};

export const homeAssistantRequests = {
  describeHomeAssistant: request({ level: 'owner', input: Nothing, output: HomeAssistantState }),
  /** Publishes to the broker that Home Assistant already uses. */
  connectHomeAssistant: request({
    level: 'owner',
    input: z.object({
      address: Address,
      username: z.string().max(256).optional(),
      password: z.string().max(256).optional(),
      /** The PEM certificate to trust, for a broker whose own is not publicly signed. */
      certificate: z.string().max(65_536).optional(),
    }),
    output: HomeAssistantState,
  }),
  /** Makes a credential with which Home Assistant connects to this hub's broker. It replaces any earlier one. */
  admitHomeAssistant: request({
    level: 'owner',
    input: z.object({ plain: z.boolean().default(false) }),
    output: BrokerLogin,
  }),
  disconnectHomeAssistant: request({ level: 'owner', input: Nothing, output: HomeAssistantState }),
};

export const discoveryRequests = {
  findCameras: request({
    level: 'owner',
    input: Nothing,
    /** A hub on loopback looks only at this machine's own devices. */
    output: z.object({ cameras: z.array(FoundCamera), searchedNetwork: z.boolean() }),
  }),
  /** `address` may also be typed: an ONVIF camera's host, with its port if that is not 80. */
  addFoundCamera: request({
    level: 'owner',
    input: Placement.required({ name: true }).extend({
      address: Address,
      username: z.string().trim().max(256).optional(),
      password: z.string().max(256).optional(),
      check: cameraRequests.addCamera.input.shape.check,
    }),
    output: CameraDetails,
  }),
};

export const nodeRequests = { ...mqttRequests, ...homeAssistantRequests, ...discoveryRequests };
