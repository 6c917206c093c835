/** Holds the open files, gives each its project, and has the projects judged in turn as they change. */

import { homedir, tmpdir } from "node:os";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { PublishDiagnosticsParams } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Reader } from "../model/checker.ts";
import { Disk, realPath } from "../system/disk.ts";
import { orElse, orUserError, UserError } from "../util/errors.ts";
import { getOrSet } from "../util/once.ts";
import { isWithin } from "../util/paths.ts";
import { repositoryAround, STANDARD_INPUT, typeOf } from "../workspace/workspace.ts";
import { type Mark, Marks } from "./marks.ts";
import { Overtaken } from "./outputs.ts";
import { RulePages } from "./pages.ts";
import { type PipelineFactory, Project } from "./project.ts";

export interface Editor {
  publish(params: PublishDiagnosticsParams): void;
  /** Waits until what was published is written. */
  flush(): Promise<void>;
  logBug(text: string): void;
  /** A piece of work has ended, in whatever way. */
  rest(): void;
  cannotWatch(cause: string): void;
}

export interface Engine {
  pipelineOver: PipelineFactory;
  newReader(): Reader;
}

export interface OpenFile {
  document: TextDocument;
  /** This is its real path, or standard input for a text that has no file yet. */
  path: string;
  site: Site;
  /** These are the marks of one version of its text. */
  marked?: { version: number; marks: Mark[] };
}

/** This is a project with its state in the session. */
interface Site {
  key: string;
  project: Project;
  /** A change gives this signal to the work that is under way. */
  overtaking: AbortController;
  isDue: boolean;
  pages: RulePages;
  /** The editor shows this JSON for each of these addresses. */
  shown: Map<string, string>;
}

function pathOfUri(uri: string): string | undefined {
  return orElse(() => realPath(fileURLToPath(uri)), undefined);
}

/** An editor that is started at home, or a checkout of dotfiles, must not have everything below searched and rendered. */
function holdsManyProjects(folder: string): boolean {
  return [homedir(), tmpdir()].some((common) => isWithin(folder, realPath(common)));
}

export class Session {
  readonly files = new Map<string, OpenFile>();
  readonly #sites = new Map<string, Site>();
  #roots: string[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  readonly #startingFolder = process.cwd();

  constructor(
    private readonly editor: Editor,
    readonly engine: Engine,
  ) {}

  setRoots(uris: string[]): void {
    this.#roots = uris.flatMap((uri) => pathOfUri(uri) ?? []);
    for (const { document } of [...this.files.values()]) {
      this.close(document.uri);
      this.update(document);
    }
    for (const site of this.#sites.values()) this.#schedule(site);
  }

  /** Takes a file that was opened or edited. Other schemes show what is not the user's to edit, such as an old revision. */
  update(document: TextDocument): void {
    const { uri } = document;
    if (!this.files.has(uri)) {
      const path = uri.startsWith("untitled:") ? STANDARD_INPUT : pathOfUri(uri);
      if (path === undefined) return;
      this.files.set(uri, { document, path, site: this.#siteOf(uri, path) });
    }
    const { path, site } = Object.assign(this.files.get(uri) as OpenFile, { document });
    site.project.setText(path, document.getText());
    this.#schedule(site);
  }

  close(uri: string): void {
    const file = this.files.get(uri);
    if (!file) return;
    this.files.delete(uri);
    // The file may be open through a link too.
    const twin = this.#filesOf(file.site).find(({ path }) => path === file.path);
    file.site.project.setText(file.path, twin?.document.getText());
    this.#schedule(file.site);
  }

  /** The editor says that these files have changed on the disk. */
  touch(uris: string[]): void {
    for (const { project } of this.#sites.values())
      for (const uri of uris) {
        const path = pathOfUri(uri);
        if (path !== undefined) project.disk.touch(path);
      }
  }

  /**
   * Runs `work` after all that is waiting, and again if anything else in the project changes meanwhile. It throws
   * `Overtaken` only if the file itself is edited or closed, since an editor does not repeat its request.
   */
  async inTurn<T>(
    { site, document }: OpenFile,
    work: (project: Project, signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const { uri, version } = document;
    for (;;) {
      const { signal } = site.overtaking;
      try {
        return await this.#enqueue(async () => {
          this.#enter(site);
          const result = await work(site.project, signal);
          if (signal.aborted) throw new Overtaken();
          return result;
        });
      } catch (error) {
        const now = this.files.get(uri);
        if (!(error instanceof Overtaken) || now?.site !== site || now.document.version !== version) throw error;
      }
    }
  }

  #enqueue<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(task);
    this.#queue = done.then(this.editor.rest, this.editor.rest);
    return done;
  }

  /** The pipeline starts paths, and the search for settings, at the working folder. */
  #enter({ project: { root } }: Site): void {
    orUserError(`cannot enter ${root}`, () => process.chdir(root));
  }

  /** A file outside the editor's folders is judged with its Git checkout, and without one by itself. */
  #siteOf(uri: string, path: string): Site {
    const disk = new Disk();
    const holders = this.#roots.filter((root) => path !== STANDARD_INPUT && isWithin(root, path));
    const [innermost] = holders.sort((a, b) => b.length - a.length);
    const candidates = path === STANDARD_INPUT ? [] : [innermost, repositoryAround(disk, dirname(path))];
    const folder = candidates.find((each) => each !== undefined && !holdsManyProjects(each));
    const beside = path === STANDARD_INPUT ? this.#roots[0] : dirname(path);
    const root = folder ?? (beside && typeOf(disk, beside) === "folder" ? beside : this.#startingFolder);
    const key = folder ?? uri;
    return getOrSet(this.#sites, key, () => {
      const listener = { changed: () => this.#schedule(site), cannotWatch: this.editor.cannotWatch };
      const project = new Project(root, folder === undefined, this.engine.pipelineOver, listener);
      const state = { overtaking: new AbortController(), isDue: false, pages: new RulePages([]), shown: new Map() };
      const site: Site = { key, project, ...state };
      return site;
    });
  }

  #filesOf(site: Site): OpenFile[] {
    return [...this.files.values()].filter((file) => file.site === site);
  }

  #schedule(site: Site): void {
    site.overtaking.abort();
    site.overtaking = new AbortController();
    if (site.isDue) return;
    site.isDue = true;
    this.#enqueue(async () => {
      await this.#letMessagesIn(site);
      site.isDue = false;
      await this.#refresh(site, site.overtaking.signal);
    }).catch((error) => this.editor.logBug(error?.stack ?? String(error)));
  }

  /** The connection hands over one message a turn, and a burst of edits should be judged once. */
  async #letMessagesIn(site: Site): Promise<void> {
    for (let seen: unknown; seen !== site.overtaking; ) {
      seen = site.overtaking;
      await nextTurn();
      await nextTurn();
    }
  }

  async #refresh(site: Site, signal: AbortSignal): Promise<void> {
    const { project } = site;
    const open = [...new Set(this.#filesOf(site).map(({ path }) => path))];
    const show = async (fill: (marks: Marks) => Promise<void> | void): Promise<void> => {
      const marks = new Marks(project, open);
      await fill(marks);
      // An edit may have come while the work did not pause.
      await this.#letMessagesIn(site);
      if (signal.aborted) return;
      this.#publish(site, marks.byFile);
      // The next work would hold up the writing.
      await this.editor.flush();
    };
    if (project.isIdle) {
      this.#publish(site, new Map());
      // A folder keeps its renderings for the next file that is opened in it.
      if (project.isLone) this.#drop(site);
      return;
    }
    try {
      this.#enter(site);
      for await (const results of project.check(signal)) {
        site.pages = new RulePages(results.modules);
        await show((marks) => marks.addResults(results, site.pages, this.engine.newReader));
      }
    } catch (error) {
      // The work may have waited for a program that was ended for an earlier edit.
      if (error instanceof Overtaken) return signal.aborted ? undefined : this.#schedule(site);
      if (!(error instanceof UserError)) this.editor.logBug((error as Error)?.stack ?? String(error));
      await show((marks) => marks.addFailure(error as Error));
    }
  }

  #drop({ key, project }: Site): void {
    project.disk.close();
    this.#sites.delete(key);
  }

  #publish(site: Site, byFile: Map<string, Mark[]>): void {
    const [before, now] = [site.shown, new Map<string, string>()];
    site.shown = now;
    const show = (uri: string, marks: Mark[], version?: number): void => {
      const diagnostics = marks.map(({ diagnostic }) => diagnostic);
      now.set(uri, JSON.stringify([diagnostics, version]));
      if (now.get(uri) !== before.get(uri)) this.editor.publish({ uri, version, diagnostics });
    };
    const open = [...this.files.values()];
    for (const [path, marks] of byFile)
      if (!open.some((file) => file.path === path)) show(pathToFileURL(path).href, marks);
    for (const uri of before.keys())
      if (!now.has(uri) && !this.files.has(uri)) this.editor.publish({ uri, diagnostics: [] });
    for (const file of this.#filesOf(site)) {
      const { uri, version } = file.document;
      file.marked = { version, marks: byFile.get(file.path) ?? [] };
      show(uri, file.marked.marks, version);
    }
  }
}
