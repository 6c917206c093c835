/** Turns results into the diagnostics of each file. */

import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import type { Diagnostic, DiagnosticRelatedInformation, Range } from "vscode-languageserver";
import { parseDocuments } from "../document/parse.ts";
import type { Reader } from "../model/checker.ts";
import type { Finding, InputError, Notice, Results, SourceLocation } from "../model/results.ts";
import { SourceText } from "../model/source-text.ts";
import { notesOn } from "../report/wording.ts";
import { orElse, UserError } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { formatLocation } from "../util/words.ts";
import { MANIFEST_NAME } from "../workspace/find.ts";
import { readText } from "../workspace/text.ts";
import { STANDARD_INPUT, typeOf } from "../workspace/workspace.ts";
import type { RulePages } from "./pages.ts";
import type { Project } from "./project.ts";
import { rangeAt, rangeOfSpan, type ShownText, TOP } from "./ranges.ts";

export const SOURCE = "wardpack";
const SEVERITIES = { error: 1, warning: 2, info: 3 } as const;
const UNNECESSARY = 1;
const FETCHING = 'the server fetches nothing, but it uses what "wardpack check --allow-remote" has fetched';

export interface Mark {
  diagnostic: Diagnostic;
  finding?: Finding;
}

export class Marks {
  /** The key is the real path. */
  readonly byFile = new Map<string, Mark[]>();
  readonly #texts = new Map<string, ShownText | undefined>();
  readonly #known = new Set<string>();

  constructor(
    private readonly project: Project,
    /** These are the real paths of the open files. */
    private readonly open: string[],
  ) {}

  async addResults({ errors, findings, notices }: Results, pages: RulePages, reader: () => Reader): Promise<void> {
    for (const error of await this.#withOneForSyntax(errors, reader)) this.#addError(error);
    for (const finding of findings) this.#addFinding(finding, pages);
    for (const notice of notices) this.#addNotice(notice);
  }

  /** Nothing was judged. Each open file says so, since it would otherwise seem to pass. */
  addFailure(error: Error): void {
    const places = error instanceof UserError ? error.places : [];
    for (const place of places) this.#addError(place);
    const cause = error instanceof UserError ? error.message : `wardpack has a bug: ${error.message}`;
    const message = `this file was not checked: ${cause.split("\n", 1)[0]}`;
    for (const path of this.open.filter((each) => !this.byFile.has(each)))
      this.#put(path, { range: this.#topOf(path), severity: SEVERITIES.error, message });
  }

  /** Every rendering that reads broken YAML fails for that, some at another file. The parser's own words say it best. */
  async #withOneForSyntax(all: InputError[], reader: () => Reader): Promise<InputError[]> {
    let errors = all;
    for (const path of all.some(({ unrendered }) => unrendered?.isFault) ? this.open : []) {
      const text = MANIFEST_NAME.test(basename(path)) ? this.#textAt(path)?.text : undefined;
      const fault = text && (await parseDocuments(reader(), text.bytes)).fault;
      if (!text || !fault) continue;
      const own = errors.filter(({ file }) => this.project.pathOf(file) === path);
      const echoes = own.filter(({ message }) => message.includes(fault.message));
      // A template is no YAML until it is rendered.
      if (echoes.length === 0 && (own.length > 0 || text.bytes.includes("{{"))) continue;
      const mark = { file: path, ...text.position(fault.offset), message: fault.message };
      errors = [mark, ...errors.filter((error) => !echoes.includes(error))];
    }
    return errors;
  }

  #addError(error: InputError): void {
    const message = error.message.includes("--allow-remote") ? `${error.message}\nnote: ${FETCHING}` : error.message;
    this.#addAt(error, { severity: SEVERITIES.error, message });
  }

  #addNotice(notice: Notice): void {
    const { kind, message } = notice;
    const severity = kind === "invalid-ignore" ? SEVERITIES.warning : SEVERITIES.info;
    const isNeedless = kind === "unused-ignore" || kind === "stale-baseline-entry";
    this.#addAt(notice, { severity, message, code: kind, ...(isNeedless && { tags: [UNNECESSARY] }) });
  }

  #addFinding(finding: Finding, pages: RulePages): void {
    const { rule, severity, message, help, written, renderings, template, givenAt = [] } = finding;
    const href = pages.linkTo(rule);
    const lines = [message, ...(help ? [`help: ${help}`] : [])];
    if (renderings) lines.push(...notesOn(finding).map((note) => `note: ${note}`));
    const common = {
      ...{ severity: SEVERITIES[severity], message: lines.join("\n"), code: rule },
      ...(href && { codeDescription: { href } }),
    };
    const printedBy = (place?: SourceLocation) => this.#related(place, "this template prints the field");
    // A packaged chart's template is no file, and then the values are the only place to show.
    const values = givenAt.filter((place) => this.#textAt(this.project.pathOf(place.file)));
    for (const place of values) this.#addAt(place, { ...common, ...printedBy(finding) }, finding);
    const path = this.project.pathOf(finding.file);
    const shown = this.#textAt(path);
    if (written && shown) this.#put(path, { ...common, range: rangeOfSpan(shown, written.span) }, finding);
    else if (shown || values.length === 0) this.#addAt(finding, { ...common, ...printedBy(template) }, finding);
  }

  #related(
    place: SourceLocation | undefined,
    message: string,
  ): { relatedInformation?: DiagnosticRelatedInformation[] } {
    const path = place && this.project.pathOf(place.file);
    const shown = path && this.#textAt(path);
    if (!shown) return {};
    const location = { uri: pathToFileURL(path).href, range: rangeAt(shown, place.line, place.column) };
    return { relatedInformation: [{ location, message }] };
  }

  /** What lies in no file that an editor could open is shown at the top of those that are open. */
  #addAt(place: SourceLocation, diagnostic: Omit<Diagnostic, "range">, finding?: Finding): void {
    const path = this.project.pathOf(place.file);
    const shown = this.#textAt(path);
    if (shown) this.#put(path, { ...diagnostic, range: rangeAt(shown, place.line, place.column) }, finding);
    const message = `${formatLocation(place)}: ${diagnostic.message}`;
    for (const each of shown ? [] : this.open) this.#put(each, { ...diagnostic, message, range: this.#topOf(each) });
  }

  #put(path: string, diagnostic: Diagnostic, finding?: Finding): void {
    const key = JSON.stringify([path, diagnostic]);
    if (this.#known.has(key)) return;
    this.#known.add(key);
    getOrSet(this.byFile, path, () => []).push({ diagnostic: { ...diagnostic, source: SOURCE }, finding });
  }

  #topOf(path: string): Range {
    const shown = this.#textAt(path);
    return shown ? rangeAt(shown) : TOP;
  }

  #textAt(path: string): ShownText | undefined {
    const { workspace } = this.project;
    const read = (): ShownText | undefined =>
      path === STANDARD_INPUT || typeOf(workspace, path) === "file"
        ? { text: new SourceText(path, readText(workspace, path)), showsMark: this.open.includes(path) }
        : undefined;
    return getOrSet(this.#texts, path, () => orElse(read, undefined));
  }
}
