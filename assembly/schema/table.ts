/** This file reads the schema table in place, in the module's static data. */

import { Node } from "../document/node";
import { byteAt } from "../text/ascii";
import { ByteBuffer } from "../text/byte-buffer";
import { decodeUtf8 } from "../text/units";
import { API_VERSIONS, FIELDS, NAMES, OBJECT_META, POD_SPEC, TAGS, tableStart } from "./table.generated";

export const enum Form {
  Any,
  String,
  Boolean,
  Int32,
  Int64,
  Number,
  IntOrString,
  Quantity,
  Bytes,
  Time,
  MicroTime,
  Enum,
  List,
  Map,
  Struct,
}

const RECORD_SIZE = 8;
const VECTOR_SIZE = 16;
const OPEN_END = 255;
const REQUIRED = 1;
const VALIDATED = 2;

/** This is a field of a struct, a value of an enum, a kind of an apiVersion, or an apiVersion. */
@unmanaged
export class Field {
  private nameOffset: u16;
  private typeIndex: u16;
  private nameSize: u8;
  /** These are the minors of the first and last Kubernetes that have it. */
  first: u8;
  last: u8;
  private flags: u8;

  get name(): string {
    return decodeUtf8(this.nameData, this.nameSize);
  }

  get type(): Type {
    return Type.at(this.typeIndex);
  }

  get isRequired(): bool {
    return (this.flags & REQUIRED) != 0;
  }

  /** This says whether the server validates what lies below. Elsewhere, as in `status`, it only decodes. */
  get isValidated(): bool {
    return (this.flags & VALIDATED) != 0;
  }

  isTooNewFor(minor: i32): bool {
    return minor < <i32>this.first;
  }

  isGoneFrom(minor: i32): bool {
    return minor > <i32>this.last && this.last != OPEN_END;
  }

  existsIn(minor: i32): bool {
    return !this.isTooNewFor(minor) && !this.isGoneFrom(minor);
  }

  isSpelt(data: usize, size: i32): bool {
    if (this.nameSize != size) return false;
    for (let at = 0; at < size; at += VECTOR_SIZE) {
      const differing = i8x16.bitmask(i8x16.ne(v128.load(this.nameData + at), v128.load(data + at)));
      if (differing != 0) return at + ctz(differing) >= size;
    }
    return true;
  }

  private get nameData(): usize {
    return tableStart() + NAMES + this.nameOffset;
  }
}

@unmanaged
export class Type {
  form: u8;
  /** This says whether it comes from an operator's CRD. */
  isCustom: bool;
  /** This is the type of a list's or map's elements, or else the first field. */
  private index: u16;
  private fieldCount: u16;
  /** The required fields come first. */
  requiredCount: u16;

  static at(index: i32): Type {
    return changetype<Type>(tableStart() + index * RECORD_SIZE);
  }

  get size(): i32 {
    return this.fieldCount;
  }

  get element(): Type {
    return Type.at(this.index);
  }

  fieldAt(position: i32): Field {
    return changetype<Field>(tableStart() + FIELDS + (<i32>this.index + position) * RECORD_SIZE);
  }

  fieldOf(entry: Node): Field | null {
    return this.find(entry.keyData, entry.keySize);
  }

  fieldNamed(name: string): Field | null {
    const bytes = new ByteBuffer(name.length);
    bytes.addText(name);
    return this.find(bytes.start, bytes.length);
  }

  /** Each field has a tag, a hash of one byte, so that one comparison sifts sixteen of them. */
  find(name: usize, size: i32): Field | null {
    if (size == 0) return null;
    const tag = i8x16.splat(<i8>(size * 31 + byteAt(name) * 7 + byteAt(name + size - 1)));
    const tags = tableStart() + TAGS + this.index;
    for (let from = 0; from < this.size; from += VECTOR_SIZE) {
      for (let hits = i8x16.bitmask(i8x16.eq(v128.load(tags + from), tag)); hits != 0; hits &= hits - 1) {
        const position = from + ctz(hits);
        const field = this.fieldAt(position);
        if (position < this.size && field.isSpelt(name, size)) return field;
      }
    }
    return null;
  }

  namesIn(minor: i32): string[] {
    const names: string[] = [];
    for (let i = 0; i < this.size; i++) {
      if (this.fieldAt(i).existsIn(minor)) names.push(this.fieldAt(i).name);
    }
    return names;
  }
}

/** Its fields are the apiVersions, and theirs are the kinds. */
export function apiVersions(): Type {
  return Type.at(API_VERSIONS);
}

export function findKind(apiVersion: string, kind: string): Field | null {
  const version = apiVersions().fieldNamed(apiVersion);
  return version !== null ? version.type.fieldNamed(kind) : null;
}

export function objectMetaType(): Type {
  return Type.at(OBJECT_META);
}

export function podSpecType(): Type {
  return Type.at(POD_SPEC);
}
