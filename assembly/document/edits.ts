import { MapSet } from "../memory/map-set";
import { JsonWriter } from "./json-writer";
import { Node } from "./node";
import { Action, Operation, Patch } from "./patch";

/** These patches to one object do not collide. The object stays as it is until it is written. */
export class Edits {
  private readonly pointers: MapSet<string> = new MapSet<string>();
  private readonly replacements: Map<Node, string> = new Map<Node, string>();
  private readonly removals: MapSet<Node> = new MapSet<Node>();
  private readonly additions: Map<Node, Operation[]> = new Map<Node, Operation[]>();

  /** This gives false, and changes nothing, if an earlier patch changes one of the same places. */
  add(patch: Patch): bool {
    const operations = patch.operations;
    for (let i = 0; i < operations.length; i++) {
      if (this.pointers.has(operations[i].node.pointer)) return false;
    }
    for (let i = 0; i < operations.length; i++) this.note(operations[i]);
    return true;
  }

  write(writer: JsonWriter, node: Node): void {
    if (this.replacements.has(node)) {
      writer.raw(this.replacements.get(node));
      return;
    }
    if (!node.isMap() && !node.isList()) {
      writer.node(node);
      return;
    }
    writer.open(node.isMap() ? "{" : "[");
    for (let child = node.firstChild; child !== null; child = child!.next) {
      if (!this.removals.has(child)) this.write(node.isMap() ? writer.key(child.key) : writer, child);
    }
    const added = this.additions.has(node) ? this.additions.get(node) : [];
    for (let i = 0; i < added.length; i++) (node.isMap() ? writer.key(added[i].node.key) : writer).raw(added[i].json);
    writer.close(node.isMap() ? "}" : "]");
  }

  private note(operation: Operation): void {
    const node = operation.node;
    const from = operation.from;
    this.pointers.add(node.pointer);
    if (from !== null) this.removals.add(from);
    if (operation.action == Action.Remove) {
      this.removals.add(node);
    } else if (operation.action == Action.Set && node.isWritten()) {
      this.replacements.set(node, operation.json);
    } else {
      const holder = operation.action == Action.Append ? node : node.parent!;
      if (!this.additions.has(holder)) this.additions.set(holder, []);
      this.additions.get(holder).push(operation);
    }
  }
}
