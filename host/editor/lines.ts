/** These functions look at the line around an offset, in a text that ends in a line feed. */

function isBlank(character: string | undefined): boolean {
  return character === " " || character === "\t";
}

export function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

export function beforeBlanks(text: string, offset: number): number {
  let at = offset;
  while (isBlank(text[at - 1])) at--;
  return at;
}

export function afterBlanks(text: string, offset: number): number {
  let at = offset;
  while (isBlank(text[at])) at++;
  return at;
}

export function beginsLine(text: string, offset: number): boolean {
  return (text[beforeBlanks(text, offset) - 1] ?? "\n") === "\n";
}

export function endsLine(text: string, offset: number): boolean {
  return /[\r\n]/.test(text.charAt(afterBlanks(text, offset)));
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function nextLine(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1;
}

/** The line break is not part of the line. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf("\n", offset);
  return text[feed - 1] === "\r" ? feed - 1 : feed;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function indentOf(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return text.slice(start, afterBlanks(text, start));
}
