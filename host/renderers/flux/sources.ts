/** Finds the files of a Flux source: this checkout, a mapped folder, or what has been fetched. */

import { join, relative } from "node:path";
import { hasOwnFolder, mappingOf } from "../../config/repositories.ts";
import type { SourceNode } from "../../document/node.ts";
import type { Address } from "../../render/remote.ts";
import { getOrSet } from "../../util/once.ts";
import { isWithin } from "../../util/paths.ts";
import { Artifact, type ArtifactRules } from "../../workspace/artifact.ts";
import { typeOf } from "../../workspace/workspace.ts";
import {
  ACCEPT_IT,
  type Blocked,
  type Deployed,
  faultAt,
  isBlocked,
  labelOf,
  type Site,
} from "../gitops/controller.ts";
import { isForeign, isOwnRepository, type Source } from "../gitops/source.ts";
import { blockedByUnknown } from "../gitops/unknowns.ts";
import { generatedArtifact } from "./artifact-generator.ts";
import { leftOutBy } from "./source-ignore.ts";

export const BOOTSTRAP_NAME = "flux-system";
const GROUP = "source.toolkit.fluxcd.io";
const DEEPEST_INCLUDE = 8;

/** This is a node with a kind, a name and perhaps a namespace, in the object that refers to a source. */
export interface Reference {
  at: SourceNode;
  holder: Deployed;
  kind?: string;
  /** This is the path that is wanted from it. */
  path?: string;
}

export function findSource({ at, holder, kind = at.get("kind").text }: Reference, site: Site): Deployed | Blocked {
  const [name, namespace] = [at.get("name").text, at.get("namespace").text || holder.name.namespace];
  if (!kind || !name) return faultAt(at, "it names no source", undefined, "give the source's kind and name");
  const remedy = `add the source, check a folder that holds it too, or ${ACCEPT_IT}`;
  const detail = labelOf({ apiVersion: "", kind, namespace, name });
  const missing = { at: at.get("name"), cause: "its source is not in the input", detail, remedy };
  return site.find(`${GROUP}/${kind}`, namespace, name) ?? blockedByUnknown(holder, at) ?? missing;
}

function textsOf(map: SourceNode, ...keys: string[]): Record<string, string> {
  return Object.fromEntries(keys.flatMap((key) => (map.get(key).value ? [[key, String(map.get(key).value)]] : [])));
}

export function addressOf({ node, name }: Deployed): Address {
  const [spec, url] = [node.get("spec"), node.get("spec").get("url").text];
  const ref = spec.get("ref");
  if (name.kind === "GitRepository") {
    const written = textsOf(ref, "commit", "name", "semver", "tag", "branch");
    return { type: "git", url, ref: Object.keys(written).length > 0 ? written : { branch: "master" } };
  }
  const mediaType = spec.field("layerSelector.mediaType").text || undefined;
  const isInsecure = spec.get("insecure").value === true;
  return { type: "oci", url, ref: textsOf(ref, "digest", "semver", "semverFilter", "tag"), mediaType, isInsecure };
}

function revisionOf({ node }: Deployed): string {
  const [first = ""] = Object.values(textsOf(node.field("spec.ref"), "commit", "name", "semver", "tag", "branch"));
  return first.replace(/^refs\/(?:heads|tags)\//, "");
}

function isCheckout(source: Deployed, path: string, site: Site): boolean {
  const { checkout, config } = site;
  const url = source.node.field("spec.url").text;
  if (source.name.kind !== "GitRepository" || hasOwnFolder(config.repositories, url)) return false;
  // Flux's bootstrap writes this source into the very repository that it names, which may since have been forked or copied.
  const file = source.node.document.path;
  const isBootstrapped =
    checkout.git().urls.length === 0 || (isWithin(checkout.root, file) && file.endsWith("gotk-sync.yaml"));
  return (
    (source.name.name === BOOTSTRAP_NAME && isBootstrapped) || isOwnRepository(url, revisionOf(source), path, site)
  );
}

/** Most Kustomizations of a repository share one source. */
const filtersByRun = new WeakMap<object, Map<string, ArtifactRules["leavesOut"]>>();

function artifactAt(
  root: string,
  source: Deployed | undefined,
  { context }: Site,
  added?: Map<string, string[]>,
): Artifact {
  const spec = source?.node.get("spec");
  const key = JSON.stringify([root, spec?.get("ignore").value, spec?.get("sparseCheckout").value]);
  const filters = getOrSet(filtersByRun, context.sources, () => new Map());
  const leavesOut = getOrSet(filters, key, () => leftOutBy(context.workspace, root, spec));
  return new Artifact(context.workspace, root, { leavesOut, dropsLinks: true, added });
}

export async function fetchFor(
  source: Deployed,
  address: Address,
  at: SourceNode,
  site: Site,
): Promise<{ path: string; isMapped: boolean } | Blocked> {
  const spec = source.node.get("spec");
  const isMapped = mappingOf(site.config.repositories, address.url, address.type) !== undefined;
  const unknown = blockedByUnknown(source, ...(isMapped ? [] : [spec.get("url"), spec.get("ref")]));
  const fetched = unknown ?? (await site.context.remote.fetch(address, site.config));
  if (!("omission" in fetched)) return fetched;
  const { omission } = fetched;
  const isInSource = omission.isFault && address.type !== "chart";
  return { ...omission, at: isInSource ? spec.get(spec.get("ref").value ? "ref" : "url") : at };
}

async function withIncludes(own: Source, source: Deployed, site: Site, depth: number): Promise<Source | Blocked> {
  const added = new Map<string, string[]>();
  const foreign = [...own.foreign];
  for (const include of source.node.select("spec.include[]")) {
    const at = include.get("repository");
    const other = await sourceOf(
      { at, holder: source, kind: "GitRepository", path: include.get("fromPath").text },
      site,
      depth + 1,
    );
    if (isBlocked(other)) return other;
    const from = other.files.pathOf(include.get("fromPath").text);
    const to = own.files.pathOf(include.get("toPath").text || at.get("name").text);
    for (const file of other.files.filesIn(from)) added.set(join(to, relative(from, file)), other.files.layersOf(file));
    foreign.push(...other.foreign);
  }
  return added.size > 0 ? { ...own, foreign, files: artifactAt(own.files.root, source, site, added) } : own;
}

export async function sourceOf(reference: Reference, site: Site, depth = 0): Promise<Source | Blocked> {
  const { at } = reference;
  const { checkout, context } = site;
  if (depth > DEEPEST_INCLUDE)
    return faultAt(at, "its sources include each other", undefined, "remove one of the references");
  const source = findSource(reference, site);
  const isRootless = !checkout.holdsPaths;
  if ((reference.kind ?? at.get("kind").text) === "ExternalArtifact") {
    const generated = await generatedArtifact(reference, site, (inner) => sourceOf(inner, site, depth + 1));
    if (generated) return generated;
  } else if (
    isBlocked(source) ? at.get("name").text === BOOTSTRAP_NAME : source.isImplied && !source.node.field("spec.url").text
  ) {
    const root = (reference.kind ?? at.get("kind").text) === "GitRepository" ? checkout.root : checkout.artifactRoot();
    return { files: artifactAt(root, undefined, site), foreign: [], revision: "", isAsked: false, isRootless };
  }
  if (isBlocked(source)) return source;

  const { kind } = source.name;
  if (kind !== "GitRepository" && kind !== "OCIRepository") {
    const cause = `its source is ${kind === "Bucket" ? "a Bucket" : "an artifact"}, which only the cluster can read`;
    return {
      at: at.get("name"),
      cause,
      detail: labelOf(source.name),
      outside: "live",
      remedy: `check the files that fill it, and ${ACCEPT_IT}`,
    };
  }
  const isOwn = isCheckout(source, reference.path ?? "", site);
  const found = isOwn
    ? { path: checkout.root, isMapped: true }
    : await fetchFor(source, addressOf(source), at.get("name"), site);
  if (isBlocked(found)) return found;
  const { path } = found;
  if (typeOf(context.workspace, path) !== "folder")
    return faultAt(at, "its source is no folder", undefined, "map it to one");
  const foreign = isForeign(found, site) ? [path] : [];
  const own = {
    ...{ files: artifactAt(path, source, site), foreign, isAsked: source.isAsked },
    ...{ revision: foreign.length > 0 ? site.revision : revisionOf(source), isRootless: isOwn && isRootless },
  };
  return withIncludes(own, source, site, depth);
}
