/**
 * Reads checks/*.yaml, which have an object for each check of the API server. A group has an `object` that the server
 * accepts, and changes to it under the verdict of kube-apiserver 1.34. Each change is a merge patch of the field `at`, in
 * which `$null` is a null that stays. `a×64` stands for 64 letters, and `{ ×: 3, of: ITEM }` for a list in which `#` counts.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { allModule, checkObjects } from "../support/modules.ts";
import type { Manifest, Sample } from "./corpus.ts";
import { changed, expanded } from "./patches.ts";

const FOLDER = join(import.meta.dirname, "checks");
const VERDICTS = ["rejected", "warned", "accepted"] as const;

export interface Check extends Sample {
  file: string;
  verdict: (typeof VERDICTS)[number];
}

export const CHECKS: Check[] = readdirSync(FOLDER).flatMap((file) =>
  (parse(readFileSync(join(FOLDER, file), "utf8"), { merge: true, maxAliasCount: -1 }) as Manifest[]).flatMap((group) =>
    VERDICTS.flatMap((verdict) =>
      (group[verdict] ?? []).map((patch: unknown) => ({
        file,
        verdict,
        origin: `${group.object.kind} ${group.at ?? ""} ${JSON.stringify(patch)}`,
        object: expanded(
          changed({ metadata: { name: "example" }, ...group.object }, group.at?.split(".") ?? [], patch),
        ),
      })),
    ),
  ),
);

const select = allModule.catalogue.rules
  .filter(({ category, severity }) => category === "validity" && severity !== "off")
  .map(({ name }) => name);

/** Gives what the validity rules say of an object, in the words of the server's verdicts. */
export function verdictOn(object: Manifest) {
  const findings = checkObjects([object], { kubernetesVersion: "1.34" }, { select });
  const has = (wanted: string) => findings.some(({ severity }) => severity === wanted);
  const verdict = has("error") ? "rejected" : has("warning") ? "warned" : "accepted";
  return { verdict, messages: findings.map(({ message }) => message) };
}
