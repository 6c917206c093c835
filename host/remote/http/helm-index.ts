/**
 * Reads a Helm repository's index.yaml. It may be tens of megabytes, of which one entry is wanted, so it is cut up by
 * indentation and only that entry is parsed.
 */

import { parse } from "yaml";
import { orElse } from "../../util/errors.ts";
import { once } from "../../util/once.ts";
import { isMap, isString, jsonMapIn, listAt, textAt, valueAt } from "../../util/values.ts";
import { FetchFailure } from "../address/failure.ts";

export interface IndexEntry {
  version: string;
  /** Gives undefined if the entry has no address. */
  archive(): { url: string; digest?: string } | undefined;
}

/** The full parser needs about a second for each megabyte. */
const LARGEST_UNUSUAL_MIB = 16;

/** Every scalar stays text, or else the version 1.10 would be a number. */
function parsed(text: string): unknown {
  return orElse(
    () => parse(text, { schema: "failsafe", logLevel: "error", uniqueKeys: false, merge: true }),
    undefined,
  );
}

function archiveOf(entry: unknown): ReturnType<IndexEntry["archive"]> {
  const [url] = listAt(entry, "urls");
  const digest = /^(?:sha256:)?([\da-f]{64})$/.exec(textAt(entry, "digest")?.toLowerCase() ?? "")?.[1];
  return isString(url) ? { url, digest: digest && `sha256:${digest}` } : undefined;
}

/** Cuts the text before each line that matches `start`. What precedes the first is left out. */
function cutAt(text: string, start: RegExp): string[] {
  const offsets = Array.from(text.matchAll(start), ({ index }) => index);
  return offsets.map((offset, index) => text.slice(offset, offsets[index + 1]));
}

/** Gives the text of each chart's list, or undefined unless the index is laid out as generators do it. */
function blocksIn(text: string): Map<string, string> | undefined {
  const entries = cutAt(`\n${text}`, /\n[^\s#]/g).find((part) => part.startsWith("\nentries:"));
  const indent = /^\nentries:[ \r]*\n( +)[^\s#]/.exec(entries ?? "")?.[1];
  if (!entries || !indent) return undefined;
  const blocks = new Map<string, string>();
  for (const block of cutAt(entries, new RegExp(String.raw`\n${indent}(?![\s#]|-\s)`, "g"))) {
    const [head, , name] = /^\s+(["']?)([\w.-]+)\1:[ \r]*(?=\n)/.exec(block) ?? [];
    const isEmpty = /^\s+\S+: (\[\]|null)\s*$/.test(block);
    if (head && name) blocks.set(name, block.slice(head.length));
    else if (!isEmpty) return undefined;
  }
  return blocks;
}

export class IndexFile {
  readonly #blocks: Map<string, string> | undefined;

  constructor(private readonly text: string) {
    this.#blocks = blocksIn(text);
  }

  readonly #whole = once(() => {
    const json = jsonMapIn(this.text);
    if (!json && this.text.length > LARGEST_UNUSUAL_MIB * 2 ** 20)
      throw new FetchFailure(
        "too-large",
        `its index is over ${LARGEST_UNUSUAL_MIB} MiB, and not laid out as Helm's are`,
      );
    const index = json ?? parsed(this.text);
    if (!isMap(index) || !("entries" in index)) throw new FetchFailure("damaged", "its index.yaml is no Helm index");
    return index;
  });

  entriesOf(chart: string): IndexEntry[] {
    if (!this.#blocks) return this.#fromWhole(chart);
    const block = this.#blocks.get(chart);
    if (block === undefined) return [];
    const [, indent, gap] = /^\n( *)-( +)/.exec(block) ?? [];
    if (!gap) return this.#fromWhole(chart);
    const field = new RegExp(String.raw`\n${indent}[- ]${gap}version: +(["']?)([\w.+-]+)\1[ \r]*(?:\n|$)`);
    const entries = cutAt(block, new RegExp(String.raw`\n${indent}-\s`, "g")).map((item, index) => ({
      version: field.exec(item)?.[2] ?? "",
      // An entry that uses another's anchor cannot be read by itself.
      archive: () =>
        archiveOf((parsed(`${item}\n`) as unknown[] | undefined)?.[0]) ?? this.#fromWhole(chart)[index]?.archive(),
    }));
    return entries.every(({ version }) => version) ? entries : this.#fromWhole(chart);
  }

  #fromWhole(chart: string): IndexEntry[] {
    const charts = valueAt(this.#whole(), "entries");
    const entries = isMap(charts) && Array.isArray(charts[chart]) ? charts[chart] : [];
    return entries.map((entry) => ({ version: textAt(entry, "version") ?? "", archive: () => archiveOf(entry) }));
  }
}
