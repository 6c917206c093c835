/** Tells the values that cannot be known, since a tool or the cluster has yet to fill them in. */

import type { SourceNode } from "../../document/node.ts";
import type { RenderedObject } from "../../render/objects.ts";
import { ACCEPT_IT, type Blocked } from "./controller.ts";

/** SOPS starts each encrypted value with this. */
export const ENCRYPTED = "ENC[AES256_GCM,";

/** 1Password, vals and the Vault plugin take these for the place of a secret, and put the secret there. */
const SECRET_REFERENCE = /^(?:op|ref\+\w+):\/\/|<path:[^>]*#/;

/** Says whether the text of a Secret or a ConfigMap only stands for the real one. */
export function isStandIn(text: string): boolean {
  return text.includes(ENCRYPTED) || SECRET_REFERENCE.test(text);
}

const EXPRESSION = /\$\{(?!ARGOCD_)[_A-Za-z][^{}"]*\}/g;

/** Until a deployer has rendered an object, any `${NAME}` in it may yet be substituted. */
export function unknownsIn(value: unknown, { unknowns, delivery }: RenderedObject): string[] {
  const text = JSON.stringify(value) ?? "";
  const open = delivery?.isFinal || unknowns.length > 0 ? [] : (text.match(EXPRESSION) ?? []);
  return [...new Set([...unknowns.filter((unknown) => text.includes(unknown)), ...open])];
}

/** Gives the omission for the first of the nodes that holds an unknown value. */
export function blockedByUnknown(holder: RenderedObject, ...nodes: SourceNode[]): Blocked | undefined {
  for (const at of nodes) {
    const [unknown] = unknownsIn(at.value, holder);
    const remedy = `give it under "variables", or ${ACCEPT_IT}`;
    const detail = unknown === ENCRYPTED ? "it is encrypted" : unknown?.replace(/^(\$\{\w+).*/s, "$1}");
    if (unknown) return { at, cause: "what it deploys depends on a value that is not known", detail, remedy };
  }
  return undefined;
}

/** A deployer's own unknowns and secrets may reach its output through a patch. Nothing fills in the output any further. */
export function inheriting(object: RenderedObject, deployer: RenderedObject): RenderedObject {
  const text = deployer.unknowns.length + deployer.secrets.length > 0 ? JSON.stringify(object.node.value) : "";
  const inherited = (texts: string[]): string[] => texts.filter((each) => text.includes(each));
  const unknowns = [...object.unknowns, ...inherited(deployer.unknowns)];
  const secrets = [...object.secrets, ...inherited(deployer.secrets)];
  return { ...object, unknowns, secrets, delivery: { ...object.delivery, isFinal: unknowns.length === 0 } };
}
