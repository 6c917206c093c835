/** Finds the files of a repository that an Application or a generator names. */

import { hasOwnFolder } from "../../config/repositories.ts";
import type { SourceNode } from "../../document/node.ts";
import type { Address } from "../../render/remote.ts";
import { Artifact } from "../../workspace/artifact.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { type Blocked, faultAt, type Site } from "../gitops/controller.ts";
import { hasPath, isForeign, isOwnRepository, type Source } from "../gitops/source.ts";

/** Argo CD takes a Helm repository without a scheme for a registry. */
function addressOf(url: string, revision: string, chart: string): Address {
  if (chart) return { type: "chart", url: url.includes("://") ? url : `oci://${url}`, name: chart, version: revision };
  if (!url.startsWith("oci://"))
    return { type: "git", url, ref: /^(?:HEAD)?$/.test(revision) ? {} : { name: revision } };
  const field = revision.startsWith("sha256:") ? "digest" : /[*<>=^~|]|\.x\b/.test(revision) ? "semver" : "tag";
  return { type: "oci", url, ref: /^(?:HEAD)?$/.test(revision) ? {} : { [field]: revision } };
}

export interface Wanted {
  url: SourceNode;
  revision: SourceNode;
  /** This path, or what a pattern has before its first wildcard, tells whether the checkout can be meant. */
  path: string;
  chart?: string;
}

export async function repositoryOf({ url, revision, path, chart = "" }: Wanted, site: Site): Promise<Source | Blocked> {
  const { checkout, config, context } = site;
  if (!url.text) return faultAt(url, "it names no repository", undefined, "give its repoURL");
  const written = String(revision.value ?? "");
  const address = addressOf(url.text, written, chart);
  // With no remote to compare, a path that exists is the only sign.
  const seemsOwn =
    checkout.git().urls.length === 0 ? hasPath(path, site) === true : isOwnRepository(url.text, written, path, site);
  const isOwn = address.type === "git" && !hasOwnFolder(config.repositories, url.text) && seemsOwn;
  const found = isOwn ? { path: checkout.root, isMapped: true } : await context.remote.fetch(address, config);
  if ("omission" in found) return { ...found.omission, at: found.omission.isFault && written ? revision : url };
  if (typeOf(context.workspace, found.path) !== "folder")
    return faultAt(url, "its source is no folder", undefined, "map it to one");
  const foreign = isForeign(found, site) ? [found.path] : [];
  const files = new Artifact(context.workspace, found.path);
  return { files, foreign, revision: foreign.length > 0 ? site.revision : written, isAsked: false };
}
