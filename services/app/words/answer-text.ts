import type { Station } from '../../../firmware/protocol/history.ts';

export interface AnswerText {
  lines: string[];
  /** The station's name and the time at which it answered. */
  signature?: string;
  links: { words: string; path: string }[];
}

/** Parts an answer's sentences from the signature and the links that follow them. Links lead only into this app. */
export function readAnswer(text: string, station: Pick<Station, 'id'>): AnswerText {
  const all = text.split('\n').filter((line) => line.trim());
  const signed = all.findLastIndex((line) => /^\(.* UTC\)$/.test(line));
  if (signed < 0) return { lines: all, links: [] };
  const link = new RegExp(`/app/(v|live)/${station.id}\\?[^\\s)]*`, 'g');
  const links = [
    ...all
      .slice(signed + 1)
      .join('\n')
      .matchAll(link),
  ].map(([path, page]) => ({
    path,
    words: page === 'v' ? 'See the moment' : 'Watch live',
  }));
  return { lines: all.slice(0, signed), signature: all[signed]?.slice(1, -1), links };
}
