// What kind of answer a question wants.
import type { Form, Grouping, Query } from '../query.ts';
import { pattern } from '../words/pattern.ts';
import type { Sentence } from '../words/sentence.ts';
import type { Mention } from '../words/vocabulary-subjects.ts';

/** `when` becomes `first` or `last` once the period is known, `traffic` is a count of entries, and `amount` is "how much". */
export type Asked = Form | 'when' | 'traffic' | 'amount';

/** Every row that matches has its words taken out, and the first gives the form. */
const FORMS: [Asked, RegExp][] = [
  [
    'cameras',
    pattern(
      '(what|which|how many) $camera (do (you|we|i) have|are there|(are|is) (set up|installed|available)|can (you|i) (see|use|access)|(is|are) (currently|still)? $working)',
      '(list|ask) (all|of|$the){0,3} cameras .|(what|which) (rooms|places|areas) (can you see|do you (cover|watch|see)|have (a)? $camera|are covered)',
    ),
  ],
  [
    'compare',
    pattern(
      'how (?=(_){1,9} (compare|compares|compared|stack|measure))|compare|compares|compared (to|with)?|comparison|versus|(busier|quieter|slower|more|fewer|less|higher|lower|better|worse) (?!than (L|#|once|twice)) often? (or (less|fewer|more|quieter|slower|busier|worse))? (?=(_|,){0,9} (than|or W|compared|versus))|busier|quieter|up or down|(?<=(are|were) we|numbers) (up|down) (?=W .)|difference|(stack|measure) up|against|relative to',
    ),
  ],
  [
    'busiest',
    pattern(
      'busiest|peak|peaked|rush|(best|biggest|top|strongest) (?=day|hour)|maximum (?=(_){0,4} hour)|(?<!at) the? most (?!recent|recently|of) (busy|active|crowded|often|time)?|highest',
    ),
  ],
  [
    'quietest',
    pattern('quietest|slowest|worst (?=day|hour)|the? (fewest|(?<!at) least) (busy|active)?|lowest|calmest|deadest'),
  ],
  ['traffic', pattern('how busy|(?<=the|our) (numbers|figures) (?!of)')],
  ['last', pattern('how long (ago|(has it been|is it)? since)|how (recently|many (minutes|hours|days) (ago|since))')],
  [
    'duration',
    pattern(
      'for? how long for?|how (much time|many (minutes|hours|mins|seconds))|(total|amount of|length of) time|duration|time spent|(for)? (long|a long time) (?<!how long)',
    ),
  ],
  [
    'count',
    pattern(
      'how (many|often|frequently) times?|((more|fewer|less) than|over|under) (# times?|once|twice)|at least (?!/1/) # times?|twice|(?<=$be there) (?!/1/) # (?=S)|(?<!last|first) # times|total? (number|count|counts|tally|total|totals|quantity|volume) (of times?)?|headcount|head count|numbers',
    ),
  ],
  ['amount', pattern('how much (?=S)')],
  ['first', pattern('(for)? the? very? (first|earliest|initial|/1st/) time?|how early')],
  ['where', pattern('^ (ask|and|so)? (where|whereabouts) (?!$aux $the? (last|latest) $fall)')],
  ['last', pattern('the? very? (last|latest|newest|final|most (recent|recently)) (known)? time?|how late')],
  [
    'where',
    pattern(
      'where|whereabouts|(in|on|at|by)? (which|what) (room|rooms|(?=$camera|P)|area|part of the house|place)|(current|present)? (location|whereabouts|position)|locate|(?<=^|ask|please|you|me|not) find (?=(my|our|the)? S .)',
    ),
  ],
  ['list', pattern('list|timeline|(every|each) time|all the? times|log of|(what|which) times')],
  ['when', pattern('when|at? (what|which) (time|times|hour|day|date)|the (exact)? (time|times|timestamp)|since when')],
  [
    'summary',
    pattern(
      '$summary|what (all|else)? $aux? been? (happened|happen|happening|new|up .|occurred|(i|we) (miss|missed))',
      'how ($be|did|has|have) (the|my|our)? (day|things|everything|it|business|W|$site) ($go|been|look|looking)?|(daily|status|activity|full|brief|short|quick|end of the? day|W) (report|update)|update (for|on) (?=W|the $site)|what (did|have) you $see|S (happen|happened|happening)',
    ),
  ],
];
const GROUPINGS: [Grouping, RegExp][] = [
  ['hour', pattern('(broken down|split|grouped)? (by|per|each|every) hour|hourly|hour by hour')],
  [
    'day',
    pattern(
      '(broken down|split|grouped)? for? (by|per|each|every) day|day by day|daily (?=S|count|counts|total|totals|breakdown)',
    ),
  ],
  ['camera', pattern('(broken down|split|grouped)? (by|per|(in|at|on|for) each) (room|camera|door)')],
];
/** Each figure, with the form and grouping that it needs. */
const MEASURES: [RegExp, Pick<Query, 'form' | 'measure' | 'groupBy'>][] = [
  [pattern('longest (time|stretch|stay|visit|spell|period)?'), { form: 'duration', measure: 'longest' }],
  [
    pattern('on? how many (different|separate)? days (?!ago|since|has it)'),
    { form: 'count', measure: 'days', groupBy: 'day' },
  ],
  [
    pattern('(?<!(long|longest) (_){0,6}) on? average daily? (?!(_){0,3} (time|stay|wait|long|length|duration))'),
    { form: 'count', measure: 'average', groupBy: 'day' },
  ],
];
const RANKED: [Grouping, RegExp][] = [
  ['day', pattern('(which|what|busiest|quietest|slowest|peak|best|worst|biggest|top|strongest) day (of the week)?')],
  ['camera', pattern('(which|what|busiest|quietest) (room|camera|door|area|place)|where')],
];
/** "Footfall yesterday?" wants a number. */
const NO_YES_OR_NO = pattern('^ ask? (what $be)? (the|our|my)? W? S');
const WHERE_PUT = pattern(
  '(?<=S) in (?=.|W)',
  '$we? (have|had)? ($put|$go|$get to|(end|ended) up|hiding|hidden|lying|sitting|kept|(wander|wandered|run|ran) off to|(disappeared|vanished) to?) (to|down)? (?!$out|$in (?!$the? (P|$site)))',
);
const RANK_UNIT = pattern('time of (the)? day|hour|hr|hours|day|period|room|door|area|place|time|times');

export function takeForm(sentence: Sentence): { asked: Asked[] } & Pick<Query, 'groupBy' | 'measure'> {
  const [, figure] = MEASURES.find(([words]) => sentence.take(words)) ?? [];
  const [grouped] = GROUPINGS.find(([, words]) => sentence.take(words)) ?? [];
  const [ranked = 'hour'] = RANKED.find(([, words]) => sentence.has(words)) ?? [];
  const isFootfall =
    sentence.meanings<Mention>('S').some(({ role }) => role === 'customer') && sentence.has(NO_YES_OR_NO);
  const asked = FORMS.filter(([, words]) => sentence.take(words)).map(([form]) => form);
  if (asked.includes('where') && !asked.includes('when')) sentence.take(WHERE_PUT);
  if (figure) return { asked: [figure.form, ...asked], groupBy: grouped ?? figure.groupBy, measure: figure.measure };
  if (asked.length === 0 && isFootfall) asked.push('count');
  if (asked[0] === 'busiest' || asked[0] === 'quietest') {
    sentence.take(RANK_UNIT);
    return { asked, groupBy: ranked };
  }
  return { asked: grouped && asked[0] !== 'duration' ? ['count', ...asked] : asked, groupBy: grouped };
}
