// Machines on one private network, each a network namespace, so that no multicast leaves the test.
import { once } from 'node:events';
import { execa } from 'execa';

const ROOTLESS = process.getuid() !== 0;

/** A namespace lasts as long as its process, which ends when this one closes its input or dies. */
async function hold(command: string[]) {
  const holder = execa(command[0], [...command.slice(1), 'sh', '-c', 'echo; exec cat'], { reject: false });
  await Promise.race([once(holder.stdout, 'data'), holder.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  const enter = ['nsenter', '-t', String(holder.pid), '-n', ...(ROOTLESS ? ['-U', '--preserve-credentials'] : [])];
  const ip = (words: string) => execa(enter[0], [...enter.slice(1), 'ip', ...words.split(' ')]);
  return { holder, enter, ip };
}

export async function homeNetwork() {
  const router = await hold(['unshare', '-n', ...(ROOTLESS ? ['-r'] : [])]);
  const processes = [router.holder];
  await router.ip('link add name lan up type bridge mcast_snooping 0');
  return {
    async machine(address: string) {
      const { holder, enter, ip } = await hold([...router.enter, 'unshare', '-n']);
      const port = `port${processes.push(holder)}`;
      await router.ip(`link add name ${port} type veth peer name eth0 netns ${holder.pid}`);
      await router.ip(`link set dev ${port} master lan up`);
      for (const step of ['link set dev lo up', 'link set dev eth0 up', `address add ${address}/24 dev eth0`])
        await ip(step);
      return {
        /** Put in front of a command, it runs that on the machine. */
        enter,
        /** Starts a Node program on the machine. */
        node(...args: string[]) {
          const child = execa(enter[0], [...enter.slice(1), process.execPath, ...args], { reject: false });
          processes.push(child);
          return child;
        },
        async moveTo(next: string) {
          await ip('address flush dev eth0');
          await ip(`address add ${next}/24 dev eth0`);
        },
      };
    },
    async close() {
      for (const child of processes) child.kill();
      await Promise.all(processes);
    },
  };
}
