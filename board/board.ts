import type { PackageFiles } from '../overlays/layer.ts';
import type { Architecture } from './architectures.ts';

export interface Board {
  title: string;
  architecture: Architecture;
  /** The layer of `overlays/` that goes on top of `base`. */
  program: 'hub' | 'camera-node';
  /** The kernel's packages. `name/suite` takes one from another suite. */
  kernel: string[];
  /** Added to the kernel's command line. */
  consoles: string;
  /** Firmware for the board's network devices. */
  packages: PackageFiles;
  /** Only for a Raspberry Pi, which has no UEFI of its own: its firmware starts U-Boot, and U-Boot starts GRUB. */
  raspberryPi?: RaspberryPi;
  /** What is different when the build is given the vendor's package source. */
  vendor?: Partial<Pick<Board, 'kernel' | 'consoles' | 'packages' | 'raspberryPi'>>;
  /** What does not work without the vendor's packages. Said at the end of a build that was given none. */
  withoutVendor?: string;
}

export interface RaspberryPi {
  /** Files of the `raspi-firmware` package. */
  firmware: string[];
  /** The name that the firmware looks for, and the kernel's name for that device tree. */
  deviceTrees: Record<string, string>;
  /** Lines for config.txt. */
  config: string[];
  /** The boot ROM cannot read a GPT. */
  needsMbr?: boolean;
  /** The firmware starts the kernel and chooses the slot itself, without U-Boot and GRUB. It needs the vendor's kernel. */
  tryboot?: boolean;
  /** Raspberry Pi Imager's tag for the model. */
  imagerDevice: string;
}
