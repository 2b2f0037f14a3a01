import { errors } from 'oidc-provider';
import { isLoopback } from '../../../firmware/protocol/grant.ts';
import { isRedirectAllowed, narrowScope, scopeRefusal } from './policy.ts';

const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';
const MOST_CHARACTERS = 8000;

/** Everything else is dropped unread: no logo is shown, and no address in it is fetched. */
const KEPT = [
  'client_id',
  'client_id_issued_at',
  'client_name',
  'client_secret',
  'client_secret_expires_at',
  'jwks',
  'jwks_uri',
  'redirect_uris',
  'token_endpoint_auth_method',
  'token_endpoint_auth_methods_supported',
  'token_endpoint_auth_signing_alg',
];

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Checks a registration or a metadata document against the policy, and narrows it in place to what exists here. */
export function admitClient(metadata: Record<string, unknown>, patterns: readonly URLPattern[]): void {
  const redirects = listOf(metadata.redirect_uris);
  if (!redirects.every((address) => isRedirectAllowed(String(address), patterns))) {
    const rule = 'redirect_uris must be https, loopback or an app scheme, and allowed by the operator of this cloud';
    throw new errors.InvalidClientMetadata(rule);
  }
  const scope = String(metadata.scope ?? '');
  const refusal = scopeRefusal(scope.split(' ').includes('ui') ? 'ui' : narrowScope(scope, redirects), redirects);
  if (refusal) throw new errors.InvalidClientMetadata(refusal);

  const headless = listOf(metadata.grant_types).includes(DEVICE_GRANT);
  const byCode = redirects.length > 0 || !headless;
  for (const field of Object.keys(metadata)) if (!KEPT.includes(field)) delete metadata[field];
  if (JSON.stringify(metadata).length > MOST_CHARACTERS) {
    throw new errors.InvalidClientMetadata(
      `the name, addresses and keys may take at most ${MOST_CHARACTERS} characters`,
    );
  }
  const secureLoopback = redirects.some(
    (address) => /^https:/i.test(String(address)) && isLoopback(new URL(String(address))),
  );
  Object.assign(metadata, {
    // A native client may use all three kinds of address, and any port on loopback, but no https there.
    application_type: secureLoopback ? 'web' : 'native',
    response_types: byCode ? ['code'] : [],
    grant_types: [...(byCode ? ['authorization_code'] : []), ...(headless ? [DEVICE_GRANT] : []), 'refresh_token'],
  });
}
