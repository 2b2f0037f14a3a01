const KiB = 1024;
const MiB = 1024 * KiB;

/** Past any of these there is a quick refusal that names it. */
export const LIMITS = {
  cameras: 64,
  connections: 100,
  standingRequests: 500,
  nameCharacters: 80,
  lessons: 32,
  lessonPictures: 24,
  lessonPictureBytes: 8 * MiB,
  questionCharacters: 4000,
  mcpBodyBytes: MiB,
  mcpBatchCalls: 50,
  callsPerMinute: 120,
  callBurst: 60,
  webhooks: 5,
  webhookTimeoutMs: 10_000,
  pushReceivers: 50,
  mqttPacketBytes: 16 * MiB,
  mqttLoginPacketBytes: 64 * KiB,
  picturePixels: 50_000_000,
  clipMs: 20_000,
  historyLineBytes: MiB,
  freeDiskBytes: 512 * MiB,
  updateBytes: 1024 * MiB,
  updatePieceBytes: 4 * MiB,
} as const;
