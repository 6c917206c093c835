/** Builds the editor's tree from `yaml`'s nodes and their tokens. */

import { type CST, isAlias, isMap, isScalar, type ParsedNode, type Scalar, type YAMLMap, type YAMLSeq } from "yaml";
import { typedLexemes } from "../document/yaml/lexer.ts";
import { scalarText } from "../document/yaml/scalar-text.ts";
import { keyText, resolvePlain } from "../document/yaml/scalars.ts";
import { parseSyntax } from "../document/yaml/syntax.ts";
import { isMergeKey } from "../document/yaml/values.ts";
import type { Span } from "../model/records.ts";
import type { SyntaxEntry, SyntaxNode, SyntaxTree } from "./tree.ts";

const INDICATORS = ["seq-item-ind", "explicit-key-ind", "map-value-ind", "anchor", "tag"];

function indicatorsIn(tokens: CST.SourceToken[] = []): CST.SourceToken[] {
  return tokens.filter(({ type }) => INDICATORS.includes(type));
}

function endOf(token: CST.SourceToken | undefined): number | undefined {
  return token && token.offset + token.source.length;
}

function leaf(kind: SyntaxNode["kind"], start: number, end: number): SyntaxNode {
  return { kind, start, end, isFlow: false, entries: [] };
}

class TreeBuilder {
  readonly #anchors = new Map<string, SyntaxNode>();

  constructor(private readonly text: string) {}

  /** `near` places a value that is not written at all. */
  value(node: ParsedNode | null, near: number): SyntaxNode {
    if (node === null) return leaf("scalar", near, near);
    if (isAlias(node)) {
      const anchored = this.#anchors.get(node.source);
      if (anchored) anchored.sharedAs = node.source;
      return { ...leaf("opaque", node.range[0], node.range[1]), sharedAs: node.source };
    }
    const value = isScalar(node) ? this.#scalar(node, near) : this.#collection(node);
    value.tag = node.tag;
    if (node.anchor) this.#anchors.set(node.anchor, value);
    return value;
  }

  #scalar(node: Scalar.Parsed, near: number): SyntaxNode {
    const { range, srcToken } = node;
    if (range[0] === range[1]) return leaf("scalar", near, near);
    if (srcToken?.type !== "block-scalar") return leaf("scalar", range[0], range[1]);
    const header = srcToken.props[0] as CST.SourceToken;
    // With a plus, the empty lines that follow are part of the value.
    const end = header.source.includes("+")
      ? this.text.lastIndexOf("\n", range[1] - 1)
      : Math.max(scalarText(this.text, node).end, endOf(header) as number);
    return leaf("scalar", header.offset, this.text[end - 1] === "\r" ? end - 1 : end);
  }

  #collection(node: YAMLMap.Parsed | YAMLSeq.Parsed): SyntaxNode {
    const { srcToken, range } = node;
    if (!srcToken) {
      // The parts are read only for the anchors and aliases within them.
      const parts = (node as YAMLMap.Parsed).items.flatMap(({ key, value }) => [key, value]);
      return leaf("opaque", range[0], Math.max(range[0], ...parts.map((part) => this.value(part, range[0]).end)));
    }
    const entries: SyntaxEntry[] = [];
    for (const item of srcToken.items as CST.CollectionItem[]) {
      const last = entries.at(-1);
      if (last) last.comma ??= item.start.find(({ type }) => type === "comma")?.offset;
      const child = node.items[entries.length];
      if (!child || !(item.value || item.sep || indicatorsIn(item.start).length > 0)) continue;
      entries.push("key" in child ? this.#pair(child.key, child.value, item) : this.#item(child, item));
    }
    const isFlow = srcToken.type === "flow-collection";
    return {
      kind: isMap(node) ? "map" : "list",
      start: isFlow ? range[0] : (entries[0]?.start ?? range[0]),
      end: isFlow ? range[1] : (entries.at(-1)?.end ?? range[1]),
      isFlow,
      entries,
      hasMergeKey: isMap(node) && node.items.some(({ key }) => isMergeKey(key)),
    };
  }

  #item(node: ParsedNode, { start }: CST.CollectionItem): SyntaxEntry {
    const indicators = indicatorsIn(start);
    const lead = endOf(indicators.at(-1)) ?? node.range[0];
    const value = this.value(node, lead);
    return { start: indicators[0]?.offset ?? value.start, end: value.end, lead, value };
  }

  #pair(keyNode: ParsedNode, valueNode: ParsedNode | null, { start, sep }: CST.CollectionItem): SyntaxEntry {
    const key = this.value(keyNode, keyNode.range[0]);
    const lead = endOf(indicatorsIn(sep).at(-1));
    const value = this.value(valueNode, lead ?? key.end);
    const name = this.#nameOf(keyNode);
    return { start: indicatorsIn(start)[0]?.offset ?? key.start, end: value.end, name, key, lead, value };
  }

  #nameOf(key: ParsedNode): string | undefined {
    if (!isScalar(key) || isMergeKey(key)) return undefined;
    const { text } = scalarText(this.text, key);
    return keyText((key.type === "PLAIN" && !key.tag ? resolvePlain(text) : text) ?? "");
  }
}

function commentsIn(text: string): Span[] {
  const comments: Span[] = [];
  for (const { type, lexeme, end } of typedLexemes(text)) {
    if (type === "comment") comments.push({ start: end - lexeme.length, end: end - Number(lexeme.endsWith("\r")) });
  }
  return comments;
}

/** Throws a YamlError for what kubectl would refuse. */
export function yamlTree(text: string): SyntaxTree {
  const root = new TreeBuilder(text).value(parseSyntax(text), 0);
  return { text, root, isJson: false, comments: text.includes("#") ? commentsIn(text) : [] };
}
