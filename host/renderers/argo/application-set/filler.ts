/** Fills in the parameters, in each string and each key by itself. */

import { isDeepStrictEqual } from "node:util";
import { type Key, type SourceNode, valueAtKeys } from "../../../document/node.ts";
import {
  composed,
  derived,
  fieldsOf,
  type Highlight,
  highlightOf,
  nodeAt,
  UNKNOWN,
  writtenAs,
} from "../../../render/derived.ts";
import { placeOf } from "../../../render/location.ts";
import type { RenderContext } from "../../../render/plan.ts";
import { getOrSet } from "../../../util/once.ts";
import { isMap } from "../../../util/values.ts";
import { ACCEPT_IT, faultAt } from "../../gitops/controller.ts";
import { fieldsNamedIn, type MissingKey } from "./go-dialect.ts";
import { type Failure, GoTemplates } from "./go-templates.ts";
import { lineIn, printingLine } from "./lines.ts";
import { type Fields, type ParameterSet, printedByGo, Stop, valuesOf } from "./parameters.ts";

const FAILED = "one of its templates fails";
const TAG = /\{\{(.*?)\}\}/gs;
/** The strings under these keys hold YAML. */
const HOLDS_YAML = /^(?:values|elementsYaml|templatePatch)$/;
const OPTIONS = new Map<string, MissingKey>([
  ["missingkey=default", "invalid"],
  ["missingkey=invalid", "invalid"],
  ["missingkey=zero", "zero"],
  ["missingkey=error", "error"],
]);

function stopFor({ complaint, line = 0, blames }: Failure, at: SourceNode, { label }: ParameterSet): Stop {
  if (complaint === undefined)
    return new Stop({
      at,
      cause: "it has Go templates, and helm is not on PATH",
      remedy: `install it, or ${ACCEPT_IT}`,
    });
  if (!blames)
    return new Stop({ at, cause: "Helm cannot evaluate its templates", detail: complaint, remedy: ACCEPT_IT });
  const detail = blames === "parameters" ? `${complaint}, for ${label}` : complaint;
  const place = derived(at.value, at, () => lineIn(at, line));
  return new Stop(faultAt(place, FAILED, detail, "mend the template or its parameters"));
}

/** The place tells the reader of a string of YAML to ask its supplier for the fields in it. */
function placed(node: SourceNode): Highlight {
  const written = writtenAs(highlightOf(node));
  return written && written !== UNKNOWN ? { ...written, place: placeOf(node) } : highlightOf(node);
}

export class Filler {
  readonly isGo: boolean;
  readonly #missingKey: MissingKey = "invalid";
  readonly #templates: GoTemplates;
  readonly #values = new WeakMap<Fields, object>();
  /** Sets that fail in one way share the error, which names the first of them. */
  readonly #stops = new WeakMap<Failure, Stop>();

  /** `spec` is the ApplicationSet's. */
  constructor(
    spec: SourceNode,
    private readonly context: RenderContext,
  ) {
    this.isGo = spec.get("goTemplate").value === true;
    this.#templates = new GoTemplates(context);
    for (const option of this.isGo ? spec.get("goTemplateOptions").items() : []) {
      const known = OPTIONS.get(option.text);
      if (!known)
        throw new Stop(faultAt(option, "Go knows no such template option", undefined, "write missingkey=error"));
      this.#missingKey = known;
    }
  }

  /** Argo CD drops the nulls of a map on the way. */
  async fill(node: SourceNode, set: ParameterSet): Promise<SourceNode> {
    if (typeof node.value === "string") return this.fillText(node, set);
    if (Array.isArray(node.value))
      return composed(await Promise.all(node.items().map((item) => this.fill(item, set))), node);
    if (!isMap(node.value)) return node;
    const fields = Object.entries(fieldsOf(node)).filter(([, { value }]) => value !== null);
    const filled = fields.map(([key, inner]) => Promise.all([this.#print(key, inner, set), this.fill(inner, set)]));
    return composed(Object.fromEntries(await Promise.all(filled)), node);
  }

  /** With `mayWait`, a text that names a missing parameter stays as it is, for a later set to fill in. */
  async fillText(node: SourceNode, set: ParameterSet, mayWait = false): Promise<SourceNode> {
    const output = await this.#print(node.text, node, set, mayWait);
    if (output === node.text) return node;
    const holdsYaml = HOLDS_YAML.test(String(node.keys.at(-1)));
    const parsed = holdsYaml ? (await this.context.sources.parse(Buffer.from(output))).documents[0]?.value : undefined;
    return derived(output, node, (keys): Highlight => {
      const whole = this.#parameterFor(node.text, set, output, []);
      if (whole) return highlightOf(nodeAt(whole, keys));
      if (!holdsYaml) return highlightOf(node);
      if (keys.length === 0) return placed(node);
      const { line, actions } = printingLine(node.text, output, keys);
      const parameter = this.#parameterFor(actions, set, valueAtKeys(parsed, keys), keys);
      return parameter ? highlightOf(parameter) : lineIn(node, line, { value: parsed, keys });
    });
  }

  /** Adds a generator's `values` to one of its sets. */
  async withValues(set: ParameterSet, values: SourceNode): Promise<ParameterSet> {
    const filled = await Promise.all(
      Object.entries(fieldsOf(values)).map(async ([key, node]) => [key, await this.fillText(node, set)] as const),
    );
    if (filled.length === 0) return set;
    const added = this.isGo
      ? { values: composed(Object.fromEntries(filled), values) }
      : Object.fromEntries(filled.map(([key, node]) => [`values.${key}`, node]));
    return { ...set, fields: { ...set.fields, ...added } };
  }

  async #print(text: string, at: SourceNode, set: ParameterSet, mayWait = false): Promise<string> {
    if (!text.includes("{{")) return text;
    const { fields } = set;
    if (!this.isGo) {
      if (/\{\{.*\}\}/.test(text) && text.replace(TAG, "").includes("{{"))
        throw stopFor({ complaint: 'a "{{" is not closed', blames: "template" }, at, set);
      return text.replace(TAG, (tag, name: string) => {
        const value = fields[name.trim()]?.value;
        return name.trim() && typeof value === "string" ? value : tag;
      });
    }
    const values = this.#values.get(fields) ?? valuesOf(fields);
    this.#values.set(fields, values);
    const result = await this.#templates.evaluate(text, values, mayWait ? "error" : this.#missingKey);
    if (typeof result === "string") return result;
    if (mayWait && result.isMissingKey) return text;
    throw getOrSet(this.#stops, result, () => stopFor(result, at, set));
  }

  /** Gives the written value that is `wanted`, in a parameter that the actions name. It may lie at the last of the keys. */
  #parameterFor(actions: string, { fields }: ParameterSet, wanted: unknown, keys: Key[]): SourceNode | undefined {
    const paths = [...actions.matchAll(TAG)].flatMap(([, inner = ""]) =>
      this.isGo ? fieldsNamedIn(inner) : [[inner.trim()]],
    );
    const isWanted = ({ value }: SourceNode): boolean =>
      typeof value === "object"
        ? isDeepStrictEqual(value, wanted)
        : value !== undefined && printedByGo(value) === printedByGo(wanted);
    return paths
      .flatMap(([name = "", ...rest]) => (Object.hasOwn(fields, name) ? nodeAt(fields[name] as SourceNode, rest) : []))
      .flatMap((parameter) => [...keys, ""].map((_, start) => nodeAt(parameter, keys.slice(start))))
      .find((node) => isWanted(node) && writtenAs(highlightOf(node)) !== undefined);
  }
}
