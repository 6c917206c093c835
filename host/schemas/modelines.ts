/** Finds an object's own schema among those that the `# yaml-language-server: $schema=` lines of its file name. */

import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { valueAtKeys } from "../document/node.ts";
import type { Input } from "../model/input.ts";
import type { Assignment, SchemaSearch } from "../pipeline/json-schemas.ts";
import { groupOf } from "../util/api-version.ts";
import { orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import { isUrl } from "../util/url.ts";
import { isMap, listAt, valueAt } from "../util/values.ts";
import { readText } from "../workspace/text.ts";
import { repositoryAround } from "../workspace/workspace.ts";
import { type Documents, labelOf, SchemaFailure } from "./documents.ts";
import { type ObjectType, versionOf } from "./location.ts";
import { below, type Placed, References } from "./references.ts";
import { translate, withoutIndirection } from "./translate.ts";

/** An indented line may lie in a block of text, which is another program's file. */
const MODELINE = /^\uFEFF?(?:---[ \t]+)?#[ \t]*yaml-language-server[ \t]*:.*?\$schema=(\S+)/;
const VERSION = /^v\d+((alpha|beta)\d+)?$/;
const FILLERS = ["schema", "schemas", "crd", "openapi", "strict", "json", "yaml", "yml"];
const PUBLIC_ADDRESS = /^https:\/\/(raw\.githubusercontent\.com\/datreeio|datreeio\.github\.io)\/CRDs-catalog\//i;

/** A release's values are only a part of what its chart gets, so the chart's schema says nothing certain about them. */
const RELEASES = ["HelmRelease", "HelmChart", "Application", "ApplicationSet"];
const VALUES_FIELDS = ["values", "valuesObject"];

export interface Modeline {
  file: string;
  line: number;
  url: URL;
  /** It stands in the document of an object of this kind. */
  besideKind?: string;
}

/** This says how well a name or a schema shows that it is about a type. */
type Evidence = "own" | "likely" | "none" | "foreign";

function evidenceOfName({ url, besideKind }: Modeline, { apiVersion, kind }: ObjectType): Evidence {
  const [name = "", folder = ""] = url.pathname.toLowerCase().split("/").reverse();
  const [group, version] = [groupOf(apiVersion).toLowerCase(), versionOf(apiVersion)];
  const words = name.split(/[^a-z\d]+/).filter((word) => word !== "" && !FILLERS.includes(word));
  const versions = words.filter((word) => VERSION.test(word));
  const isOtherGroup = /^[a-z][a-z\d-]*(\.[a-z\d-]+)*\.[a-z]{2,}$/.test(folder) && folder !== group;
  if (versions.length > 0 && (isOtherGroup || !versions.includes(version))) return "foreign";
  const rest = words.filter((word) => !VERSION.test(word));
  const beyondGroup = rest.filter((word) => !group.split(/[.-]/).includes(word));
  const namesKind = [rest, beyondGroup].some((each) => each.join("") === kind.toLowerCase());
  if (namesKind || (beyondGroup.length === 0 && rest.includes(kind.toLowerCase())))
    return versions.length > 0 ? "own" : "likely";
  if (beyondGroup.length === 0) return besideKind === kind ? "likely" : "none";
  return versions.length > 0 && !rest.includes(kind.toLowerCase()) && name.includes("_v") ? "foreign" : "none";
}

/** Says whether the line's address alone shows that it is about this very version of the kind. */
export function namesType(line: Modeline, type: ObjectType): boolean {
  return evidenceOfName(line, type) === "own";
}

function evidenceOfSchema(parts: unknown[], { apiVersion, kind }: ObjectType): Evidence {
  const allowed = (field: string): unknown[] =>
    parts.flatMap((part) => valueAt(part, `properties.${field}.const`) ?? listAt(part, `properties.${field}.enum`));
  const declared = parts.flatMap((part) => listAt(part, "x-kubernetes-group-version-kind")).filter(isMap);
  const kinds = [...allowed("kind"), ...declared.map((each) => each.kind)];
  const versions = [...allowed("apiVersion"), ...declared.map(({ group, version }) => `${group}/${version}`)];
  if ((kinds.length > 0 && !kinds.includes(kind)) || (versions.length > 0 && !versions.includes(apiVersion)))
    return "foreign";
  if (kinds.length > 0 && versions.length > 0) return "own";
  // Kustomize's own Kustomization has the kind of Flux's, and no spec.
  if (!parts.some((part) => valueAtKeys(part, ["properties", "spec"]))) return "none";
  return "likely";
}

export class Modelines {
  readonly #ofFile = new Map<string, Modeline[]>();
  readonly #found = new Map<string, Promise<Assignment | undefined>>();

  constructor(
    private readonly search: SchemaSearch,
    private readonly documents: Documents,
  ) {}

  /** Gives the lines that may be about the type. A rendering has lost its comments, but its source has them. */
  of(input: Input, type: ObjectType): Modeline[] {
    const read = (): Buffer => (input.rendered ? readText(this.search.workspace, input.file) : input.read());
    const lines = getOrSet(this.#ofFile, input.file, () => orElse(() => modelinesIn(input.file, read()), []));
    return lines.filter((line) => evidenceOfName(line, type) !== "foreign");
  }

  /** Gives undefined if nothing shows that the schema is the type's own. */
  schemaOf(line: Modeline, type: ObjectType): Promise<Assignment | undefined> {
    const { url, file } = line;
    const byName = evidenceOfName(line, type);
    const boundary = url.protocol === "file:" ? this.#boundaryOf(file) : undefined;
    return getOrSet(this.#found, JSON.stringify([url.href, boundary, byName, type.apiVersion, type.kind]), async () => {
      const references = new References(this.documents, { boundary });
      const start = await references.open(url);
      if (!start) throw new SchemaFailure("unusable", labelOf(url), "it does not exist");
      const parts = await partsOf(start, references);
      const bySchema = evidenceOfSchema(parts, type);
      const namesKind = parts.some(
        (part) => valueAt(part, "properties.kind.const") ?? valueAt(part, "properties.kind.enum"),
      );
      const isLikely = bySchema === "likely" && (byName === "likely" || namesKind);
      if (bySchema === "foreign" || !(byName === "own" || bySchema === "own" || isLikely)) return undefined;
      const valuesFields = RELEASES.includes(type.kind) ? VALUES_FIELDS : [];
      const { schema, definitions, hadValues } = await translate(start, references, { valuesFields });
      // A chart's author has copied the CRD at some time, and need not have kept up with it.
      return { source: labelOf(url), schema, definitions, isApproximate: hadValues || PUBLIC_ADDRESS.test(url.href) };
    });
  }

  /** Outside a Git checkout, the folder of the settings or the working folder stands for the repository. */
  #boundaryOf(file: string): string {
    const { workspace, config } = this.search;
    const folder = workspace.realPath(dirname(resolve(file)));
    const around = [resolve("."), config.folder].map((each) => workspace.realPath(each));
    const [widest] = around.filter((each) => isWithin(each, folder)).sort((a, b) => a.length - b.length);
    return repositoryAround(workspace, folder) ?? widest ?? folder;
  }
}

/** Gives the schemas that describe the top level of an object together. */
async function partsOf(start: Placed, references: References): Promise<unknown[]> {
  const root = await withoutIndirection(start, references);
  const members = listAt(root.schema, "allOf").map((member) => withoutIndirection(below(root, member), references));
  return [root, ...(await Promise.all(members))].map(({ schema }) => schema);
}

/** Comments before a `---` belong to the document after it, unless they have one of their own. */
function kindsByLine(lines: string[]): { kind?: string }[] {
  let document: { kind?: string; hasContent?: boolean } = {};
  return lines.map((text) => {
    if (!text.startsWith("---")) document.hasContent ||= /^\s*[^#\s]/.test(text);
    else if (document.hasContent) document = {};
    document.kind ??= /^kind:\s*["']?([\w-]+)/.exec(text)?.[1];
    return document;
  });
}

function modelinesIn(file: string, bytes: Buffer): Modeline[] {
  if (!bytes.includes("yaml-language-server")) return [];
  const lines = bytes.toString().split("\n");
  const kindsAround = kindsByLine(lines);
  const base = pathToFileURL(resolve(file));
  return lines.flatMap((text, index) => {
    const place = MODELINE.exec(text)?.[1];
    if (!place || !URL.canParse(place, base.href) || (isUrl(place) && !/^(https?|file):/i.test(place))) return [];
    return [{ file, line: index + 1, url: new URL(place, base), besideKind: kindsAround[index]?.kind }];
  });
}
