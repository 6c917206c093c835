/** Follows `$ref`, within a file and into others. */

import { valueAtKeys } from "../document/node.ts";
import { orElse } from "../util/errors.ts";
import { keysOf } from "../util/json-pointer.ts";
import { getOrSet } from "../util/once.ts";
import { isMap, textAt } from "../util/values.ts";
import { type Access, type Documents, labelOf, SchemaFailure } from "./documents.ts";

/** This is a schema, with what it takes from the schemas around it. */
export interface Placed {
  schema: unknown;
  /** Its references start here. */
  base: URL;
  file: SchemaFile;
}

export class SchemaFile {
  /** Before draft 2019-09, the keywords beside a `$ref` mean nothing. */
  readonly readsBesideReference: boolean;
  #named: Map<string, Placed> | undefined;

  constructor(
    readonly url: URL,
    readonly value: unknown,
  ) {
    this.readsBesideReference = /\/draft\/20/.test(textAt(value, "$schema") ?? "");
  }

  get root(): Placed {
    return below({ base: this.url, file: this }, this.value);
  }

  /** Gives the schema that has this address by its `$id` or `$anchor`. */
  named(address: string): Placed | undefined {
    if (!this.#named) {
      this.#named = new Map([[withoutFragment(this.url), this.root]]);
      const pending = [this.root];
      for (let placed = pending.pop(); placed; placed = pending.pop()) {
        const id = idOf(placed.schema);
        const anchor = textAt(placed.schema, "$anchor") ?? (id?.startsWith("#") ? id.slice(1) : undefined);
        if (anchor) this.#named.set(`${withoutFragment(placed.base)}#${anchor}`, placed);
        if (id && !id.startsWith("#")) getOrSet(this.#named, withoutFragment(placed.base), () => placed);
        for (const inner of Object.values(placed.schema ?? {}))
          if (typeof inner === "object") pending.push(below(placed, inner));
      }
    }
    return this.#named.get(address);
  }
}

function idOf(schema: unknown): string | undefined {
  return textAt(schema, "$id") ?? textAt(schema, "id");
}

function withoutFragment({ href }: URL): string {
  return href.replace(/#.*/s, "");
}

export function below({ base, file }: Omit<Placed, "schema">, schema: unknown): Placed {
  const id = idOf(schema);
  return { schema, file, base: id && URL.canParse(id, base.href) ? new URL(id, base) : base };
}

export function unusable({ file }: Pick<Placed, "file">, cause: string): SchemaFailure {
  return new SchemaFailure("unusable", labelOf(file.url), cause);
}

const MOST_FILES = 200;

export class References {
  readonly #files = new Map<string, SchemaFile>();

  constructor(
    private readonly documents: Documents,
    private readonly access: Access,
  ) {}

  /** Gives undefined if there is no such file. */
  async open(url: URL): Promise<Placed | undefined> {
    const value = await this.documents.valueAt(url, this.access);
    if (value === undefined) return undefined;
    const file = getOrSet(this.#files, withoutFragment(url), () => new SchemaFile(url, value));
    if (this.#files.size > MOST_FILES) throw unusable({ file }, `it refers to more than ${MOST_FILES} files`);
    return this.#within(file.root, url);
  }

  async targetOf(from: Placed, reference: string): Promise<Placed> {
    if (!URL.canParse(reference, from.base.href)) throw unusable(from, "one of its $refs is no address");
    const url = new URL(reference, from.base);
    const resource = from.file.named(withoutFragment(url));
    if (resource) return this.#within(resource, url);
    if (url.protocol === "file:" && from.file.url.protocol !== "file:")
      throw unusable(from, "it is remote, and refers to a local file");
    const target = await this.open(url);
    if (!target) throw unusable(from, `it refers to ${labelOf(url)}, which does not exist`);
    return target;
  }

  #within(resource: Placed, url: URL): Placed {
    const fragment = orElse(() => decodeURIComponent(url.hash.slice(1)), url.hash.slice(1));
    if (fragment === "") return resource;
    const target = fragment.startsWith("/")
      ? below(resource, valueAtKeys(resource.schema, keysOf(fragment)))
      : resource.file.named(`${withoutFragment(resource.base)}#${fragment}`);
    if (target && (isMap(target.schema) || typeof target.schema === "boolean")) return target;
    throw unusable(resource, `it has no schema at #${fragment}`);
  }
}
