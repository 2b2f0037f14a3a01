// Free-form requests: a vision-language model is shown each matching moment, and again while that lasts.
import { sentence } from '../../answers/sentences/grammar.ts';
import { placeOf } from '../../answers/sentences/subjects.ts';
import type { History } from '../../history/store.ts';
import { type LanguageModel, storedPicture } from '../../language-model/start.ts';
import type { Moment } from '../../protocol/history.ts';
import { matches } from './arrivals.ts';
import type { Case } from './case.ts';
import type { Finding, Judgement } from './finding.ts';

const LOOK_AGAIN_MS = 60_000;
/** A parked car is not looked at for ever. */
const LONGEST_FOLLOWED_MS = 60 * 60_000;

interface Parts {
  history: History;
  model: Pick<LanguageModel, 'check'>;
  /** What a camera shows now, with its masks blank. */
  livePicture(camera: string): Promise<Uint8Array>;
}

type Fire = (finding: Finding) => void;

export class PictureChecks {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  checkStored(trial: Case, id: string, fire: Fire): void {
    const moment = trial.view.moment(id);
    const isWatched = (trial.window()?.fromMs ?? Infinity) <= trial.nowMs;
    if (!moment || !isWatched || matches(trial.scope, moment) !== true) return;
    this.#check(trial, moment, 'stored', () => storedPicture(this.#parts.history, id), fire);
  }

  checkLive(trial: Case, fire: Fire): Judgement {
    const { nowMs } = trial;
    const window = trial.window();
    if (!window || window.fromMs > nowMs) return { dueMs: window?.fromMs };
    const moments = trial
      .holding()
      .filter(({ fromMs }) => nowMs - Math.max(fromMs, window.fromMs) < LONGEST_FOLLOWED_MS);
    const lasting = moments.filter(({ fromMs }) => nowMs - fromMs >= LOOK_AGAIN_MS || fromMs < window.fromMs);
    for (const [camera, [moment]] of Map.groupBy(lasting, (each) => each.camera)) {
      if (moment)
        this.#check(trial, moment, 'live', () => this.#parts.livePicture(camera).catch(() => undefined), fire);
    }
    return { dueMs: moments.length > 0 ? nowMs + LOOK_AGAIN_MS : window.toMs };
  }

  #check(
    { request, view, nowMs }: Case,
    moment: Moment,
    source: string,
    picture: () => Promise<Uint8Array | undefined>,
    fire: Fire,
  ): void {
    const { condition } = request.rule;
    const { history, model } = this.#parts;
    if (
      condition.kind !== 'picture' ||
      history.db.get('SELECT 1 FROM alerts WHERE id = ?', `${request.id}-${moment.id}`)
    )
      return;
    const { statement } = condition;
    const finding: Finding = {
      key: moment.id,
      atMs: nowMs,
      // The words are the request's, never the model's.
      headline: sentence(placeOf(view.camera(moment.camera)), `, a language model thinks that it sees “${statement}”`),
      detail: 'The station did not confirm this, and the model can be wrong.',
      camera: moment.camera,
      moment: moment.id,
      arrival: moment.camera,
    };
    const onYes = (): void => void (history.view('all', Infinity).moment(moment.id) && fire(finding));
    model.check({
      key: `${request.id} ${source} ${source === 'live' ? moment.camera : moment.id}`,
      statement,
      picture,
      onYes,
    });
  }
}
