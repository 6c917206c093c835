import { normalize, sep } from "node:path";
import picomatch from "picomatch";

/** Gives the folder that all matches lie in, and a test for the files that match or lie in a folder that does. */
export function parseGlob(pattern: string): { base: string; matches(path: string): boolean } {
  const glob = normalize(pattern).replaceAll(sep, "/").replace(/\/$/, "");
  const isMatch = picomatch([glob, `${glob}/**`], { dot: true });
  return { base: picomatch.scan(glob).base || ".", matches: (path) => isMatch(path.replaceAll(sep, "/")) };
}
