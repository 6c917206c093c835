/** Makes an Application of the template and one set of parameters. */

import type { SourceNode } from "../../../document/node.ts";
import { composed, fieldsOf } from "../../../render/derived.ts";
import { isMap } from "../../../util/values.ts";
import { faultAt } from "../../gitops/controller.ts";
import { documentIn } from "../../gitops/data.ts";
import { type Fields, type ParameterSet, Stop } from "./parameters.ts";
import type { Run } from "./run.ts";

const FINALIZER = "resources-finalizer.argocd.argoproj.io";

function isEmpty({ value }: SourceNode): boolean {
  return !value || (Array.isArray(value) && value.length === 0);
}

/** A generator's own template wins where it is not empty. Its `valuesObject` counts as one value. */
export function overridden(base: SourceNode, own: SourceNode): SourceNode {
  if (isEmpty(own)) return base.value === undefined && own.value !== "" ? own : base;
  if (!isMap(own.value) || !isMap(base.value) || own.keys.at(-1) === "valuesObject") return own;
  const fields = Object.entries(fieldsOf(own)).map(([key, inner]) => [key, overridden(base.get(key), inner)]);
  return composed({ ...fieldsOf(base), ...Object.fromEntries(fields) }, base);
}

/** This is a strategic merge patch. Of an Application's lists, it merges only the finalizers. */
function patched(target: SourceNode, patch: SourceNode): SourceNode | undefined {
  const directive = patch.get("$patch").text;
  if (patch.value === null || directive === "delete") return undefined;
  if (patch.keys.join(".") === "metadata.finalizers" && Array.isArray(patch.value)) {
    const items = [...patch.items(), ...target.items()];
    return composed([...new Map(items.map((item) => [item.value, item])).values()], patch);
  }
  if (!isMap(patch.value)) return patch;
  const isKept = isMap(target.value) && directive !== "replace";
  const fields = Object.entries(fieldsOf(patch)).map(([key, inner]) => [
    key,
    key === "$patch" ? undefined : patched(isKept ? target.get(key) : composed({}, patch).get(key), inner),
  ]);
  return composed({ ...(isKept && fieldsOf(target)), ...Object.fromEntries(fields) }, isKept ? target : patch);
}

async function patchFor(set: ParameterSet, { applicationSet, filler, site }: Run): Promise<SourceNode | undefined> {
  const written = applicationSet.node.get("spec").get("templatePatch");
  if (!written.text) return undefined;
  const node = await filler.fillText(written, set);
  const patch = await documentIn({ node, text: node.text }, site.context.sources);
  if (isMap(patch?.value)) return patch;
  throw new Stop(faultAt(written, "its templatePatch gives no map in YAML", `for ${set.label}`, "mend the patch"));
}

function withFields(node: SourceNode, fields: Record<string, unknown>): SourceNode {
  return composed({ ...fieldsOf(node), ...fields }, node);
}

export async function applicationOf(template: SourceNode, set: ParameterSet, run: Run): Promise<SourceNode> {
  const { node: owner, name: ownerName } = run.applicationSet;
  // Argo CD leaves the template as it is for a set without parameters.
  const isFilled = Object.keys(set.fields).length > 0;
  const [filled, patch] = await Promise.all([isFilled ? run.filler.fill(template, set) : template, patchFor(set, run)]);
  const { name, labels, annotations, finalizers }: Partial<Fields> = fieldsOf(filled.get("metadata"));
  const preserves = owner.field("spec.syncPolicy.preserveResourcesOnDeletion").value === true;
  const getsFinalizer = isFilled && !preserves && (!finalizers || isEmpty(finalizers));
  const metadata = { name, labels, annotations, finalizers: getsFinalizer ? [FINALIZER] : finalizers };
  const plain = composed({ metadata: composed(metadata, filled.get("metadata")), spec: filled.get("spec") }, template);
  const whole = (patch && patched(plain, patch)) ?? plain;
  const namespace = ownerName.namespace ? owner.get("metadata").get("namespace") : undefined;
  return composed(
    {
      ...{ apiVersion: ownerName.apiVersion, kind: "Application" },
      metadata: withFields(whole.get("metadata"), { namespace }),
      // A patch cannot change the project.
      spec: withFields(whole.get("spec"), { project: filled.get("spec").get("project") }),
    },
    template,
  );
}
