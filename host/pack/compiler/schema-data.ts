/** Lays the schema table out as the static data that assembly/schema/table.ts reads in place. */
import { type Field, type Fields, parseTable, type Table, valuesOf } from "./schema-table.ts";

/** The order is that of `Form` in the module. */
const SCALARS = "any string boolean int32 int64 number int-or-string quantity bytes time microtime".split(" ");
const [ENUM, LIST, MAP, STRUCT] = [0, 1, 2, 3].map((n) => SCALARS.length + n) as [number, number, number, number];

const RECORD_SIZE = 8;
const OPEN_END = 255;
/** The guest compares this many tags at once, and may read that far past the last. */
const VECTOR_SIZE = 16;

/** A tag is a hash of one byte, which the module computes in the same way. */
function tagOf(name: string): number {
  return (name.length * 31 + name.charCodeAt(0) * 7 + name.charCodeAt(name.length - 1)) & 0xff;
}

function enumFields(type: string): Fields {
  const values = valuesOf(type).map((value) => value.split("@"));
  return new Map(values.map(([name = "", first]) => [name, { type: "any", first: Number(first) || undefined }]));
}

class TableBuilder {
  readonly types: Buffer[] = [];
  readonly fields: Buffer[] = [];
  readonly tags: number[] = [];
  names = "";
  readonly #indexes = new Map<string, number>();

  constructor(private readonly table: Table) {}

  /** Adds the type, and all that it refers to, unless it is there already. `own` gives it fields that the table does not. */
  indexOf(type: string, own?: Fields): number {
    const known = this.#indexes.get(type);
    if (known !== undefined) return known;
    const record = Buffer.alloc(RECORD_SIZE);
    const index = this.types.push(record) - 1;
    this.#indexes.set(type, index);
    const fields = own ?? this.table.types.get(type) ?? this.table.kinds.get(type);
    if (fields) this.#addFields(record, STRUCT, fields);
    else if (type.startsWith("(")) this.#addFields(record, ENUM, enumFields(type));
    else if (SCALARS.includes(type)) record.writeUInt8(SCALARS.indexOf(type));
    else if (/^(\[\]|\{\})/.test(type)) {
      record.writeUInt8(type.startsWith("[") ? LIST : MAP);
      record.writeUInt16LE(this.indexOf(type.slice(2)), 2);
    } else throw new Error(`the schema table lacks the type ${type}`);
    record.writeUInt8(Number(type.startsWith("ray.")), 1);
    return index;
  }

  #addFields(type: Buffer, form: number, fields: Fields): void {
    const required = [...fields].filter(([, field]) => field.isRequired);
    const ordered = [...required, ...[...fields].filter(([, field]) => !field.isRequired)];
    type.writeUInt8(form);
    type.writeUInt16LE(this.fields.length, 2);
    type.writeUInt16LE(ordered.length, 4);
    type.writeUInt16LE(required.length, 6);
    // All are placed before any is filled in, since their types add fields too.
    const placed = ordered.map(([name, field]) => ({ name, field, record: Buffer.alloc(RECORD_SIZE) }));
    this.fields.push(...placed.map(({ record }) => record));
    this.tags.push(...placed.map(({ name }) => tagOf(name)));
    for (const { name, field, record } of placed) this.#fill(record, name, field);
  }

  #fill(record: Buffer, name: string, { type, first = 0, last = OPEN_END, isRequired, isValidated }: Field): void {
    if (!this.names.includes(name)) this.names += name;
    record.writeUInt16LE(this.names.indexOf(name));
    record.writeUInt16LE(this.indexOf(type), 2);
    record.set([name.length, first, last, (isRequired ? 1 : 0) | (isValidated ? 2 : 0)], 4);
  }
}

/** Writes the source of `table.generated`. A module that never calls `tableStart` gets none of the data. */
export function schemaDataSource(text: string): string {
  const table = parseTable(text);
  const builder = new TableBuilder(table);
  const apiVersions: Fields = new Map([...table.kinds.keys()].map((name) => [name, { type: name }]));
  const [OBJECT_META, POD_SPEC] = ["meta.v1.ObjectMeta", "core.v1.PodSpec"].map((type) => builder.indexOf(type));
  const API_VERSIONS = builder.indexOf("apiVersions", apiVersions);

  const FIELDS = builder.types.length * RECORD_SIZE;
  const TAGS = FIELDS + builder.fields.length * RECORD_SIZE;
  const NAMES = TAGS + builder.tags.length;
  const parts = [...builder.types, ...builder.fields, Buffer.from(builder.tags), Buffer.from(builder.names)];
  const data = Buffer.concat([...parts, Buffer.alloc(VECTOR_SIZE)]);
  const words = Array.from({ length: Math.floor(data.length / 4) }, (_, index) => data.readUInt32LE(index * 4));
  const constants = Object.entries({ OBJECT_META, POD_SPEC, API_VERSIONS, FIELDS, TAGS, NAMES });
  return `${constants.map(([name, value]) => `export const ${name}: i32 = ${value};`).join("\n")}
export function tableStart(): usize {
  return memory.data<u32>([${words}], ${RECORD_SIZE});
}
`;
}
