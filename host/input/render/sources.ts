/** Reads the files behind a rendering, each once. */
import { statSync } from "node:fs";
import { convertUnsure } from "../../check/documents.ts";
import { maskedIn } from "../../check/masked-spans.ts";
import type { InputError } from "../../check/results.ts";
import { isMap } from "../../config/settings.ts";
import { causeOf } from "../../errors.ts";
import { Checker, type Span } from "../../runtime/checker.ts";
import type { PolicyModule } from "../../runtime/module.ts";
import { readInput } from "../read.ts";
import { SourceText } from "../source-text.ts";
import type { Scope } from "./scope.ts";
import { Spot } from "./spot.ts";

const JSON_SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+/g;

export interface Parsed {
  /** Without the empty ones. */
  documents: { value: unknown; span: Span }[];
  /** The first that does not parse. */
  fault?: { message: string; offset: number };
}

export interface SourceFile {
  documents: Spot[];
  error?: InputError;
}

export class Sources {
  /** An instance of its own, since sources are read while another is in the middle of a set. */
  readonly #checker: Checker;
  readonly #files = new Map<string, Promise<SourceFile>>();

  constructor(
    module: PolicyModule,
    private readonly scope: Scope,
  ) {
    this.#checker = new Checker(module);
  }

  async parse(bytes: Buffer): Promise<Parsed> {
    const parsed: Parsed = { documents: [] };
    for (const document of this.#checker.toJson(bytes)) {
      const { status, span, text, position } = document;
      if (status === "refused") {
        parsed.fault ??= { message: text, offset: position };
        continue;
      }
      const converted = status === "read" ? { json: text } : await convertUnsure(bytes, document);
      if ("error" in converted) parsed.fault ??= { message: converted.error, offset: span.start + converted.offset };
      else if (String(converted.json) !== "null")
        parsed.documents.push({ value: JSON.parse(String(converted.json)), span });
    }
    return parsed;
  }

  read(path: string): Promise<SourceFile> {
    const file = this.#files.get(path) ?? this.#read(path);
    this.#files.set(path, file);
    return file;
  }

  /** The documents in a string, such as an inline patch. */
  async embeddedIn(holder: Spot): Promise<Spot[]> {
    const { documents, fault } = await this.parse(Buffer.from(holder.text));
    const { path, text } = holder.fragment;
    return fault ? [] : documents.map(({ value }, index) => new Spot({ path, text, value, at: { holder, index } }));
  }

  /** The keys and values that would be masked if this were a manifest. */
  secretsIn(value: unknown): string[] {
    const fields = isMap(value) ? value : { spec: value };
    const { apiVersion, kind } = fields;
    const isTyped = typeof apiVersion === "string" && typeof kind === "string";
    const json = Buffer.from(JSON.stringify(isTyped ? fields : { ...fields, apiVersion: "v1", kind: "Fragment" }));
    return maskedIn(json)
      .flatMap(({ start, end }) => json.toString("utf8", start, end).match(JSON_SCALAR) ?? [])
      .map((token) => (token.startsWith('"') ? JSON.parse(token) : token));
  }

  async #read(path: string): Promise<SourceFile> {
    const file = this.scope.nameOf(path);
    let text: SourceText;
    try {
      if (!statSync(path).isFile()) throw new Error("it is not a regular file");
      text = new SourceText(file, readInput(path));
    } catch (error) {
      return { documents: [], error: { file, message: `cannot read it: ${causeOf(error)}` } };
    }
    const { documents, fault } = await this.parse(text.bytes);
    return {
      documents: documents.map(({ value, span }) => new Spot({ path, text, value, at: span })),
      error: fault && { file, ...text.position(fault.offset), message: fault.message },
    };
  }
}
