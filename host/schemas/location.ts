/** Looks up the schema of a kind at one location. */

import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type SchemaLocation, TEMPLATE_ACTION, type TEMPLATE_VARIABLES } from "../config/schema-locations.ts";
import type { Assignment, SchemaSearch } from "../pipeline/json-schemas.ts";
import { groupOf } from "../util/api-version.ts";
import { orElse } from "../util/errors.ts";
import { getOrSet, once } from "../util/once.ts";
import { withoutLogin } from "../util/repository-url.ts";
import { repositoryAround, typeOf } from "../workspace/workspace.ts";
import { type Access, type Documents, labelOf, SchemaFailure } from "./documents.ts";
import { References } from "./references.ts";
import { translate } from "./translate.ts";

export interface ObjectType {
  apiVersion: string;
  kind: string;
}

const CATALOGUE_LAYOUT = "/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";
export const PUBLIC_CATALOGUE = `https://raw.githubusercontent.com/datreeio/CRDs-catalog/main${CATALOGUE_LAYOUT}`;

/** kubeconform completes a plain folder or URL with the first, and catalogues have the second. */
const LAYOUTS = [
  "/{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/{{.ResourceKind}}{{.KindSuffix}}.json",
  CATALOGUE_LAYOUT,
];

/** A server without an index is asked for these. A folder is cheap to ask, so it is asked for more. */
const USUAL_VERSIONS = ["v1", "v2", "v1beta1", "v1beta2", "v1alpha1", "v1alpha2"];
const NUMBERS = [1, 2, 3, 4, 5];
const LIKELY_VERSIONS = NUMBERS.flatMap((major) =>
  ["", ...NUMBERS.flatMap((minor) => [`beta${minor}`, `alpha${minor}`])].map((level) => `v${major}${level}`),
);

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf("/") + 1);
}

/** A type becomes part of a path, so it may hold nothing that leads elsewhere. */
export function isPlainType({ apiVersion, kind }: ObjectType): boolean {
  return /^([a-z\d][a-z\d.-]{0,252}\/)?[a-z][a-z\d-]{0,62}$/i.test(apiVersion) && /^[a-z][a-z\d-]{0,62}$/i.test(kind);
}

/** kubeconform is told a patch level, and asks for `master` without one. */
function releasesOf(kubernetesVersion = ""): string[] {
  const [, minor, patch = ".0"] = /^v?(\d+\.\d+)(\.\d+)?/.exec(kubernetesVersion) ?? [];
  return minor ? [`v${minor}${patch}`, "master"] : ["master"];
}

function fill(template: string, { apiVersion, kind }: ObjectType, release: string, strictSuffix: string): string {
  const [first = "", second] = apiVersion.split("/");
  const values: Record<(typeof TEMPLATE_VARIABLES)[number], string> = {
    Group: first,
    KindSuffix: `-${first.split(".")[0]}${second ? `-${second}` : ""}`.toLowerCase(),
    NormalizedKubernetesVersion: release,
    ResourceAPIVersion: second ?? first,
    ResourceKind: kind.toLowerCase(),
    StrictSuffix: strictSuffix,
  };
  return template.replace(TEMPLATE_ACTION, (_, name: keyof typeof values) => values[name]);
}

export class Location {
  readonly label: string;
  readonly #isRemote: boolean;
  readonly #templates: string[];
  /** All of a local location lies in this folder. */
  readonly #folder: string | undefined;
  readonly #access: Access;
  readonly #found = new Map<string, Promise<Assignment | undefined>>();
  readonly #index = once(() => this.#readIndex());

  constructor(
    private readonly given: SchemaLocation,
    private readonly search: SchemaSearch,
    private readonly documents: Documents,
    /** It was chosen for the user, and so may have other versions than the cluster. */
    readonly isPublic = false,
  ) {
    const written = given.template.replace(TEMPLATE_ACTION, "{{.$1}}");
    this.#isRemote = /^https?:/i.test(written);
    const template = /^file:/i.test(written) ? orElse(() => fileURLToPath(written), written) : written;
    const [, path = "", query = ""] = (this.#isRemote ? /^([^?]*)(.*)$/s : /^(.*)()$/s).exec(template) ?? [];
    const isWhole = [template, path].some((each) => /(json|\.ya?ml)$/i.test(each));
    this.#templates = isWhole ? [template] : LAYOUTS.map((layout) => path.replace(/\/+$/, "") + layout + query);
    this.label = isPublic ? "the public catalogue" : this.#isRemote ? withoutLogin(template) : template;
    const origin = given.isFromFlag && URL.canParse(template) ? new URL(template).origin : undefined;
    this.#folder = this.#isRemote ? undefined : this.#root(template, isWhole);
    // A pull request can write the links and $refs of a schema in the repository, but not those of one outside.
    const boundary = this.#folder && repositoryAround(search.workspace, search.workspace.realPath(this.#folder));
    this.#access = { origin, boundary, trustsAbsence: isPublic };
  }

  /** Gives its folder, or its only file, if that does not exist. A misspelt location would otherwise check nothing. */
  get missingPath(): string | undefined {
    if (this.#folder === undefined) return undefined;
    const [template = ""] = this.#templates;
    const path = template.includes("{{") ? this.#folder : resolve(this.given.folder, template);
    const expected = path === this.#folder ? "folder" : "file";
    return typeOf(this.search.workspace, path) === expected ? undefined : labelOf(pathToFileURL(path));
  }

  schemaOf(type: ObjectType): Promise<Assignment | undefined> {
    return getOrSet(this.#found, `${type.apiVersion} ${type.kind}`, async () => {
      for (const url of this.#addressesOf(type, this.#templates)) {
        const references = new References(this.documents, this.#access);
        const root = await this.#unlessWebPage(references.open(url));
        if (!root) continue;
        const { schema, definitions } = await translate(root, references);
        return { source: this.isPublic ? this.label : labelOf(url), schema, definitions, isApproximate: this.isPublic };
      }
      return undefined;
    });
  }

  /** Gives the versions in which the location has a kind that it lacks in the one asked for. `seen` are worth trying. */
  async otherVersionsOf({ apiVersion, kind }: ObjectType, seen: string[]): Promise<string[]> {
    const group = groupOf(apiVersion);
    // Without the group in its name, a file may be about another project's kind.
    const templates = this.#templates.filter((each) => /\.KindSuffix}}/.test(each) || /\.Group}}/.test(each));
    const index = this.#isRemote ? await this.#index() : undefined;
    const listed = index?.get(`${group}/${kind}`.toLowerCase()) ?? [];
    const tried = new Set([...seen, ...(index ? [] : this.#isRemote ? USUAL_VERSIONS : LIKELY_VERSIONS)]);
    const has = async (version: string): Promise<boolean> => {
      for (const url of this.#addressesOf({ apiVersion: `${group}/${version}`, kind }, templates))
        if (await this.#unlessWebPage(this.documents.bytesAt(url, this.#access))) return true;
      return false;
    };
    const own = versionOf(apiVersion);
    // An index that lists the very version is ahead of its files, or of the cache.
    if (listed.includes(own)) return [];
    tried.delete(own);
    const found = await Promise.all([...tried].map(async (version) => ((await has(version)) ? [version] : [])));
    return [...new Set([...listed, ...found.flat()])].sort();
  }

  #root(template: string, isWhole: boolean): string {
    const fixed = template.split("{{")[0] as string;
    return resolve(this.given.folder, isWhole || fixed !== template ? dirname(`${fixed}-`) : fixed);
  }

  #addressesOf(type: ObjectType, templates: string[]): URL[] {
    const places = templates.flatMap((template) =>
      releasesOf(this.search.kubernetesVersion).flatMap((release) =>
        ["-strict", ""].map((suffix) => fill(template, type, release, suffix)),
      ),
    );
    return [...new Set(places)].map((place) => this.#urlOf(place));
  }

  #urlOf(place: string): URL {
    if (!this.#isRemote) return pathToFileURL(resolve(this.given.folder, place));
    if (URL.canParse(place)) return new URL(place);
    throw new SchemaFailure("unusable", this.label, "its address is malformed");
  }

  /** Some hosts answer with their front page where they have no file, which kubeconform takes for "not found" too. */
  #unlessWebPage<T>(reading: Promise<T>): Promise<T | undefined> {
    return reading.catch((error) => {
      if (error instanceof SchemaFailure && error.reason === "web-page" && !this.isPublic) return undefined;
      throw error;
    });
  }

  /** The public catalogue and its copies list their files. This gives the versions of each `group/kind` there. */
  async #readIndex(): Promise<Map<string, string[]> | undefined> {
    const template = this.#templates.find((each) => each.includes(CATALOGUE_LAYOUT));
    const url = template && this.#urlOf(template.replace(CATALOGUE_LAYOUT, "/index.yaml"));
    const bytes = url && (await this.#unlessWebPage(this.documents.bytesAt(url, this.#access)));
    const versions = new Map<string, string[]>();
    for (const [, kind = "", version = ""] of String(bytes).matchAll(/filename: ([\w.-]+\/[a-z\d-]+)_(\w+)\.json/gi))
      getOrSet(versions, kind.toLowerCase(), () => []).push(version);
    return versions.size > 0 ? versions : undefined;
  }
}
