// An owner and an OAuth client that speak to the cloud as its pages and assistants do, without a browser.
import { hashOf, newId, newSecret } from '../../firmware/protocol/grant-secrets.ts';
import { softwarePasskey } from './software-passkey.ts';

export const CALLBACK = 'http://127.0.0.1:9/callback';

/** Keeps cookies, and follows no redirect. */
export function newOwner(cloud, key = softwarePasskey()) {
  const origin = cloud.publicUrl;
  const cookies = new Map();
  async function send(path, { headers = {}, ...request } = {}) {
    const cookie = [...cookies].map((pair) => pair.join('=')).join('; ');
    const response = await fetch(cloud.localUrl + path.replace(origin, ''), {
      redirect: 'manual',
      headers: { cookie, origin, ...headers },
      ...request,
    });
    for (const line of response.headers.getSetCookie()) cookies.set(...line.match(/^([^=]+)=([^;]*)/).slice(1));
    return response;
  }
  async function post(path, body) {
    const response = await send(path, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { 'content-type': 'application/json' },
    });
    const reply = await response.json();
    if (!response.ok) throw Object.assign(new Error(reply.message), { code: reply.error });
    return reply;
  }
  const call = (name, input = {}) => post(`/account/${name}`, input);
  async function approve(wanted) {
    const asks = await Promise.all(
      wanted.map(async (ask) => ({ ...ask, ...(await call('newNonce', { station: ask.station })) })),
    );
    return { asks, proof: { assertion: (await key.approve(asks, origin)).assertion } };
  }
  /** What the page at `path` was told. */
  const page = async (path) => JSON.parse((await (await send(path)).text()).match(/id="page">(.*?)<\/script>/)[1]).page;

  /** Agrees on the consent page at `path`, to every station and camera unless told otherwise. */
  async function agree(path, { level = 'ask', stations = undefined, cameras = undefined, connection = newId() } = {}) {
    const view = await page(path);
    const common = { connection, name: view.name };
    const wanted = (stations ?? view.stations).map((station) => ({
      station: station.id,
      action:
        level === 'mcp'
          ? { type: 'terminal', ...common }
          : { type: 'grant', ...common, level, cameras: cameras ?? station.cameras.map(({ id }) => id) },
    }));
    return { connection, ...(await post(path, { approved: await approve(wanted) })) };
  }
  return {
    ...{ key, send, post, call, approve, page, agree },
    async pair(station) {
      await call('redeemCode', { code: (await station.offer(cloud)).code, passkey: key.passkey });
      return this;
    },
    async signIn() {
      const { challenge } = await call('newChallenge');
      await call('signIn', { challenge, assertion: key.assert(challenge, origin) });
      return this;
    },
  };
}

export async function oauth(cloud, endpoint, fields) {
  const json = endpoint === 'register';
  const body = json ? JSON.stringify(fields) : new URLSearchParams(fields);
  const response = await fetch(`${cloud.localUrl}/oauth/${endpoint}`, {
    method: 'POST',
    body,
    headers: json ? { 'content-type': 'application/json' } : {},
  });
  return { status: response.status, ...JSON.parse((await response.text()) || '{}') };
}

/** Registers unless `asked` has a `client_id`, and begins an authorization. `location` is where it leads. */
export async function authorize(cloud, owner, asked = {}) {
  const { redirect_uri = CALLBACK } = asked;
  const client_id =
    asked.client_id ??
    (await oauth(cloud, 'register', { client_name: 'Helper', redirect_uris: [redirect_uri] })).client_id;
  const code_verifier = newSecret();
  const fields = {
    client_id,
    redirect_uri,
    response_type: 'code',
    state: 's',
    code_challenge: hashOf(code_verifier),
    code_challenge_method: 'S256',
    ...asked,
  };
  const response = await owner.send(
    `/oauth/authorize?${new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined))}`,
  );
  const location = response.headers.get('location');
  return {
    ...{ status: response.status, location, client_id },
    /** Returns the connection's id, and the fields that redeem its code. */
    async agree(choices?) {
      const { next, connection } = await owner.agree(location, choices);
      const code = new URL((await owner.send(next)).headers.get('location')).searchParams.get('code');
      return {
        connection,
        exchange: { grant_type: 'authorization_code', client_id, redirect_uri, code, code_verifier },
      };
    },
  };
}

/** The whole sign-in. `token` is the access token. */
export async function connect(cloud, owner, choices = {}, asked = {}) {
  const { connection, exchange } = await (await authorize(cloud, owner, asked)).agree(choices);
  const tokens = await oauth(cloud, 'token', exchange);
  const { client_id } = exchange;
  const refresh = (refresh_token = tokens.refresh_token, more = {}) =>
    oauth(cloud, 'token', { grant_type: 'refresh_token', client_id, refresh_token, ...more });
  return { ...tokens, id: connection, token: tokens.access_token, client_id, refresh };
}

export type Owner = ReturnType<typeof newOwner>;
