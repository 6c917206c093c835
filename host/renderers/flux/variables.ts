/** Gathers the variables of a Kustomization's `postBuild`. */

import { VARIABLE_NAME } from "../../config/deployment-keys.ts";
import { SourceNode } from "../../document/node.ts";
import { fieldsOf } from "../../render/derived.ts";
import { type Blocked, type Deployed, faultAt, type Site } from "../gitops/controller.ts";
import { dataOf } from "../gitops/data.ts";
import { isStandIn, unknownsIn } from "../gitops/unknowns.ts";
import { misnamed } from "./holders.ts";

export interface Variable {
  /** It is undefined if it cannot be known. */
  value?: string;
  node?: SourceNode;
  /** These texts in the value stand for what cannot be known. */
  unknowns: string[];
  secrets: string[];
}

export interface Variables {
  known: Map<string, Variable>;
  /** Some source cannot be read, so any name may have a value. */
  isOpen: boolean;
  /** The user asked about one of the sources. */
  isAsked: boolean;
  blocked: Blocked[];
}

function variableOf(text: string, node: SourceNode, holder: Deployed): Variable {
  const value = isStandIn(text) ? undefined : text.replaceAll("\n", "");
  const within = (texts: string[]): string[] => texts.filter((each) => value?.includes(each));
  const secrets = holder.name.kind === "Secret" && value ? [value] : within(holder.secrets);
  return { value, node, unknowns: unknownsIn(value, holder), secrets };
}

/** Gives undefined where Flux substitutes nothing. */
export function variablesOf(deployer: Deployed, site: Site): Variables | undefined {
  const postBuild = deployer.node.field("spec.postBuild");
  if (postBuild.value === undefined && !site.isUndeployed) return undefined;
  const variables: Variables = { known: new Map(), isOpen: site.isUndeployed, isAsked: false, blocked: [] };
  const { known } = variables;
  const references = postBuild.select("substituteFrom[]");
  for (const reference of references) {
    const holder = site.find(reference.get("kind").text, deployer.name.namespace, reference.get("name").text);
    const wrong = holder ? undefined : misnamed(reference, references, deployer.name.namespace, site);
    if (wrong) variables.blocked.push(wrong);
    variables.isOpen ||= !holder;
    variables.isAsked ||= holder?.isAsked ?? false;
    for (const [name, { text, node }] of holder ? dataOf(holder) : [])
      known.set(name, variableOf(text, node, holder as Deployed));
  }
  for (const [name, node] of Object.entries(fieldsOf(postBuild.get("substitute"))))
    known.set(name, variableOf(String(node.value ?? ""), node, deployer));
  for (const [name, { node }] of known) {
    if (VARIABLE_NAME.test(name) || !node) continue;
    const detail = "Flux takes every key for a variable, whose name has only letters, digits and underscores";
    variables.blocked.push(
      faultAt(node, "one of its variables has an invalid name", detail, "rename the key, or move it"),
    );
  }
  const substitutes = known.size > 0 || variables.isOpen || postBuild.get("substituteStrategy").text === "Always";

  // What a parent left unknown in a patch is not undefined here.
  for (const name of deployer.unknowns.flatMap((unknown) => /^\$\{(\w+)\}$/.exec(unknown)?.[1] ?? []))
    if (!known.has(name)) known.set(name, { unknowns: [], secrets: [] });
  const { document, variables: given } = site.config;
  for (const [name, value] of given) {
    const node = document && new SourceNode(document).get("variables").get(name);
    // Where every source is known, a name that none of them has is undefined, whatever the settings give to others.
    const isUnknown = known.has(name) ? known.get(name)?.value === undefined : variables.isOpen;
    if (isUnknown) known.set(name, { value, node, unknowns: [], secrets: [] });
  }
  return substitutes ? variables : undefined;
}
