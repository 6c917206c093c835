/** This cuts what a glob matches from a value, for `${NAME#glob}` and its like. */

/** A step is a star, or a test of one character. */
type Step = "*" | ((character: string) => boolean);

/** This follows Go's `path.Match`, except that a slash is not special. A malformed glob has no steps. */
function stepsOf(glob: string[]): Step[] | undefined {
  const steps: Step[] = [];
  let index = 0;
  const bound = (): number | undefined => {
    if (glob[index] === "-" || glob[index] === "]") return undefined;
    if (glob[index] === "\\") index++;
    return glob[index++]?.codePointAt(0);
  };
  while (index < glob.length) {
    const symbol = glob[index++];
    if (symbol === "*") steps.push("*");
    else if (symbol === "?") steps.push(() => true);
    else if (symbol === "[") {
      const isNegated = glob[index] === "^";
      if (isNegated) index++;
      const ranges: [number, number][] = [];
      do {
        const low = bound();
        const isRange = glob[index] === "-";
        if (isRange) index++;
        const high = isRange ? bound() : low;
        if (low === undefined || high === undefined) return undefined;
        ranges.push([low, high]);
      } while (glob[index] !== "]");
      index++;
      steps.push((character) => {
        const code = character.codePointAt(0) ?? 0;
        return ranges.some(([low, high]) => low <= code && code <= high) !== isNegated;
      });
    } else {
      const literal = symbol === "\\" ? glob[index++] : symbol;
      if (literal === undefined) return undefined;
      steps.push((character) => character === literal);
    }
  }
  return steps;
}

/** Flux never takes the empty prefix for a match, so 0 means that there is none. */
function matchLength(value: string[], steps: Step[], isLongest: boolean): number {
  // `matches[n]` tells whether the steps so far match the first n characters.
  let matches = [true, ...value.map(() => false)];
  for (const step of steps) {
    const before = matches;
    const first = before.indexOf(true);
    if (first < 0) return 0;
    matches = before.map((_, n) => (step === "*" ? n >= first : before[n - 1] === true && step(value[n - 1] ?? "")));
  }
  return Math.max(0, isLongest ? matches.lastIndexOf(true) : matches.indexOf(true, 1));
}

/** For a suffix Flux reverses the glob as plain text, which breaks its brackets and escapes. So does this. */
export function trim(value: string, glob: string, end: "prefix" | "suffix", isLongest: boolean): string {
  const facing = (characters: string[]): string[] => (end === "prefix" ? characters : characters.reverse());
  const characters = facing([...value]);
  const steps = stepsOf(facing([...glob]));
  return steps ? facing(characters.slice(matchLength(characters, steps, isLongest))).join("") : value;
}
