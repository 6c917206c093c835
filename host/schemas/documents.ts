/** Reads schema files, each once, from the disk or through the cache. */

import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { parseDocuments } from "../document/parse.ts";
import type { SchemaSearch } from "../pipeline/json-schemas.ts";
import { causeOf, orElse } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import { withoutLogin } from "../util/repository-url.ts";
import { readText } from "../workspace/text.ts";
import { typeOf } from "../workspace/workspace.ts";

/** Its message ends the sentence "cannot use the schema: …", and quotes nothing of a file. */
export class SchemaFailure extends Error {
  constructor(
    readonly reason: "uncached" | "unreachable" | "web-page" | "unusable",
    readonly file: string,
    message: string,
  ) {
    super(message);
  }
}

/** This says what may be read for one location or line, and for the references of its schemas. */
export interface Access {
  /** No file outside this real path is read. */
  boundary?: string;
  /** A flag names this server, which so needs no --allow-remote. */
  origin?: string;
  /** A recent "not found" is believed without asking again. */
  trustsAbsence?: boolean;
}

export function labelOf(url: URL): string {
  if (url.protocol !== "file:") return withoutLogin(url.href);
  return orElse(() => relative(".", fileURLToPath(url)) || ".", url.pathname);
}

export class Documents {
  readonly #values = new Map<string, Promise<unknown>>();

  constructor(private readonly search: SchemaSearch) {}

  /** Gives the path of the file or of its copy, or undefined if there is none. */
  async locate(url: URL, { boundary, origin, trustsAbsence }: Access): Promise<string | undefined> {
    const { workspace, remote, config } = this.search;
    if (url.protocol === "file:") {
      const path = orElse(() => fileURLToPath(url), undefined);
      if (path === undefined || (boundary !== undefined && !isWithin(boundary, workspace.realPath(path))))
        throw new SchemaFailure("unusable", labelOf(url), "it lies outside the repository");
      return typeOf(workspace, path) === "file" ? path : undefined;
    }
    const lookup = { isFromFlag: url.origin === origin, trustsAbsence };
    const fetched = await remote.fetch({ type: "file", url: url.href.replace(/#.*/s, ""), lookup }, config);
    if ("path" in fetched) return fetched.path;
    if (fetched.lack === "absent") return undefined;
    if (fetched.lack === "uncached")
      throw new SchemaFailure("uncached", labelOf(url), "it is remote and not in the cache; add --allow-remote");
    const { cause, detail = "" } = fetched.omission;
    const why = detail.replace(labelOf(url), "");
    throw new SchemaFailure("unreachable", labelOf(url), `${cause.replace("its source", "it")}${why}`);
  }

  /** Gives undefined if there is no such file. */
  async bytesAt(url: URL, access: Access): Promise<Buffer | undefined> {
    const path = await this.locate(url, access);
    return path === undefined ? undefined : this.#bytes(url, path);
  }

  /** Gives undefined if there is no such file. */
  async valueAt(url: URL, access: Access): Promise<unknown> {
    const path = await this.locate(url, access);
    return path === undefined ? undefined : getOrSet(this.#values, path, () => this.#parse(url, path));
  }

  #bytes(url: URL, path: string): Buffer {
    let bytes: Buffer;
    try {
      bytes = readText(this.search.workspace, path);
    } catch (error) {
      throw new SchemaFailure("unusable", labelOf(url), causeOf(error));
    }
    if (url.protocol !== "file:" && /^\s*<(!doctype|html)/i.test(bytes.toString("utf8", 0, 256)))
      throw new SchemaFailure("web-page", labelOf(url), "it is a web page; give the address of the raw file");
    return bytes;
  }

  async #parse(url: URL, path: string): Promise<unknown> {
    const bytes = this.#bytes(url, path);
    const isYaml = /\.ya?ml$/i.test(url.pathname);
    const value: unknown = isYaml
      ? (await parseDocuments(this.search.reader(), bytes)).documents[0]?.value
      : orElse(() => JSON.parse(bytes.toString().replace(/^\uFEFF/, "")), undefined);
    if (value === undefined)
      throw new SchemaFailure("unusable", labelOf(url), `it is not valid ${isYaml ? "YAML" : "JSON"}`);
    return value;
  }
}
