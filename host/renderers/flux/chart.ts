/** Finds the chart of a HelmRelease, and the values files that replace its defaults. */

import { dirname, join } from "node:path";
import { CHART_FILE } from "../../config/charts.ts";
import { mappingOf } from "../../config/repositories.ts";
import type { SourceNode } from "../../document/node.ts";
import { derived, highlightOf } from "../../render/derived.ts";
import { isWithin } from "../../util/paths.ts";
import { Artifact } from "../../workspace/artifact.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { type Blocked, type Deployed, faultAt, isBlocked, type Site } from "../gitops/controller.ts";
import { folderIn, type Source } from "../gitops/source.ts";
import { blockedByUnknown } from "../gitops/unknowns.ts";
import { Values } from "../gitops/values.ts";
import { addressOf, fetchFor, findSource, sourceOf } from "./sources.ts";

export interface FoundChart {
  /** This is the real path of its folder. */
  path: string;
  /** Its `file://` dependencies cannot leave this folder. A mapped chart has none, and is held to its checkout. */
  root?: string;
  /** It lies in this Git source. */
  files?: Artifact;
  /** Reports call it by this name. */
  label: string;
  /** This node names it. */
  at: SourceNode;
  /** These nodes choose its version. */
  versions?: SourceNode[];
  defaults?: Values;
  /** These values files go into it. */
  reads: string[];
  /** The user asked about an object that chooses it. */
  isAsked: boolean;
}

interface ValuesFile {
  at: SourceNode;
  path: string;
}

async function defaultsOf(
  valuesFiles: ValuesFile[],
  source: Pick<Source, "files" | "foreign">,
  mayLack: boolean,
  site: Site,
): Promise<Pick<FoundChart, "defaults" | "reads"> | Blocked> {
  const defaults = new Values();
  const reads: string[] = [];
  for (const { at, path } of valuesFiles) {
    if (typeOf(source.files, path) !== "file") {
      if (mayLack) continue;
      return faultAt(at, "one of its values files is missing", `there is no "${at.text}"`, "correct the path");
    }
    for (const file of source.files.layersOf(path)) {
      const {
        documents: [document],
        error,
      } = await site.context.sources.read(file);
      if (error)
        return faultAt(
          at,
          "one of its values files cannot be read",
          `line ${error.line ?? 1}: ${error.message}`,
          "mend the file",
        );
      const isForeign = source.foreign.some((root) => isWithin(root, file));
      if (document) defaults.merge(isForeign ? derived(document.value, at, () => highlightOf(at)) : document);
      reads.push(file);
    }
  }
  return { defaults: reads.length > 0 ? defaults : undefined, reads };
}

function fetchedSource(path: string, site: Site): Pick<Source, "files" | "foreign"> {
  return { files: new Artifact(site.context.workspace, path), foreign: [path] };
}

function versionsOf(source: Deployed): SourceNode[] {
  return ["tag", "semver", "name", "branch", "digest", "commit"].map((key) => source.node.field(`spec.ref.${key}`));
}

/** `spec` is that of a HelmChart, or of a HelmRelease's template for one. */
async function chartBySpec(spec: SourceNode, holder: Deployed, site: Site): Promise<FoundChart | Blocked> {
  const [at, version] = [spec.get("chart"), spec.get("version")];
  const reference = { at: spec.get("sourceRef"), holder, path: at.text };
  const repository = findSource(reference, site);
  const versions = [version, ...(isBlocked(repository) ? [] : versionsOf(repository))];
  const mayLack = spec.get("ignoreMissingValuesFiles").value === true;
  const listed = [...spec.select("valuesFile"), ...spec.select("valuesFiles[]")];
  const complete = async (
    path: string,
    label: string,
    source: Pick<Source, "files" | "foreign">,
    isAsked: boolean,
    isMapped = false,
  ) => {
    const valuesFiles = listed.map((entry) => ({ at: entry, path: source.files.pathOf(entry.text) }));
    const values = await defaultsOf(valuesFiles, source, mayLack, site);
    return isBlocked(values)
      ? values
      : {
          path,
          root: isMapped ? undefined : source.files.root,
          files: isMapped ? undefined : source.files,
          label,
          at,
          versions,
          isAsked,
          ...values,
        };
  };
  const unknown = blockedByUnknown(holder, at, spec.get("valuesFiles"));
  if (unknown) return unknown;

  if (reference.at.get("kind").text === "HelmRepository") {
    if (isBlocked(repository)) return repository;
    const url = repository.node.field("spec.url").text;
    const isMapped = mappingOf(site.config.repositories, `${url}/${at.text}`, "chart") !== undefined;
    const isInsecure = repository.node.field("spec.insecure").value === true;
    const address = { type: "chart", url, name: at.text, version: String(version.value ?? ""), isInsecure } as const;
    const fetched =
      (isMapped ? undefined : blockedByUnknown(holder, version)) ??
      (await fetchFor(repository, address, version.value ? version : at, site));
    return isBlocked(fetched)
      ? fetched
      : complete(fetched.path, at.text, fetchedSource(fetched.path, site), repository.isAsked, fetched.isMapped);
  }
  const source = await sourceOf(reference, site);
  if (isBlocked(source)) return source;
  const archive = source.files.pathOf(at.text);
  if (typeOf(source.files, archive) === "file")
    return complete(source.files.realPath(archive), at.text, source, source.isAsked);
  const found = chartIn(source, at);
  return isBlocked(found)
    ? found
    : complete(
        found.path,
        labelOf(found.path, source, at.text, site),
        source,
        source.isAsked && source.foreign.length > 0,
      );
}

function labelOf(path: string, { foreign }: Source, otherwise: string, site: Site): string {
  return foreign.some((root) => isWithin(root, path)) ? otherwise : site.context.scope.nameOf(path);
}

function chartIn(source: Source, at: SourceNode, isRoot = false): { path: string; folder: string } | Blocked {
  const { files } = source;
  // An artifact may hold its chart in a folder of the chart's name.
  const inner = isRoot ? [files.root, ...files.list(files.root).map(({ name }) => join(files.root, name))] : [];
  const found = isRoot
    ? { folder: inner.find((each) => typeOf(files, join(each, CHART_FILE))) ?? files.root }
    : folderIn(source, at, "chart");
  if (isBlocked(found)) return found;
  const file = join(found.folder, CHART_FILE);
  if (typeOf(files, file)) return { ...found, path: dirname(files.realPath(file)) };
  return faultAt(at, "its chart is wrong", `"${at.text}" has no ${CHART_FILE}`, "name the chart's own folder");
}

async function chartByReference(at: SourceNode, release: Deployed, site: Site): Promise<FoundChart | Blocked> {
  const reference = { at, holder: release };
  const name = at.get("name");
  if (at.get("kind").text === "ExternalArtifact") {
    const source = await sourceOf(reference, site);
    const found = isBlocked(source) ? source : chartIn(source, name, true);
    if (isBlocked(source) || isBlocked(found)) return found as Blocked;
    // A generator may have merged other files into the chart's values.
    const values = await defaultsOf([{ at: name, path: join(found.folder, "values.yaml") }], source, true, site);
    const label = labelOf(found.path, source, name.text, site);
    return isBlocked(values) ? values : { path: found.path, label, at: name, isAsked: source.isAsked, ...values };
  }
  const source = findSource(reference, site);
  if (isBlocked(source)) return source;
  if (source.name.kind === "HelmChart") {
    const found = await chartBySpec(source.node.get("spec"), source, site);
    return isBlocked(found) ? found : { ...found, isAsked: found.isAsked || source.isAsked };
  }
  if (source.name.kind !== "OCIRepository")
    return faultAt(at.get("kind"), "it names no chart", undefined, "refer to an OCIRepository or a HelmChart");
  const address = { ...addressOf(source), isChart: true };
  const fetched = await fetchFor(source, address, name, site);
  if (isBlocked(fetched)) return fetched;
  const found = chartIn({ ...fetchedSource(fetched.path, site), isAsked: false }, name, true);
  const label = address.url.replace(/^.*\//s, "");
  const root = fetched.isMapped ? undefined : fetched.path;
  return isBlocked(found)
    ? found
    : { path: found.path, root, label, at: name, versions: versionsOf(source), reads: [], isAsked: source.isAsked };
}

export function chartOf(release: Deployed, site: Site): Promise<FoundChart | Blocked> {
  const [reference] = release.node.select("spec.chartRef");
  return reference
    ? chartByReference(reference, release, site)
    : chartBySpec(release.node.get("spec").get("chart").get("spec"), release, site);
}
