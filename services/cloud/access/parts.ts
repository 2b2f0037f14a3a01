import type { CloudParts } from '../parts.ts';
import type { Connections } from './connections.ts';
import type { Mirror } from './mirror.ts';

/** The operator's choices. */
export interface AccessPolicy {
  /** The station inside `watchful up`. It is paired without a code, and its password is good here. */
  ownStation?: string;
  /** URL patterns, such as `https://claude.ai/*`. With any, each redirect address has to match one. */
  redirectPatterns?: string[];
  /** Makes no new accounts. The cloud inside `watchful up` never does. */
  closed?: boolean;
}

/** What accounts, OAuth and their pages work with. main.ts builds them. */
export interface AccessParts extends CloudParts {
  policy: AccessPolicy;
  connections: Connections;
  mirror: Mirror;
}
