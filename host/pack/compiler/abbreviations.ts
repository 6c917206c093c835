/** Shortens ASCII texts by letting each byte from 128 up stand for a common run. Each text can be restored by itself. */

const FIRST_CODE = 0x80;
const CODES = 0x80;
export const LONGEST_RUN = 8;

/** `runs` has the ASCII that each code stands for. A run is made from the commonest pair of characters or codes. */
export function abbreviated(plain: string[]): { texts: string[]; runs: string[] } {
  let texts = plain;
  const runs: string[] = [];
  const spelled = (text: string): string =>
    [...text].map((one) => runs[one.charCodeAt(0) - FIRST_CODE] ?? one).join("");
  while (runs.length < CODES) {
    const pair = pairsByCount(texts).find((each) => spelled(each).length <= LONGEST_RUN);
    if (!pair) break;
    texts = texts.map((text) => text.replaceAll(pair, String.fromCharCode(FIRST_CODE + runs.length)));
    runs.push(spelled(pair));
  }
  return { texts, runs };
}

function pairsByCount(texts: string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (let at = 0; at + 1 < text.length; at++) {
      const pair = text.slice(at, at + 2);
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([pair]) => pair);
}
