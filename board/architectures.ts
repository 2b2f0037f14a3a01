/** What each toolchain calls an architecture. The keys are Debian's names. */
export const ARCHITECTURES = {
  amd64: {
    triplet: 'x86_64-linux-gnu',
    npm: 'x64',
    elfMachine: 62,
    grub: 'x86_64-efi',
    efiFile: 'BOOTX64.EFI',
    rootType: '4F68BCE3-E8CD-4DB1-96E7-FBCAF984B709',
  },
  arm64: {
    triplet: 'aarch64-linux-gnu',
    npm: 'arm64',
    elfMachine: 183,
    grub: 'arm64-efi',
    efiFile: 'BOOTAA64.EFI',
    rootType: 'B921B045-1DF0-41C3-AF44-4C6F280D3FAE',
  },
} as const;

export type Architecture = keyof typeof ARCHITECTURES;
