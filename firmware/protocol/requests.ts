import type { z } from 'zod';
import { accessRequests } from './requests-access.ts';
import { alertRequests } from './requests-alerts.ts';
import { answerRequests } from './requests-answers.ts';
import { boxRequests } from './requests-box.ts';
import { cameraRequests } from './requests-cameras.ts';
import { historyRequests } from './requests-history.ts';
import { languageModelRequests } from './requests-language-model.ts';
import { mediaRequests } from './requests-media.ts';
import { nodeRequests } from './requests-nodes.ts';
import { systemRequests } from './requests-system.ts';
import { teachingRequests } from './requests-teaching.ts';
import { terminalRequests } from './requests-terminal.ts';
import { visionRequests } from './requests-vision.ts';
import { webhookRequests } from './requests-webhooks.ts';
/** Everything that can be asked of a station. The cloud's tool list and the station's allow-list both come from here. */
export const requests = {
  ...answerRequests,
  ...cameraRequests,
  ...historyRequests,
  ...alertRequests,
  ...webhookRequests,
  ...mediaRequests,
  ...visionRequests,
  ...teachingRequests,
  ...languageModelRequests,
  ...nodeRequests,
  ...accessRequests,
  ...boxRequests,
  ...terminalRequests,
  ...systemRequests,
};

export type RequestName = keyof typeof requests;
export type RequestInput<Name extends RequestName> = z.input<(typeof requests)[Name]['input']>;
export type RequestOutput<Name extends RequestName> = z.output<(typeof requests)[Name]['output']>;

/** Makes one request of a station, over whatever carries it. Rejects with a `WatchfulError`. */
export type CallStation = <Name extends RequestName>(
  name: Name,
  input: RequestInput<Name>,
) => Promise<RequestOutput<Name>>;

export function isRequestName(name: string): name is RequestName {
  return Object.hasOwn(requests, name);
}
