import { spawnSync } from "node:child_process";
import { parseJson, REFUSED } from "./yaml-readers.ts";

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
