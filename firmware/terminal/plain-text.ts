const [ESC, BELL] = ['\x1b', '\x07'];
// Node's stripVTControlCharacters leaves most of a window title, which Debian's shell sets at every prompt.
const TITLE = `${ESC}\\][^${BELL}${ESC}\\n]*${BELL}?`;
const CONTROLS = new RegExp(`${TITLE}|${ESC}\\[[0-?]*[ -/]*[@-~]?|${ESC}[ -/]*[0-~]?|[\\r${BELL}]`, 'g');

/** A terminal's output without its escape sequences and carriage returns. */
export function plainText(output: string): string {
  return output.replace(CONTROLS, '');
}
