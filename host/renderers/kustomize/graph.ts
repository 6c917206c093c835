/** Reads kustomizations and all that they name, so that it is known beforehand what a build would touch. */

import { basename, dirname, join, relative, resolve } from "node:path";
import type { Config } from "../../config/config.ts";
import type { SourceNode } from "../../document/node.ts";
import { objectsIn } from "../../render/field-path.ts";
import type { RenderContext } from "../../render/plan.ts";
import { isMap } from "../../util/values.ts";
import { Artifact } from "../../workspace/artifact.ts";
import { typeOf, type Workspace } from "../../workspace/workspace.ts";
import { redactedUrl } from "../programs/redact.ts";
import { Kustomization, kustomizationIn } from "./kustomization.ts";
import { fault, plugin, remote, unfetched, unreadable } from "./obstacles.ts";
import { CONFIG_FILE_FIELDS, FILE_FIELDS, type FileField, isInline, isRemote, withoutKey } from "./references.ts";

const DEEPEST_REMOTE_BASE = 8;
const INCLUDING_FIELDS = ["resources[]", "bases[]", "components[]"];
const MEND_ENTRY = "mend or remove this entry";

export interface GraphOptions {
  /** The kustomizations can name only these files. By default they are all of the workspace. */
  files?: Workspace;
  /** What is remote is looked for under these settings. Without them it is only noted as an obstacle. */
  fetchesFor?: Config;
  /** This deployer runs no plugin and inflates no chart. */
  plainFor?: string;
  /** So many remote bases lead here. */
  depth?: number;
}

export class Graph {
  readonly #byFolder = new Map<string, Kustomization>();
  /** These are being read, and each includes the next. */
  readonly #open: Kustomization[] = [];
  readonly #files: Workspace;

  constructor(
    private readonly context: RenderContext,
    private readonly options: GraphOptions = {},
  ) {
    this.#files = options.files ?? context.workspace;
  }

  /** `edited` stands in for what the file holds, and the file need not exist then. */
  async load(marker: string, edited?: SourceNode): Promise<Kustomization> {
    const folder = this.#files.realPath(dirname(marker));
    const known = this.#byFolder.get(folder);
    if (known) return known;
    const node = new Kustomization(this.#files.realPath(marker), folder, join(folder, basename(marker)));
    this.#byFolder.set(folder, node);
    node.links.push([node.marker, node.file]);
    node.isEdited = edited !== undefined;
    const { documents, error } = edited ? { documents: [edited] } : await this.context.sources.read(node.file);
    const [root] = documents;
    if (error) node.obstacles.push(unreadable(error));
    else if (root && !isMap(root.value))
      node.obstacles.push(fault(root, "a kustomization is a map of fields", "mend it"));
    // Kustomize builds the first document, even if a later one does not parse.
    if (isMap(root?.value)) node.root = root;
    this.#open.push(node);
    if (node.root) await this.#readFields(node, node.root);
    this.#open.pop();
    return node;
  }

  async #readFields(node: Kustomization, root: SourceNode): Promise<void> {
    const entries = (...fields: string[]): SourceNode[] => fields.flatMap((field) => root.select(field));
    // Each address is fetched once, so asking for all of them now lets the downloads run side by side.
    await Promise.all(entries(...INCLUDING_FIELDS).map(({ text }) => isRemote(text) && this.#fetch(text, false)));
    for (const entry of entries(...INCLUDING_FIELDS)) {
      const included = await this.#include(node, entry);
      if (included instanceof Kustomization && included.isComponent) node.components.push(included);
      else if (included) node.resources.push(included);
    }
    await this.#addParts(node, root, FILE_FIELDS);
    for (const entry of entries("helmCharts[]")) await this.#addChart(node, entry, entry, true);
    for (const entry of entries("helmChartInflationGenerator[]")) await this.#addChart(node, entry, entry);
    for (const entry of entries("generators[]", "transformers[]", "validators[]")) {
      for (const config of await this.#configsOf(node, entry)) await this.#addConfig(node, config, entry);
    }
  }

  async #fetch(written: string, isFile: boolean) {
    const { fetchesFor } = this.options;
    return fetchesFor && (await import("./fetch.ts")).fetchEntry(written, isFile, fetchesFor, this.context);
  }

  async #include(node: Kustomization, entry: SourceNode): Promise<string | Kustomization | undefined> {
    if (isRemote(entry.text)) return this.#includeRemote(node, entry);
    const path = this.#localPathOf(node, entry, entry.text, entry);
    if (path === undefined || typeOf(this.#files, resolve(node.folder, entry.text)) !== "folder") return path;
    const marker = kustomizationIn(this.#files, path);
    const start = this.#open.findIndex(({ folder }) => folder === path);
    if (start >= 0) {
      const folders = [...this.#open.slice(start).map(({ folder }) => folder), path];
      const cycle = folders.map((folder) => this.context.scope.nameOf(folder)).join(" → ");
      node.obstacles.push(fault(entry, `kustomizations include each other: ${cycle}`, "remove one entry", entry));
    } else if (marker) {
      const included = await this.load(marker);
      if (included.root || included.obstacles.length === 0 || !this.options.fetchesFor) return included;
      node.obstacles.push(...included.obstacles.map((obstacle) => ({ ...obstacle, entry })));
    } else {
      const detail = `the folder "${entry.text}" has no kustomization.yaml`;
      node.obstacles.push(fault(entry, detail, "add one, or list its files", entry));
    }
    return undefined;
  }

  async #includeRemote(node: Kustomization, entry: SourceNode): Promise<string | Kustomization | undefined> {
    const { depth = 0 } = this.options;
    const fetched = await this.#fetched(node, entry, entry.text, entry);
    if (!fetched || (fetched.path === fetched.root && typeOf(this.context.workspace, fetched.path) === "file"))
      return fetched?.path;
    const files = new Artifact(this.context.workspace, fetched.root);
    const marker = kustomizationIn(files, fetched.path);
    if (marker && depth < DEEPEST_REMOTE_BASE)
      return new Graph(this.context, { ...this.options, files, depth: depth + 1 }).load(marker);
    const detail = marker
      ? `remote bases include each other past the limit of ${DEEPEST_REMOTE_BASE} levels`
      : `"${redactedUrl(entry.text)}" has no kustomization.yaml`;
    node.obstacles.push(fault(entry, detail, MEND_ENTRY, entry));
    return undefined;
  }

  /** Has the build read the local copy of what is remote, or else records an obstacle. Only an `entry` can be left out. */
  async #fetched(node: Kustomization, at: SourceNode, written: string, entry?: SourceNode, isFile = false) {
    // Only the kustomization's own fields can be rewritten.
    const fetched = at.document === node.root?.document ? await this.#fetch(written, isFile) : undefined;
    if (!fetched) node.obstacles.push(remote(at, `"${redactedUrl(written)}" is remote`, entry));
    else if ("omission" in fetched) node.obstacles.push(unfetched(at, fetched.omission, entry));
    else {
      node.rewrites.set(at, at.text.slice(0, -written.length) + relative(node.folder, fetched.path));
      node.realPaths.set(written, fetched.path);
      node.foreign.push({ root: fetched.root, by: at });
      return fetched;
    }
    return undefined;
  }

  /** Gives the real path of what exists, and records an obstacle for anything else. */
  #localPathOf(node: Kustomization, at: SourceNode, written: string, entry?: SourceNode): string | undefined {
    const path = resolve(node.folder, written);
    // A literal or a patch may have been written where a path belongs.
    const isPath =
      /^[\p{L}\p{N}_./\\@+*~ -]+$/u.test(written) && (written === at.text || /\.[a-z]{2,10}$/.test(written));
    const shown = isPath ? `"${written}"` : "such file";
    const artifact = this.#files instanceof Artifact ? this.#files : undefined;
    if (written === "" || written.includes("\n")) node.obstacles.push(fault(at, "expected a path", MEND_ENTRY, entry));
    else if (!typeOf(this.#files, path)) {
      const why = artifact?.whyAbsent(path);
      const detail = `there is no ${shown}${why ? `, as it ${why}` : ""}`;
      node.obstacles.push({ ...fault(at, detail, MEND_ENTRY, entry), unseen: [] });
    } else if (artifact && artifact.layersOf(path).length > 1) {
      const omission = { cause: "it reads a file that is merged from several", remedy: 'accept it under "unrendered"' };
      node.obstacles.push(unfetched(at, { ...omission, detail: shown }, entry));
    } else {
      node.realPaths.set(written, this.#files.realPath(path));
      node.links.push([path, this.#files.realPath(path)]);
    }
    return node.realPaths.get(written);
  }

  async #addParts(node: Kustomization, settings: SourceNode, parts: FileField[]): Promise<void> {
    for (const { field, role, mayBeInline } of parts) {
      for (const at of settings.select(field)) {
        if (at.value === "" || (field === "patches[]" && isMap(at.value)) || (mayBeInline && isInline(at.text)))
          continue;
        const written = field.endsWith("files[]") ? withoutKey(at.text) : at.text;
        // A patch or a generator can be left out as a whole.
        const [list = "", index] = at.keys;
        const entry = settings === node.root && typeof index === "number" ? settings.get(list).get(index) : undefined;
        const known = node.obstacles.length;
        const path = isRemote(written)
          ? (await this.#fetched(node, at, written, entry, true))?.path
          : this.#localPathOf(node, at, written, entry);
        for (const obstacle of node.obstacles.slice(known))
          obstacle.unseen = role === "data" ? [{ kinds: ["ConfigMap", "Secret"] }] : [];
        if (path !== undefined) node.parts.set(path, role);
      }
    }
  }

  async #addChart(node: Kustomization, at: SourceNode, entry: SourceNode, canFetch = false): Promise<void> {
    const { plainFor, fetchesFor } = this.options;
    node.inflatesCharts = !plainFor;
    if (plainFor) node.obstacles.push(fault(at, `${plainFor} inflates no charts`, "use a HelmRelease", entry));
    else if (canFetch && fetchesFor)
      await (await import("./fetch.ts")).placeChart(node, entry, this.#files, fetchesFor, this.context);
    else node.obstacles.push(remote(at, "this runs Helm, which may fetch the chart", entry));
  }

  async #configsOf(node: Kustomization, entry: SourceNode): Promise<SourceNode[]> {
    const { sources } = this.context;
    if (isInline(entry.text)) {
      const documents = await sources.embeddedIn(entry);
      if (documents.length === 0)
        node.obstacles.push(fault(entry, "this is neither a path nor YAML that parses", MEND_ENTRY, entry));
      return documents.flatMap(objectsIn);
    }
    const included = await this.#include(node, entry);
    if (included === undefined) return [];
    const files = typeof included === "string" ? [included] : this.#suppliedFiles(node, entry, included);
    const configs: SourceNode[] = [];
    for (const file of files) {
      node.parts.set(file, "settings");
      const { documents, error } = await sources.read(file);
      if (error) node.obstacles.push(unreadable(error, entry));
      configs.push(...documents.flatMap(objectsIn));
    }
    return configs;
  }

  #suppliedFiles(node: Kustomization, entry: SourceNode, supplier: Kustomization): string[] {
    node.suppliers.push(supplier);
    const all = supplier.closure();
    const rewriting = ["patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "transformers", "vars"];
    if (all.some(({ root }) => rewriting.some((field) => root?.select(`${field}[]`).length))) {
      const detail = "these settings are themselves patched, so what they would fetch cannot be told";
      node.obstacles.push(remote(entry, detail));
    }
    return all.flatMap(({ files }) => files);
  }

  async #addConfig(node: Kustomization, config: SourceNode, entry: SourceNode): Promise<void> {
    const [kind, { plainFor }] = [config.get("kind"), this.options];
    if (config.get("apiVersion").text === "builtin") {
      node.configs.push(config);
      await this.#addParts(node, config, CONFIG_FILE_FIELDS);
      if (kind.text === "HelmChartInflationGenerator") await this.#addChart(node, kind, entry);
      return;
    }
    const barred = fault(config, `"${kind.text}" is a plugin, and ${plainFor} runs none`, MEND_ENTRY, entry);
    node.obstacles.push(plainFor ? barred : plugin(config, entry));
    for (const { text } of config.select("files[]")) {
      const path = resolve(node.folder, text);
      if (typeOf(this.#files, path)) node.parts.set(this.#files.realPath(path), "data");
    }
  }
}
