/** Reads kustomizations and all that they name, so that it is known beforehand what a build would touch. */

import { basename, dirname, join, resolve } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import type { InputError } from "../../model/results.ts";
import { objectsIn } from "../../render/field-path.ts";
import { KUSTOMIZATION_NAMES } from "../../render/markers.ts";
import type { RenderContext } from "../../render/plan.ts";
import { isMap } from "../../util/values.ts";
import { typeOf, type Workspace } from "../../workspace/workspace.ts";
import { redactedUrl } from "../programs/redact.ts";
import {
  CONFIG_FILE_FIELDS,
  FILE_FIELDS,
  type FileField,
  isInline,
  isRemote,
  type Role,
  withoutKey,
} from "./references.ts";

/** This keeps a build from being started, unless a flag allows it. */
interface BuildObstacle {
  kind: "remote" | "plugin" | "broken";
  /** This is a function, since finding a line takes the slower reader, and only a rendering asks for it. */
  error(): Promise<InputError>;
}

export function errorsOf(obstacles: BuildObstacle[]): Promise<InputError[]> {
  return Promise.all(obstacles.map(({ error }) => error()));
}

export class Kustomization {
  /** A file that cannot be read has no root. */
  root?: SourceNode;
  /** These are files of manifests and other kustomizations, in the order written. */
  readonly resources: (string | Kustomization)[] = [];
  readonly components: Kustomization[] = [];
  /** The output of these kustomizations configures generators and transformers. */
  readonly suppliers: Kustomization[] = [];
  /** These are the settings of its generators, transformers and validators. */
  readonly configs: SourceNode[] = [];
  /** It reads these files, which are not manifests. */
  readonly parts = new Map<string, Role>();
  /** The key is the path as it is written. */
  readonly realPaths = new Map<string, string>();
  readonly obstacles: BuildObstacle[] = [];
  inflatesCharts = false;

  constructor(
    readonly file: string,
    readonly folder: string,
  ) {}

  get isComponent(): boolean {
    return this.root?.field("kind").text === "Component";
  }

  get files(): string[] {
    return this.resources.filter((resource) => typeof resource === "string");
  }

  /** A build of it reads these files. */
  inputs(): string[] {
    return this.closure().flatMap((node) => [node.file, ...node.files, ...node.parts.keys()]);
  }

  /** Gives this kustomization and all that it includes, however deep. */
  closure(): Kustomization[] {
    const all = new Set<Kustomization>([this]);
    for (const { resources, components, suppliers } of all) {
      for (const next of [...resources, ...components, ...suppliers]) if (typeof next !== "string") all.add(next);
    }
    return [...all];
  }

  obstruct(kind: BuildObstacle["kind"], entry: SourceNode, message: string): void {
    const error = async () => ({ ...(await import("../../render/location.ts")).locationOf(entry), message });
    this.obstacles.push({ kind, error });
  }
}

export function kustomizationIn(workspace: Workspace, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((file) => typeOf(workspace, file));
}

export class Graph {
  readonly #byFolder = new Map<string, Kustomization>();
  /** These are being read, and each includes the next. */
  readonly #open: Kustomization[] = [];

  constructor(private readonly context: RenderContext) {}

  async load(marker: string): Promise<Kustomization> {
    const folder = this.context.workspace.realPath(dirname(marker));
    const known = this.#byFolder.get(folder);
    if (known) return known;
    const node = new Kustomization(this.context.workspace.realPath(marker), folder);
    this.#byFolder.set(folder, node);
    node.realPaths.set(basename(marker), node.file);
    const { documents, error } = await this.context.sources.read(node.file);
    const [root] = documents;
    if (error) node.obstacles.push({ kind: "broken", error: async () => error });
    else if (root && !isMap(root.value)) node.obstruct("broken", root, "a kustomization is a map of fields");
    // Kustomize builds the first document, even if a later one does not parse.
    if (isMap(root?.value)) node.root = root;
    this.#open.push(node);
    if (node.root) await this.#readFields(node, node.root);
    this.#open.pop();
    return node;
  }

  async #readFields(node: Kustomization, root: SourceNode): Promise<void> {
    const entries = (...fields: string[]): SourceNode[] => fields.flatMap((field) => root.select(`${field}[]`));
    for (const entry of entries("resources", "bases", "components")) {
      const included = await this.#include(node, entry);
      if (included instanceof Kustomization && included.isComponent) node.components.push(included);
      else if (included) node.resources.push(included);
    }
    this.#addParts(node, root, FILE_FIELDS);
    for (const entry of entries("helmCharts", "helmChartInflationGenerator")) this.#addChart(node, entry);
    for (const entry of entries("generators", "transformers", "validators")) {
      for (const config of await this.#configsOf(node, entry)) this.#addConfig(node, config);
    }
  }

  async #include(node: Kustomization, entry: SourceNode): Promise<string | Kustomization | undefined> {
    const path = this.#pathOf(node, entry, entry.text);
    if (path === undefined || typeOf(this.context.workspace, path) !== "folder") return path;
    const marker = kustomizationIn(this.context.workspace, path);
    const start = this.#open.findIndex(({ folder }) => folder === path);
    if (start >= 0) {
      const folders = [...this.#open.slice(start).map(({ folder }) => folder), path];
      const cycle = folders.map((folder) => this.context.scope.nameOf(folder)).join(" → ");
      node.obstruct("broken", entry, `kustomizations include each other: ${cycle}; remove one entry`);
    } else if (marker) return this.load(marker);
    else
      node.obstruct(
        "broken",
        entry,
        `the folder "${entry.text}" has no kustomization.yaml; add one, or list its files`,
      );
    return undefined;
  }

  /** Gives the real path of what is local and exists, and records an obstacle for anything else. */
  #pathOf(node: Kustomization, entry: SourceNode, written: string): string | undefined {
    const path = resolve(node.folder, written);
    // A literal or a patch may have been written where a path belongs.
    const isPath =
      /^[\p{L}\p{N}_./\\@+*~ -]+$/u.test(written) && (written === entry.text || /\.[a-z]{2,10}$/.test(written));
    const shown = isPath ? `"${written}"` : "such file";
    if (isRemote(written))
      node.obstruct("remote", entry, `"${redactedUrl(written)}" is remote; add --allow-remote to fetch it`);
    else if (written === "" || written.includes("\n")) node.obstruct("broken", entry, "expected a path");
    else if (!typeOf(this.context.workspace, path))
      node.obstruct("broken", entry, `there is no ${shown}; mend or remove this entry`);
    else node.realPaths.set(written, this.context.workspace.realPath(path));
    return node.realPaths.get(written);
  }

  #addParts(node: Kustomization, settings: SourceNode, parts: FileField[]): void {
    for (const { field, role, mayBeInline } of parts) {
      for (const entry of settings.select(field)) {
        if (entry.value === "" || (mayBeInline && isInline(entry.text))) continue;
        const path = this.#pathOf(node, entry, field.endsWith("files[]") ? withoutKey(entry.text) : entry.text);
        if (path !== undefined) node.parts.set(path, role);
      }
    }
  }

  #addChart(node: Kustomization, entry: SourceNode): void {
    node.inflatesCharts = true;
    node.obstruct("remote", entry, "this runs Helm, which may fetch the chart; add --allow-remote to let it");
  }

  async #configsOf(node: Kustomization, entry: SourceNode): Promise<SourceNode[]> {
    const { sources } = this.context;
    if (isInline(entry.text)) {
      const documents = await sources.embeddedIn(entry);
      if (documents.length === 0) node.obstruct("broken", entry, "this is neither a path nor YAML that parses");
      return documents.flatMap(objectsIn);
    }
    const included = await this.#include(node, entry);
    if (included === undefined) return [];
    const files = typeof included === "string" ? [included] : this.#suppliedFiles(node, entry, included);
    const configs: SourceNode[] = [];
    for (const file of files) {
      node.parts.set(file, "settings");
      const { documents, error } = await sources.read(file);
      if (error) node.obstacles.push({ kind: "broken", error: async () => error });
      configs.push(...documents.flatMap(objectsIn));
    }
    return configs;
  }

  #suppliedFiles(node: Kustomization, entry: SourceNode, supplier: Kustomization): string[] {
    node.suppliers.push(supplier);
    const all = supplier.closure();
    const rewriting = ["patches", "patchesStrategicMerge", "patchesJson6902", "replacements", "transformers", "vars"];
    if (all.some(({ root }) => rewriting.some((field) => root?.select(`${field}[]`).length))) {
      const cause = "these settings are themselves patched, so what they would fetch cannot be told";
      node.obstruct("remote", entry, `${cause}; add --allow-remote to render them`);
    }
    return all.flatMap(({ files }) => files);
  }

  #addConfig(node: Kustomization, config: SourceNode): void {
    const kind = config.get("kind");
    if (config.get("apiVersion").text === "builtin") {
      node.configs.push(config);
      this.#addParts(node, config, CONFIG_FILE_FIELDS);
      if (kind.text === "HelmChartInflationGenerator") this.#addChart(node, kind);
      return;
    }
    node.obstruct("plugin", config, `"${kind.text}" is a plugin; add --allow-plugins to run it, if you trust it`);
    for (const { text } of config.select("files[]"))
      node.parts.set(this.context.workspace.realPath(resolve(node.folder, text)), "data");
  }
}
