/** Turns a document that the module's YAML reader was unsure of into JSON, keeping the way back to its lines. */
import type { Span } from "../../model/records.ts";
import { YamlError } from "./error.ts";
import { parseSyntax } from "./syntax.ts";
import { type Entry, type Value, ValueReader } from "./values.ts";

/** A key or a scalar in the YAML, and where it starts in the JSON. */
export interface Token extends Span {
  at: number;
}

export type Conversion =
  | {
      json: Buffer;
      /** From bytes of `json` to bytes of the YAML. */
      toSource(span: Span): Span;
      tokens(): Token[];
      /** Says whether a patch would quote the scalar at `span` in JSON's spelling, such as "true" for `yes`. */
      misquotes(span: Span, patch: string): boolean;
    }
  | { error: string; offset: number };

class JsonOutput {
  readonly parts: string[] = [];
  /** Where each token starts in the JSON, and the value that it was written from. */
  readonly #starts: number[] = [];
  readonly #origins: Value[] = [];
  #size = 0;

  value(value: Value): void {
    if (value.items) {
      this.#collection("[]", value, value.items, (item) => this.value(item));
    } else if (value.entries) {
      this.#collection("{}", value, [...value.entries], ([name, entry]) => this.#entry(name, entry));
    } else if (typeof value.scalar === "number" && !Number.isFinite(value.scalar)) {
      throw new YamlError("JSON has no infinity and no NaN; put the value in quotes", value.start);
    } else {
      this.#add(typeof value.scalar === "string" ? JSON.stringify(value.scalar) : String(value.scalar), value);
    }
  }

  originAt(offset: number): Value {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return this.#origins[low] as Value;
  }

  tokens(toBytes: (index: number) => number): Token[] {
    return this.#origins.flatMap(({ scalar, start, end }, index) =>
      scalar === undefined ? [] : { at: this.#starts[index] as number, start: toBytes(start), end: toBytes(end) },
    );
  }

  #entry(name: string, { key, value, replaces }: Entry): void {
    // Written twice, so that the module sees the duplicate. It spans the lost value, which a report hides.
    if (replaces) this.#add(`${JSON.stringify(name)}:null,`, { ...replaces.key, end: key.start });
    this.#add(`${JSON.stringify(name)}:`, key);
    this.value(value);
  }

  #collection<T>(brackets: string, origin: Value, children: T[], write: (child: T) => void): void {
    this.#add(brackets.charAt(0), origin);
    for (const [index, child] of children.entries()) {
      if (index > 0) this.#add(",");
      write(child);
    }
    this.#add(brackets.charAt(1));
  }

  #add(text: string, origin?: Value): void {
    if (origin) {
      this.#starts.push(this.#size);
      this.#origins.push(origin);
    }
    this.parts.push(text);
    this.#size += Buffer.byteLength(text);
  }
}

/** From UTF-16 units of `text` to bytes of its UTF-8. */
export function byteOffsets(text: string, size: number): (index: number) => number {
  if (text.length === size) return (index) => Math.min(index, size);
  const offsets = new Uint32Array(text.length + 1);
  for (let i = 0, offset = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    offset += code < 0x80 ? 1 : code < 0x800 || (code & 0xf800) === 0xd800 ? 2 : 3;
    offsets[i + 1] = offset;
  }
  return (index) => offsets[index] ?? size;
}

export function convertDocument(yaml: Buffer): Conversion {
  const written = yaml.toString();
  const toBytes = byteOffsets(written, yaml.length);
  // kubectl supplies a missing final line break too.
  const text = written.endsWith("\n") ? written : `${written}\n`;
  const output = new JsonOutput();
  try {
    output.value(new ValueReader(text).read(parseSyntax(text).contents, 0));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    return { error: error.message, offset: toBytes(Math.min(error.offset, text.trimEnd().length)) };
  }
  return {
    json: Buffer.from(output.parts.join("")),
    tokens: () => output.tokens(toBytes),
    misquotes({ start }, patch) {
      const { isRespelt = false, scalar } = output.originAt(start);
      return isRespelt && JSON.parse(patch).some(({ value }: { value?: unknown }) => value === String(scalar));
    },
    toSource({ start, end }) {
      const first = output.originAt(start);
      return { start: toBytes(first.start), end: toBytes(Math.max(first.end, output.originAt(end - 1).end)) };
    },
  };
}
