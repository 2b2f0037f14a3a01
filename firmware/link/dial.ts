import { WebSocket } from 'ws';
import { WatchfulError } from '../protocol/errors.ts';
import { WIRE_BYTES } from '../protocol/link-frames.ts';
import {
  Challenge,
  challengeBytes,
  HANDSHAKE_MS,
  LINK_VERSION,
  type LinkIdentity,
  type Proof,
  REFUSED,
  type StationDetails,
  Welcome,
} from '../protocol/link-handshake.ts';

export interface DialOptions {
  identity: LinkIdentity;
  details: StationDetails;
  /** The one certificate to trust, whatever names it holds. */
  ca?: string;
  /** Called before any frame can arrive. */
  onWelcome(publicUrl: string): void;
  /** Called once, with the cause, however far the link had got. */
  onEnd(cause: string): void;
}

function prove(challenge: unknown, host: string, { identity, details }: DialOptions): Proof {
  const { version, nonce } = Challenge.parse(challenge);
  if (version !== LINK_VERSION) throw new WatchfulError('invalid', 'it is another version, so update Watchful');
  const signature = Buffer.from(identity.sign(challengeBytes(host, nonce))).toString('base64url');
  return { ...details, publicKey: Buffer.from(identity.publicKey).toString('base64url'), host, signature };
}

/** Opens one link, and proves the station's identity on it. */
export function dial(address: URL, options: DialOptions): WebSocket {
  const pinned = options.ca ? { ca: options.ca, checkServerIdentity: () => undefined } : {};
  const socket = new WebSocket(address, { maxPayload: WIRE_BYTES, perMessageDeflate: false, ...(pinned as object) });
  let cause: string | undefined;
  const giveUp = (why: string): void => {
    cause ??= why;
    socket.terminate();
  };
  const timer = setTimeout(giveUp, HANDSHAKE_MS, 'it did not answer');

  function expect(step: (message: unknown) => void): void {
    socket.once('message', (text) => {
      try {
        step(JSON.parse(String(text)));
      } catch (error) {
        giveUp(error instanceof WatchfulError ? error.message : 'it is not a Watchful cloud');
      }
    });
  }

  expect((challenge) => {
    socket.send(JSON.stringify(prove(challenge, address.hostname, options)));
    expect((welcome) => {
      clearTimeout(timer);
      options.onWelcome(new URL(Welcome.parse(welcome).publicUrl).origin);
    });
  });
  socket.on('error', (error: NodeJS.ErrnoException) => giveUp(error.message || String(error.code)));
  socket.on('close', (code, reason) => {
    clearTimeout(timer);
    options.onEnd(code === REFUSED ? String(reason) : (cause ?? 'the connection was closed'));
  });
  return socket;
}
