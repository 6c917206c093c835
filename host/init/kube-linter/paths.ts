/** Turns `ignorePaths`, which are globs from the working folder, into `exclude`, which is written as .gitignore is. */
import { homedir } from "node:os";
import { isAbsolute, relative, resolve, sep } from "node:path";

const MOST_PATTERNS = 256;
const INNERMOST_BRACES = /(?<!\\)\{([^{}]*)\}/;

/** .gitignore has no `{a,b}`. */
function withoutBraces(glob: string): string[] | undefined {
  const done = new Set<string>();
  const waiting = [glob];
  for (const text of waiting) {
    const match = INNERMOST_BRACES.exec(text);
    if (!match) done.add(text);
    else waiting.push(...(match[1] ?? "").split(",").map((choice) => text.replace(INNERMOST_BRACES, () => choice)));
    if (waiting.length > MOST_PATTERNS) return undefined;
  }
  return [...done];
}

export function excludesOf(ignorePaths: string[], folder: string, notes: string[]): string[] {
  return [...new Set(ignorePaths)].flatMap((written) => {
    const note = (text: string): unknown => notes.push(`ignorePaths "${written}": ${text}`);
    const glob = relative(folder, resolve(folder, written.replace(/^~(?=\/|$)/, homedir()))).replaceAll(sep, "/");
    if (glob === "" || glob.split("/")[0] === ".." || isAbsolute(glob)) {
      note("exclude reaches only what is below the folder of wardpack.yaml");
      return [];
    }
    const patterns = withoutBraces(glob);
    if (!patterns) note("its braces stand for too many paths");
    else if (!patterns.every((pattern) => /(?:\*\*|\.(?:ya?ml|json|tgz))$/i.test(pattern)))
      note(
        "carried over, but a folder that it matches is left out whole, where kube-linter still read the files in it",
      );
    return (patterns ?? []).map((pattern) => `/${pattern.replace(/ $/, "\\ ")}`);
  });
}
