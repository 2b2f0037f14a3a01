import { expect, test } from 'vitest';
import { plainText } from './plain-text.ts';

test('a coloured prompt that sets the window title leaves only its words', () => {
  const prompt = '\x1b[?2004h\x1b]0;me@nas: ~/my files\x07\x1b[01;32mme@nas\x1b(B\x1b[00m$ ';
  expect(plainText(`${prompt}ls\r\n\x1b[?2004l\r\x1b]8;;file:///a\x1b\\é\t日\x1b]8;;\x1b\\\r\n\x1b[3`)).toBe(
    'me@nas$ ls\né\t日\n',
  );
});
