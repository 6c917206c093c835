import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Gives the absolute path of the folder that holds all that wardpack keeps between runs. It may not exist yet. */
export function cacheFolder({ WARDPACK_CACHE, XDG_CACHE_HOME, LOCALAPPDATA }: NodeJS.ProcessEnv = process.env): string {
  if (WARDPACK_CACHE) return resolve(WARDPACK_CACHE);
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return resolve(XDG_CACHE_HOME || (process.platform === "win32" && LOCALAPPDATA) || usual, "wardpack");
}
