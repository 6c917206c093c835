/** Makes the checks of Prometheus' parser that its editor's type checker leaves out. */
import type { SyntaxNode } from "@lezer/common";
import { compilePattern } from "../cel/patterns.ts";
import { unquoted, withoutStrings } from "./tokens.ts";

type Check = (node: SyntaxNode, query: string) => string | undefined;

const WITH_PARAMETER = ["Topk", "Bottomk", "Quantile", "CountValues", "LimitK", "LimitRatio"];
const MODIFIED = ["OffsetExpr", "StepInvariantExpr", "AnchoredExpr", "SmoothedExpr"];

function textOf(node: SyntaxNode | null | undefined, query: string): string {
  return node ? query.slice(node.from, node.to) : "";
}

/** Gives the nodes from `node` down to what its modifiers apply to. The grammar reads `a + b offset 1h` as one of `a + b`. */
function operands(node: SyntaxNode | null): SyntaxNode[] {
  if (!node) return [];
  if (node.name === "BinaryExpr" || node.name === "UnaryExpr") return operands(node.lastChild);
  return MODIFIED.includes(node.name) ? [node, ...operands(node.firstChild)] : [node];
}

function modifier(word: string): Check {
  return (node) => {
    const names = operands(node.firstChild).map(({ name }) => name);
    if (names.includes(node.name)) return `${word} is given twice`;
    const isSelector = ["VectorSelector", "MatrixSelector", "SubqueryExpr"].includes(names.at(-1) ?? "");
    return isSelector ? undefined : `${word} must follow a selector or a subquery`;
  };
}

function isArithmetic(node: SyntaxNode | null): boolean {
  if (node && MODIFIED.includes(node.name)) return isArithmetic(node.firstChild);
  return node?.name === "BinaryExpr" || node?.name === "UnaryExpr";
}

/** A pattern with a variable in it is not known yet. */
function patternOf(matcher: SyntaxNode, query: string): string | undefined {
  const text = unquoted(textOf(matcher.lastChild, query));
  const isPattern = textOf(matcher.getChild("MatchOp"), query).endsWith("~");
  return isPattern && text !== undefined && !text.includes("${") ? text : undefined;
}

function matchesEmpty(matcher: SyntaxNode, query: string): boolean {
  const operator = textOf(matcher.getChild("MatchOp"), query);
  const pattern = patternOf(matcher, query);
  if (operator === "" || (operator.endsWith("~") && pattern === undefined)) return false;
  const fits =
    pattern === undefined ? textOf(matcher.lastChild, query).length === 2 : compilePattern(pattern)?.testExact("");
  return fits !== operator.startsWith("!");
}

const checkMatcher: Check = (node, query) => {
  const pattern = patternOf(node, query);
  return pattern === undefined || compilePattern(pattern) ? undefined : "a regular expression is not valid RE2";
};

export const NODE_CHECKS: Record<string, Check> = {
  StringLiteral: (node, query) =>
    unquoted(textOf(node, query)) === undefined
      ? "a string has an unknown escape; a backslash in a regular expression is written twice"
      : undefined,
  QuotedLabelName: (node) =>
    node.to - node.from === 2 && node.parent?.name === "GroupingLabels" ? "a label's name is empty" : undefined,
  UnquotedLabelMatcher: checkMatcher,
  QuotedLabelMatcher: checkMatcher,
  LabelMatchers(node, query) {
    const names =
      node.getChildren("QuotedLabelName").length > 0 || /[{,]\s*__name__\b/.test(withoutStrings(textOf(node, query)));
    if (node.prevSibling && names) return "the metric's name is given twice";
    const isInfoArgument = node.parent?.prevSibling && node.parent.parent?.prevSibling?.firstChild?.name === "Info";
    if (node.prevSibling || isInfoArgument) return undefined;
    for (let matcher = node.firstChild; matcher; matcher = matcher.nextSibling)
      if (!matchesEmpty(matcher, query)) return undefined;
    return "a selector needs a metric's name, or a matcher that the empty string fails";
  },
  AggregateExpr(node) {
    const wanted = WITH_PARAMETER.includes(node.firstChild?.firstChild?.name ?? "") ? 2 : 1;
    const given = node.getChild("FunctionCallBody")?.getChildren("Expr").length;
    return given === wanted ? undefined : `an aggregation has ${given} argument(s), and takes ${wanted}`;
  },
  MatrixSelector: (node) =>
    node.firstChild?.name === "VectorSelector" || node.firstChild?.getChild("AtModifierPreprocessors")
      ? undefined
      : "a range must directly follow a selector; a subquery is written as [5m:]",
  SubqueryExpr: (node) => (isArithmetic(node.firstChild) ? "a subquery of an operation needs parentheses" : undefined),
  OffsetExpr: modifier("offset"),
  StepInvariantExpr: modifier("@"),
  DurationExpr: (node, query) =>
    node.parent?.type.is("Expr") && /^(-\s*\w+|(0+[a-z]*)+)$/.test(textOf(node, query))
      ? "a duration must be greater than 0"
      : undefined,
};
