// The hub: builds its parts, and hands them to each other.
import type { Logger } from 'pino';
import manifest from '#package' with { type: 'json' };
import type { StationHandlers } from './access/door.ts';
import { openAccess } from './access/main.ts';
import { BuiltInAlerts, TICK_EVERY_MS } from './alerts/built-in-live.ts';
import { alertHandlers } from './alerts/handlers.ts';
import { startHomeAssistant } from './alerts/home-assistant.ts';
import { clockTime } from './alerts/notice.ts';
import { Outbox } from './alerts/outbox.ts';
import { startStanding } from './alerts/standing/start.ts';
import { startAnswers } from './answers/start.ts';
import { openDataFolder } from './backup/data-folder.ts';
import { BackupTransfers } from './backup/transfers.ts';
import { startDiscovery } from './cameras/discovery/start.ts';
import { cameraHandlers } from './cameras/handlers.ts';
import { startMqtt } from './cameras/mqtt/start.ts';
import { Cameras } from './cameras/registry.ts';
import { observer } from './cameras/watching.ts';
import type { ConsoleParts } from './console/routes.ts';
import { correctTimes } from './history/correct-times.ts';
import { startExports } from './history/export-pieces.ts';
import { historyHandlers } from './history/handlers.ts';
import { startKeeping } from './history/keeping.ts';
import { Recorder } from './history/recorder.ts';
import type { History } from './history/store.ts';
import { startLanguageModel } from './language-model/start.ts';
import { Link } from './link/link.ts';
import { webhookHandlers } from './link/webhook-handlers.ts';
import type { CallStation } from './protocol/requests.ts';
import { startBox } from './system/box.ts';
import type { Clock } from './system/clock.ts';
import { listenLocally } from './system/local-socket.ts';
import { repeat } from './system/repeat.ts';
import type { Step } from './system/station-clock.ts';
import type { Network } from './terminal/address.ts';
import { startTerminals } from './terminal/start.ts';
import { startCorrections } from './vision/corrections/start.ts';
import type { EngineName } from './vision/models/inference.ts';
import { startVision } from './vision/process/start.ts';
import { startTeaching } from './vision/teaching/start.ts';

export interface HubOptions {
  dataFolder: string;
  log: Logger;
  /** The address on which the broker listens, and whose networks are searched for cameras. */
  host: string;
  brokerPort?: number;
  engine: EngineName;
  name?: string;
  timezone?: string;
  suggestedCloud?: string;
  /** How the addresses of terminal endpoints are found and judged. */
  network?: Network;
  /** Asks whoever runs the hub to close it and start it again, as a restore needs. */
  restart(): void;
}

export interface Hub extends ConsoleParts {
  history: History;
  recorder: Recorder;
  cameras: Cameras;
  link: Link;
  clock: Clock;
  /** Makes a request as the owner. */
  call: CallStation;
  /** Dials the cloud, and follows it when it changes. `ownCertificate` is that of the cloud inside `watchful up`. */
  dial(ownCertificate?: string): void;
}

/** Whatever it starts is closed with `started`, also if it fails half way. */
export async function startHub(options: HubOptions, started: AsyncDisposableStack): Promise<Hub> {
  const { dataFolder, log, host } = options;
  const own = <Part extends { close(): unknown }>(part: Part): Part =>
    started.adopt(part, async () => void (await part.close()));

  const { history, settings, troubles, lastGood, timekeeping } = openDataFolder(dataFolder, log, started);
  history.changeStation({ name: options.name, timezone: options.timezone });
  const clock = timekeeping.clock.now;
  const startedMs = clock();
  const recorder = new Recorder(history);
  const cameras = new Cameras({ history, settings, clock });
  const base = { dataFolder, host, log, clock, history, settings, recorder, cameras, trouble: troubles.note };
  const keeping = own(startKeeping({ ...base, onDeletion: () => lastGood.historyDeleted() }));
  const access = own(openAccess({ ...base, suggestedCloud: options.suggestedCloud }));
  const { connections } = access;
  connections.onChange(lastGood.accessChanged);

  let linked: Link | undefined;
  const appUrl = (): string => linked?.publicUrl ?? '';
  const outbox = new Outbox({ ...base, connections, appUrl });
  const builtIn = new BuiltInAlerts({ ...base, outbox });
  recorder.on('observation', (observation) => builtIn.observe(observation));
  started.defer(repeat(log, 'Raising alerts', TICK_EVERY_MS, () => builtIn.tick()));

  const incomingFolder = history.files.incoming;
  const vision = own(startVision({ ...base, incomingFolder, engine: options.engine, observe: observer(base) }));
  const watch = (): void => vision.watch(access.claimed() ? cameras.watched() : []);
  cameras.on('change', watch);
  access.events.on('claimed', watch);
  watch();

  function followStep({ byMs, wrongSinceMs }: Step): void {
    vision.restart();
    recorder.close();
    builtIn.forgetSilences();
    if (wrongSinceMs === undefined) return;
    correctTimes(history, wrongSinceMs, byMs, (atMs) => clockTime(atMs, history.station.timezone));
    log.info(`The clock was wrong by ${Math.round(Math.abs(byMs) / 1000)} s. What it had timed has been corrected.`);
  }
  started.defer(timekeeping.start(log, followStep));

  const model = own(startLanguageModel(base));
  const livePicture = async (camera: string): Promise<Uint8Array> =>
    (await vision.run('liveFrame', { camera, afterMs: 0, width: 960 })).jpeg;
  const standing = own(startStanding({ ...base, connections, outbox, model, livePicture }));

  const cameraRequests = cameraHandlers({ ...base, probe: vision.probe });
  const isClockSure = (): boolean => timekeeping.clock.sure;
  const mqtt = own(await startMqtt({ ...base, isClockSure, port: options.brokerPort, push: vision.push }));
  const parts = [
    ...[keeping, access, vision, mqtt, model, standing],
    own(await startHomeAssistant({ ...base, outbox, server: mqtt.server })),
    own(startDiscovery({ ...base, cameraRequests, push: vision.push })),
    own(startAnswers({ ...base, appUrl, instructions: standing.instructions })),
    startCorrections(base),
    own(startExports(base)),
    startTeaching({
      ...base,
      onDeletion: () => lastGood.historyDeleted(),
      study: (wanted) => vision.run('study', wanted),
      announce: (lessons) => vision.keep('learn', lessons),
    }),
    own(startBox(base)),
    own(startTerminals({ ...base, access, cloudUrl: appUrl, network: options.network })),
  ];
  const backups = new BackupTransfers(dataFolder, options.restart);
  const handlers: StationHandlers = {
    ...Object.assign({}, ...parts.map((part) => part.handlers)),
    ...cameraRequests,
    ...webhookHandlers,
    ...historyHandlers({ ...base, playableClip: vision.playableClip }),
    ...alertHandlers({ ...base, outbox }),
    describeHealth: () => ({
      version: manifest.version,
      startedMs,
      nowMs: clock(),
      clockIsSure: timekeeping.clock.sure,
      link: { online: link.online, publicUrl: link.publicUrl, problem: link.problem },
      troubles: troubles.list,
    }),
    dismissTrouble({ id }) {
      troubles.dismiss(id);
      return {};
    },
    prepareBackup: ({ files }) => backups.prepare({ kind: 'backup', files }),
    prepareRestore: () => backups.prepare({ kind: 'restore' }),
  };
  const door = access.door(handlers);
  started.defer(await listenLocally(dataFolder, 'hub', door.local));
  const link: Link = own(
    new Link({
      ...base,
      outbox,
      identity: access.identity,
      station: () => history.station,
      door: door.link,
      isPaired: () => access.cloud()?.paired === true,
      accessHandlers: door.messages,
      acknowledge: (alert) => outbox.acknowledge(alert),
    }),
  );
  access.announceThrough(() => link.send('accessChanged', {}));
  linked = link;

  function dial(ownCertificate?: string): void {
    const follow = (): void => link.dial(access.cloud()?.url, { ca: access.cloud()?.own ? ownCertificate : undefined });
    access.events.on('cloud', follow);
    started.defer(() => void access.events.off('cloud', follow));
    follow();
  }
  return { history, recorder, cameras, clock, access, door, link, backups, dial, call: door.local as CallStation };
}
