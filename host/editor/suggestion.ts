/** One finding's fix as edits, for reports that offer it. */

import { spansIn } from "../document/masked-spans.ts";
import type { Finding } from "../model/results.ts";
import type { SourceText } from "../model/source-text.ts";
import { Checker } from "../runtime/checker.ts";
import { PolicyModule } from "../runtime/module.ts";
import type { Change } from "./changes.ts";
import type { EditableDocument } from "./document.ts";
import { EditableFile } from "./file.ts";
import { operationsOn } from "./object.ts";
import { Obstacle, orObstacle } from "./obstacle.ts";
import { Moved, membersOf } from "./spelling.ts";
import type { TextEdit } from "./text-edits.ts";

export type { TextEdit };

/** To read a larger document again for each of its findings would take quadratic time. */
const LARGEST_CONFIRMED = 32 * 2 ** 10;

const opened = new WeakMap<SourceText, { file: EditableFile; documents: (EditableDocument | Obstacle)[] }>();
let reader: Checker | undefined;

function documentAt(text: SourceText, offset: number): EditableDocument | Obstacle {
  reader ??= new Checker(PolicyModule.load("all"));
  const { file, documents } = opened.get(text) ?? { file: new EditableFile(reader, text.bytes), documents: [] };
  opened.set(text, { file, documents });
  const index = file.indexAt(offset);
  documents[index] ??= file.open(index);
  return documents[index];
}

function holdsMoved(value: unknown): boolean {
  return value instanceof Moved || membersOf(value).some(([, inner]) => holdsMoved(inner));
}

/** A value that moves is the user's own, and may be secret. */
function quotesSource(change: Change): boolean {
  return holdsMoved(change.kind === "add" ? change.member[1] : change.kind === "replace" && change.value);
}

/** The edits to `finding.written.text` that apply its fix alone, if it can be applied. They may quote no secret. */
export function suggestedEdits({ written, fix, object }: Finding): TextEdit[] | undefined {
  if (!written || !fix) return undefined;
  const offset = written.span.start;
  const document = documentAt(written.text, offset);
  if (document instanceof Obstacle) return undefined;
  const plan = orObstacle(() => document.plan(operationsOn(document, { offset, object, patch: fix.patch })));
  if (plan instanceof Obstacle || plan.changes.some(quotesSource)) return undefined;
  const edits = document.editsFor([plan]);
  // An edit that rewrites a value, if only to put it in quotes, spells it out.
  const masked = written.masked();
  if (edits?.some(({ text }) => text !== "") && edits.some(({ span }) => spansIn(masked, span).length > 0))
    return undefined;
  const isLarge = document.span.end - document.span.start > LARGEST_CONFIRMED;
  return edits && (isLarge || document.confirms([plan], edits)) ? edits : undefined;
}
