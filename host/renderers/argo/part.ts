/** These types pass one of an Application's sources to the tool that renders it. */

import type { Config } from "../../config/config.ts";
import type { Key, SourceNode } from "../../document/node.ts";
import type { Unseen } from "../../model/deployment.ts";
import type { RenderedObject } from "../../render/objects.ts";
import type { Deployed, Outcome, Site } from "../gitops/controller.ts";
import type { Source } from "../gitops/source.ts";

export interface Part {
  application: Deployed;
  /** This is the source as written, with the files named .argocd-source laid over it. */
  spec: SourceNode;
  /** These keys lead to the source in the Application. */
  keys: Key[];
  source: Source;
  folder: string;
  /** These are the sources that have a `ref`, by that name. */
  named: Map<string, Source>;
  /** Fills in the variables of Argo CD's build environment. */
  expand(text: string): string;
  config: Config;
  site: Site;
}

export interface PartOutput
  extends Pick<Outcome, "unrendered" | "reads" | "charts" | "knownValues" | "asksAbout" | "isAsked"> {
  objects?: RenderedObject[];
  /** Without this, whatever is unrendered may stand for any object. */
  unseen?: Unseen[];
  /** These files may shape all of its objects. */
  shaping: string[];
}
