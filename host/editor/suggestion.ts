/** Gives one finding's fix as edits, for reports that offer it. */

import { spansIn } from "../document/masked-spans.ts";
import type { Finding } from "../model/results.ts";
import type { SourceText } from "../model/source-text.ts";
import { Checker } from "../runtime/checker.ts";
import { PolicyModule } from "../runtime/module.ts";
import { once } from "../util/once.ts";
import type { TreeChange } from "./changes.ts";
import type { EditableDocument } from "./document.ts";
import { EditableFile } from "./file.ts";
import { operationsOn } from "./object.ts";
import { Obstacle, orObstacle } from "./obstacle.ts";
import { Moved, membersOf } from "./serialize.ts";
import type { TextEdit } from "./text-edits.ts";

/** To read a larger document again for each of its findings would take quadratic time. */
const LARGEST_CONFIRMED = 32 * 2 ** 10;

/** A report goes file by file, so only the last one is kept. Each module has its own text of it. */
let opened: { file: EditableFile; documents: (EditableDocument | Obstacle)[] } | undefined;
const reader = once(() => new Checker(PolicyModule.load("all")));

function documentAt({ bytes }: SourceText, offset: number): EditableDocument | Obstacle {
  if (!opened || (opened.file.bytes !== bytes && !opened.file.bytes.equals(bytes)))
    opened = { file: new EditableFile(reader(), bytes), documents: [] };
  const { file, documents } = opened;
  const index = file.indexAt(offset);
  documents[index] ??= file.open(index);
  return documents[index];
}

function holdsMoved(value: unknown): boolean {
  return value instanceof Moved || membersOf(value).some(([, inner]) => holdsMoved(inner));
}

/** A value that moves is the user's own, and may be secret. */
function quotesSource(change: TreeChange): boolean {
  return holdsMoved(change.kind === "add" ? change.member[1] : change.kind === "replace" && change.value);
}

/** The edits to `finding.written.text` apply its fix alone. There are none if they would quote a secret. */
export function suggestedEdits({ written, fix, object }: Finding): TextEdit[] | undefined {
  if (!written || !fix) return undefined;
  const offset = written.span.start;
  const document = documentAt(written.text, offset);
  if (document instanceof Obstacle) return undefined;
  const plan = orObstacle(() => document.plan(operationsOn(document, { offset, object, patch: fix.patch })));
  if (plan instanceof Obstacle || plan.changes.some(quotesSource)) return undefined;
  const edits = document.editsFor([plan]);
  // An edit that rewrites a value, if only to put it in quotes, spells it out.
  const isMasked = ({ span }: TextEdit): boolean => span.end > span.start && spansIn(written.masked(), span).length > 0;
  if (edits?.some(({ text }) => text !== "") && edits.some(isMasked)) return undefined;
  const isLarge = document.source.span.end - document.source.span.start > LARGEST_CONFIRMED;
  return edits && (isLarge || document.onlyAddsLines(plan) || document.confirms([plan], edits)) ? edits : undefined;
}
