import type { Board, RaspberryPi } from '../board.ts';
import { nodeRpi4 } from '../node-rpi4/board.ts';

const pi: RaspberryPi = {
  firmware: ['bootcode.bin', 'start.elf', 'fixup.dat'],
  deviceTrees: {
    'bcm2837-rpi-zero-2-w.dtb': 'bcm2837-rpi-zero-2-w.dtb',
    'bcm2710-rpi-zero-2-w.dtb': 'bcm2837-rpi-zero-2-w.dtb',
  },
  config: ['upstream_kernel=1'],
  needsMbr: true,
  imagerDevice: 'pi3-64bit',
};

export const nodeRpiZero2: Board = {
  ...nodeRpi4,
  title: 'Raspberry Pi Zero 2 W camera node',
  raspberryPi: pi,
  vendor: {
    ...nodeRpi4.vendor,
    raspberryPi: {
      ...pi,
      deviceTrees: { 'bcm2710-rpi-zero-2-w.dtb': 'bcm2710-rpi-zero-2-w.dtb' },
      config: ['camera_auto_detect=1'],
    },
  },
};
