import type { Station } from '../../../firmware/protocol/history.ts';

/** An assistant needs a standing request's id to stop it. The owner has a button. */
const FOR_ASSISTANTS = /^Its id is \w+\.$/;

export interface AnswerText {
  lines: string[];
  links: { words: string; path: string }[];
}

/** Parts an answer's sentences from the signature and the links that follow them. Links lead only into this app. */
export function readAnswer(text: string, station: Pick<Station, 'id'>): AnswerText {
  const all = text.split('\n').filter((line) => line.trim() && !FOR_ASSISTANTS.test(line));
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
  return { lines: all.slice(0, signed), links };
}
