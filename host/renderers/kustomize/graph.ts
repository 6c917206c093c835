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
  CONFIG_PARTS,
  isInline,
  isRemote,
  KUSTOMIZATION_PARTS,
  type Part,
  type Role,
  withoutKey,
} from "./references.ts";

/** What keeps a build from being started, unless a flag allows it. */
export interface Obstacle {
  kind: "remote" | "plugin" | "broken";
  /** A function, since finding a line takes the slower reader, and only a rendering asks for it. */
  error(): Promise<InputError>;
}

export function errorsOf(obstacles: Obstacle[]): Promise<InputError[]> {
  return Promise.all(obstacles.map(({ error }) => error()));
}

export class Kustomization {
  /** Absent if the file cannot be read. */
  root?: SourceNode;
  /** Files of manifests, and other kustomizations, in the order written. */
  readonly resources: (string | Kustomization)[] = [];
  readonly components: Kustomization[] = [];
  /** Those whose output configures generators and transformers. */
  readonly suppliers: Kustomization[] = [];
  /** The settings of its generators, transformers and validators. */
  readonly configs: SourceNode[] = [];
  /** The files that it reads and that are not manifests. */
  readonly parts = new Map<string, Role>();
  /** From each path as it is written to the real one. */
  readonly realPaths = new Map<string, string>();
  readonly obstacles: Obstacle[] = [];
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

  /** Every file that a build of it reads. */
  inputs(): string[] {
    return this.closure().flatMap((node) => [node.file, ...node.files, ...node.parts.keys()]);
  }

  /** Itself and all that it includes, however deep. */
  closure(): Kustomization[] {
    const all = new Set<Kustomization>([this]);
    for (const { resources, components, suppliers } of all) {
      for (const next of [...resources, ...components, ...suppliers]) if (typeof next !== "string") all.add(next);
    }
    return [...all];
  }
}

export function kustomizationIn(workspace: Workspace, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((file) => typeOf(workspace, file));
}

export class Graph {
  readonly #byFolder = new Map<string, Kustomization>();
  /** The chain of includes that is being read. */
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
    else if (root && !isMap(root.value)) this.#obstruct(node, "broken", root, "a kustomization is a map of fields");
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
    this.#addParts(node, root, KUSTOMIZATION_PARTS);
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
      const names = [...this.#open.slice(start).map(({ folder }) => folder), path].map((folder) =>
        this.context.scope.nameOf(folder),
      );
      this.#obstruct(
        node,
        "broken",
        entry,
        `kustomizations include each other: ${names.join(" → ")}; remove one entry`,
      );
    } else if (!marker) {
      this.#obstruct(
        node,
        "broken",
        entry,
        `the folder "${entry.text}" has no kustomization.yaml; add one, or list its files`,
      );
    } else {
      return this.load(marker);
    }
    return undefined;
  }

  /** The real path, if it is local and there. */
  #pathOf(node: Kustomization, entry: SourceNode, written: string): string | undefined {
    const path = resolve(node.folder, written);
    // A literal or a patch may have been written where a path belongs.
    const isPath =
      /^[\p{L}\p{N}_./\\@+*~ -]+$/u.test(written) && (written === entry.text || /\.[a-z]{2,10}$/.test(written));
    const shown = isPath ? `"${written}"` : "such file";
    if (isRemote(written))
      this.#obstruct(node, "remote", entry, `"${redactedUrl(written)}" is remote; add --allow-remote to fetch it`);
    else if (written === "" || written.includes("\n")) this.#obstruct(node, "broken", entry, "expected a path");
    else if (!typeOf(this.context.workspace, path))
      this.#obstruct(node, "broken", entry, `there is no ${shown}; mend or remove this entry`);
    else node.realPaths.set(written, this.context.workspace.realPath(path));
    return node.realPaths.get(written);
  }

  #addParts(node: Kustomization, settings: SourceNode, parts: Part[]): void {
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
    this.#obstruct(node, "remote", entry, "this runs Helm, which may fetch the chart; add --allow-remote to let it");
  }

  async #configsOf(node: Kustomization, entry: SourceNode): Promise<SourceNode[]> {
    const { sources } = this.context;
    if (isInline(entry.text)) {
      const documents = await sources.embeddedIn(entry);
      if (documents.length === 0) this.#obstruct(node, "broken", entry, "this is neither a path nor YAML that parses");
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
      this.#obstruct(node, "remote", entry, `${cause}; add --allow-remote to render them`);
    }
    return all.flatMap(({ files }) => files);
  }

  #addConfig(node: Kustomization, config: SourceNode): void {
    const kind = config.get("kind");
    if (config.get("apiVersion").text === "builtin") {
      node.configs.push(config);
      this.#addParts(node, config, CONFIG_PARTS);
      if (kind.text === "HelmChartInflationGenerator") this.#addChart(node, kind);
      return;
    }
    this.#obstruct(
      node,
      "plugin",
      config,
      `"${kind.text}" is a plugin; add --allow-plugins to run it, if you trust it`,
    );
    for (const { text } of config.select("files[]"))
      node.parts.set(this.context.workspace.realPath(resolve(node.folder, text)), "data");
  }

  #obstruct(node: Kustomization, kind: Obstacle["kind"], entry: SourceNode, message: string): void {
    node.obstacles.push({
      kind,
      error: async () => ({ ...(await import("../../render/location.ts")).locationOf(entry), message }),
    });
  }
}
