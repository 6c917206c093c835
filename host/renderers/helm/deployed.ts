/** This is the contract between the Helm renderer and what installs charts: a HelmRelease or an Application. */

import type { Config } from "../../config/config.ts";
import type { Key } from "../../document/node.ts";
import type { ImagePart } from "../../model/catalogue.ts";
import type { KeyTree, Omission } from "../../model/deployment.ts";
import type { SourceLocation } from "../../model/results.ts";
import type { PathStep } from "../../render/field-path.ts";
import type { Settings } from "../../util/values.ts";

export interface DeployedRelease {
  /** This is the real path of the chart's folder or archive. */
  chart: string;
  /** The chart lies in this source, which its `file://` dependencies cannot leave. By default it is the Git checkout. */
  root?: string;
  name: string;
  namespace: string;
  /** These are all that the user gives, already merged. */
  values: Settings;
  /** These replace the chart's values.yaml. */
  defaults?: Settings;
  /** These texts in `values`, each like `${NAME}`, stand for what cannot be known. */
  unknowns: string[];
  /** A whole document of values cannot be known. */
  lacksValues: boolean;
  /** The cluster serves these beside the built-in ones, each as `group/version` or `group/version/Kind`. */
  apiVersions: string[];
  /** The deployer runs `helm template`, as Argo CD does. Then `lookup` finds nothing, and removed versions are claimed. */
  isOffline?: boolean;
  skipsCrds: boolean;
  skipsSchema: boolean;
  config: Config;
}

/** This says where a field of a chart's output comes from. */
export type FieldSource =
  /** It rests on a value that cannot be known. */
  | { isUnknown: true }
  | {
      /** These keys lead to what gave it in `values`, or in `defaults`. For a missing field they lead to its parent. */
      given?: { layer: "values" | "defaults"; keys: Key[]; isKey: boolean };
      /** This is a file of the workspace if the chart is one, and otherwise like `nats/templates/service.yaml`. */
      template: SourceLocation;
    };

export interface ReleaseObject {
  value: Settings;
  /** Helm printed this YAML. It is given only where it repeats a key, which `value` no longer shows. */
  repeating?: Buffer;
  /** This is Helm's name of the template, which stays the same from one version of the chart to the next. */
  template: string;
  /** It is a test hook, which neither Flux nor Argo CD installs with the release. */
  isTest?: boolean;
  sourceOf(fieldPath: PathStep[], part: ImagePart): FieldSource;
}

export interface ReleaseOmission extends Omission {
  /** The value at these keys of `values` is to blame, as when the chart's schema refuses it. */
  keys?: Key[];
}

export interface ReleaseOutput {
  /** It is undefined if nothing could be rendered. */
  objects?: ReleaseObject[];
  omissions: ReleaseOmission[];
  /** The charts in these folders printed the objects. */
  charts: string[];
  /** The chart has these values, on the levels where the release sets any. */
  knownValues?: KeyTree;
  /** Says whether the output might differ if the cluster served this `group/version` too. */
  asksAbout(apiVersion: string): boolean;
}
