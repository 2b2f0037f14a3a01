import type { JSX } from 'preact';
import type { Answer, Verdict } from '../../../firmware/protocol/answer.ts';
import { Jpeg } from '../controls/picture.tsx';
import { Badge } from '../controls/states.tsx';
import { useOverview } from '../session/overview.ts';
import { readAnswer } from '../words/answer-text.ts';
import { dotted } from '../words/counts.ts';
import { pathOf } from '../words/moments.ts';

/** An answer that is no evidence either way must not pass for one at a glance. */
const CAUTIONS: Partial<Record<Verdict, string>> = {
  unknown: 'Cannot tell',
  unclear: 'Not understood',
  refused: 'Not done',
};

/** An answer's sentences, with the verdict first. */
export function Said({ answer }: { answer: Answer }): JSX.Element {
  const { lines } = readAnswer(answer.text, useOverview().station);
  const caution = CAUTIONS[answer.verdict] ?? (answer.gaps.length > 0 && 'With gaps');
  return (
    <div class="said">
      {caution && <Badge tone="warning">{caution}</Badge>}
      {lines.map((line, index) => (
        <p key={line} class={index === 0 ? 'verdict' : line.startsWith('- ') ? 'item' : undefined}>
          {line.replace(/^- /, '')}
        </p>
      ))}
    </div>
  );
}

export function AnswerView({ answer }: { answer: Answer }): JSX.Element {
  const { times, station } = useOverview();
  const { links } = readAnswer(answer.text, station);
  return (
    <>
      <Said answer={answer} />
      {!!answer.pictures?.length && (
        <div class="pictures">
          {answer.pictures.map(({ moment: id, camera, at, jpeg }) => (
            <a key={id} href={pathOf(station.id, { id, camera, fromMs: Date.parse(at) })}>
              <Jpeg jpeg={jpeg} alt="" />
              <small>{dotted(camera, times.when(Date.parse(at)))}</small>
            </a>
          ))}
        </div>
      )}
      <div class="buttons start">
        {links.map(({ words, path }) => (
          <a key={path} class="button small" href={path}>
            {words}
          </a>
        ))}
      </div>
    </>
  );
}
