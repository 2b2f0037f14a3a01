import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Stands between stations and clouds. New connections go to `target`, and the open ones can be cut or frozen. */
export async function balancer(target: string) {
  const sockets = new Set();
  const server = createServer((client) => {
    const cloud = connect(Number(new URL(controls.target).port), '127.0.0.1');
    for (const [from, to] of [
      [client, cloud],
      [cloud, client],
    ]) {
      sockets.add(from.on('error', () => {}).on('close', () => sockets.delete(from) && to.destroy()));
      from.pipe(to);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const controls = {
    target,
    url: `http://127.0.0.1:${server.address().port}`,
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    /** As when a router loses power: nothing more arrives, and nothing is closed. */
    freeze() {
      for (const socket of sockets) socket.unpipe().pause();
    },
    close() {
      server.close();
      controls.cut();
    },
  };
  return controls;
}
