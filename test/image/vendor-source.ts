export async function vendorSource(folder: string) {
  return folder;
}
