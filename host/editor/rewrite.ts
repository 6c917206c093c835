/** Turns changes that do not collide into the least edits to a document's text. */
import { getOrSet } from "../util/once.ts";
import { BlockEditor } from "./block.ts";
import type { NodeInTree, TreeChange } from "./changes.ts";
import { editFlow } from "./flow.ts";
import { beforeBlanks, beginsLine, columnOf, indentOf } from "./lines.ts";
import { flowText, keyText, type Member, membersOf, stepFor } from "./serialize.ts";
import { type Splice, Splices } from "./splices.ts";
import { quoteOf, type Style } from "./style.ts";
import { isCollection, type SyntaxEntry, type SyntaxNode, type SyntaxTree } from "./tree.ts";

function depthOf({ parent }: NodeInTree): number {
  return parent ? depthOf(parent) + 1 : 0;
}

/** Gives undefined if the changes cannot be made together. */
export function splicesFor(tree: SyntaxTree, style: Style, changes: TreeChange[]): Splice[] | undefined {
  const { text } = tree;
  const splices = new Splices(tree);
  const block = new BlockEditor(splices, style);
  const blockRemovals: [SyntaxNode, Set<SyntaxEntry>][] = [];

  const replace = (holder: NodeInTree, entry: SyntaxEntry, value: unknown): void => {
    const old = entry.value;
    const lead = entry.lead as number;
    const isBlock = isCollection(old) && !old.isFlow;
    const indent = (): string => " ".repeat(columnOf(text, entry.start));
    if (isBlock) blockRemovals.push([old, new Set(old.entries)]);

    const members = membersOf(value);
    const staysInBrackets = holder.value.isFlow || !entry.key || (old.isFlow && old.entries.length > 0);
    if (members.length > 0 && !staysInBrackets) {
      block.addBelow(old.end, members, columnOf(text, entry.start) + stepFor(value, style).length, depthOf(holder) + 1);
      if (isBlock || splices.dropLines(old.start, old.end)) return;
      splices.cut(Math.max(lead, beforeBlanks(text, old.start)), old.end, "", indent);
      return;
    }
    const spread = holder.value.isFlow && beginsLine(text, entry.start) ? indentOf(text, entry.start) : undefined;
    const quote = old.kind === "scalar" ? quoteOf(tree, old) : "";
    const written = flowText(value, style, spread, quote || style.stringQuote);
    if (isBlock || old.start === old.end) splices.put(lead, lead, ` ${written}`);
    else splices.cut(old.start, old.end, written, indent, holder.value.isFlow);
  };

  // The additions to one collection and the removals from it are made together.
  const collections = new Map<SyntaxNode, { holder: NodeInTree; added: Member[]; removed: Set<SyntaxEntry> }>();
  for (const change of changes) {
    const { holder } = change;
    if (change.kind === "replace") replace(holder, change.entry, change.value);
    else if (change.kind === "rename") {
      const key = change.entry.key as SyntaxNode;
      splices.put(key.start, key.end, keyText(change.name, style, quoteOf(tree, key)));
    } else {
      const own = getOrSet(collections, holder.value, () => ({ holder, added: [], removed: new Set<SyntaxEntry>() }));
      if (change.kind === "add") own.added.push(change.member);
      else own.removed.add(change.entry);
    }
  }
  for (const { holder, added, removed } of collections.values()) {
    const { value, entry, parent } = holder;
    if (removed.size === value.entries.length) {
      if (!entry || !parent) return undefined;
      replace(parent, entry, value.kind === "map" ? Object.fromEntries(added) : added.map(([, item]) => item));
    } else if (value.isFlow) editFlow(splices, style, value.entries, added, removed);
    else {
      block.addBelow(value.end, added, columnOf(text, value.start), depthOf(holder));
      blockRemovals.push([value, removed]);
    }
  }
  for (const [collection, removed] of blockRemovals) block.remove(collection, removed);
  return splices.joined;
}
