/** Assistants drop a result of more than about 150,000 characters, which base64 reaches at 110 kB. */
export const ONE_PICTURE_BYTES = 100_000;
export const ONE_OF_FOUR_PICTURES_BYTES = 25_000;
export const THUMBNAIL_BYTES = 10_000;

const WIDTHS = [1280, 960, 640, 480, 320, 160];

/** The largest version of a picture that fits in so many bytes. */
export async function fitPicture(jpeg: Uint8Array, maxBytes: number): Promise<Uint8Array> {
  if (jpeg.length <= maxBytes) return jpeg;
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  let fitted = jpeg;
  // Even a plain scene needs about a byte for every twenty pixels.
  for (const width of WIDTHS.filter((side) => side * side * 0.05 < maxBytes)) {
    fitted = await sharp(jpeg)
      .resize(width, width, { fit: 'inside', withoutEnlargement: true })
      .jpeg({ quality: 70 })
      .toBuffer();
    if (fitted.length <= maxBytes) break;
  }
  return fitted;
}
