import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';

const CONNECTIONS = 1024;
/** One machine that connects and says nothing must not use up everybody's share. */
const STRANGERS_PER_ADDRESS = 32;
const LOGIN_WITHIN_MS = 15_000;

export interface Listener {
  port: number;
  close(): void;
}

/** Takes over a socket that has not been read yet. It is closed unless `onLogin` is called soon. */
export type Serve = (socket: Socket, onLogin: () => void) => void;

/** Listens on the first of `ports` that is free. */
export async function listen(host: string, ports: number[], serve: Serve): Promise<Listener> {
  const sockets = new Set<Socket>();
  const strangers = new Map<Socket, string | undefined>();

  function accept(socket: Socket): void {
    const address = socket.remoteAddress;
    if ([...strangers.values()].filter((other) => other === address).length >= STRANGERS_PER_ADDRESS) {
      socket.destroy();
      return;
    }
    const deadline = setTimeout(() => socket.destroy(), LOGIN_WITHIN_MS);
    const settle = (): void => {
      clearTimeout(deadline);
      strangers.delete(socket);
    };
    sockets.add(socket);
    strangers.set(socket, address);
    socket.on('error', () => socket.destroy());
    socket.once('close', () => {
      settle();
      sockets.delete(socket);
    });
    serve(socket, settle);
  }

  const options = { pauseOnConnect: true, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 };
  const server = createServer(options, accept);
  server.maxConnections = CONNECTIONS;
  for (const [index, port] of ports.entries()) {
    try {
      await once(server.listen(port, host), 'listening');
      break;
    } catch (error) {
      if (index === ports.length - 1) throw error;
    }
  }
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
