import { joined } from "../text/units";
import { JsonWriter, jsonString } from "./json-writer";
import { Node } from "./node";

export const enum Action {
  Set,
  Append,
  Remove,
}

export class Operation {
  constructor(
    readonly action: Action,
    /** For Set it may be missing, but its parent exists. */
    readonly node: Node,
    readonly json: string,
    /** A Set takes its value away from this node. */
    readonly from: Node | null = null,
  ) {}

  toJson(): string {
    const from = this.from;
    const path = jsonString(this.action == Action.Append ? `${this.node.pointer}/-` : this.node.pointer);
    if (from !== null) return `{"op":"move","from":${jsonString(from.pointer)},"path":${path}}`;
    if (this.action == Action.Remove) return `{"op":"remove","path":${path}}`;
    const isReplacement = this.action == Action.Set && this.node.isWritten();
    const opening = isReplacement ? '{"op":"replace","path":' : '{"op":"add","path":';
    return joined(joined(opening, path, ',"value":'), this.json, "}");
  }
}

/** These changes to an object can be written as a JSON Patch (RFC 6902). */
export class Patch {
  private constructor(readonly operations: Operation[]) {}

  /** This sets `node` to a JSON value, creating the maps above it that are missing. */
  static set(node: Node, json: string): Patch {
    const parent = node.parent;
    if (parent !== null && !parent.exists())
      return Patch.set(parent, joined(joined("{", jsonString(node.key), ":"), json, "}"));
    return new Patch([new Operation(Action.Set, node, json)]);
  }

  static setBool(node: Node, value: bool): Patch {
    return Patch.set(node, value ? "true" : "false");
  }

  static setString(node: Node, value: string): Patch {
    return Patch.set(node, jsonString(value));
  }

  /** This adds a JSON value at the end of `list`, which need not exist. */
  static append(list: Node, json: string): Patch {
    return list.exists() ? new Patch([new Operation(Action.Append, list, json)]) : Patch.set(list, `[${json}]`);
  }

  static remove(node: Node): Patch {
    return new Patch([new Operation(Action.Remove, node, "")]);
  }

  /** This moves the value of `from` to the field `to`. */
  static move(from: Node, to: Node): Patch {
    const json = new JsonWriter().node(from).toString();
    const parent = to.parent;
    if (parent !== null && !parent.exists()) return Patch.set(to, json).and(Patch.remove(from));
    return new Patch([new Operation(Action.Set, to, json, from)]);
  }

  /** The result applies this patch, then `other`. */
  and(other: Patch): Patch {
    return new Patch(this.operations.concat(other.operations));
  }

  toJson(): string {
    return joined("[", this.operations.map<string>((operation) => operation.toJson()).join(","), "]");
  }
}
