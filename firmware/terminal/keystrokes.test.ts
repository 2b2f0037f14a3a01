import { expect, test } from 'vitest';
import { bytesOfKeys } from './keystrokes.ts';

test.each([
  [['text:ls -la', 'enter'], 'ls -la\r'],
  [[' Ctrl:C ', 'ctrl+d', 'ctrl:]', 'alt:b'], '\x03\x04\x1d\x1bb'],
  [['TAB', 'up', 'f5', 'shift:tab', 'escape'], '\t\x1b[A\x1b[15~\x1b[Z\x1b'],
  [['Text: enter \\n 日本 ', 'text:'], ' enter \\n 日本 '],
  [['text:one\r\ntwo\n'], 'one\rtwo\r'],
])('%j', (keys, typed) => expect(bytesOfKeys(keys).toString()).toBe(typed));

test.each(['ls', 'ctrl:1', 'constructor', ''])('"%s" is no key', (key) => {
  expect(() => bytesOfKeys([key])).toThrow('Put "text:" before');
});
