/** Reads the files behind a rendering, each once. */

import { maskedIn } from "../document/masked-spans.ts";
import { SourceNode } from "../document/node.ts";
import { type ParsedFile, parseDocuments } from "../document/parse.ts";
import type { Reader } from "../model/checker.ts";
import type { InputError } from "../model/results.ts";
import { SourceText } from "../model/source-text.ts";
import { causeOf, orElse } from "../util/errors.ts";
import { getOrSet, once } from "../util/once.ts";
import { isMap } from "../util/values.ts";
import { readText } from "../workspace/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { RenderScope } from "./scope.ts";

const JSON_SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+/g;

/** A base, or the input after a fix, has most of its files in common with the input. */
const parsedFiles = new WeakMap<Buffer, Promise<ParsedFile>>();

export interface SourceFile {
  documents: SourceNode[];
  error?: InputError;
}

export class Sources {
  /** This is an instance of its own, since sources are read while another is in the middle of a set. */
  readonly #reader = once(() => this.newReader());
  /** These files have been asked for. */
  readonly paths = new Set<string>();
  readonly #files = new Map<string, Promise<SourceFile>>();

  constructor(
    private readonly workspace: Workspace,
    private readonly newReader: () => Reader,
    private readonly scope: RenderScope,
  ) {}

  parse(bytes: Buffer): Promise<ParsedFile> {
    return parseDocuments(this.#reader(), bytes);
  }

  /** Gives the first document of a text that a program printed, which the quick reader can always read. */
  valueIn(text: string): unknown {
    const [document] = this.#reader().toJson(Buffer.from(text));
    return document?.status === "read" ? JSON.parse(document.text) : undefined;
  }

  /** Gives undefined for a file that cannot be read. */
  textOf(path: string): SourceText | undefined {
    this.paths.add(path);
    return orElse(() => new SourceText(this.scope.nameOf(path), readText(this.workspace, path)), undefined);
  }

  read(path: string): Promise<SourceFile> {
    this.paths.add(path);
    return getOrSet(this.#files, path, () => this.#read(path));
  }

  forget(path: string): void {
    this.#files.delete(path);
  }

  /** Gives the documents in a string, such as an inline patch. */
  async embeddedIn(holder: SourceNode): Promise<SourceNode[]> {
    const { documents, fault } = await this.parse(Buffer.from(holder.text));
    const { path, text } = holder.document;
    if (fault) return [];
    return documents.map(({ value }, index) => new SourceNode({ path, text, value, at: { holder, index } }));
  }

  /** Gives the keys and values that would be masked if this were a manifest. */
  secretsIn(value: unknown): string[] {
    const fields = isMap(value) ? value : { spec: value };
    const { apiVersion, kind } = fields;
    const isTyped = typeof apiVersion === "string" && typeof kind === "string";
    const json = Buffer.from(JSON.stringify(isTyped ? fields : { ...fields, apiVersion: "v1", kind: "Fragment" }));
    return maskedIn(this.#reader(), json)
      .flatMap(({ start, end }) => json.toString("utf8", start, end).match(JSON_SCALAR) ?? [])
      .map((token) => (token.startsWith('"') ? JSON.parse(token) : token));
  }

  async #read(path: string): Promise<SourceFile> {
    const file = this.scope.nameOf(path);
    let text: SourceText;
    try {
      if (this.workspace.stat(path) === "other") throw new Error("it is not a regular file");
      text = new SourceText(file, readText(this.workspace, path));
    } catch (error) {
      return { documents: [], error: { file, message: `cannot read it: ${causeOf(error)}` } };
    }
    const { documents, fault } = await getOrSet(parsedFiles, text.bytes, () => this.parse(text.bytes));
    return {
      documents: documents.map(({ value, span }) => new SourceNode({ path, text, value, at: span })),
      error: fault && { file, ...text.position(fault.offset), message: fault.message },
    };
  }
}
