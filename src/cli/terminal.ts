/** Text without the control and direction characters that a site could use to drive a terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\t' ? ' ' : '\ufffd',
  );
}

/** Tells the user something, on standard error. */
export function say(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}
