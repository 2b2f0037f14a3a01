// Terminal sessions: a station that has them, the official MCP client, and an owner who approves.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, vi } from 'vitest';
import { startTerminals } from '../../firmware/terminal/start.ts';
import { PATIENCE } from './cloud.ts';
import { guardedStation } from './guarded-station.ts';
import { connect } from './owner.ts';

const ADDRESSES = { '127.0.0.1': '127.0.0.1', 'nas.test': '127.0.0.1', 'station.test': '127.0.0.2' };

/** A home in which 127.0.0.1 plays another machine, and 127.0.0.2 the station. It never asks the network. */
export function loopbackHome(addresses = ADDRESSES) {
  return {
    resolve: async (host) => [{ address: addresses[host] ?? (await Promise.reject(new Error())), family: 4 }],
    isOwn: async ({ address }) => address !== '127.0.0.1',
  };
}

export function terminalStation({ times = {}, network = loopbackHome(), ...options } = {}) {
  const station = guardedStation(options);
  const terminals = startTerminals({ ...station, network, times, cloudUrl: () => station.link.publicUrl });
  Object.assign(station.handlers, terminals.handlers);
  return {
    ...station,
    close() {
      station.link.close();
      terminals.close();
      station.close();
    },
  };
}

/** Turns terminals on, and adds the server as the endpoint `nas`. Returns the station's public key. */
export async function setUpTerminals(call, sshd) {
  await call('switchTerminals', { on: true });
  await call('changeEndpoint', { change: { action: 'create', data: sshd.endpoint } });
  return (await call('describeTerminals', {})).keys[0].publicKey;
}

export const connectForTerminals = (cloud, owner) =>
  connect(cloud, owner, { level: 'mcp' }, { resource: `${cloud.publicUrl}/shell/mcp` });

/** Approves at `/sign/<id>`, as its page does. */
export async function approveAt(owner, url, alter = (action) => action) {
  const { station, action } = await owner.page(url);
  return owner.post(url, { approved: await owner.approve([{ station: station.id, action: alter(action) }]) });
}

/** Tools as functions that return the result or throw its error, and the notifications as they come. */
export function terminalTools(client) {
  const notices = [];
  const taken = new Set();
  client.fallbackNotificationHandler = async ({ method, params }) => void notices.push({ method, ...params });
  async function tool(name, input = {}, options?) {
    const { isError, content, structuredContent } = await client.callTool(
      { name: `shellwatch_${name}`, arguments: input },
      options,
    );
    if (isError) throw new Error(content[0].text);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return structuredContent;
  }
  /** The first such notification that has not been returned before. */
  async function notice(fields) {
    const fits = (each) => !taken.has(each) && Object.entries(fields).every(([name, value]) => each[name] === value);
    const found = await vi.waitUntil(() => notices.find(fits), PATIENCE);
    taken.add(found);
    return found;
  }
  /** Calls a tool that needs the owner, who does `answer` at the address of the approval page. */
  async function asking(name, input, answer) {
    const called = tool(name, input);
    const answered = notice({ method: 'approval_needed' }).then(({ url }) => answer(url));
    await Promise.race([
      Promise.allSettled([answered]),
      called.then(
        () => answered,
        () => {},
      ),
    ]);
    return called;
  }
  return {
    ...{ client, notices, tool, notice, asking },
    run: (sessionId, command) => tool('send_keys', { sessionId, keys: [`text:${command}`, 'enter'] }),
    async open(owner, endpointId = 'nas') {
      const wanted = { endpointId, reason: 'See why it is full' };
      const { sessionId } = await asking('create_session', wanted, (url) => approveAt(owner, url));
      await this.readUntil(sessionId, 'ready> ');
      return sessionId;
    },
    async readUntil(sessionId, wanted, afterOffset = 0, limit = 65_536) {
      for (let [text, offset] = ['', afterOffset]; ; ) {
        const read = await tool('read_output', { sessionId, afterOffset: offset, limit, waitMs: 20_000 });
        [text, offset] = [text + read.output, read.endOffset];
        if (text.match(wanted)) return text;
        if (!read.output) throw new Error(`${wanted} never came: ${text.slice(-500)}`);
      }
    },
  };
}

/** The official client, with a token that it was given. */
export async function terminalClient(cloud, { token }, { transport: more = {}, ...options } = {}) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const transport = new StreamableHTTPClientTransport(new URL('/shell/mcp', cloud.localUrl), { requestInit, ...more });
  const tools = terminalTools(new Client({ name: 'test', version: '1' }, options));
  await tools.client.connect(transport);
  return { ...tools, transport };
}
