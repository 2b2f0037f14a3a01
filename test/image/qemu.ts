// A box under QEMU's software emulation. Run it only inside a network namespace of its own: see main.ts.
import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { Tools } from '../../build/image/tools.ts';

/** Debian 13's QEMU, which has the Raspberry Pi 4, with what the tests need to look into a card. */
export async function openEmulator() {
  const emulators = ['qemu-system-x86', 'qemu-system-arm', 'ovmf', 'qemu-efi-aarch64'];
  const tools = await Tools.open('emulator', [
    ...emulators,
    'device-tree-compiler',
    'mtools',
    'squashfs-tools',
    'fdisk',
  ]);
  // Where QEMU sends a guest's questions for names.
  writeFileSync(join(tools.root, 'etc/resolv.conf'), 'nameserver 127.0.0.1\n');
  return tools;
}

const UEFI = {
  'x86-64': {
    program: 'qemu-system-x86_64',
    machine: ['-machine', 'q35', '-cpu', 'max,la57=off', '-smp', '1', '-vga', 'none', '-device', 'i6300esb'],
    code: 'OVMF/OVMF_CODE_4M.fd',
    variables: 'OVMF/OVMF_VARS_4M.fd',
  },
  'arm64-uefi': {
    program: 'qemu-system-aarch64',
    machine: ['-machine', 'virt', '-cpu', 'cortex-a72', '-smp', '1'],
    code: 'AAVMF/AAVMF_CODE.no-secboot.fd',
    variables: 'AAVMF/AAVMF_VARS.fd',
  },
};

/** The guest's ports appear on this namespace's loopback, and its loopback appears to the guest as 10.0.2.2. */
export const FORWARDS = { 443: 443, 80: 80, 22: 2222 };
export const NETWORK = `user,id=net,ipv6=off,${Object.entries(FORWARDS).map(([guest, own]) => `hostfwd=tcp:127.0.0.1:${own}-:${guest}`)}`;

export function uefiMachine(emulator, board: keyof typeof UEFI, disk: string, spareDisk?: string) {
  const { program, machine, code, variables } = UEFI[board];
  copyFileSync(join(emulator.root, 'usr/share', variables), `${disk}.vars`);
  const spare = [
    '-drive',
    `if=none,id=spare,format=raw,file=${spareDisk}`,
    '-device',
    'nvme,drive=spare,serial=SPARE1',
  ];
  return [
    program,
    ...machine,
    ...['-m', '2048', '-device', 'virtio-rng-pci', '-netdev', NETWORK, '-device', 'virtio-net-pci,netdev=net,romfile='],
    ...['-drive', `if=pflash,format=raw,readonly=on,file=/usr/share/${code}`],
    ...['-drive', `if=pflash,format=raw,file=${disk}.vars`],
    ...[
      '-drive',
      `if=none,id=card,format=raw,discard=unmap,file=${disk}`,
      '-device',
      'virtio-blk-pci,drive=card,bootindex=0',
    ],
    ...(spareDisk ? spare : []),
  ];
}

/** Switches a machine on. What it says on its serial port is added to `<disk>.log`. */
export function powerOn(emulator, [program, ...args]: string[], disk: string) {
  const log = `${disk}.log`;
  appendFileSync(log, '\n--- power on ---\n');
  const from = readFileSync(log).length;
  const serial = ['-chardev', `file,id=log,append=on,path=${log}`, '-serial', 'chardev:log'];
  const all = [...args, '-accel', 'tcg', '-display', 'none', '-monitor', 'none', ...serial];
  const qemu = execa('bwrap', emulator.command(program, all, [dirname(disk)]), { reject: false, stderr: 'inherit' });
  return {
    said: () => readFileSync(log).subarray(from).toString(),
    /** As if the plug were pulled: what the guest has not yet written is lost. */
    async cutPower() {
      qemu.kill('SIGKILL');
      await qemu;
    },
  };
}
