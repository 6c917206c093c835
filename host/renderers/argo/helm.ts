/** Renders a source that is a chart, with Argo CD's order of values. */

import { basename, dirname, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import type { SourceNode } from "../../document/node.ts";
import { derived, highlightOf } from "../../render/derived.ts";
import { holdsDeployers } from "../../render/markers.ts";
import { pointerOf } from "../../util/json-pointer.ts";
import { isWithin } from "../../util/paths.ts";
import { isMap } from "../../util/values.ts";
import { typeOf } from "../../workspace/workspace.ts";
import { type Blocked, faultAt, unrenderedAt } from "../gitops/controller.ts";
import { documentsIn } from "../gitops/data.ts";
import { chartFileOf, install, isChartAsked } from "../gitops/release.ts";
import type { Source } from "../gitops/source.ts";
import { unknownsIn } from "../gitops/unknowns.ts";
import { Values } from "../gitops/values.ts";
import { redactedUrl } from "../programs/redact.ts";
import { UNKNOWN_REVISION } from "./environment.ts";
import type { Part, PartOutput } from "./part.ts";

const BROKEN = "its values cannot be read";
const GLOB_SIGNS = /[*?[]/;

/** This holds real paths. */
interface FoundFiles {
  paths: string[];
  isForeign: boolean;
}

async function filesAt(at: SourceNode, { source, named, folder, expand, site }: Part): Promise<FoundFiles | Blocked> {
  const [, reference = "", rest = ""] = /^\$([\w-]+)\/(.*)$/s.exec(at.text) ?? [];
  const other = reference ? named.get(reference) : undefined;
  if (reference && !other && !reference.startsWith("ARGOCD_"))
    return faultAt(at, BROKEN, `no source has the ref "${reference}"`, "correct it, or give a source that ref");
  const written = expand(other ? rest : at.text);
  if (/^https?:\/\//.test(written)) {
    const fetched = await site.context.remote.fetch({ type: "file", url: written }, site.config);
    return "path" in fetched ? { paths: [fetched.path], isForeign: true } : { ...fetched.omission, at };
  }
  if (written.includes("://"))
    return {
      at,
      cause: "a Helm plugin reads its values",
      outside: "plugin",
      detail: redactedUrl(written),
      remedy: 'accept it under "unrendered"',
    };
  const { files, foreign }: Source = other ?? source;
  const path = other || written.startsWith("/") ? files.pathOf(written) : resolve(folder, written);
  if (!isWithin(files.root, path))
    return faultAt(at, BROKEN, `"${at.text}" lies outside the repository`, "correct the path");
  const pattern = relative(files.root, path).replaceAll(sep, "/");
  const matches = GLOB_SIGNS.test(written) ? picomatch(pattern, { dot: true }) : undefined;
  const candidates = files.filesIn(matches ? join(files.root, picomatch.scan(pattern).base) : path);
  const paths = candidates.filter((file) =>
    matches ? matches(relative(files.root, file).replaceAll(sep, "/")) : file === path,
  );
  // A folder's own files come before those of its subfolders.
  const rank = (file: string): string => `${dirname(file).replaceAll(sep, "\u0001")}\0${basename(file)}`;
  paths.sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  return { paths: paths.map((file) => files.realPath(file)), isForeign: foreign.some((root) => isWithin(root, path)) };
}

async function mergeFiles(values: Values, part: Part, blocked: Blocked[]): Promise<string[]> {
  const helm = part.spec.get("helm");
  const entries = helm.select("valueFiles[]");
  const found = await Promise.all(entries.map((at) => filesAt(at, part)));
  const isPattern = (index: number): boolean => GLOB_SIGNS.test(entries[index]?.text ?? "");
  const named = new Set(found.flatMap((each, index) => ("paths" in each && !isPattern(index) ? each.paths : [])));
  const used = new Set<string>();
  for (const [index, each] of found.entries()) {
    const at = entries[index] as SourceNode;
    if (!("paths" in each)) blocked.push(each);
    else if (each.paths.length === 0 && helm.get("ignoreMissingValueFiles").value !== true)
      blocked.push(faultAt(at, "one of its values files is missing", `there is no "${at.text}"`, "correct the path"));
    for (const path of "paths" in each ? each.paths : []) {
      if (used.has(path) || (isPattern(index) && named.has(path))) continue;
      used.add(path);
      const { documents, error } = await part.site.context.sources.read(path);
      if (error)
        blocked.push(faultAt(at, BROKEN, `"${at.text}", line ${error.line ?? 1}: ${error.message}`, "mend the file"));
      if (documents.some(({ value }) => !isMap(value)))
        blocked.push(faultAt(at, BROKEN, `"${at.text}" is no map in YAML`, "mend the file"));
      for (const document of documents)
        values.merge(
          "isForeign" in each && each.isForeign ? derived(document.value, at, () => highlightOf(at)) : document,
        );
    }
  }
  return [...used];
}

/** A value in braces is a list. In any other, Argo CD keeps a comma from starting another assignment. */
function escaped(value: string): string {
  return /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, "\\,");
}

async function setParameters(values: Values, part: Part, blocked: Blocked[]): Promise<string[]> {
  const helm = part.spec.get("helm");
  const set = (entry: SourceNode, text: string, as: "typed" | "string" | "literal", from: SourceNode): void => {
    try {
      values.set(`${entry.get("name").text}=${text}`, as, from);
    } catch (error) {
      blocked.push(faultAt(entry.get("name"), BROKEN, (error as Error).message, "mend the parameter"));
    }
  };
  for (const isString of [false, true]) {
    const entries = helm
      .select("parameters[]")
      .filter((entry) => (entry.field("forceString").value === true) === isString);
    for (const entry of new Map(entries.map((each) => [each.get("name").text, each])).values()) {
      const text = part.expand(String(entry.get("value").value ?? ""));
      if (text.includes(UNKNOWN_REVISION)) values.unknowns.push(UNKNOWN_REVISION);
      set(entry, escaped(text), isString ? "string" : "typed", entry.get("value"));
    }
  }
  const reads: string[] = [];
  for (const entry of helm.select("fileParameters[]")) {
    const at = entry.get("path");
    const found = await filesAt(at, part);
    const [path] = "paths" in found ? found.paths : [];
    const text = path && part.site.context.sources.textOf(path);
    if (text) set(entry, text.bytes.toString(), "literal", at);
    else blocked.push("paths" in found ? faultAt(at, BROKEN, `there is no "${at.text}"`, "correct the path") : found);
    if (path) reads.push(path);
  }
  return reads;
}

export async function renderChart(part: Part): Promise<PartOutput> {
  const { application, spec, source, folder, site } = part;
  const { scope, sources, workspace } = site.context;
  const helm = spec.get("helm");
  const chart = source.files.realPath(folder);
  const at = spec.get(spec.get("chart").text ? "chart" : "path");
  const namespace =
    helm.get("namespace").text || application.node.field("spec.destination.namespace").text || "default";
  const [values, blocked] = [new Values(), [] as Blocked[]];
  const valuesFiles = await mergeFiles(values, part, blocked);

  const [object] = helm.select("valuesObject");
  const text = helm.get("values");
  const inline = object ? [object] : await documentsIn({ node: text, text: text.text }, sources);
  if (!inline?.every(({ value }) => isMap(value)))
    blocked.push(faultAt(object ?? text, BROKEN, "they are no map in YAML", "mend them"));
  for (const document of inline ?? []) {
    values.merge(document);
    values.unknowns.push(...unknownsIn(document.value, application));
  }
  const shaping = [...valuesFiles, ...(await setParameters(values, part, blocked))];
  if (!typeOf(workspace, chartFileOf(chart)))
    blocked.push(faultAt(at, "its chart is wrong", `"${at.text}" has no Chart.yaml`, "name the chart's own folder"));
  // The chart's own files are listed as read only through its folder.
  const common = { reads: [chartFileOf(chart), ...shaping], charts: [chart], shaping };
  const isOwn = !source.foreign.some((root) => isWithin(root, chart));
  const place = { chart, root: spec.get("chart").text ? undefined : source.files.root, files: source.files };
  const isAsked = isOwn && (await isChartAsked(place, site));
  if (blocked.length > 0)
    return { ...common, isAsked, unrendered: blocked.map((each) => unrenderedAt(application, each)) };
  // A chart that nobody asked about is needed only for the deployers that it may make.
  const isNeeded = application.isAsked || isAsked || shaping.some((file) => scope.isAsked(file));
  const mayDeploy = (): boolean =>
    !isOwn ||
    source.files.filesIn(folder).some((file) => /\.(?:ya?ml|tpl)$/.test(file) && holdsDeployers(workspace, file));
  if (!isNeeded && !mayDeploy()) return { ...common, unrendered: [], unseen: [{ namespace, isFromChart: true }] };

  const version = helm.get("kubeVersion").text;
  const settings = { ...part.config.settings, ...(version && { kubernetesVersion: version }) };
  const apiVersions = [...part.config.apiVersions, ...helm.select("apiVersions[]").map((each) => each.text)];
  const installed = await install(
    {
      ...{ ...place, at, values, isOwn, namespace },
      name: helm.get("releaseName").text || application.name.name,
      isOffline: true,
      skipsCrds: helm.get("skipCrds").value === true,
      skipsSchema: helm.get("skipSchemaValidation").value === true,
    },
    application,
    { ...site, config: { ...part.config, settings, apiVersions } },
  );
  const { objects, knownValues: keys, asksAbout } = installed;
  return {
    ...{ ...common, objects, asksAbout, isAsked },
    reads: [...common.reads, ...installed.charts.map(chartFileOf)],
    charts: [chart, ...installed.charts],
    unrendered: installed.blocked.map((each) => unrenderedAt(application, each, objects !== undefined)),
    knownValues: keys && object && [{ path: pointerOf([...part.keys, "helm", "valuesObject"]), keys }],
  };
}
