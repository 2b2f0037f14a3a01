import type { Board } from '../board.ts';

export const arm64Uefi: Board = {
  title: 'Arm computer or virtual machine with UEFI',
  architecture: 'arm64',
  program: 'hub',
  kernel: ['linux-image-arm64'],
  // The firmware names the console, in its device tree or ACPI tables.
  consoles: '',
  packages: { 'firmware-realtek': ['usr/lib/firmware/{rtl_nic,rtlwifi,rtw88}/*'] },
};
