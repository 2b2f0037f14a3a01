import type { Board } from '../board.ts';

/** Of each Intel Wi-Fi chip that is common in small PCs, the newest firmware that Linux 6.12 loads. */
const INTEL_WIFI = '{3168-29,7265D-29,8265-36,9*-46,cc-a0-77,Qu*-77,so-a0-jf-b0-77,so-a0-{gf,hr}-*-89,ty-*-89}.ucode';

export const x86_64: Board = {
  title: 'PC with UEFI',
  architecture: 'amd64',
  program: 'hub',
  kernel: ['linux-image-amd64'],
  consoles: 'console=tty0 console=ttyS0,115200',
  packages: {
    'firmware-iwlwifi': [`usr/lib/firmware/iwlwifi-{${INTEL_WIFI},{so,ty}-a0-gf-a0.pnvm}`],
    'firmware-realtek': ['usr/lib/firmware/{rtl_nic,rtlwifi,rtw88}/*', 'usr/lib/firmware/rtw89/rtw8852b_*'],
  },
};
