import type { JSX } from 'preact';
import type { RequestOutput } from '../../../firmware/protocol/requests.ts';
import { Copyable } from '../controls/copy.tsx';
import { useOverview } from '../session/overview.ts';

export type Code = RequestOutput<'newCode'>;

export function CodeShown({ code: { code, link, expiresMs } }: { code: Code }): JSX.Element {
  const { times } = useOverview();
  return (
    <>
      <Copyable label={`Code, good once until ${times.when(expiresMs)}`} text={code} />
      <p class="soft">
        Enter it at <strong>{link.replace(/^https:\/\/|#.*/g, '')}</strong> on any device.
      </p>
      <a class="button main" href={link} target="_blank" rel="noreferrer">
        Continue on this device
      </a>
    </>
  );
}
