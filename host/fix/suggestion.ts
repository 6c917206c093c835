import type { Finding } from "../check/results.ts";
import type { Span } from "../runtime/checker.ts";

/** Bytes of a file, and the text that takes their place. */
export interface TextEdit {
  span: Span;
  text: string;
}

/** The edits to `finding.written.text` that apply its fix alone, if it can be applied. They may quote no secret. */
export function suggestedEdits(_finding: Finding): TextEdit[] | undefined {
  return undefined;
}
