/** The commands of docs/guides/enforce.md, for tests that run them as they are written. */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../host/installation.ts";
import type { Cluster } from "./cluster.ts";

/** Gives the one block of shell commands that holds `words`. */
export function guideCommands(words: string) {
  const guide = readFileSync(join(packageRoot, "docs/guides/enforce.md"), "utf8");
  const blocks = [...guide.matchAll(/```sh\n(.*?)```/gs)]
    .map(([, text]) => text)
    .filter((text) => text.includes(words));
  if (blocks.length !== 1) throw new Error(`${blocks.length} blocks of the guide hold "${words}"`);
  return blocks[0];
}

export function followGuide(cluster: Cluster, words: string) {
  const env = { PATH: process.env.PATH, HOME: dirname(cluster.kubeconfig), KUBECONFIG: cluster.kubeconfig };
  return spawnSync("sh", ["-ec", guideCommands(words)], { env, encoding: "utf8" });
}
