import type { Board, RaspberryPi } from '../board.ts';

const PI_WIFI = { 'firmware-brcm80211': ['usr/lib/firmware/{brcm/brcm,cypress/cy}fmac434{30,36,55,56}*'] };

/** The ribbon-cable camera, from Raspberry Pi's archive. */
const PI_CAMERA = {
  'gstreamer1.0-libcamera': ['usr/lib/**'],
  'libcamera-ipa': ['usr/lib/**', 'usr/libexec/**', 'usr/share/libcamera/**'],
};

const pi: RaspberryPi = {
  firmware: ['start4.elf', 'fixup4.dat'],
  deviceTrees: { 'bcm2711-rpi-4-b.dtb': 'bcm2711-rpi-4-b.dtb', 'bcm2711-rpi-400.dtb': 'bcm2711-rpi-400.dtb' },
  config: ['upstream_kernel=1'],
  imagerDevice: 'pi4-64bit',
};

export const rpi4: Board = {
  title: 'Raspberry Pi 4',
  architecture: 'arm64',
  program: 'hub',
  kernel: ['linux-image-arm64'],
  consoles: 'console=tty0 console=ttyS1,115200',
  packages: PI_WIFI,
  raspberryPi: pi,
  vendor: {
    kernel: ['linux-image-rpi-v8'],
    consoles: '8250.nr_uarts=1 console=tty0 console=ttyS0,115200',
    packages: { ...PI_WIFI, ...PI_CAMERA },
    raspberryPi: { ...pi, config: ['camera_auto_detect=1'] },
  },
  withoutVendor: 'A camera on the ribbon cable needs Raspberry Pi’s packages (--vendor). USB cameras do not.',
};
