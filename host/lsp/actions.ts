/** Offers a finding's fix, a comment that hides it, and all safe fixes of a file. */

import { pathToFileURL } from "node:url";
import { diffLines } from "diff";
import type { CodeAction, CodeActionParams, TextEdit, WorkspaceEdit } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../model/results.ts";
import { orElse } from "../util/errors.ts";
import { readText } from "../workspace/text.ts";
import { ignoringEdit } from "./ignore-comment.ts";
import type { Mark } from "./marks.ts";
import { Overtaken } from "./outputs.ts";
import { overlap } from "./ranges.ts";
import type { OpenFile, Session } from "./session.ts";

export const QUICK_FIX = "quickfix";
export const FIX_ALL = "source.fixAll";
/** An editor's settings can name this kind to get the fixes of this server alone. */
export const OWN_FIX_ALL = `${FIX_ALL}.wardpack`;

export interface Abilities {
  /** The editor asks for an action's edit only once the action is chosen. */
  resolvesEdits: boolean;
  /** It refuses an edit that was made for another version of the text. */
  checksVersions: boolean;
}

/** This says which fix an action stands for. One without a mark stands for all safe fixes. */
interface Reference {
  uri: string;
  version: number;
  mark?: string;
}

/** A fix cannot be made, for the reason in the message. */
export class NotFixed extends Error {}

function keyOf({ diagnostic: { code, range, message } }: Mark): string {
  return JSON.stringify([code, range, message]);
}

/** No fix can edit a template, or the values behind it. */
function isFixable(finding: Finding | undefined): finding is Finding & Required<Pick<Finding, "fix">> {
  return finding?.fix !== undefined && !finding.input?.rendered?.isTemplated;
}

/** Only the lines that differ are replaced, so that the cursor and other marks stay where they are. */
function editsTo(document: TextDocument, text: string): TextEdit[] {
  const edits: { start: number; end: number; newText: string }[] = [];
  let at = 0;
  for (const { added, removed, value } of diffLines(document.getText(), text)) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    if (edits.at(-1)?.end !== start) edits.push({ start, end: start, newText: "" });
    const edit = edits.at(-1) as (typeof edits)[number];
    [edit.end, edit.newText] = [at, edit.newText + (added ? value : "")];
  }
  return edits.map(({ start, end, newText }) => ({
    range: { start: document.positionAt(start), end: document.positionAt(end) },
    newText,
  }));
}

export class Actions {
  constructor(
    private readonly session: Session,
    private readonly abilities: Abilities,
  ) {}

  async offer({ textDocument: { uri }, range, context: { only } }: CodeActionParams): Promise<CodeAction[]> {
    const file = this.session.files.get(uri);
    const isWanted = (kind: string): boolean => only?.some((each) => `${kind}.`.startsWith(`${each}.`)) ?? true;
    // An editor asks for these when it saves, and then needs the edit at once.
    const wantsFixAll = only !== undefined && isWanted(OWN_FIX_ALL);
    // The first judgement may take long, and editors wait for every server before they show a menu.
    if (!file || (!file.marked && !wantsFixAll)) return [];
    const { version } = file.document;
    if (wantsFixAll || file.marked?.version !== version) await this.session.inTurn(file, async () => {});
    const marks = file.marked?.version === version ? file.marked.marks : [];

    const [fixes, ignores]: [CodeAction[], CodeAction[]] = [[], []];
    // A cursor anywhere on a mark's line means that mark.
    const lines = { start: { ...range.start, character: 0 }, end: { ...range.end, character: Infinity } };
    for (const mark of isWanted(QUICK_FIX) ? marks.filter(({ diagnostic }) => overlap(diagnostic.range, lines)) : []) {
      const { finding, diagnostic } = mark;
      const common = { kind: QUICK_FIX, diagnostics: [diagnostic] };
      if (isFixable(finding)) {
        const { rule, help, message, fix } = finding;
        const title = `Fix ${rule}${fix.safe ? "" : " (unsafe)"}: ${help || message}`;
        fixes.push({ ...common, title, isPreferred: fix.safe, data: { uri, version, mark: keyOf(mark) } });
      }
      const ignore = finding && (await this.#ignoring(file, finding));
      const isNew = !ignores.some(({ edit }) => JSON.stringify(edit) === JSON.stringify(ignore?.edit));
      if (ignore && isNew) ignores.push({ ...common, ...ignore });
    }
    const all: CodeAction[] = [];
    if (isWanted(OWN_FIX_ALL) && marks.some(({ finding }) => isFixable(finding) && finding.fix.safe)) {
      const kind = isWanted(FIX_ALL) ? FIX_ALL : OWN_FIX_ALL;
      all.push({ kind, title: "Apply all of wardpack's safe fixes", data: { uri, version } });
    }
    const { resolvesEdits } = this.abilities;
    return [
      ...(resolvesEdits ? fixes : await this.#withEdits(fixes)),
      ...ignores,
      ...(resolvesEdits && !wantsFixAll ? all : await this.#withEdits(all)),
    ];
  }

  /** Gives the action with its edit. As with --fix, that takes building the kustomizations which use the file. */
  async resolve(action: CodeAction): Promise<CodeAction> {
    if (action.edit || !action.data) return action;
    const { uri, version, mark }: Reference = action.data;
    const file = this.session.files.get(uri);
    if (file?.document.version !== version) throw new Overtaken();
    const fixed = await this.session.inTurn(file, async (project, signal) => {
      if (mark === undefined) return (await project.fixAll(file.path, signal)) ?? "none of the fixes can be made";
      const finding = file.marked?.marks.find((each) => keyOf(each) === mark)?.finding;
      return finding ? project.fix(finding, file.path, signal) : "the finding is gone";
    });
    if (typeof fixed === "string") throw new NotFixed(`not fixed, since ${fixed}`);
    return { ...action, edit: this.#editOf(uri, version, editsTo(file.document, fixed.toString())) };
  }

  /** Leaves out the actions whose fixes cannot be made. */
  async #withEdits(actions: CodeAction[]): Promise<CodeAction[]> {
    const resolved: CodeAction[] = [];
    for (const action of actions) {
      try {
        resolved.push(await this.resolve(action));
      } catch (error) {
        if (!(error instanceof NotFixed)) throw error;
      }
    }
    return resolved;
  }

  /** The comment has to stand where `check` reports the finding, which for a chart's values is the template. */
  async #ignoring(file: OpenFile, finding: Finding): Promise<Pick<CodeAction, "title" | "edit"> | undefined> {
    const { rule, line } = finding;
    const { project } = file.site;
    const path = project.pathOf(finding.file);
    const { document } =
      (path === file.path ? file : [...this.session.files.values()].find((each) => each.path === path)) ?? {};
    const onDisk = (): string =>
      readText(project.workspace, path)
        .toString()
        .replace(/^\ufeff/, "");
    const text = document?.getText() ?? orElse(onDisk, undefined);
    const edit = text && line && (await ignoringEdit(text, line, rule, this.session.engine.newReader()));
    if (!edit) return undefined;
    const title = `Ignore ${rule} ${path === file.path ? "here" : `in ${finding.file}`}`;
    return { title, edit: this.#editOf(document?.uri ?? pathToFileURL(path).href, document?.version ?? null, [edit]) };
  }

  #editOf(uri: string, version: number | null, edits: TextEdit[]): WorkspaceEdit {
    return this.abilities.checksVersions
      ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
      : { changes: { [uri]: edits } };
  }
}
