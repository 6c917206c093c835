/** The editor sees a document as it is written, with no alias or merge key resolved. Offsets count UTF-16 units. */
import type { Span } from "../model/records.ts";

export interface SyntaxNode extends Span {
  /** `opaque` is an alias, or a pair in a list without braces of its own. */
  kind: "scalar" | "map" | "list" | "opaque";
  /** It is a collection in brackets. */
  isFlow: boolean;
  entries: SyntaxEntry[];
  tag?: string;
  /** It is an alias of the anchor of this name, or it is what such an alias refers to. */
  sharedAs?: string;
  hasMergeKey?: boolean;
}

/** An entry is a key or a dash, and its value. Its span never includes the comment that follows it. */
export interface SyntaxEntry extends Span {
  /** kubectl calls the key by this name. A list item and a merge key have none. */
  name?: string;
  key?: SyntaxNode;
  /** The colon or dash, and the value's anchor and tag, end here. A key without a colon has none. */
  lead?: number;
  value: SyntaxNode;
  /** The comma after the entry stands here. */
  comma?: number;
}

export interface SyntaxTree {
  /** It ends in a line feed, even where the document does not. */
  text: string;
  root: SyntaxNode;
  isJson: boolean;
  /** It has no anchor, tag or block scalar, and no plain scalar of several lines. */
  isPlain?: boolean;
  comments: Span[];
}

export function isCollection({ kind }: SyntaxNode): boolean {
  return kind === "map" || kind === "list";
}

export function withDescendants(node: SyntaxNode): SyntaxNode[] {
  const nodes = [node];
  // An array's iterator also visits what is added on the way.
  for (const { entries } of nodes) for (const { value } of entries) nodes.push(value);
  return nodes;
}
