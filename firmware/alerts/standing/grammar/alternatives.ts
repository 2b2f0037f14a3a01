// "If the gate opens or a car arrives" is two standing requests.
import { Declined } from '../../../answers/query.ts';
import { pattern } from '../../../answers/words/pattern.ts';
import type { HistoryView } from '../../../history/view.ts';
import type { Rule } from '../rule.ts';
import { type Prepared, prepare } from './prepare.ts';
import { ruleOf } from './read.ts';

/** Each side has a subject of its own and says something about it. */
const TWO_CLAUSES = pattern(
  `[(_|,)*? if] [(there $be)? (?!W) ((_){0,4} S (?!or|and|,) ((?!if) _){1,14}?|it ($start to?|is)? S)] ,? or [if]?
    [((there $be|it ($start to?|is)?|you $see)? ($the|no|#|$over #)? S (?!or|and|,)|(?<=if) (he|she) (?=_)) ((?!if) _|,)*] (?!_|,)`,
);
const SHARED = pattern('W|L');
const REFERS_BACK = pattern('he|she|they|them|there (?!$be|$have)|too|also');
const WHICH_ONE = 'I could not tell whether that goes for both conditions or for one. Make one request for each.';

/** The words of each condition, with what precedes them both. */
function halvesOf({ reading: { sentence }, recurrence, once, restMs, otherwise }: Prepared): string[] | undefined {
  const [match] = sentence.text.matchAll(TWO_CLAUSES);
  if (!match || otherwise) return undefined;
  const [, lead = '', first = '', again, said = ''] = match;
  const second = said.replace(/^s?he /, () => first.match(/S\d+ /)?.[0] ?? '');
  if (/^S\d+ $/.test(second.replace(/^(the|a|an|my|our) /, ''))) return undefined;
  const has = (words: string, wanted: RegExp): boolean => ` ${words}`.search(wanted) >= 0;
  if (has(second, REFERS_BACK)) return undefined;
  const mayBeShared = has(second, SHARED) && !has(first, SHARED) && (!again || second.includes(', W'));
  if (mayBeShared || once || restMs !== undefined || recurrence.days || recurrence.inverted)
    throw new Declined('unclear', WHICH_ONE);
  return [` ${lead}${first}`, ` ${lead}${second}`];
}

/** One rule, or two if the words join two conditions with "or". */
export function readRules(text: string, view: HistoryView): Rule[] {
  const whole = prepare(text, view);
  const halves = halvesOf(whole);
  if (!halves) return [ruleOf(whole)];
  return halves.map((half) => {
    // Reading uses a sentence up, and a mark has its meaning only in the sentence that made it.
    const prepared = prepare(text, view);
    prepared.reading.sentence.text = half;
    return ruleOf(prepared);
  });
}
