// The two ways in which a client's request comes before the owner.
import type { FastifyReply, FastifyRequest } from 'fastify';
import type Provider from 'oidc-provider';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { Waiting } from './consent.ts';

const DECLINED = { error: 'access_denied', description: 'the owner declined' };

/** Only the browser that began the request has its cookie, so a link to someone else's is of no use. */
export async function waitingInBrowser(provider: Provider, request: FastifyRequest, reply: FastifyReply) {
  const interaction = await provider.interactionDetails(request.raw, reply.raw).catch(() => undefined);
  if (interaction?.uid !== (request.params as { uid: string }).uid || interaction.result) {
    const message = 'This request has expired, or began in another browser. Connect the assistant again.';
    throw new WatchfulError('not_found', message);
  }
  const finish: Waiting['finish'] = (grant) => {
    const result = grant
      ? { login: { accountId: grant.accountId, remember: false }, consent: { grantId: grant.grantId } }
      : { error: DECLINED.error, error_description: DECLINED.description };
    return provider.interactionResult(request.raw, reply.raw, result);
  };
  return { provider, params: interaction.params as Waiting['params'], finish };
}

export async function waitingOnDevice(provider: Provider, typed: string): Promise<Waiting> {
  const plain = typed
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z]/g, '');
  const code = plain && (await provider.DeviceCode.findByUserCode(plain));
  if (!code || code.accountId || code.error) {
    throw new WatchfulError('not_found', 'That code is wrong, was used, or has expired. Check it on the device.');
  }
  const { scope, resource } = code.params as Waiting['params'];
  return {
    provider,
    params: { client_id: code.clientId ?? '', scope, resource },
    userCode: `${plain.slice(0, 4)}-${plain.slice(4)}`,
    async finish(grant) {
      const declined = { error: DECLINED.error, errorDescription: DECLINED.description };
      await Object.assign(code, grant ? { ...grant, resource } : declined).save();
      return undefined;
    },
  };
}
