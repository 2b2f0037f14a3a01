export function listOf(items: readonly string[], word: 'and' | 'or' = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;
}

export function pluralOf(noun: string): string {
  if (noun === 'person') return 'people';
  return /[^aeiou]y$/.test(noun) ? `${noun.slice(0, -1)}ies` : /(s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun}s`;
}

export const numberOf = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string =>
  `${numberOf(count)} ${count === 1 ? noun : pluralOf(noun)}`;

export const timesOf = (count: number): string => ['once', 'twice'][count - 1] ?? counted(count, 'time');

export const withArticle = (noun: string): string => `${/^[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;

/** Joins the parts that are there into a sentence. */
export function sentence(...parts: (string | false | undefined)[]): string {
  const text = parts.filter(Boolean).join(' ').replaceAll(' ,', ',');
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

const UNITS: [string, number][] = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

/** "40 seconds", "12 minutes", "2 hours 5 minutes". */
export function durationOf(ms: number): string {
  if (ms < 59_500) return counted(Math.round(ms / 1000), 'second');
  const stepS = ms >= 86_400_000 ? 3600 : 60;
  let restS = Math.round(ms / 1000 / stepS) * stepS;
  const parts = UNITS.map(([unit, seconds]) => {
    const count = Math.floor(restS / seconds);
    restS -= count * seconds;
    return count > 0 && counted(count, unit);
  });
  return parts.filter(Boolean).join(' ');
}
