import { useLocation } from 'preact-iso/router';

export type Query = Record<string, string | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => !!entry[1]);
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A page keeps its choices in its address, so that Back and a reload find them again. */
export function useQuery(): [Query, change: (changes: Query) => void] {
  const { path, query, route } = useLocation();
  return [query, (changes) => route(withQuery(path, { ...query, ...changes }), true)];
}
