export function saveFrom(href: string, name = ''): void {
  Object.assign(document.createElement('a'), { href, download: name }).click();
}

export function download(name: string, parts: BlobPart[], type: string): void {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  saveFrom(href, name);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
