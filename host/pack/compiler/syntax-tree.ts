/** Walks the compiler's syntax tree, for which it has no visitor of its own. */
import type * as syntax from "assemblyscript";

export type Syntax = typeof syntax;

/** A visitor returns a node's replacement, or nothing to go on into its parts. The parent holds it in `field`. */
type Visitor = (node: syntax.Node, field: string) => syntax.Node | undefined;

export function rewriteParts(syntax: Syntax, parent: syntax.Node, visit: Visitor): void {
  const rewritten = (part: unknown, field: string): unknown => {
    if (Array.isArray(part)) return part.map((item) => rewritten(item, field));
    if (!(part instanceof syntax.Node)) return part;
    const replacement = visit(part, field);
    if (!replacement) rewriteParts(syntax, part, visit);
    return replacement ?? part;
  };
  for (const [field, part] of Object.entries(parent)) Object.assign(parent, { [field]: rewritten(part, field) });
}

/** Finds the file's `const` declarations outside any function, class or namespace. */
export function constantsOf(syntax: Syntax, source: syntax.Source): syntax.VariableDeclaration[] {
  return source.statements
    .flatMap((statement) => (statement instanceof syntax.VariableStatement ? statement.declarations : []))
    .filter((variable) => variable.is(syntax.CommonFlags.Const));
}
