// All that needs xterm.js, which is fetched only when a session is watched.
import { Terminal } from '@xterm/xterm';
import { TERMINAL } from '../../../firmware/protocol/terminal-limits.ts';

const ERASE_SCROLLBACK = 3;

export interface Screen {
  show(bytes: Uint8Array, missedBytes: number): Promise<void>;
  close(): void;
}

export function openScreen(parent: HTMLElement): Screen {
  const terminal = new Terminal({
    ...{ cols: TERMINAL.columns, rows: TERMINAL.rows, scrollback: 20_000, disableStdin: true },
    ...{ fontSize: 12, fontFamily: 'ui-monospace, monospace', minimumContrastRatio: 4.5, cursorInactiveStyle: 'block' },
    theme: { background: '#111614', foreground: '#e9efeb' },
    linkHandler: { activate() {} },
    // What is being watched cannot wipe what it did: a cleared screen moves up into the scrollback, which stays.
    scrollOnEraseInDisplay: true,
  });
  terminal.parser.registerCsiHandler({ final: 'J' }, ([what]) => what === ERASE_SCROLLBACK);
  terminal.parser.registerEscHandler({ final: 'c' }, () => true);
  // Nothing is typed here, so Tab moves on.
  terminal.attachCustomKeyEventHandler(({ key }) => key !== 'Tab');
  terminal.open(parent);
  return {
    show(bytes, missedBytes) {
      if (missedBytes > 0)
        terminal.write(`\x18\r\n\x1b[0;7m ${missedBytes.toLocaleString()} bytes skipped \x1b[0m\r\n`);
      return new Promise((resolve) => terminal.write(bytes, resolve));
    },
    close: () => terminal.dispose(),
  };
}
