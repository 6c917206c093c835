/** Prints the drafts as one patch for `git apply` or `patch -p1`. */

import { isAbsolute, relative, sep } from "node:path";
import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk } from "diff";
import type { Reader } from "../../model/checker.ts";
import { printNote, writeAll } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { coloursFor } from "../../report/terminal.ts";
import { realPath } from "../../system/disk.ts";
import { printable } from "../../util/printable.ts";
import type { Draft } from "../drafts/draft.ts";
import { isUtf16 } from "../drafts/encoding.ts";
import { hunksOf, linesOf } from "./hunks.ts";
import { secretLineTest } from "./secret-lines.ts";

/** Neither program patches through a link, so its target is named. A file outside the working folder is named from the root. */
function nameOf({ file, isPiped }: Draft): string {
  if (isPiped) return file;
  const target = realPath(file);
  const path = relative(realPath("."), target);
  const isOutside = path.startsWith(`..${sep}`) || isAbsolute(path);
  return (isOutside ? target : path).replaceAll(sep, "/").replace(/^\//, "");
}

function patchLines(name: string, hunks: StructuredPatchHunk[]): string[] {
  const names = { oldFileName: `a/${name}`, newFileName: `b/${name}`, oldHeader: undefined, newHeader: undefined };
  const lines = formatPatch({ ...names, hunks }, FILE_HEADERS_ONLY)
    .split("\n")
    .slice(0, -1);
  // A tab tells `patch` where a name with spaces ends.
  return lines.map((line, index) => (index < 2 && name.includes(" ") ? `${line}\t` : line));
}

/** A pipe gets the very bytes. A terminal gets nothing that it would act on. */
function shown(lines: string[]): string[] {
  if (!standardOutput.isTTY) return lines;
  const { bold, cyan, green, red } = coloursFor(standardOutput);
  const paints: Record<string, (text: string) => string> = { "@": cyan, "+": green, "-": red };
  return lines.map((line, index) => {
    const text = line.replace(/\r$/, "").split("\t").map(printable).join("\t");
    return (index < 2 ? bold : (paints[line.charAt(0)] ?? String))(text);
  });
}

/** A string says why the hunks cannot be shown. */
async function hunksFor(draft: Draft, reader: Reader): Promise<StructuredPatchHunk[] | string> {
  const { stored, original, bytes, rounds } = draft;
  if (isUtf16(stored)) return "it is in UTF-16";
  const edits = rounds.map((round) => round.edits);
  const isSecret = await secretLineTest(reader, original);
  return hunksOf(linesOf(original), linesOf(bytes), edits, isSecret) ?? "its hunks would show what may be a secret";
}

export async function printDiff(drafts: Draft[], reader: Reader): Promise<void> {
  const patches: string[] = [];
  const notes: string[] = [];
  for (const draft of drafts.toSorted((a, b) => (a.file < b.file ? -1 : 1))) {
    const hunks = await hunksFor(draft, reader);
    if (typeof hunks === "string") notes.push(`the diff leaves out ${draft.file}, since ${hunks}; --fix mends it`);
    else patches.push(`${shown(patchLines(nameOf(draft), hunks)).join("\n")}\n`);
  }
  writeAll(standardOutput, patches);
  for (const note of notes) printNote(note);
}
