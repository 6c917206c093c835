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

const FOLDER = join(import.meta.dirname, "checks");
const VERDICTS = ["rejected", "warned", "accepted"] as const;

export interface Check extends Sample {
  file: string;
  verdict: (typeof VERDICTS)[number];
}

function expanded(value: unknown): unknown {
  if (value === "$null") return null;
  if (typeof value === "string") return value.replace(/(.)×(\d+)/g, (_, letter, count) => letter.repeat(count));
  if (Array.isArray(value)) return value.map(expanded);
  if (typeof value !== "object" || value === null) return value;
  const { "×": count, of: item } = value as Manifest;
  if (!count) return Object.fromEntries(Object.entries(value).map((entry) => entry.map(expanded)));
  const numbered = (index: number) => JSON.stringify(item).replaceAll('"#"', `${index}`).replaceAll("#", `${index}`);
  return Array.from({ length: count }, (_, index) => expanded(JSON.parse(numbered(index + 1))));
}

function merged(target: unknown, patch: unknown): unknown {
  if (typeof patch !== "object" || patch === null || Array.isArray(patch) || "×" in patch) return patch;
  const result: Manifest = typeof target === "object" && !Array.isArray(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merged(result[key], value);
  }
  return result;
}

function changed(object: Manifest, [step, ...rest]: string[], patch: unknown): Manifest {
  if (step === undefined) return merged(object, patch) as Manifest;
  return Object.assign(Array.isArray(object) ? [...object] : { ...object }, {
    [step]: changed(object[step] ?? {}, rest, patch),
  });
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
