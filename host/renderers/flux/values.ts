/** Merges a HelmRelease's `valuesFrom` and `values` as helm-controller does. */

import type { SourceNode } from "../../document/node.ts";
import { isMap } from "../../util/values.ts";
import { ACCEPT_IT, type Blocked, type Deployed, faultAt, type Site } from "../gitops/controller.ts";
import { type Datum, dataOf, documentIn } from "../gitops/data.ts";
import { ENCRYPTED, isStandIn, unknownsIn } from "../gitops/unknowns.ts";
import { Values } from "../gitops/values.ts";
import { misnamed } from "./holders.ts";

/** These make a Secret in the cluster, by default under their own name. */
const SECRET_MAKERS = [
  "external-secrets.io/ExternalSecret",
  "bitnami.com/SealedSecret",
  "onepassword.com/OnePasswordItem",
];
const BROKEN = "its values cannot be read";

export interface ReleaseValues {
  values: Values;
  blocked: Blocked[];
  /** The release can be rendered without these, but only in part. */
  lacked: Blocked[];
  /** The user asked about an object that holds some of them. */
  isAsked: boolean;
}

function mayBeMade(name: string, namespace: string, site: Site): boolean {
  const makes = (maker: Deployed): boolean =>
    [namespace, ""].includes(maker.name.namespace) &&
    (maker.node.field("spec.target.name").text || maker.name.name) === name;
  return SECRET_MAKERS.some((kind) => site.all(kind).some(makes));
}

/** Flux takes a value in quotes for a string, and any other as --set does. */
function setPath(values: Values, reference: SourceNode, { text, node }: Datum): void {
  const path = reference.get("targetPath").text;
  if (reference.get("literal").value === true) values.set(`${path}=${text}`, "literal", node);
  else if (/^(?:'.*'|".*")$/s.test(text)) values.set(`${path}=${text.replace(/^['"]+|['"]+$/g, "")}`, "string", node);
  else values.set(`${path}=${text}`, "typed", node);
}

export async function valuesOf(release: Deployed, site: Site): Promise<ReleaseValues> {
  const result: ReleaseValues = { values: new Values(), blocked: [], lacked: [], isAsked: false };
  const { values, blocked } = result;
  const { namespace } = release.name;
  const inline = release.node.get("spec").get("values");
  // Flux shares this between its merges, so a targetPath that leads into it changes it.
  const shared: unknown = structuredClone(inline.value);
  values.unknowns.push(...unknownsIn(inline.value, release).filter((unknown) => unknown !== ENCRYPTED));

  const references = release.node.select("spec.valuesFrom[]");
  for (const reference of references) {
    const [kind, name] = [reference.get("kind").text, reference.get("name")];
    const [key, isOptional] = [
      reference.get("valuesKey").text || "values.yaml",
      reference.get("optional").value === true,
    ];
    const holder = site.find(kind, namespace, name.text);
    const datum = holder && dataOf(holder).get(key);
    result.isAsked ||= holder?.isAsked ?? false;
    if (!datum && isOptional && (holder || !mayBeMade(name.text, namespace, site))) continue;
    const wrong = holder ? undefined : misnamed(reference, references, namespace, site);
    const isWhole = kind === "ConfigMap" && !reference.get("targetPath").text;
    const absent = { at: name, cause: "the ConfigMap of its values is not in the input", detail: name.text };
    if (wrong || (!holder && isWhole)) result.lacked.push(wrong ?? { ...absent, remedy: `add it, or ${ACCEPT_IT}` });
    if (holder && !datum) {
      blocked.push(faultAt(name, BROKEN, `the ${kind} has no key "${key}"`, "correct valuesKey, or add the key"));
      continue;
    }
    if (holder && datum)
      values.unknowns.push(...unknownsIn(datum.text, holder).filter((unknown) => unknown !== ENCRYPTED));
    values.secrets.push(...(holder?.secrets ?? []));

    if (reference.get("targetPath").text) {
      const known = datum && !isStandIn(datum.text) ? datum : undefined;
      if (known && kind === "Secret") values.keepSecret(known.text);
      values.merge(inline, shared);
      try {
        if (known) setPath(values, reference, known);
        else values.set(`${reference.get("targetPath").text}=${values.unknown()}`, "literal", name);
      } catch (error) {
        blocked.push(
          faultAt(
            reference.get("targetPath"),
            BROKEN,
            (error as Error).message,
            "mend the path, or put the value in quotes",
          ),
        );
      }
      continue;
    }
    const document =
      datum && !datum.text.startsWith(ENCRYPTED) ? await documentIn(datum, site.context.sources) : undefined;
    const isSealed = !datum || datum.text.startsWith(ENCRYPTED) || document?.get("data").text.startsWith(ENCRYPTED);
    if (isSealed) values.lacking ??= name;
    else if (!document || !isMap(document.value))
      blocked.push(faultAt(datum.node, BROKEN, `"${key}" is no map in YAML`, "mend it"));
    else {
      values.merge(document);
      if (kind === "Secret") values.keepSecret({ ...document.value, sops: undefined });
    }
  }
  values.merge(inline, shared);
  return result;
}
