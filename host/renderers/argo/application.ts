/** Renders an Application as Argo CD's repository server and controller do. */

import { join, posix, relative } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import { composed, fieldsOf } from "../../render/derived.ts";
import { isWithin } from "../../util/paths.ts";
import { isMap } from "../../util/values.ts";
import { typeOf } from "../../workspace/workspace.ts";
import {
  ACCEPT_IT,
  type Blocked,
  blockedOutcome,
  type Deployed,
  faultAt,
  isBlocked,
  labelOf,
  type Outcome,
  type Site,
  unrenderedAt,
} from "../gitops/controller.ts";
import { chartFileOf } from "../gitops/release.ts";
import { folderIn, type Source } from "../gitops/source.ts";
import { blockedByUnknown } from "../gitops/unknowns.ts";
import { kustomizationIn } from "../kustomize/kustomization.ts";
import { asApplied } from "./applied.ts";
import { targetOf } from "./destination.ts";
import { renderDirectory } from "./directory.ts";
import { expanderFor } from "./environment.ts";
import { renderChart } from "./helm.ts";
import { renderKustomization } from "./kustomize.ts";
import type { Part, PartOutput } from "./part.ts";
import { repositoryOf } from "./repository.ts";
import { upstreamOf } from "./upstream.ts";

const TOOLS = { helm: renderChart, kustomize: renderKustomization, directory: renderDirectory };
const FIXED_FIELDS = ["repoURL", "path", "chart", "targetRevision"];

/** `spec` is that of an Application, or of an ApplicationSet's template. */
export function sourcesOf(spec: SourceNode): SourceNode[] {
  const [dry, several] = [spec.select("sourceHydrator.drySource"), spec.select("sources[]")];
  return dry.length > 0 ? dry : several.length > 0 ? several : spec.select("source");
}

function filesNamedBy(source: SourceNode): SourceNode[] {
  return [...source.select("helm.valueFiles[]"), ...source.select("helm.fileParameters[].path")];
}

/** This is a JSON merge patch. */
function patched(target: unknown, patch: SourceNode): unknown {
  if (!isMap(patch.value)) return patch.value === null ? undefined : patch;
  const own = (target && "document" in (target as object) ? fieldsOf(target as SourceNode) : (target ?? {})) as Record<
    string,
    unknown
  >;
  return {
    ...own,
    ...Object.fromEntries(Object.entries(fieldsOf(patch)).map(([key, inner]) => [key, patched(own[key], inner)])),
  };
}

async function withOverrides(written: SourceNode, { files }: Source, folder: string, name: string, site: Site) {
  const paths = [".argocd-source.yaml", `.argocd-source-${name}.yaml`].map((file) => join(folder, file));
  const reads = paths.filter((path) => typeOf(files, path) === "file").map((path) => files.realPath(path));
  let parts: unknown = written;
  for (const path of reads) {
    const {
      documents: [document],
      error,
    } = await site.context.sources.read(path);
    if (error)
      return faultAt(
        written.get("path"),
        "its overrides cannot be read",
        `${error.file}:${error.line ?? 1}: ${error.message}`,
        "mend the file",
      );
    if (document && isMap(document.value)) parts = patched(parts, document);
  }
  const fixed = Object.fromEntries(FIXED_FIELDS.map((field) => [field, written.get(field)]));
  return { spec: parts === written ? written : composed({ ...(parts as object), ...fixed }, written), reads };
}

function isEmpty(value: unknown): boolean {
  return typeof value === "object" && value !== null ? Object.values(value).every(isEmpty) : !value;
}

/** Argo CD drops a tool's empty block from a lone `source`, but not from one of `sources`. */
function toolFor(spec: SourceNode, { files }: Source, folder: string, isLone: boolean): keyof typeof TOOLS | Blocked {
  const isNamed = (tool: string): boolean =>
    spec.select(tool).some(({ value }) => tool === "plugin" || !isLone || !isEmpty(value));
  const [named, second] = ["helm", "kustomize", "directory", "plugin"].filter(isNamed);
  if (second) return faultAt(spec.get(second), "it names two tools", `${named} and ${second}`, "keep one");
  if (named === "plugin") {
    const remedy = `pipe the plugin's output into "wardpack check -", and ${ACCEPT_IT}`;
    return {
      at: spec.get("plugin"),
      cause: "a plugin of Argo CD renders it",
      detail: spec.field("plugin.name").text || undefined,
      remedy,
      outside: "plugin",
      pluginFolder: files.realPath(folder),
    };
  }
  const isKustomization = kustomizationIn(files, folder) !== undefined;
  if (named === "kustomize" && !isKustomization)
    return faultAt(
      spec.get("path"),
      "its path is wrong",
      `"${spec.get("path").text}" has no kustomization.yaml`,
      "correct it, or take kustomize out",
    );
  const isChart = files.list(folder).some(({ name, type }) => type === "file" && name.endsWith("Chart.yaml"));
  return (
    (named as keyof typeof TOOLS) ??
    (spec.get("chart").text ? "helm" : isKustomization ? "kustomize" : isChart ? "helm" : "directory")
  );
}

async function renderPart(
  written: SourceNode,
  source: Source,
  named: Part["named"],
  application: Deployed,
  site: Site,
) {
  const { configs, scope } = site.context;
  const at = written.get("path");
  if (/^(?:\/|\.\.(?:\/|$))/.test(posix.normalize(at.text)))
    return faultAt(
      at,
      "its path is wrong",
      `"${at.text}" does not start within the repository`,
      "write it from the root, with no slash first",
    );
  const found = written.get("chart").text
    ? { folder: source.files.root }
    : folderIn(source, written.get("path"), "path");
  if (isBlocked(found)) return found;
  const { folder } = found;
  const overridden = await withOverrides(written, source, folder, application.name.name, site);
  if (isBlocked(overridden)) return overridden;
  const { spec, reads } = overridden;
  const tool = toolFor(spec, source, folder, written.keys.at(-1) === "source");
  if (typeof tool !== "string") return tool;
  const isForeign = source.foreign.some((root) => isWithin(root, folder));
  // A chart's findings point at the Application and its values, and so have their settings.
  const config = isForeign || tool === "helm" ? site.config : await configs.inFolder(folder);
  const part = {
    application,
    spec,
    keys: written.keys,
    source,
    folder,
    named,
    expand: expanderFor(application, spec),
    config,
    site,
  };
  const output = await TOOLS[tool](part);
  const path = isForeign ? written.get("chart").text || written.get("path").text : scope.nameOf(folder);
  const [link] = isForeign ? [] : source.files.hiddenIn(folder);
  const refused =
    link && faultAt(at, "one of its links leaves the repository", relative(folder, link), "copy the file instead");
  return {
    ...output,
    keys: written.keys,
    unrendered: [
      ...output.unrendered,
      ...(refused ? [unrenderedAt(application, refused, output.objects !== undefined)] : []),
    ],
    reads: [...output.reads, ...reads],
    shaping: [...output.shaping, ...reads],
    config,
    by: { tool: tool === "helm" ? tool : "argo-cd", path },
  };
}

export async function renderApplication(application: Deployed, site: Site): Promise<Outcome> {
  const { scope } = site.context;
  const spec = application.node.get("spec");
  const written = sourcesOf(spec);
  const namespace = spec.field("destination.namespace").text || undefined;
  if (written.length === 0)
    return blockedOutcome(application, [faultAt(spec, "it names no source", undefined, "give it one")]);
  const sources = await Promise.all(
    written.map((each) => {
      const [url, revision, path] = [each.get("repoURL"), each.get("targetRevision"), each.get("path")];
      // A source that only lends its files shows by those whether it is the checkout.
      const lent = written.flatMap(filesNamedBy).find(({ text }) => text.startsWith(`$${each.get("ref").text}/`));
      const wanted = {
        url,
        revision,
        path: path.text || (lent?.text.replace(/^[^/]*\/|[^/]*[*?[$].*/gs, "") ?? ""),
        chart: each.get("chart").text,
      };
      return blockedByUnknown(application, url, revision, path) ?? repositoryOf(wanted, site);
    }),
  );
  const named = new Map(
    sources.flatMap((source, index) =>
      isBlocked(source) ? [] : [[written[index]?.get("ref").text ?? "", source] as const],
    ),
  );
  const lacksFiles = (each: SourceNode): boolean =>
    filesNamedBy(each).some(({ text }) =>
      written.some(
        (other, index) => isBlocked(sources[index] as Source) && text.startsWith(`$${other.get("ref").text}/`),
      ),
    );
  const results = [];
  for (const [index, each] of written.entries()) {
    const source = sources[index] as Source | Blocked;
    const isIdle = written.length > 1 && !each.get("path").text && !each.get("chart").text;
    if (isBlocked(source)) results.push(source);
    else if (!isIdle && !lacksFiles(each)) results.push(await renderPart(each, source, named, application, site));
  }
  const parts = results.filter((result): result is Exclude<typeof result, Blocked> => !isBlocked(result));
  const rendered = parts.filter(({ objects }) => objects !== undefined);
  const all = <T>(pick: (part: PartOutput) => T[] | undefined): T[] => parts.flatMap((part) => pick(part) ?? []);
  const blocked = results.filter((result): result is Blocked => isBlocked(result));
  const unrendered = [
    ...blocked.map((each) => unrenderedAt(application, each, rendered.length > 0)),
    ...all((part) => part.unrendered),
  ];

  // What a source that could not be rendered would have read still counts.
  const idle = written.flatMap((each, index) => {
    const source = sources[index] as Source | Blocked;
    const isIdle = !isBlocked(source) && each.get("path").text && !parts.some(({ keys }) => keys === each.keys);
    return isIdle ? [source.files.pathOf(each.get("path").text)] : [];
  });
  const lent = written.flatMap(filesNamedBy).flatMap(({ text }) => {
    const [, reference = "", path = ""] = /^\$([\w-]+)\/(.*)$/s.exec(text) ?? [];
    return (reference && named.get(reference)?.files.pathOf(path)) || [];
  });
  const idleCharts = written.some(lacksFiles)
    ? idle.filter((folder) => typeOf(site.context.workspace, chartFileOf(folder)))
    : [];
  const charts = [...all((part) => part.charts), ...idleCharts];
  const isWhole =
    application.isAsked ||
    lent.some((file) => scope.isAsked(file)) ||
    idle.some((folder) => scope.hasAskedIn(folder)) ||
    all((part) => part.shaping).some((file) => scope.isAsked(file)) ||
    parts.some((part) => part.isAsked);
  const [first] = rendered;
  const isAsked = (file: string): boolean =>
    isWhole && first ? !scope.isExcluded(file, first.config) : scope.isAsked(file);
  const by = first && { ...first.by, deployer: labelOf(application.name) };
  const isChart = written.every(
    (each) => each.get("chart").text || each.get("ref").text || each.select("helm").length > 0,
  );
  const isOutOfReach = blocked.some(({ isFault }) => !isFault);
  const unseen = [
    ...(isOutOfReach ? [{ namespace, isFromChart: isChart }] : []),
    ...parts.flatMap(
      (part) =>
        part.unseen ?? (part.unrendered.length > 0 ? [{ namespace, isFromChart: part.by.tool === "helm" }] : []),
    ),
  ];
  return {
    output: by && {
      objects: asApplied(
        all((part) => part.objects),
        application,
        site,
      ),
      rendering: {
        by,
        config: first.config,
        owner: application.node.field("metadata.name"),
        isAsked,
        upstream: upstreamOf(application),
      },
      isJudgedWhole: isWhole,
    },
    ...{
      unrendered,
      unseen,
      charts,
      isAsked: isWhole,
      reads: [...all((part) => part.reads), ...idleCharts.map(chartFileOf)],
      knownValues: all((part) => part.knownValues),
    },
    target: await targetOf(application, site),
    revision:
      sources.flatMap((source) => (isBlocked(source) || source.foreign.length > 0 ? [] : [source.revision]))[0] ??
      site.revision,
    asksAbout: (apiVersion) => parts.some((part) => part.asksAbout?.(apiVersion)),
  };
}
