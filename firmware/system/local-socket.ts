// How commands on the station's own machine reach the running hub. Whoever can open the data folder is the owner.
import { once } from 'node:events';
import { closeSync, openSync, rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { decodeMultiStream, encode } from '@msgpack/msgpack';
import { type ErrorCode, WatchfulError } from '../protocol/errors.ts';

export type LocalCall = (name: string, input: unknown) => Promise<unknown>;
type Reply = { output: unknown } | { code: ErrorCode; message: string };

/** A socket's path may be only 107 bytes long, so the folder is reached through a descriptor. */
function socketPath(folderDescriptor: number, name: string): string {
  return `/proc/self/fd/${folderDescriptor}/${name}.sock`;
}

async function serve(socket: Socket, handle: LocalCall): Promise<void> {
  for await (const message of decodeMultiStream(socket)) {
    const { name, input } = message as { name: string; input: unknown };
    const reply: Reply = await handle(name, input).then(
      (output) => ({ output }),
      (error) => ({ code: error instanceof WatchfulError ? error.code : 'internal', message: error.message }),
    );
    socket.write(encode(reply, { ignoreUndefined: true }));
  }
}

/** The caller must hold the data folder's lock, since a socket left by a crash is replaced. Returns how to stop. */
export async function listenLocally(dataFolder: string, name: string, handle: LocalCall): Promise<() => void> {
  const folder = openSync(dataFolder, 'r');
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket)));
    serve(socket, handle).catch(() => socket.destroy());
  });
  rmSync(socketPath(folder, name), { force: true });
  await once(server.listen(socketPath(folder, name)), 'listening');
  return () => {
    for (const socket of sockets) socket.destroy();
    server.close(() => closeSync(folder));
  };
}

export interface LocalClient {
  /** Replies come in the order of the calls. */
  call: LocalCall;
  close(): void;
}

/** Returns undefined if nothing is listening. */
export async function connectLocally(dataFolder: string, name: string): Promise<LocalClient | undefined> {
  let folder: number | undefined;
  try {
    folder = openSync(dataFolder, 'r');
    const socket = connect(socketPath(folder, name));
    await once(socket, 'connect');
    return clientOf(socket);
  } catch (error) {
    if (['ENOENT', 'ECONNREFUSED'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  } finally {
    if (folder !== undefined) closeSync(folder);
  }
}

function clientOf(socket: Socket): LocalClient {
  const replies = decodeMultiStream(socket.on('error', () => socket.destroy()));
  return {
    async call(name, input) {
      socket.write(encode({ name, input }, { ignoreUndefined: true }));
      const reply = (await replies.next().catch(() => undefined))?.value as Reply | undefined;
      if (!reply)
        throw new WatchfulError('unavailable', 'The hub stopped before it answered. Start it, and try again.');
      if ('code' in reply) throw new WatchfulError(reply.code, reply.message);
      return reply.output;
    },
    close: () => socket.destroy(),
  };
}
