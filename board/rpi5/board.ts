import type { Board, RaspberryPi } from '../board.ts';
import { rpi4 } from '../rpi4/board.ts';

const pi: RaspberryPi = {
  // The Pi 5 keeps its firmware in an EEPROM.
  firmware: [],
  deviceTrees: { 'bcm2712-rpi-5-b.dtb': 'bcm2712-rpi-5-b.dtb' },
  config: [],
  imagerDevice: 'pi5-64bit',
};

export const rpi5: Board = {
  ...rpi4,
  title: 'Raspberry Pi 5',
  kernel: ['linux-image-arm64/trixie-backports'],
  consoles: 'console=tty0 console=ttyAMA10,115200',
  raspberryPi: pi,
  vendor: {
    kernel: ['linux-image-rpi-v8'],
    packages: rpi4.vendor?.packages,
    raspberryPi: { ...pi, config: ['camera_auto_detect=1'], tryboot: true },
  },
  withoutVendor: 'U-Boot is reported not to start Pi 5 boards with the D0 chip. Build with --vendor for those.',
};
