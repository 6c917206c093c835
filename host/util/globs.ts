/** Matches as the modules do in `exemptions`: only `*` and `?` are special, and both take any character. */
export function matchesGlob(glob: string, text: string): boolean {
  let [inGlob, inText] = [0, 0];
  // Only the last star ever needs to take more, so there is no backtracking to grow exponentially.
  let star: { after: number; taken: number } | undefined;
  while (inText < text.length) {
    if (glob[inGlob] === "*") star = { after: ++inGlob, taken: inText };
    else if (glob[inGlob] === "?" || glob[inGlob] === text[inText]) [inGlob, inText] = [inGlob + 1, inText + 1];
    else if (star) [inGlob, inText] = [star.after, ++star.taken];
    else return false;
  }
  return /^\**$/.test(glob.slice(inGlob));
}
