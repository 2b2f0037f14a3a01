import type { Board } from '../board.ts';
import { rpi4 } from '../rpi4/board.ts';

export const nodeRpi4: Board = { ...rpi4, title: 'Raspberry Pi 4 camera node', program: 'camera-node' };
