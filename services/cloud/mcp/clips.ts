// A clip link is a sealed note of who may see what, until when. The clip itself stays on the station.
import { Readable } from 'node:stream';
import { WatchfulError } from '../../../firmware/protocol/errors.ts';
import type { RateLimit } from '../http/rate-limit.ts';
import type { CloudAccess, CloudParts, Connection } from '../parts.ts';

const LINK_MS = 15 * 60_000;
/** The most of one clip that the cloud asks for, and so holds, at a time. */
const PIECE_BYTES = 2 * 1024 * 1024;

export type ClipLink = (connection: Connection, station: string, moment: string) => { url: string; endsMs: number };
type Ticket = [connection: string, station: string, moment: string, endsMs: number];

const ended = (): WatchfulError => new WatchfulError('not_found', 'This link has expired. Ask for the clip again.');

/** One range of bytes, as players ask for it. `end` is not included. Any other header is ignored, as HTTP allows. */
function rangeIn(header: string, size: number): { start: number; end: number } | undefined {
  const [, first, last] = /^bytes=(\d{0,15})-(\d{0,15})$/.exec(header) ?? [];
  if (first) return { start: Number(first), end: Math.min(size, last ? Number(last) + 1 : size) };
  return last ? { start: Math.max(0, size - Number(last)), end: size } : undefined;
}

export function serveClips(parts: CloudParts & { access: CloudAccess; rateLimit: RateLimit }): ClipLink {
  const { app, access, stations, rateLimit, publicUrl, clock } = parts;
  const tickets = parts.secrets.for('clip links');

  async function keyFor([id, station, , endsMs]: Ticket): Promise<string> {
    const connection = clock() < endsMs ? await access.connection(id) : undefined;
    const granted = connection?.stations.find((each) => each.id === station);
    if (!granted || connection?.paused) throw ended();
    return granted.key;
  }

  /** The link is checked before and after each piece, so Turn off also ends a download. */
  async function fetchPiece(ticket: Ticket, start: number, end: number): Promise<{ mp4: Uint8Array; size: number }> {
    const [, station, moment] = ticket;
    const range = { start, bytes: Math.min(PIECE_BYTES, end - start) };
    const piece = await stations.call(station, await keyFor(ticket), 'getClip', { moment, range });
    await keyFor(ticket);
    return piece;
  }

  async function* pieces(ticket: Ticket, start: number, end: number): AsyncGenerator<Uint8Array> {
    for (let at = start; at < end; at += PIECE_BYTES) {
      const { mp4 } = await fetchPiece(ticket, at, end);
      if (mp4.length !== Math.min(PIECE_BYTES, end - at))
        throw new WatchfulError('unavailable', 'The clip has changed. Try again.');
      yield mp4;
    }
  }

  app.route<{ Params: { file: string } }>({
    method: ['GET', 'HEAD'],
    url: '/clips/:file',
    async handler({ params, headers, method }, reply) {
      reply.headers({
        'cache-control': 'no-store',
        'referrer-policy': 'no-referrer',
        'x-content-type-options': 'nosniff',
        'x-robots-tag': 'noindex',
      });
      const ticket = tickets.read<Ticket>(params.file.replace(/\.mp4$/, ''));
      if (!ticket) throw ended();
      rateLimit.spend(`clips ${ticket[0]}`, reply);
      const { size } = await fetchPiece(ticket, 0, 0);
      const range = rangeIn(headers.range ?? '', size);
      const { start, end } = range ?? { start: 0, end: size };
      if (start >= end) return reply.code(416).header('content-range', `bytes */${size}`).send();
      if (range) reply.code(206).header('content-range', `bytes ${start}-${end - 1}/${size}`);
      reply.headers({ 'content-type': 'video/mp4', 'accept-ranges': 'bytes', 'content-length': end - start });
      return reply.send(Readable.from(method === 'HEAD' ? [] : pieces(ticket, start, end), { objectMode: false }));
    },
  });

  return (connection, station, moment) => {
    const endsMs = Math.min(Math.floor(clock() / 1000) * 1000 + LINK_MS, connection.expiresMs);
    const ticket: Ticket = [connection.id, station, moment, endsMs];
    return { url: `${publicUrl}/clips/${tickets.seal(JSON.stringify(ticket))}.mp4`, endsMs };
  };
}
