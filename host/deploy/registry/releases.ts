/** Decides what `push` sends, and checks all of it before anything is sent. */

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { packFolder } from "../../installation.ts";
import { CATALOGUE_SECTION, DEFAULT_POLICY } from "../../model/catalogue.ts";
import { checkPathPart, checkTag, tagOf } from "../../pack/registry-address.ts";
import { describeDamage, verifyPack } from "../../pack/verify/verify.ts";
import { INTEGRITY_FILE, modulesAt } from "../../runtime/build-folder.ts";
import { moduleFileOf, PolicyModule, packModuleNames } from "../../runtime/module.ts";
import { METADATA_SECTION } from "../../runtime/sections.ts";
import { orUserError, UserError } from "../../util/errors.ts";
import { isMap } from "../../util/values.ts";
import { type Artifact, artifactOf } from "./artifact.ts";

export interface Release {
  file: string;
  policy: string;
  tag: string;
  artifact: Artifact;
}

/** A module that lies by itself, with no record beside it, is taken as it is. */
async function requireIntactPacks(files: string[]): Promise<void> {
  for (const folder of new Set(files.map((file) => resolve(dirname(file))))) {
    if (folder !== packFolder && !existsSync(join(folder, INTEGRITY_FILE))) continue;
    const { damage } = await verifyPack(folder);
    if (damage.length > 0)
      throw new UserError([`${folder} is damaged, so nothing was pushed`, ...damage.map(describeDamage)].join("\n  "));
  }
}

function releaseOf(file: string, givenTag: string | undefined): Release {
  const bytes = orUserError(`cannot read ${file}`, () => readFileSync(file));
  const module = new PolicyModule(file, bytes);
  const metadata = module.section(METADATA_SECTION);
  if (!isMap(metadata))
    throw new UserError(`${file} has no Kubewarden metadata, so policy-server would refuse it; see "kwctl annotate"`);
  const annotations = isMap(metadata.annotations) ? metadata.annotations : {};
  const version = annotations["io.kubewarden.policy.version"];
  const tag = givenTag ?? (typeof version === "string" ? tagOf(version) : undefined);
  if (!tag) throw new UserError(`${file} has no annotation io.kubewarden.policy.version; give --tag`);
  checkTag(tag, givenTag ? "--tag" : file);
  const policy = module.section(CATALOGUE_SECTION) ? module.catalogue.policy : basename(file, ".wasm");
  checkPathPart(policy, file);
  return { file, policy, tag, artifact: artifactOf(bytes, annotations) };
}

/** `wanted` has names of installed modules, or paths of modules or build folders. The default is the installed pack. */
export async function planReleases(wanted: string[], tag: string | undefined): Promise<Release[]> {
  const names = wanted.length > 0 ? wanted : [DEFAULT_POLICY, ...packModuleNames()];
  const files = [...new Set(names.flatMap(modulesAt).map(moduleFileOf))];
  await requireIntactPacks(files);
  const releases = new Map<string, Release>();
  for (const release of files.map((file) => releaseOf(file, tag))) {
    const twin = releases.get(release.policy);
    if (twin && twin.artifact.manifest.digest !== release.artifact.manifest.digest)
      throw new UserError(`${twin.file} and ${release.file} differ, and both would be pushed as "${release.policy}"`);
    releases.set(release.policy, release);
  }
  return [...releases.values()];
}
