/** Turns changes that do not collide into the least edits to a document's text. */
import { BlockEditor } from "./block.ts";
import type { Change, Slot } from "./changes.ts";
import { FlowEditor } from "./flow.ts";
import { beforeBlanks, beginsLine, columnOf, indentOf } from "./lines.ts";
import { flowText, keyText, type Member, membersOf, stepFor } from "./spelling.ts";
import { type Splice, Splices } from "./splices.ts";
import { quoteOf, type Style } from "./style.ts";
import { type Entry, isCollection, type Tree, type Written } from "./tree.ts";

interface Membership {
  holder: Slot;
  added: Member[];
  removed: Set<Entry>;
}

function depthOf({ parent }: Slot): number {
  return parent ? depthOf(parent) + 1 : 0;
}

class Rewrite {
  readonly #splices: Splices;
  readonly #block: BlockEditor;
  readonly #memberships = new Map<Written, Membership>();
  readonly #blockRemovals: [Written, Set<Entry>][] = [];

  constructor(
    private readonly tree: Tree,
    private readonly style: Style,
  ) {
    this.#splices = new Splices(tree);
    this.#block = new BlockEditor(tree, style, this.#splices);
  }

  make(change: Change): void {
    if (change.kind === "replace") this.#replace(change.holder, change.entry, change.value);
    else if (change.kind === "rename") this.#rename(change.entry.key as Written, change.name);
    else if (change.kind === "add") this.#membershipOf(change.holder).added.push(change.member);
    else this.#membershipOf(change.holder).removed.add(change.entry);
  }

  finish(): Splice[] | undefined {
    for (const membership of this.#memberships.values()) {
      if (!this.#changeMembers(membership)) return undefined;
    }
    for (const [collection, removed] of this.#blockRemovals) this.#block.remove(collection, removed);
    return this.#splices.joined;
  }

  #membershipOf(holder: Slot): Membership {
    const membership = this.#memberships.get(holder.value) ?? { holder, added: [], removed: new Set() };
    this.#memberships.set(holder.value, membership);
    return membership;
  }

  #changeMembers({ holder, added, removed }: Membership): boolean {
    const { value, entry, parent } = holder;
    if (removed.size === value.entries.length) {
      if (!entry || !parent) return false;
      this.#replace(parent, entry, value.kind === "map" ? Object.fromEntries(added) : added.map(([, item]) => item));
    } else if (value.isFlow) {
      new FlowEditor(this.tree, this.style, this.#splices).change(value, added, removed);
    } else {
      this.#block.addBelow(value.end, added, columnOf(this.tree.text, value.start), depthOf(holder));
      this.#blockRemovals.push([value, removed]);
    }
    return true;
  }

  #rename(key: Written, name: string): void {
    this.#splices.put(key.start, key.end, keyText(name, this.style, quoteOf(this.tree, key)));
  }

  #replace(holder: Slot, entry: Entry, value: unknown): void {
    const { text } = this.tree;
    const old = entry.value;
    const lead = entry.lead as number;
    const isBlock = isCollection(old) && !old.isFlow;
    const indent = (): string => " ".repeat(columnOf(text, entry.start));
    if (isBlock) this.#blockRemovals.push([old, new Set(old.entries)]);

    const members = membersOf(value);
    const staysInBrackets = holder.value.isFlow || !entry.key || (old.isFlow && old.entries.length > 0);
    if (members.length > 0 && !staysInBrackets) {
      const column = columnOf(text, entry.start) + stepFor(value, this.style).length;
      this.#block.addBelow(old.end, members, column, depthOf(holder) + 1);
      if (isBlock || this.#splices.dropLines(old.start, old.end)) return;
      this.#splices.cut(Math.max(lead, beforeBlanks(text, old.start)), old.end, "", indent);
      return;
    }
    const isSpread = holder.value.isFlow && beginsLine(text, entry.start);
    const quote = old.kind === "scalar" ? quoteOf(this.tree, old) : "";
    const spread = isSpread ? indentOf(text, entry.start) : undefined;
    const written = flowText(value, this.style, spread, quote || this.style.stringQuote);
    if (isBlock || old.start === old.end) this.#splices.put(lead, lead, ` ${written}`);
    else this.#splices.cut(old.start, old.end, written, indent, holder.value.isFlow);
  }
}

/** Undefined if the changes cannot be made together. */
export function splicesFor(tree: Tree, style: Style, changes: Change[]): Splice[] | undefined {
  const rewrite = new Rewrite(tree, style);
  for (const change of changes) rewrite.make(change);
  return rewrite.finish();
}
