import { createHmac, createPrivateKey } from 'node:crypto';
import Provider, {
  type Configuration,
  errors,
  interactionPolicy,
  type JWK,
  type KoaContextWithOIDC,
} from 'oidc-provider';
import type { AccessParts } from '../access/parts.ts';
import { PAGE_HEADERS, pageHtml } from '../pages/shell.ts';
import { Records } from './adapter.ts';
import { admitClient } from './clients.ts';
import { fetchThroughGuard, forgiveOutage } from './documents.ts';
import { CAMERAS_PATH, destinationOf, SCOPES, scopeRefusal, TERMINAL_PATH } from './policy.ts';

const MINUTE_S = 60;
const DAY_S = 86_400;
const DOCUMENT_BYTES = 64 * 1024;
const CLIENT_AUTH_METHODS = ['none', 'private_key_jwt', 'client_secret_post', 'client_secret_basic'] as const;
/** What turns 32 bytes into an Ed25519 key in PKCS #8. */
const ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** oidc-provider insists on a signing key, though no ID token is ever issued. */
function signingKey({ secrets }: AccessParts): JWK {
  const key = Buffer.concat([ED25519_PREFIX, secrets.derive('oauth signing')]);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ format: 'jwk' }) as JWK;
}

function mayRevoke(_: unknown, client: { clientId: string }, token: { clientId?: string }): boolean {
  if (token.clientId === client.clientId) return true;
  throw new errors.InvalidGrant('the token was issued to another client');
}

function showProblem(parts: AccessParts, ctx: KoaContextWithOIDC, problem: string): void {
  const message = `The assistant’s request cannot be used: ${problem}. Connect it again.`;
  ctx.set(PAGE_HEADERS);
  ctx.body = pageHtml(parts, { page: 'problem', message });
}

/** Anyone can register any address, so a faulty request would make this cloud's links lead there unasked. */
function stayIfUnfamiliar(parts: AccessParts, ctx: KoaContextWithOIDC): void {
  const url = URL.parse(ctx.response.get('location') ?? '');
  if (!url?.searchParams.has('error') || destinationOf(url.href).familiar) return;
  ctx.remove('location');
  ctx.status = 400;
  showProblem(
    parts,
    ctx,
    ['error', 'error_description'].flatMap((name) => url.searchParams.get(name) ?? []).join(', '),
  );
}

function completeMetadata(metadata: Record<string, unknown>): void {
  Object.assign(metadata, {
    scopes_supported: SCOPES,
    response_modes_supported: ['query'],
    // Without these, RFC 8414 has a client assume that revoking needs a secret.
    revocation_endpoint_auth_methods_supported: CLIENT_AUTH_METHODS,
    revocation_endpoint_auth_signing_alg_values_supported: metadata.token_endpoint_auth_signing_alg_values_supported,
  });
}

function features({ publicUrl }: AccessParts): Configuration['features'] {
  const off = { enabled: false };
  return {
    ...{ devInteractions: off, dPoP: off, pushedAuthorizationRequests: off, rpInitiatedLogout: off, userinfo: off },
    clientIdMetadataDocument: { enabled: true, ack: 'draft-03' },
    deviceFlow: { enabled: true, deviceInfo: () => ({}) },
    registration: { enabled: true, issueRegistrationAccessToken: false },
    revocation: { enabled: true, allowedPolicy: mayRevoke },
    resourceIndicators: {
      enabled: true,
      useGrantedResource: () => true,
      getResourceServerInfo({ oidc: { route, params } }, resource) {
        if (![CAMERAS_PATH, TERMINAL_PATH].some((path) => resource === publicUrl + path)) {
          throw new errors.InvalidTarget(`the resource is ${publicUrl}${CAMERAS_PATH}`);
        }
        const scope = String(params?.scope ?? '');
        const refusal = route !== 'token' && scopeRefusal(scope, [params?.redirect_uri]);
        if (refusal) throw new errors.InvalidScope(refusal, scope);
        return { scope: SCOPES.join(' '), accessTokenFormat: 'opaque' };
      },
    },
  };
}

function configuration(parts: AccessParts, patterns: readonly URLPattern[]): Configuration {
  const { Prompt, Check } = interactionPolicy;
  const alwaysAsk = new Check('owner', 'the owner has to agree', ({ oidc }) => !oidc.result?.consent);
  return {
    adapter: (model) => new Records(parts, model),
    features: features(parts),
    jwks: { keys: [signingKey(parts)] },
    cookies: { keys: [parts.secrets.derive('oauth cookies')] },
    routes: {
      authorization: '/oauth/authorize',
      token: '/oauth/token',
      registration: '/oauth/register',
      revocation: '/oauth/revoke',
      device_authorization: '/oauth/device',
      code_verification: '/device',
      jwks: '/oauth/jwks',
    },
    responseTypes: ['code'],
    pkce: { required: () => true },
    clientAuthMethods: CLIENT_AUTH_METHODS,
    clientDefaults: { token_endpoint_auth_method: 'none', id_token_signed_response_alg: 'EdDSA' },
    extraClientMetadata: {
      properties: ['watchful'],
      validator: (_ctx, _key, _value, metadata) => admitClient(metadata, patterns),
    },
    clientBasedCORS: () => true,
    interactions: { policy: [new Prompt({ name: 'consent' }, alwaysAsk)], url: (_, { uid }) => `/consent/${uid}` },
    async findAccount(_, accountId, token) {
      const ended = token && !(await parts.connections.find(token.grantId ?? ''));
      return ended ? undefined : { accountId, claims: () => ({ sub: accountId }) };
    },
    expiresWithSession: () => false,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    ttl: {
      AuthorizationCode: 5 * MINUTE_S,
      AccessToken: (_, { scope }) => (scope === 'mcp' ? 30 : 60) * MINUTE_S,
      // A connection can be renewed, so its end is looked up at each refresh instead of being written in here.
      RefreshToken: (_, { scope }) => (scope === 'mcp' ? 30 : 365) * DAY_S,
      Grant: 36_500 * DAY_S,
      DeviceCode: 10 * MINUTE_S,
      Interaction: 30 * MINUTE_S,
      Session: MINUTE_S,
    },
    fetch: fetchThroughGuard(parts),
    fetchResponseBodyLimits: { 'client_id metadata document': DOCUMENT_BYTES, jwks_uri: DOCUMENT_BYTES },
    renderError: (ctx, { error, error_description }) => showProblem(parts, ctx, error_description ?? error),
  };
}

export function createProvider(parts: AccessParts, patterns: readonly URLPattern[]): Provider {
  const provider = new Provider(parts.publicUrl, configuration(parts, patterns));
  provider.proxy = true;
  provider.on('server_error', (_, err) => parts.log.error({ err }, 'An OAuth request failed.'));
  provider.on('grant.error', forgiveOutage).on('revocation.error', forgiveOutage);

  // A successor follows from the token that it replaces, so every replica gives the same one without storing it.
  const secret = parts.secrets.derive('refresh tokens');
  const tokens = provider.RefreshToken.prototype as unknown as { generateTokenId(): string };
  const random = tokens.generateTokenId;
  tokens.generateTokenId = function generateTokenId() {
    const rotated = Provider.ctx?.oidc.entities.RotatedRefreshToken;
    return rotated ? createHmac('sha256', secret).update(rotated.jti).digest('base64url') : random.call(this);
  };

  provider.use(async (ctx, next) => {
    await next();
    if (ctx.oidc?.route === 'discovery') completeMetadata(ctx.body as Record<string, unknown>);
    if (ctx.oidc?.route === 'authorization') stayIfUnfamiliar(parts, ctx as KoaContextWithOIDC);
  });
  return provider;
}
