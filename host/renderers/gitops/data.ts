/** Reads the data of the ConfigMaps and Secrets that deployers take values from. */

import { type Key, SourceNode } from "../../document/node.ts";
import { derived, fieldsOf, nodeAt, UNKNOWN, writtenAs } from "../../render/derived.ts";
import type { Sources } from "../../render/sources.ts";
import type { Deployed } from "./controller.ts";
import { ENCRYPTED } from "./unknowns.ts";

export interface Datum {
  node: SourceNode;
  /** A Secret's is decoded. */
  text: string;
}

export function dataOf({ node, name }: Deployed): Map<string, Datum> {
  const read = (field: string, isEncoded: boolean): [string, Datum][] =>
    Object.entries(fieldsOf(node.get(field))).map(([key, each]) => {
      const written = String(each.value ?? "");
      const text = isEncoded && !written.startsWith(ENCRYPTED) ? Buffer.from(written, "base64").toString() : written;
      return [key, { node: each, text }];
    });
  return new Map(name.kind === "Secret" ? [...read("data", true), ...read("stringData", false)] : read("data", false));
}

/** Gives the documents in a datum, whose nodes lead into the file or the block of text that it came from. */
export async function documentsIn({ node, text }: Datum, sources: Sources): Promise<SourceNode[] | undefined> {
  const { documents, fault } = await sources.parse(Buffer.from(text));
  if (fault) return undefined;
  const written = documents.length > 0 ? writtenAs({ node, form: "object" }) : undefined;
  const file = written === UNKNOWN ? undefined : written?.contentFile;
  const inFile = file ? (await sources.read(file)).documents : [];
  const isEncoded = !file && text !== node.text;
  // A chart that printed the text may know where each of its values comes from.
  const isPrinted = written !== UNKNOWN && (written?.template ?? written?.place) !== undefined;
  const { path, text: holderText } = node.document;
  return documents.map(({ value }, index) => {
    const home = inFile[index] ?? new SourceNode({ path, text: holderText, value, at: { holder: node, index } });
    const supplying = (keys: Key[]): SourceNode =>
      isPrinted ? nodeAt(node, keys) : isEncoded ? node : nodeAt(home, keys);
    return derived(value, file ? home : node, (keys) => ({ node: supplying(keys), form: "object" }));
  });
}

/** Gives the first document in a datum, and an empty map for an empty text. */
export async function documentIn(datum: Datum, sources: Sources): Promise<SourceNode | undefined> {
  const documents = await documentsIn(datum, sources);
  return documents && (documents[0] ?? derived({}, datum.node, () => undefined));
}
