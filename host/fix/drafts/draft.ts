/** A draft is a file's text while fixes are applied to it in memory. */

import { EditableFile } from "../../editor/file.ts";
import type { TextEdit } from "../../editor/text-edits.ts";
import type { Reader } from "../../model/checker.ts";
import type { Finding, Fix } from "../../model/results.ts";
import { Overlay } from "../../workspace/overlay.ts";
import { asUtf8 } from "../../workspace/text.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME, type Workspace } from "../../workspace/workspace.ts";
import { encodedLike } from "./encoding.ts";
import { objectionToReplacing } from "./replace-file.ts";

/** A round makes the fixes that the one before collided with or made possible, so sound rules need few. */
const MOST_ROUNDS = 10;
const UNSETTLED = "the rule's fixes do not come to an end in this file";

export type Fixable = Finding & Required<Pick<Finding, "written">> & { fix: Fix };

export class Draft {
  readonly original: Buffer;
  bytes: Buffer;
  /** Each round's edits are to the text that the round before gave. */
  rounds: { edits: TextEdit[]; rules: Set<string> }[] = [];
  /** These are the file's own bytes, of which `original` is the UTF-8. */
  readonly stored: Buffer;
  /** The whole file is left as it is for this reason. */
  #obstacle: string | undefined;
  readonly #unsettled = new Set<string>();
  readonly isPiped: boolean;

  constructor(
    readonly file: string,
    workspace: Workspace,
    willReplace: boolean,
  ) {
    this.isPiped = file === STANDARD_INPUT_NAME;
    this.stored = workspace.read(this.path);
    this.original = asUtf8(this.stored);
    this.bytes = this.original;
    if (willReplace && !this.isPiped) this.#obstacle = objectionToReplacing(file);
    // Bytes that are no text were read as U+FFFD, and would be written back as that.
    const isFaithful = encodedLike(this.stored, this.original).equals(this.stored);
    if (!isFaithful) this.#obstacle ??= "the file has bytes that are neither UTF-8 nor UTF-16; save it as UTF-8";
  }

  get path(): string {
    return this.isPiped ? STANDARD_INPUT : this.file;
  }

  get isChanged(): boolean {
    return this.rounds.length > 0;
  }

  get encoded(): Buffer {
    return this.isChanged ? encodedLike(this.stored, this.bytes) : this.stored;
  }

  /** Applies the fixes that do not collide, gives the impossible ones their obstacle, and says whether any was applied. */
  revise(findings: Fixable[], reader: Reader): boolean {
    for (const { rule, fix } of findings) fix.obstacle = this.#unsettled.has(rule) ? UNSETTLED : this.#obstacle;
    const requests = findings
      .filter(({ fix }) => fix.obstacle === undefined)
      .map(({ written, object, fix, rule }) => ({ offset: written.span.start, object, patch: fix.patch, fix, rule }));
    if (requests.length === 0) return false;
    const { bytes, edits, applied, refused } = new EditableFile(reader, this.bytes).revise(requests);
    for (const request of requests) request.fix.obstacle = refused.get(request);
    if (applied.length === 0) return false;
    const made = new Set(applied);
    this.bytes = bytes;
    this.rounds.push({ edits, rules: new Set(requests.flatMap((request) => (made.has(request) ? request.rule : []))) });
    if (this.rounds.length > MOST_ROUNDS) this.#startAgainWithoutLateRules();
    return true;
  }

  revert(): void {
    this.bytes = this.original;
    this.rounds = [];
  }

  /** Leaves the whole file as it was. */
  giveUp(obstacle: string): void {
    this.#obstacle = obstacle;
    this.revert();
  }

  /** The rules that still make fixes undo each other, or do not remove what they find. */
  #startAgainWithoutLateRules(): void {
    for (const { rules } of this.rounds.slice(-MOST_ROUNDS / 2)) {
      for (const rule of rules) this.#unsettled.add(rule);
    }
    this.revert();
  }
}

/** Gives the workspace as it would be with the drafts saved. */
export function withDrafts(workspace: Workspace, drafts: Draft[]): Workspace {
  return Overlay.withFiles(workspace, new Map(drafts.map(({ path, encoded }) => [path, encoded])));
}
