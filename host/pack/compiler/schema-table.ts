/** Reads and writes assembly/schema/table.txt, whose header explains the notation. */

export interface Field {
  /** The type is a scalar's name, a type's name, `[]T`, `{}T` or `(one|of|these@35)`. */
  type: string;
  /** These are the first and last minor versions that have the field, where they differ from its parent's. */
  first?: number;
  last?: number;
  isRequired?: boolean;
  /** This is true if the server goes on to validate what lies below, besides decoding it. */
  isValidated?: boolean;
}

export type Fields = Map<string, Field>;

export interface Table {
  /** The kinds are listed by apiVersion, then by kind. */
  kinds: Map<string, Fields>;
  types: Map<string, Fields>;
}

/** Returns the type of the innermost items or values. */
export function elementOf(type: string): string {
  return type.replace(/^(\[\]|\{\})+/, "");
}

export function enumOf(values: string[]): string {
  return `(${values.join("|")})`;
}

/** The list is empty for a type that is no enum. */
export function valuesOf(type: string): string[] {
  return type.startsWith("(") ? type.slice(1, -1).split("|") : [];
}

function fieldLine(name: string, { type, first, last, isRequired, isValidated }: Field): string {
  const versions = (first ?? last) !== undefined && `${first ?? ""}..${last ?? ""}`;
  return ` ${[name, type, versions, isRequired && "!", isValidated && ">"].filter(Boolean).join(" ")}\n`;
}

function sorted<T>(map: Map<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function formatTable({ kinds, types }: Table): string {
  const sections = (word: string, map: Map<string, Fields>): string[] =>
    sorted(map).flatMap(([name, fields]) => [`${word} ${name}\n`, ...sorted(fields).map((f) => fieldLine(...f))]);
  return [...sections("kinds", kinds), ...sections("type", types)].join("");
}

const FIELD_LINE = /^ (\S+) (\S*\(.*\)|\S+)(?: (\d*)\.\.(\d*))?( !)?( >)?$/;

export function parseTable(text: string): Table {
  const table: Table = { kinds: new Map(), types: new Map() };
  let fields: Fields = new Map();
  for (const line of text.split(/\r?\n/)) {
    if (line === "" || line.startsWith("#")) continue;
    const [, section, title = ""] = /^(kinds|type) (\S+)$/.exec(line) ?? [];
    const [, name, type = "", first, last, required, validated] = FIELD_LINE.exec(line) ?? [];
    if (section) {
      fields = new Map();
      table[section === "kinds" ? "kinds" : "types"].set(title, fields);
    } else if (name) {
      fields.set(name, {
        type,
        first: Number(first) || undefined,
        last: Number(last) || undefined,
        isRequired: Boolean(required),
        isValidated: Boolean(validated),
      });
    } else {
      throw new Error(`the schema table has a line that cannot be read: ${line}`);
    }
  }
  return table;
}
