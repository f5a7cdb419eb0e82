/// <reference lib="es2024.string" />

/** Control characters, and the marks that reorder the text around them. */
const STEERS_A_TERMINAL = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot steer a terminal, on one line. */
export function printable(text: string): string {
  return text.toWellFormed().replace(STEERS_A_TERMINAL, (char) => (/\s/.test(char) ? ' ' : '\ufffd'));
}

/** Whole lines of output, with such characters written as JSON's escapes. */
export function withControlsEscaped(lines: string): string {
  return lines.replace(STEERS_A_TERMINAL, (char) =>
    char === '\n' ? char : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
