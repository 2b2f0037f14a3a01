import type { Registry } from 'prom-client';

/** No label names a person, a station or a connection. */
const COUNTERS = {
  tool_calls: { help: 'Tool calls, by tool and outcome', labelNames: ['tool', 'outcome'] },
  tool_call_seconds: { help: 'Time spent answering tool calls', labelNames: ['tool'] },
  mcp_refusals: {
    help: 'Requests to /mcp and /shell/mcp that were turned away, by HTTP status',
    labelNames: ['status'],
  },
  deliveries: { help: 'Alert deliveries, by channel and outcome', labelNames: ['channel', 'outcome'] },
};
type CounterName = keyof typeof COUNTERS;

/** Counts in plain maps, and loads the Prometheus client only if somebody scrapes: most homes never do. */
export class Metrics {
  readonly #counts = new Map<CounterName, Map<string, number>>();
  readonly #linkedStations: () => number;
  #registry?: Promise<Registry>;

  constructor(linkedStations: () => number) {
    this.#linkedStations = linkedStations;
  }

  count(name: CounterName, labels: string[], amount = 1): void {
    const counts = this.#counts.get(name) ?? new Map<string, number>();
    const key = labels.join(' ');
    this.#counts.set(name, counts.set(key, (counts.get(key) ?? 0) + amount));
  }

  async scrape(): Promise<{ type: string; text: string }> {
    this.#registry ??= this.#register();
    const registry = await this.#registry;
    return { type: registry.contentType, text: await registry.metrics() };
  }

  async #register(): Promise<Registry> {
    const { default: client } = await import('prom-client');
    const registers = [new client.Registry()] as [Registry];
    client.collectDefaultMetrics({ register: registers[0], eventLoopMonitoringPrecision: 100 });
    const linked: InstanceType<typeof client.Gauge> = new client.Gauge({
      name: 'watchful_linked_stations',
      help: 'Stations whose link ends at this replica',
      registers,
      collect: () => linked.set(this.#linkedStations()),
    });
    for (const [name, settings] of Object.entries(COUNTERS)) {
      const collect = (): void => {
        counter.reset();
        for (const [key, value] of this.#counts.get(name as CounterName) ?? [])
          counter.labels(...key.split(' ')).inc(value);
      };
      const counter = new client.Counter({ name: `watchful_${name}_total`, ...settings, registers, collect });
    }
    return registers[0];
  }
}
