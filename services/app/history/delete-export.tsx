import { Download, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Span } from '../../../firmware/protocol/history.ts';
import { Button, type Fields } from '../controls/action.tsx';
import { AskFirst } from '../controls/dialog.tsx';
import { download } from '../controls/download.ts';
import { Select, Switch } from '../controls/fields.tsx';
import { cameraChoices, useOverview } from '../session/overview.ts';
import { useSession } from '../session/session.ts';

export const DELETED_IS_A_GAP = 'Deleted time becomes a gap, so no answer will claim that nothing happened in it.';

export function ExportHistory(): JSX.Element {
  const { call } = useSession();
  const { times } = useOverview();
  async function save(): Promise<void> {
    const pieces: Blob[] = [];
    let cursor: string | undefined;
    do {
      const { lines, next } = await call('getExport', { cursor });
      pieces.push(new Blob([lines]));
      cursor = next;
    } while (cursor);
    download(`watchful-history-${times.date(times.nowMs)}.jsonl`, pieces, 'application/jsonl');
  }
  return (
    <Button look="small" icon={Download} act={save} done="The whole history was saved, without pictures.">
      Export
    </Button>
  );
}

/** `day` and `camera` are what the page shows, and are offered first. */
export function DeleteHistory({ day, camera }: { day?: Span; camera?: string }): JSX.Element {
  const { call } = useSession();
  const { times, everyCamera } = useOverview();
  const periods: Record<string, Partial<Span>> = {
    ...(day && { [times.day(day.fromMs)]: day }),
    'The last hour': { fromMs: times.nowMs - 3_600_000 },
    ...(day && { [`Everything before ${times.date(day.fromMs)}`]: { toMs: day.fromMs } }),
    'All time': { fromMs: 0 },
  };
  async function remove({ period = '', camera, filesOnly }: Fields): Promise<void> {
    if (!periods[period]) throw new Error('The day has changed. Choose the period again.');
    await call('deleteHistory', { ...periods[period], camera: camera || undefined, filesOnly: !!filesOnly });
  }
  return (
    <AskFirst
      button="Delete…"
      look="small danger"
      icon={Trash2}
      title="Delete history"
      label="Delete for good"
      slow="Deleting…"
      done="Deleted."
      act={remove}
    >
      <Select label="Period" name="period" options={Object.keys(periods).map((words) => [words, words])} />
      <Select label="Camera" name="camera" defaultValue={camera} options={cameraChoices(everyCamera)} />
      <Switch
        label="Only pictures and clips"
        name="filesOnly"
        hint="The station can then still answer about that time."
      />
      <p class="soft">This cannot be undone. {DELETED_IS_A_GAP}</p>
    </AskFirst>
  );
}
