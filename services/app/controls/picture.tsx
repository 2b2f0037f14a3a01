import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Box } from '../../../firmware/protocol/fields.ts';

export function useBlobUrl(bytes: Uint8Array, type: string): string {
  const url = useMemo(() => URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type })), [bytes, type]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return url;
}

export function Jpeg({ jpeg, alt }: { jpeg: Uint8Array; alt: string }): JSX.Element {
  return <img src={useBlobUrl(jpeg, 'image/jpeg')} alt={alt} draggable={false} />;
}

export const percent = (fraction: number): string => `${fraction * 100}%`;

/** A whole picture, with a frame around its subject. */
export function Boxed({ jpeg, alt, box }: { jpeg: Uint8Array; alt: string; box?: Box }): JSX.Element {
  const place = box && {
    left: percent(box.x),
    top: percent(box.y),
    width: percent(box.width),
    height: percent(box.height),
  };
  return (
    <div class="boxed">
      <Jpeg jpeg={jpeg} alt={alt} />
      {place && <span style={place} />}
    </div>
  );
}
