// This command line's own connection to a cloud, kept in the data folder.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { parseInput, WatchfulError } from '../../firmware/protocol/errors.ts';

const DEADLINE_MS = 30_000;
/** A token that is handed out is good for at least this long. */
const SPARE_MS = 5 * 60_000;

const Tokens = z.object({
  access_token: z.string(),
  refresh_token: z.string(),
  expires_in: z.number(),
  scope: z.string(),
});
const Login = z.object({
  format: z.literal(1),
  cloud: z.string(),
  client: z.string(),
  tokens: Tokens,
  atMs: z.number(),
});
export type Login = z.output<typeof Login>;
export type Client = Pick<Login, 'cloud' | 'client'>;

const fileIn = (dataFolder: string): string => join(dataFolder, 'login.json');

/** Returns the cloud's JSON, whatever the status: OAuth says what is wrong in `error`. */
export async function postToCloud(cloud: string, path: string, request: RequestInit): Promise<Record<string, string>> {
  try {
    const response = await fetch(cloud + path, {
      method: 'POST',
      signal: AbortSignal.timeout(DEADLINE_MS),
      ...request,
    });
    return JSON.parse((await response.text()) || '{}');
  } catch (cause) {
    throw new WatchfulError('unavailable', `No Watchful cloud answers at ${cloud}. Check the address.`, { cause });
  }
}

export function postForm({ cloud, client }: Client, endpoint: string, fields: Record<string, string>) {
  return postToCloud(cloud, `/oauth/${endpoint}`, { body: new URLSearchParams({ client_id: client, ...fields }) });
}

export function orRefusal(reply: Record<string, string>): Record<string, string> {
  if (!reply.error) return reply;
  const cause = (reply.error_description ?? reply.message ?? reply.error).replace(/\.$/, '');
  throw new WatchfulError('forbidden', `The cloud refused: ${cause}. Run "watchful login" again.`);
}

export function saveLogin(dataFolder: string, { cloud, client }: Client, reply: Record<string, string>): Login {
  const tokens = parseInput(Tokens, orRefusal(reply), 'The cloud’s tokens cannot be used');
  const login: Login = { format: 1, cloud, client, tokens, atMs: Date.now() };
  mkdirSync(dataFolder, { recursive: true });
  writeFileAtomic.sync(fileIn(dataFolder), JSON.stringify(login), { mode: 0o600 });
  return login;
}

export function storedLogin(dataFolder: string): Login {
  const path = fileIn(dataFolder);
  if (!existsSync(path))
    throw new WatchfulError('invalid', 'This command line is not enrolled. Run "watchful login CLOUD".');
  return parseInput(Login, JSON.parse(readFileSync(path, 'utf8')), `${path} is damaged`);
}

export async function freshLogin(dataFolder: string): Promise<Login> {
  const login = storedLogin(dataFolder);
  const { refresh_token, expires_in } = login.tokens;
  if (Date.now() < login.atMs + expires_in * 1000 - SPARE_MS) return login;
  return saveLogin(dataFolder, login, await postForm(login, 'token', { grant_type: 'refresh_token', refresh_token }));
}

export async function logOut(dataFolder: string): Promise<Login> {
  const login = storedLogin(dataFolder);
  await postForm(login, 'revoke', { token: login.tokens.refresh_token });
  rmSync(fileIn(dataFolder));
  return login;
}
