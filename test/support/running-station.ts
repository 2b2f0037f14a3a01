// A real `watchful up`, and the ways in which its owner and an assistant reach it.
import { consoleClient } from '../../firmware/protocol/console.ts';
import { connectLocally } from '../../firmware/system/local-socket.ts';
import { scratchFolder } from './scratch.ts';
import { startWatchful } from './watchful.ts';

export const PASSWORD = 'a long enough password';

export async function startStation(args = ['--no-demo'], data = scratchFolder(), options = {}) {
  const up = await startWatchful(['up', '--data', data, '--port', '0', ...args], options);
  const { origin } = new URL(up.ready.app);
  async function call(name, input = {}) {
    const hub = await connectLocally(data, 'hub');
    return hub.call(name, input).finally(hub.close);
  }
  const home = consoleClient(origin);
  return {
    ...up,
    data,
    origin,
    home,
    call,
    newKey: async (name = 'Test') => (await call('createAgentKey', { name })).key,
    tool: (key, name, input) => callTool(up.ready.mcp, key, name, input),
    /** Sets the station's password, and returns the owner's way to make requests at the console. */
    async signIn() {
      const { code } = await call('newCode');
      return home.as((await home.claim({ code, password: PASSWORD })).key);
    },
  };
}

/** The tool's result, with the HTTP status. */
export async function callTool(mcp, key, name, input = {}) {
  const response = await fetch(mcp, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }),
  });
  return { status: response.status, ...(await response.json()).result };
}
