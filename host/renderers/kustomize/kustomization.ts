/** Holds one kustomization with all that it names. */

import { join } from "node:path";
import type { SourceNode } from "../../document/node.ts";
import type { Omission, Unseen } from "../../model/deployment.ts";
import type { SourceLocation } from "../../model/results.ts";
import { KUSTOMIZATION_NAMES } from "../../render/markers.ts";
import { typeOf, type Workspace } from "../../workspace/workspace.ts";
import type { Role } from "./references.ts";

/** This keeps a part of a kustomization from being built. A flag may allow what is remote or a plugin. */
export interface Obstacle extends Omission {
  kind: "remote" | "plugin" | "absent";
  /** A node is placed only when it is reported, since finding a line takes the slower reader. */
  at: SourceNode | SourceLocation;
  /** The rest can be built without this item of one of the kustomization's lists. */
  entry?: SourceNode;
  /** It may stand for these objects. Without this, it may stand for any. */
  unseen?: Unseen[];
}

/** These files were fetched, so a finding in them points at the entry that asks for them. */
export interface ForeignFiles {
  root: string;
  by: SourceNode;
}

export class Kustomization {
  /** A file that cannot be read has no root. */
  root?: SourceNode;
  /** `root` is not what the file holds, as after a deployer's edits. */
  isEdited = false;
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
  /** The build needs these links, from a path that it reads to what lies there. */
  readonly links: [path: string, realPath: string][] = [];
  /** The build reads these values in place of what `root` has at the nodes. Undefined takes an item out. */
  readonly rewrites = new Map<SourceNode, unknown>();
  readonly obstacles: Obstacle[] = [];
  readonly foreign: ForeignFiles[] = [];
  /** It inflates the charts in these folders. */
  readonly charts: string[] = [];
  inflatesCharts = false;

  /** Kustomize finds it at `marker`, which may be a link to `file`. */
  constructor(
    readonly file: string,
    readonly folder: string,
    readonly marker: string,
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
}

export function kustomizationIn(workspace: Workspace, folder: string): string | undefined {
  return KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((file) => typeOf(workspace, file));
}
