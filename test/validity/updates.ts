/**
 * Reads updates/*.yaml, which have pairs for each check that the API server makes of an update. They are written as
 * checks.ts describes. A change leads away from the group's `object`, or is `{ from, to }`, with a patch for each version.
 * Those under `warned` are refused here, and might pass in a cluster in another state.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { previousVersions } from "../../host/model/update.ts";
import { findingsOn } from "../../host/pack/tester/tester.ts";
import { nameOf } from "../../host/render/objects.ts";
import { Checker } from "../../host/runtime/checker.ts";
import { allModule } from "../support/modules.ts";
import type { Manifest } from "./corpus.ts";
import { changed, expanded } from "./patches.ts";

const FOLDER = join(import.meta.dirname, "updates");
const VERDICTS = ["rejected", "warned", "accepted"] as const;

export interface Update {
  file: string;
  origin: string;
  verdict: (typeof VERDICTS)[number];
  old: Manifest;
  object: Manifest;
}

/** The claims name these. */
export const STORAGE_CLASSES = ["growing", "fixed"].map((name) => ({
  apiVersion: "storage.k8s.io/v1",
  kind: "StorageClass",
  metadata: { name },
  provisioner: "example.com/disks",
  allowVolumeExpansion: name === "growing",
}));

function updatesOf(group: Manifest, file: string): Update[] {
  const base = { metadata: { name: "example" }, ...group.object };
  const version = (patch: unknown) => expanded(changed(base, group.at?.split(".") ?? [], patch)) as Manifest;
  return VERDICTS.flatMap((verdict) =>
    (group[verdict] ?? []).map((change: Manifest) => ({
      file,
      verdict,
      origin: `${base.kind} ${group.at ?? ""} ${JSON.stringify(change)}`,
      old: change.from ? version(change.from) : base,
      object: version(change.to ?? change),
    })),
  );
}

export const UPDATES: Update[] = readdirSync(FOLDER).flatMap((file) =>
  (parse(readFileSync(join(FOLDER, file), "utf8"), { merge: true, maxAliasCount: -1 }) as Manifest[]).flatMap((group) =>
    updatesOf(group, file),
  ),
);

/** Gives what `immutable-field-changed` says of an update, in the words of the server's verdicts. */
export function verdictOnUpdate(old: Manifest, object: Manifest, facts: object = {}, module = allModule) {
  const others = module.catalogue.rules.filter(({ name }) => name !== "immutable-field-changed");
  const settings = { kubernetesVersion: "1.34", rules: Object.fromEntries(others.map(({ name }) => [name, "off"])) };
  const delivery = { ...facts, previous: previousVersions([[nameOf(object), old]]) };
  const findings = findingsOn(new Checker(module), settings, JSON.stringify(object), STORAGE_CLASSES, delivery);
  const has = (wanted: string) => findings.some(({ severity }) => severity === wanted);
  const verdict = has("error") ? "rejected" : has("warning") ? "warned" : "accepted";
  return { verdict, messages: findings.map(({ message }) => message) };
}
