/** Says why Prometheus would refuse a query, with the grammar and the type checker of its own editor. */
import { EditorState } from "@codemirror/state";
import type { SyntaxNode, Tree } from "@lezer/common";
import { Parser as TypeChecker } from "@prometheus-io/codemirror-promql/dist/esm/parser/parser.js";
import { parser } from "@prometheus-io/lezer-promql";
import type { Fault } from "./fault.ts";
import { NODE_CHECKS } from "./nodes.ts";
import { faultInBrackets, withoutComments, withoutStrings } from "./tokens.ts";

/** The grammar gives up on some hundreds of nested operations, so a query with more is not judged. */
const MOST_OPERATIONS = 200;
const OPERATIONS = /[-+*/%^<>]|==|\b(?:and|or|unless|atan2)\b/gi;
const VARIABLE = /\$\{|\$[A-Z]|\{\{.*\}\}/;

/** The type checker says these of queries that Prometheus takes, too. nodes.ts judges the matchers in its place. */
const INEXACT = /non-empty matcher|set twice|specific functions|for Scalar operations/;

/** Prometheus takes what each pattern finds, and the grammar does not. Each stand-in has the same length and type. */
const STAND_INS: [pattern: RegExp, standIn: (found: string) => string][] = [
  [/(?<![\w:.])\d+\.(?!\d)/g, (number) => number.replace(".", "0")],
  [/(?<![\w:])0X/g, () => "0x"],
  [/:(?<=\b(?:by|without|on|ignoring|group_left|group_right)\s*\([\w\s,:]*:)/gi, () => "_"],
  [/offset\b(?<=(?:^|[-+*/%^<>=(,])\s*offset)/gi, () => "metric"],
];

function forGrammar(query: string, code: string): string {
  let text = query;
  for (const [pattern, standIn] of STAND_INS) {
    for (const { 0: found, index } of code.matchAll(pattern))
      text = text.slice(0, index) + standIn(found) + text.slice(index + found.length);
  }
  return text;
}

/** Gives only the nodes that are looked at here, since making one is slow. */
function nodesOf(tree: Tree): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (const cursor = tree.cursor(); cursor.next(); ) {
    const { name, isError } = cursor.type;
    if (isError || name === "Identifier" || name in NODE_CHECKS) nodes.push(cursor.node);
  }
  return nodes;
}

function faultInSyntax(nodes: SyntaxNode[], code: string): Fault | undefined {
  const at = nodes.find(({ type }) => type.isError)?.from;
  if (at === undefined) return undefined;
  const call = code.charAt(at) === "(" && /(?<![\w:])([a-z_]\w{0,39})\s*$/i.exec(code.slice(0, at));
  const isUnknown = call && nodes.some(({ name, from }) => name === "Identifier" && from === call.index);
  if (isUnknown) return { reason: `there is no function "${call[1]}"`, at: call.index };
  return { reason: at < code.trimEnd().length ? "the syntax is wrong" : "something is missing", at };
}

function faultInTypes(tree: Tree, query: string): Fault | undefined {
  const checker = new TypeChecker(EditorState.create({ doc: query }));
  checker.checkAST(tree.topNode.firstChild);
  const fault = checker
    .getDiagnostics()
    .find(({ severity, message }) => severity === "error" && !INEXACT.test(message));
  // A message may quote the query.
  const reason = fault?.message.replace(/, got \[.*/s, "").replace(/^label ".*"/, "a label");
  return fault && reason ? { reason, at: fault.from } : undefined;
}

function firstFault(query: string): Fault | undefined {
  const code = withoutStrings(query);
  if (VARIABLE.test(code)) return undefined;
  const unbalanced = faultInBrackets(code);
  if (unbalanced || (code.match(OPERATIONS)?.length ?? 0) > MOST_OPERATIONS) return unbalanced;
  const tree = parser.parse(forGrammar(query, code));
  const nodes = nodesOf(tree);
  const ungrammatical = faultInSyntax(nodes, code);
  if (ungrammatical) return ungrammatical;
  for (const node of nodes) {
    const reason = NODE_CHECKS[node.name]?.(node, query);
    if (reason) return { reason, at: node.from };
  }
  return faultInTypes(tree, query);
}

/** Gives undefined for a query that some release of Prometheus takes, or that has a variable outside its strings. */
export function faultInQuery(written: string): { reason: string; line: number; column: number } | undefined {
  const query = withoutComments(written.replace(/\r\n?/g, "\n"));
  const fault = firstFault(query);
  // Prometheus 3 renamed this function.
  if (fault?.reason === 'there is no function "holt_winters"')
    return faultInQuery(query.replaceAll("holt_winters", "double_exponential_smoothing"));
  // The grammar knows these two only in durations.
  if (!fault || /"(min|max)_of"$/.test(fault.reason)) return undefined;
  const lines = query.slice(0, fault.at).split("\n");
  return { reason: fault.reason, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
