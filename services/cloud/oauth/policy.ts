// Which clients may ask for what. A request for things that do not exist is narrowed, not failed.
import { isLoopback } from '../../../firmware/protocol/grant.ts';
import { AGENT_LEVELS, type AgentLevel } from '../../../firmware/protocol/levels.ts';
import { words } from '../access/tables.ts';

export const CAMERAS_PATH = '/mcp';
export const TERMINAL_PATH = '/shell/mcp';
export const SCOPES = [...AGENT_LEVELS, 'mcp', 'agent'];
const LOOPBACK_SCOPES = ['mcp', 'agent'];

/** Where known assistants have their users sent back to. */
const FAMILIAR_HOSTS = [
  'claude.ai',
  'claude.com',
  'chatgpt.com',
  'chat.openai.com',
  'vscode.dev',
  'insiders.vscode.dev',
];
const FAMILIAR_SCHEMES = ['cursor:', 'vscode:', 'vscode-insiders:'];
/** These are no app's own, and some would send a code across the network in the clear. */
const SHARED_SCHEMES = ['ftp:', 'ws:', 'wss:', 'mailto:', 'tel:', 'sms:', 'intent:', 'view-source:', 'filesystem:'];

export function isLoopbackRedirect(address: unknown): boolean {
  const url = URL.parse(String(address));
  return url?.protocol === 'http:' && isLoopback(url);
}

/** The port of a loopback address is the client's to choose, so patterns leave it out. */
export function isRedirectAllowed(address: string, patterns: readonly URLPattern[]): boolean {
  const url = URL.parse(address);
  if (!url || url.username || url.password || SHARED_SCHEMES.includes(url.protocol)) return false;
  if (isLoopbackRedirect(address)) url.port = '';
  else if (url.protocol === 'http:') return false;
  return patterns.length === 0 || patterns.some((pattern) => pattern.test(url.href));
}

export interface Destination {
  kind: 'site' | 'loopback' | 'app';
  /** In ASCII, so that a look-alike letter shows. */
  host: string;
  familiar: boolean;
}

export function destinationOf(address: string): Destination {
  const { protocol, host } = new URL(address);
  if (isLoopbackRedirect(address)) return { kind: 'loopback', host, familiar: true };
  if (protocol === 'https:') return { kind: 'site', host, familiar: FAMILIAR_HOSTS.includes(host) };
  return { kind: 'app', host: `${protocol}//${host}`, familiar: FAMILIAR_SCHEMES.includes(protocol) };
}

export function levelsUpTo(level: AgentLevel): AgentLevel[] {
  return AGENT_LEVELS.slice(0, AGENT_LEVELS.indexOf(level) + 1);
}

/** The levels that the owner may choose from: the highest that was asked for, and those below it. */
export function levelsOf(scope: string): AgentLevel[] {
  return levelsUpTo(AGENT_LEVELS.findLast((level) => words(scope).includes(level)) ?? 'see');
}

/** Why a client that sends the owner back to these addresses may not have this scope. */
export function scopeRefusal(scope: string, redirects: unknown[]): string | undefined {
  const scopes = words(scope);
  if (scopes.includes('ui')) return 'the scope ui belongs to the owner app alone';
  const special = scopes.find((name) => LOOPBACK_SCOPES.includes(name));
  const local = redirects.length > 0 && redirects.every(isLoopbackRedirect);
  return special && !local ? `only a client with a loopback redirect address may ask for ${special}` : undefined;
}

/** Some clients ask for every scope in the metadata. Beside a level, those that they cannot have are left out. */
export function narrowScope(scope: string, redirects: unknown[]): string {
  const scopes = words(scope);
  const hasLevel = AGENT_LEVELS.some((level) => scopes.includes(level));
  return scopes.filter((name) => !hasLevel || !scopeRefusal(name, redirects)).join(' ');
}

/** The resource that a client has named, however it spelt the host and the end. The cloud as a whole is none. */
export function namedResource(publicUrl: string, typed?: string | null): string | undefined {
  const named = (URL.parse(typed ?? '')?.href ?? typed)?.replace(/\/+$/, '');
  return named && named !== publicUrl ? named : undefined;
}

/** The one resource that an authorization is for, and its scopes. What has to be refused is left in. */
export function narrowRequest(
  publicUrl: string,
  asked: { scope: string; resource?: string; redirect?: string },
): { scope: string; resource: string } {
  const scopes = words(narrowScope(asked.scope, [asked.redirect]));
  const onlyTerminal = scopes.includes('mcp') && !AGENT_LEVELS.some((level) => scopes.includes(level));
  const resource =
    namedResource(publicUrl, asked.resource) ?? publicUrl + (onlyTerminal ? TERMINAL_PATH : CAMERAS_PATH);
  if (resource === publicUrl + TERMINAL_PATH) return { resource, scope: 'mcp' };
  const kept = scopes.filter((name) => name === 'agent' || name === 'ui');
  return { resource, scope: [...levelsOf(asked.scope), ...kept].join(' ') };
}
