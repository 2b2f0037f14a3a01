import { arm64Uefi } from './arm64-uefi/board.ts';
import type { Board } from './board.ts';
import { jetsonOrin } from './jetson-orin/board.ts';
import { nodeRpiZero2 } from './node-rpi-zero2/board.ts';
import { nodeRpi4 } from './node-rpi4/board.ts';
import { rpi4 } from './rpi4/board.ts';
import { rpi5 } from './rpi5/board.ts';
import { x86_64 } from './x86-64/board.ts';

export const BOARDS = {
  rpi4,
  rpi5,
  'jetson-orin': jetsonOrin,
  'x86-64': x86_64,
  'arm64-uefi': arm64Uefi,
  'node-rpi-zero2': nodeRpiZero2,
  'node-rpi4': nodeRpi4,
} satisfies Record<string, Board>;

export type BoardName = keyof typeof BOARDS;
