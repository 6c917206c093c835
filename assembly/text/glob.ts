import { QUESTION, STAR } from "./ascii";

/**
 * This says whether all of `text` matches `pattern`, where `*` is any run of characters and `?` is one. Only the last
 * `*` is ever retried, so for a given pattern the time is linear in the text.
 */
export function matchesGlob(pattern: string, text: string): bool {
  let inPattern = 0;
  let inText = 0;
  let afterStar = -1;
  let starEnd = 0;
  while (inText < text.length) {
    const wanted = pattern.charCodeAt(inPattern);
    if (wanted == STAR) {
      afterStar = ++inPattern;
      starEnd = inText;
    } else if (wanted == QUESTION || wanted == text.charCodeAt(inText)) {
      inPattern++;
      inText++;
    } else if (afterStar >= 0) {
      inPattern = afterStar;
      inText = ++starEnd;
    } else {
      return false;
    }
  }
  while (pattern.charCodeAt(inPattern) == STAR) inPattern++;
  return inPattern == pattern.length;
}

export function matchesAnyGlob(patterns: string[], text: string): bool {
  for (let i = 0; i < patterns.length; i++) {
    if (matchesGlob(patterns[i], text)) return true;
  }
  return false;
}
