/** Looks for an object's JSON Schema at the locations, then in its file's lines, and then in the public catalogue. */

import { beforeDefault, DEFAULT_LOCATION } from "../config/schema-locations.ts";
import { SCHEMA_RULE } from "../model/catalogue.ts";
import { type InputError, type Results, type Skipped, UNUSED_SCHEMA } from "../model/results.ts";
import type { Assignment, SchemaSearch, Wanted } from "../pipeline/json-schemas.ts";
import { qualifiedKind } from "../util/api-version.ts";
import { groupedBy } from "../util/lists.ts";
import { getOrSet } from "../util/once.ts";
import { Documents, SchemaFailure } from "./documents.ts";
import { isPlainType, Location, PUBLIC_CATALOGUE, versionOf } from "./location.ts";
import { type Modeline, Modelines, namesType } from "./modelines.ts";

/** A location could not answer, so nothing after it may. */
const STOPPED = "stopped";

class Finder {
  readonly #locations: Location[];
  readonly #forBuiltIn: Location[];
  readonly #catalogue: Location[];
  readonly #modelines: Modelines;
  readonly #ofKind: Map<string, Wanted[]>;
  readonly #unknownVersions = new Map<string, Promise<Assignment | undefined>>();
  /** Like troubles are told once. The keys say what they have in common. */
  readonly errors = new Map<string, InputError>();
  readonly skipped = new Map<string, Skipped>();
  lacksRemote = false;

  constructor(wanted: Wanted[], search: SchemaSearch) {
    const documents = new Documents(search);
    const given = search.locations.filter(({ template }) => template !== DEFAULT_LOCATION);
    const catalogue = { template: PUBLIC_CATALOGUE, folder: "", isFromFlag: false };
    this.#locations = given.map((location) => new Location(location, search, documents));
    this.#forBuiltIn = this.#locations.slice(0, beforeDefault(search.locations).length);
    this.#catalogue = search.locations.length > 0 ? [] : [new Location(catalogue, search, documents, true)];
    this.#modelines = new Modelines(search, documents);
    this.#ofKind = groupedBy(wanted, qualifiedKind);
    for (const { missingPath: file } of this.#locations)
      if (file) this.errors.set(file, { file, message: "cannot look for schemas in it: no such file or folder" });
  }

  async find(wanted: Wanted): Promise<Assignment | undefined> {
    if (!isPlainType(wanted)) return undefined;
    const given = await this.#first(wanted.isBuiltIn ? this.#forBuiltIn : this.#locations, (at) => at.schemaOf(wanted));
    if (given || wanted.isBuiltIn) return given === STOPPED ? undefined : given;

    const failures: [Modeline, SchemaFailure][] = [];
    let approximate: Assignment | undefined;
    for (const line of this.#modelines.of(wanted.input, wanted)) {
      const named = await this.#modelines.schemaOf(line, wanted).catch((error) => {
        if (!(error instanceof SchemaFailure)) throw error;
        failures.push([line, error]);
      });
      if (named && !named.isApproximate) return named;
      approximate ??= named || undefined;
    }
    const listed = await this.#first(this.#catalogue, (at) => at.schemaOf(wanted));
    const found = listed && listed !== STOPPED ? listed : approximate;
    for (const [line, failure] of failures) this.#noteLine(line, failure, found !== undefined);
    // A line that could not be followed may know of a version that the catalogue has yet to get.
    const mayExist = failures.some(
      ([line, { reason }]) => ["uncached", "unreachable"].includes(reason) && namesType(line, wanted),
    );
    return found || listed || mayExist ? found : this.#unknownVersion(wanted);
  }

  #unknownVersion(wanted: Wanted): Promise<Assignment | undefined> {
    return getOrSet(this.#unknownVersions, `${wanted.apiVersion} ${wanted.kind}`, async () => {
      const siblings = this.#ofKind.get(qualifiedKind(wanted)) ?? [];
      const seen = [...new Set(siblings.filter(isPlainType).map(({ apiVersion }) => versionOf(apiVersion)))];
      const found = await this.#first([...this.#locations, ...this.#catalogue], async (location) => {
        const otherVersions = await location.otherVersionsOf(wanted, seen).catch((error) => {
          // Another input may have filled the cache, and it needed no other version.
          if (error instanceof SchemaFailure && error.reason === "uncached") return [];
          throw error;
        });
        return otherVersions.length > 0 ? { source: location.label, otherVersions } : undefined;
      });
      return found === STOPPED ? undefined : found;
    });
  }

  async #first(
    locations: Location[],
    ask: (location: Location) => Promise<Assignment | undefined>,
  ): Promise<Assignment | typeof STOPPED | undefined> {
    for (const location of locations) {
      try {
        const found = await ask(location);
        if (found) return found;
      } catch (error) {
        if (!(error instanceof SchemaFailure)) throw error;
        this.#noteLocation(location, error);
        return STOPPED;
      }
    }
    return undefined;
  }

  #noteLocation({ label, isPublic }: Location, { reason, file, message }: SchemaFailure): void {
    this.lacksRemote ||= reason === "uncached";
    if (isPublic && reason === "uncached") return;
    const problem = `${UNUSED_SCHEMA}: ${message}`;
    // The user can mend nothing in the public catalogue.
    if (isPublic && reason === "unusable") {
      this.skipped.set(file, { file, reason: problem, rule: SCHEMA_RULE });
      return;
    }
    const remedy = isPublic ? "; --schema-location default does without the public catalogue" : "";
    const key = reason === "unusable" ? file : `${label} ${reason}`;
    keepFirst(this.errors, key, { file, message: problem + remedy });
  }

  /** A line is meant for editors, so it fails a run only where a failed download leaves an object unchecked. */
  #noteLine({ file, line }: Modeline, failure: SchemaFailure, isFoundElsewhere: boolean): void {
    if (failure.reason === "uncached") {
      this.lacksRemote ||= !isFoundElsewhere;
      return;
    }
    const problem = `${UNUSED_SCHEMA} ${failure.file}: ${failure.message}`;
    if (failure.reason === "unreachable" && !isFoundElsewhere) {
      keepFirst(this.errors, failure.file, { file, line, message: problem });
      return;
    }
    const objects = (this.skipped.get(failure.file)?.objects ?? 0) + 1;
    keepFirst(this.skipped, failure.file, { file, line, reason: problem, rule: SCHEMA_RULE }).objects = objects;
  }
}

/** Downloads end in any order, and the report should not depend on that. */
function keepFirst<T extends { file: string }>(entries: Map<string, T>, key: string, entry: T): T {
  const known = entries.get(key);
  if (known && known.file <= entry.file) return known;
  entries.set(key, entry);
  return entry;
}

export async function findSchemas(
  wanted: Wanted[],
  search: SchemaSearch,
  results: Results,
): Promise<(Assignment | undefined)[]> {
  const finder = new Finder(wanted, search);
  const found = await Promise.all(wanted.map((each) => finder.find(each)));
  results.errors.push(...finder.errors.values());
  results.skipped.push(...finder.skipped.values());
  results.mayFetchSchemas = finder.lacksRemote;
  return found;
}
