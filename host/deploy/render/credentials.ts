/** Finds what may be a credential in an object, and asks the module's rules about secrets whether it is one. */

import { emptyConfig } from "../../config/config.ts";
import { childOf, type Key, valueAtKeys } from "../../document/node.ts";
import { DEFAULT_OPTIONS } from "../../pipeline/options.ts";
import type { ModuleLoader } from "../../pipeline/policies.ts";
import { evaluateAll, setUp } from "../../pipeline/setup.ts";
import { UserError } from "../../util/errors.ts";
import { isString, textAt } from "../../util/values.ts";

/** A text is a credential by its form, or by the name that it is given. */
export interface Suspect {
  name: string;
  text: string;
  /** It starts at this offset of its scalar. Without one, it stands for the whole. */
  start?: number;
}

const RULES = ["secret-in-env", "api-key-in-env"];
const UNNAMED = "VALUE";
const FLAG_WITH_VALUE = /^--?([\w.-]+)=/;
const FLAG = /^--?([\w.-]+)$/;
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{0,256}:)[^\s/@]+(?=@)/g;
/** In Helm's values and in flags, such a word mostly names a Secret or one of its keys. */
const NAMES_A_SECRET = /(?<![Cc]lient.?)[Ss]ecret(?:.?[Kk]ey)?$/;

export const keyOfSuspect = ({ name, text }: Suspect): string => `${name}\n${text}`;

function isSetting(object: unknown, keys: Key[]): boolean {
  const [first, second] = keys;
  const isFlux = textAt(object, "apiVersion")?.includes(".toolkit.fluxcd.io/") === true;
  return isFlux && first === "spec" && (second === "values" || second === "postBuild");
}

/** Most fields are not asked about by name, since `secretKey` and its like only refer to a secret. */
function namedSuspect(object: unknown, keys: Key[], text: string): Suspect {
  const [key = "", holder] = [keys.at(-1), keys.at(-2)];
  const parent = valueAtKeys(object, keys.slice(0, -1));
  const unless = (name = UNNAMED): string => (NAMES_A_SECRET.test(name) ? UNNAMED : name);
  if (textAt(object, "kind") === "ConfigMap" && keys.length === 2 && isString(key)) {
    if (holder === "data") return { name: key, text };
    if (holder === "binaryData") return { name: UNNAMED, text: Buffer.from(text, "base64").toString() };
  }
  if (key === "value" && typeof holder === "number") return { name: textAt(parent, "name") ?? UNNAMED, text };
  if (isString(key)) return { name: isSetting(object, keys) ? unless(key) : UNNAMED, text };
  const [flag, name] = FLAG_WITH_VALUE.exec(text) ?? [];
  if (flag) return { name: unless(name), text: text.slice(flag.length), start: flag.length };
  const before = childOf(parent, key - 1);
  return { name: isString(before) && !text.startsWith("-") ? unless(FLAG.exec(before)?.[1]) : UNNAMED, text };
}

/** `keys` lead from the object to a scalar with this text. */
export function suspectsAt(object: unknown, keys: Key[], text: string): Suspect[] {
  // A CRD is large, and holds only descriptions.
  if (textAt(object, "kind") === "CustomResourceDefinition") return [];
  const passwords = text.includes("://") ? [...text.matchAll(URL_PASSWORD)] : [];
  return [
    namedSuspect(object, keys, text),
    ...passwords.map((match) => ({ name: "PASSWORD", text: match[0], start: match.index })),
  ];
}

/** Gives the keys of those that are credentials. No setting of the user's has a say, so no exemption reveals one. */
export async function credentialsAmong(suspects: Suspect[], modules: ModuleLoader): Promise<Set<string>> {
  const pods = suspects.map(({ name, text: value }, index) => {
    const spec = { containers: [{ name: "c", image: "c", env: [{ name, value }] }] };
    return JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { name: `p${index}` }, spec });
  });
  const input = { file: "<values>", read: () => Buffer.from(pods.join("\n")), isExpected: true };
  const { policies } = await setUp(modules, emptyConfig(), { ...DEFAULT_OPTIONS, select: RULES });
  const { findings, errors } = await evaluateAll(policies, [[input]], { reader: modules.newReader });
  if (errors[0]) throw new UserError(`cannot tell which values are secret: ${errors[0].message}`);
  // A placeholder gives only an info finding.
  const found = findings.filter(({ severity }) => severity !== "info");
  return new Set(found.map(({ object }) => keyOfSuspect(suspects[Number(object.name?.slice(1))] as Suspect)));
}
