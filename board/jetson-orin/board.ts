import { arm64Uefi } from '../arm64-uefi/board.ts';
import type { Board } from '../board.ts';

export const jetsonOrin: Board = {
  ...arm64Uefi,
  title: 'NVIDIA Jetson Orin',
  kernel: ['linux-image-arm64/trixie-backports'],
  consoles: 'console=tty0 console=ttyTCU0,115200',
  vendor: {
    kernel: ['nvidia-l4t-kernel', 'nvidia-l4t-kernel-oot-modules'],
    packages: { 'nvidia-l4t-firmware': ['usr/lib/firmware/**'] },
  },
  withoutVendor: 'Debian’s kernel drives neither the Orin’s PCIe (NVMe, Wi-Fi) nor its Ethernet. Build with --vendor.',
};
