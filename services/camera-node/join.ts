import { type JoinRequest, joinProofs, sameSecret } from '../../firmware/protocol/node-join.ts';
import { JOIN_USER_PREFIX, nodeTopic } from '../../firmware/protocol/node-topics.ts';
import { type Dialled, logIn } from './connection.ts';
import { type Identity, passwordFor } from './identity.ts';

/** Waits at one hub until its owner gives the code. Returns false if the connection ends first. */
export async function askToJoin({ socket, fingerprint }: Dialled, identity: Identity, name: string): Promise<boolean> {
  const { id, code } = identity;
  const password = passwordFor(identity, fingerprint);
  const proofs = joinProofs(code, { id, fingerprint, password });
  const connection = await logIn(socket, { clientId: id, username: JOIN_USER_PREFIX + id, password });
  if (connection === 'refused') return false;

  const { client, closed } = connection;
  let welcomed = false;
  client.once('message', (_topic, payload) => {
    welcomed = sameSecret(payload.toString(), proofs.hub);
    socket.destroy();
  });
  const request: JoinRequest = { name, proof: proofs.node };
  client.subscribe(nodeTopic(id, 'welcome'), { qos: 1 }, (error) => {
    if (!error) client.publish(nodeTopic(id, 'join'), JSON.stringify(request));
  });
  await closed;
  return welcomed;
}
