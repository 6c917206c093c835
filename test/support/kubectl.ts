import { spawnSync } from "node:child_process";
import { missingPrograms } from "./programs.ts";
import { parseJson, REFUSED } from "./yaml-readers.ts";

const OLDEST_MINOR = 34;

/** Why a test of how kubectl reads has to skip. 1.32, for one, refuses streams that start like JSON and go on as YAML. */
export function unfitKubectl(): string | undefined {
  const missing = missingPrograms("kubectl");
  if (missing) return missing;
  const { stdout } = spawnSync("kubectl", ["version", "--client"], { encoding: "utf8" });
  const minor = Number(/v1\.(\d+)/.exec(stdout)?.[1]);
  return minor < OLDEST_MINOR ? `kubectl is 1.${minor}, and wardpack reads as 1.${OLDEST_MINOR} does` : undefined;
}

/** Prints the objects of `input` as kubectl reads them. It contacts no cluster. */
export function throughKubectl(input: string, format: "json" | "yaml"): string | typeof REFUSED {
  const args = ["patch", "--local", "-f", "-", "--type", "merge", "-p", "{}", "-o", format];
  const { status, stdout } = spawnSync("kubectl", args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  return status === 0 ? stdout : REFUSED;
}

export function kubectlValues(input: string): unknown[] | typeof REFUSED {
  const printed = throughKubectl(input, "json");
  return printed === REFUSED ? REFUSED : (parseJson(`[${printed.replace(/^\}\n\{/gm, "},{")}]`) as unknown[]);
}
