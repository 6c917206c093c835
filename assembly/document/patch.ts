import { JsonWriter, jsonString } from "./json-writer";
import { Node, NodeKind } from "./node";

/** A JSON Patch (RFC 6902). Paths are relative to the root of the object. */
export class Patch {
  private constructor(private readonly operations: string) {}

  /** Sets `node` to a JSON value, creating the maps above it that are missing. */
  static set(node: Node, json: string): Patch {
    const parent = node.parent;
    if (parent !== null && !parent.exists()) return Patch.set(parent, `{${jsonString(node.key)}:${json}}`);
    return Patch.operation(node.kind == NodeKind.Missing ? "add" : "replace", node.pointer, json);
  }

  static setBool(node: Node, value: bool): Patch {
    return Patch.set(node, value ? "true" : "false");
  }

  static setString(node: Node, value: string): Patch {
    return Patch.set(node, jsonString(value));
  }

  /** Adds a JSON value at the end of `list`, which need not exist. */
  static append(list: Node, json: string): Patch {
    return list.exists() ? Patch.operation("add", `${list.pointer}/-`, json) : Patch.set(list, `[${json}]`);
  }

  static remove(node: Node): Patch {
    return new Patch(`{"op":"remove","path":${jsonString(node.pointer)}}`);
  }

  /** Moves the value of `from` to the field `to`. */
  static move(from: Node, to: Node): Patch {
    const parent = to.parent;
    if (parent !== null && !parent.exists()) {
      return Patch.set(to, new JsonWriter().node(from).toString()).and(Patch.remove(from));
    }
    return new Patch(`{"op":"move","from":${jsonString(from.pointer)},"path":${jsonString(to.pointer)}}`);
  }

  private static operation(name: string, pointer: string, json: string): Patch {
    return new Patch(`{"op":"${name}","path":${jsonString(pointer)},"value":${json}}`);
  }

  /** This patch, then `other`. */
  and(other: Patch): Patch {
    return new Patch(`${this.operations},${other.operations}`);
  }

  toJson(): string {
    return `[${this.operations}]`;
  }
}
