/** Turns `ignorePaths`, which are globs from the working folder, into `exclude`, which is written as .gitignore is. */
import { homedir } from "node:os";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { withoutBraces } from "../migration/patterns.ts";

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
