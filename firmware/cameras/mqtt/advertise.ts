import type { Bonjour } from 'bonjour-service';
import type { Logger } from 'pino';
import { localAddresses, MDNS_TYPE, openMdns } from '../../protocol/node-mdns.ts';
import { stationHostName } from '../../system/certificate.ts';

const RECHECK_MS = 5000;

interface Advertisement {
  stationId: string;
  host: string;
  port: number;
  log: Logger;
}

/** Announces the broker by mDNS on each network that `host` is on, and follows changes of address. Returns how to stop. */
export function advertise({ stationId, host, port, log }: Advertisement): () => Promise<void> {
  const onError = (error: Error): void => log.warn(`mDNS failed, so nodes may need --hub: ${error.message}`);
  const service = { name: `Watchful ${stationId}`, type: MDNS_TYPE, host: stationHostName(stationId), port };
  let announced = '[]';
  let responders: Promise<Bonjour[]> = Promise.resolve([]);

  const withdraw = async (): Promise<void> => {
    for (const responder of await responders) responder.destroy();
  };

  function refresh(): void {
    const addresses = localAddresses(host);
    if (JSON.stringify(addresses) === announced) return;
    announced = JSON.stringify(addresses);
    responders = withdraw().then(async () => {
      const opened = await Promise.all(addresses.map((address) => openMdns(address, onError)));
      // The station's id makes the name unique, so there is no need to probe for it.
      for (const responder of opened) responder.publish({ ...service, probe: false, disableIPv6: true });
      return opened;
    });
  }

  refresh();
  const timer = setInterval(refresh, RECHECK_MS).unref();
  return () => {
    clearInterval(timer);
    return withdraw();
  };
}
