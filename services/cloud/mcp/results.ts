import type { Picture } from '../../../firmware/protocol/requests-history.ts';
import type { Replies, ToolCall } from './tool-call.ts';

export type Content = { type: 'text'; text: string } | { type: 'image'; data: string; mimeType: string };

export interface ToolResult {
  content: Content[];
  structuredContent?: object;
  isError?: boolean;
}

/** What a tool has to say of one station's reply. */
export interface Shown {
  words: string;
  data: object;
  pictures?: Picture[];
}

/** Assistants drop a result of more than about 150,000 characters. */
const RESULT_CHARACTERS = 148_000;
const PICTURES = 4;

export const text = (words: string): Content => ({ type: 'text', text: words });

const lengthOf = (content: Content[]): number =>
  content.reduce(
    (sum, block) => sum + 60 + (block.type === 'text' ? JSON.stringify(block.text) : block.data).length,
    0,
  );

/** Some clients drop the pictures of a result that has `structuredContent`, so here the data is a last block of text. */
function withPictures(words: string, data: object, pictures: Picture[]): ToolResult {
  const latest = pictures.toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at)).slice(0, PICTURES);
  const blocks = new Map<Picture, Content[]>();
  let room = RESULT_CHARACTERS - lengthOf([text(words)]);
  for (const picture of latest) {
    const { camera, at, moment, jpeg } = picture;
    const image: Content = { type: 'image', mimeType: 'image/jpeg', data: Buffer.from(jpeg).toString('base64') };
    const captioned = [text(`${camera} at ${at} (moment ${moment}):`), image];
    if (lengthOf(captioned) > room && blocks.size > 0) break;
    blocks.set(picture, captioned);
    room -= lengthOf(captioned);
  }
  const leftOut = pictures.filter((picture) => !blocks.has(picture)).map(({ camera, at }) => `${camera} at ${at}`);
  const content = [text(words), ...pictures.flatMap((picture) => blocks.get(picture) ?? [])];
  if (leftOut.length > 0)
    content.push(text(`"get_picture" fetches the pictures that did not fit: ${leftOut.join(', ')}.`));
  const details = text(JSON.stringify(data, (key, value) => (key === 'text' || key === 'link' ? undefined : value)));
  return { content: lengthOf([...content, details]) <= RESULT_CHARACTERS ? [...content, details] : content };
}

export function resultOf({ words, data, pictures = [] }: Shown, { repeatData = false } = {}): ToolResult {
  if (pictures.length > 0) return withPictures(words, data, pictures);
  // Clients of the revisions before 2025-06-18 read `content` alone.
  return { content: repeatData ? [text(words), text(JSON.stringify(data))] : [text(words)], structuredContent: data };
}

/** One station's reply stands as it is. Several are listed by station, those that could not answer too. */
export async function combine<Output>(
  { parts }: ToolCall,
  { answered, failed }: Replies<Output>,
  show: (output: Output, station: string) => Shown,
): Promise<Shown> {
  const [only] = answered;
  if (only && answered.length + failed.length === 1) return show(only.output, only.station);
  const shown = new Map<string, Shown>([
    ...answered.map(({ station, output }) => [station, show(output, station)] as const),
    ...failed.map(({ station, error }) => [station, { words: error.message, data: { error: error.message } }] as const),
  ]);
  const known = await parts.stations.describe([...shown.keys()]);
  const each = [...shown]
    .map(([id, reply]) => ({ ...reply, station: { id, name: known.find((station) => station.id === id)?.name ?? id } }))
    .sort((a, b) => a.station.name.localeCompare(b.station.name));
  return {
    words: each.map(({ station, words }) => `${station.name}:\n${words}`).join('\n\n'),
    data: { stations: each.map(({ station, data }) => ({ station, ...data })) },
    pictures: each.flatMap(({ station, pictures = [] }) =>
      pictures.map((picture) => ({ ...picture, camera: `${picture.camera} (${station.name})` })),
    ),
  };
}
