/** Finds the part of a template that printed a field, and the values which that part reads. */

import type { PathStep } from "../../render/field-path.ts";
import { getOrSet } from "../../util/once.ts";
import { type Action, type Branch, joined, type ValuePath } from "./actions.ts";
import type { Chart, Template } from "./chart.ts";
import { OUTPUT } from "./lines.ts";
import { nodesTowards } from "./locate.ts";
import type { OutlineNode } from "./outline.ts";
import { actionsIn, outlineIn, pathsFromTop, throughHelpers } from "./readings.ts";

interface Printers {
  /** These actions may have printed it. */
  actions: Action[];
  /** They name these values themselves. */
  direct: ValuePath[];
  /** They reach only these values, if that can be told. */
  reachable?: ValuePath[];
}

export interface Site extends Printers {
  /** These lead from the document towards the field. There are none if a helper prints the whole object. */
  nodes: OutlineNode[];
  /** The template has the field's own key. */
  isSpeltOut: boolean;
  /** Any of several items or keys that the template spells out could have printed it. */
  isAmbiguous?: boolean;
  /** These lie around the last node, the innermost first. */
  branches: Branch[];
}

const printers = new WeakMap<Template, Map<string, Printers>>();

function ownLines({ line, value, openLines }: OutlineNode): number[] {
  return value.includes(OUTPUT) ? [line, ...openLines] : openLines;
}

function allLines(node: OutlineNode): number[] {
  return [...ownLines(node), ...node.children.flatMap(allLines)];
}

function printersOn(root: Chart, template: Template, lines: number[] | undefined, valueLine?: number): Printers {
  const find = (): Printers => {
    const isPrinter = ({ line, keyword, helper }: Action): boolean =>
      // A condition amid a value chooses its text.
      helper === undefined && (keyword === undefined || line === valueLine) && (lines?.includes(line) ?? true);
    const actions = actionsIn(template).actions.filter(isPrinter);
    const [own, all] = [joined(actions), throughHelpers(root, joined(actions))];
    return {
      actions,
      direct: pathsFromTop(template, own),
      reachable: all.isOpen ? undefined : pathsFromTop(template, all),
    };
  };
  return getOrSet(
    getOrSet(printers, template, () => new Map()),
    `${lines} ${valueLine}`,
    find,
  );
}

export function siteOf(root: Chart, template: Template, object: unknown, fieldPath: PathStep[]): Site {
  const nodes = nodesTowards(outlineIn(template), object, fieldPath);
  const node = nodes.at(-1);
  if (!node) return { nodes, isSpeltOut: false, branches: [], ...printersOn(root, template, undefined) };
  const next = fieldPath[nodes.length - 1];
  const possible = next ? node.children.filter(({ key }) => key === undefined || key === next.key) : [];
  const lines = [...ownLines(node), ...possible.flatMap(allLines)];
  const branches = actionsIn(template).branches.filter(({ from, to }) => from <= node.line && node.line < to);
  // If nothing there could have printed it, the template is indented in a way that was misread.
  const isLost = next?.value !== undefined && lines.length + possible.length === 0;
  const found = printersOn(root, template, isLost ? undefined : lines, next ? undefined : node.line);
  return { nodes, isSpeltOut: !next, isAmbiguous: possible.length > 1, branches: branches.reverse(), ...found };
}
