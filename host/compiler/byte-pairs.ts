/** Shortens ASCII texts by letting each byte from 128 up stand for two others. Each text can be restored by itself. */

const FIRST_CODE = 0x80;
const CODES = 0x80;

function commonestPair(texts: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (let at = 0; at + 1 < text.length; at++) {
      const pair = text.slice(at, at + 2);
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** `pairs` has two characters for each code, which may be earlier codes. */
export function withPairsReplaced(plain: string[]): { texts: string[]; pairs: string } {
  let [texts, pairs] = [plain, ""];
  for (let code = FIRST_CODE; code < FIRST_CODE + CODES; code++) {
    const pair = commonestPair(texts);
    if (!pair) break;
    texts = texts.map((text) => text.replaceAll(pair, String.fromCharCode(code)));
    pairs += pair;
  }
  return { texts, pairs };
}
