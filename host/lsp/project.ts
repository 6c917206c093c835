/** Judges the open files of one folder, as `check --within` would if they were saved. */

import { join, relative, resolve } from "node:path";
import { Fixer, type FixOptions } from "../fix/fixer.ts";
import { isPackName } from "../model/catalogue.ts";
import type { Finding, Results } from "../model/results.ts";
import type { FileTarget, Services } from "../pipeline/options.ts";
import type { Judgement, Pipeline } from "../pipeline/pipeline.ts";
import { addressesFolder } from "../remote/cache/cache.ts";
import { orElse } from "../util/errors.ts";
import { Overlay } from "../workspace/overlay.ts";
import { STANDARD_INPUT, STANDARD_INPUT_NAME, type Workspace } from "../workspace/workspace.ts";
import { KeptOutputs, Overtaken } from "./outputs.ts";
import { type DiskChanges, type DiskListener, WatchedDisk } from "./watched-disk.ts";

export type PipelineFactory = (
  workspace: Workspace,
  services: Pick<Services, "programOutputs" | "forecasting">,
) => Pipeline;

/** Gives a workspace that answers as whichever `current` gives at the time. */
function following(current: () => Workspace): Workspace {
  return {
    read: (path) => current().read(path),
    stat: (path) => current().stat(path),
    list: (folder) => current().list(folder),
    realPath: (path) => current().realPath(path),
    linkAt: (path) => current().linkAt(path),
    isTracked: (path) => current().isTracked(path),
    editsIn: (paths) => current().editsIn(paths),
  };
}

/** Its methods take turns, and the working folder is `root` meanwhile. */
export class Project {
  readonly disk: WatchedDisk;
  /** This is the workspace as the last judgement saw it. */
  workspace: Workspace;
  readonly #outputs = new KeptOutputs((paths) => this.disk.follow(paths));
  readonly #forecasting = { isWanted: false, wasUsed: false };
  /** The keys are the real paths of the open files. */
  readonly #texts = new Map<string, Buffer>();
  /** The last judgement that was begun saw these. */
  #seen = new Map<string, Buffer>();
  /** These have changed since the last judgement that came to its end with real builds. */
  readonly #edited = new Set<string>();
  #onDisk = { paths: new Set<string>(), isReshaped: false };
  #last: { pipeline: Pipeline; judgement: Judgement } | undefined;

  constructor(
    readonly root: string,
    /** Its one text has no folder to be judged with. */
    readonly isLone: boolean,
    private readonly pipelineOver: PipelineFactory,
    listener: DiskListener,
  ) {
    const changed = (changes: DiskChanges): void => {
      for (const path of changes.paths) this.#onDisk.paths.add(path);
      this.#onDisk.isReshaped ||= changes.isReshaped;
      listener.changed(changes);
    };
    this.disk = new WatchedDisk({ ...listener, changed });
    this.workspace = this.disk;
  }

  get isIdle(): boolean {
    return this.#texts.size === 0;
  }

  /** Without a text, the file is closed. */
  setText(path: string, text: string | undefined): void {
    if (text === undefined) this.#texts.delete(path);
    else this.#texts.set(path, Buffer.from(text));
  }

  /** Where a build can be foretold, the results of that come first. The last ones rest on real programs alone. */
  async *check(signal: AbortSignal): AsyncGenerator<Results> {
    for (const isWanted of [true, false]) {
      this.#forecasting.isWanted = isWanted;
      const { pipeline, judgement } = await this.#judge(signal).finally(() => {
        this.#forecasting.isWanted = false;
      });
      yield await pipeline.finish(judgement);
      if (!this.#forecasting.wasUsed) return;
    }
  }

  /** Gives the text of the finding's file with that one fix, or else why it cannot be made. */
  async fix(finding: Finding, path: string, signal: AbortSignal): Promise<Buffer | string> {
    const { judgement } = await this.#judge(signal);
    const fixer = this.#fixerFor(judgement, path, { allowsUnsafe: true });
    const apply = (): Promise<boolean> => fixer.apply([finding], judgement.collected);
    // A fix that a trial build has refused gets its obstacle in the next round.
    if ((await apply()) && fixer.changed.length === 0) await apply();
    return fixer.changed[0]?.bytes ?? finding.fix?.obstacle ?? "the fix would change nothing";
  }

  /** Gives the file's text as `check --fix` would leave it, if that differs. */
  async fixAll(path: string, signal: AbortSignal): Promise<Buffer | undefined> {
    const judgeWith = async (trial?: Buffer): Promise<Judgement> => {
      const { judgement } = await this.#judge(signal, trial && [path, trial]);
      const { results } = judgement;
      results.findings = results.findings.filter(({ file }) => this.pathOf(file) === path);
      return judgement;
    };
    const fixer = this.#fixerFor(await judgeWith(), path, { judge: ([draft]) => judgeWith(draft?.bytes) });
    await fixer.settle();
    return fixer.changed[0]?.bytes;
  }

  /** Gives the real path of what results call `file`. */
  pathOf(file: string): string {
    return file === STANDARD_INPUT_NAME ? STANDARD_INPUT : this.workspace.realPath(resolve(this.root, file));
  }

  #fixerFor(judgement: Judgement, path: string, options: Partial<FixOptions>): Fixer {
    // A fixer needs the workspace to stay as it is while the drafts are judged.
    const pipeline = this.pipelineOver(this.workspace, { programOutputs: this.#outputs });
    pipeline.options.render.keepsRenderings = false;
    return new Fixer(pipeline, judgement, [path], { allowsUnsafe: false, writes: false, ...options });
  }

  /** `trial` stands in for the text of one open file. */
  async #judge(signal: AbortSignal, trial?: [path: string, text: Buffer]) {
    if (signal.aborted) throw new Overtaken();
    this.#outputs.heed(signal);
    this.#forecasting.wasUsed = false;
    this.#catchUp(new Map([...this.#texts, ...(trial ? [trial] : [])]));
    try {
      const last = (await this.#resume(signal)) ?? (await this.#startOver());
      this.#last = last;
      if (!this.#forecasting.wasUsed) this.#edited.clear();
      return last;
    } finally {
      this.#outputs.trim();
    }
  }

  #catchUp(texts: Map<string, Buffer>): void {
    const { isReshaped } = this.#onDisk;
    const paths = [...this.#onDisk.paths];
    this.#onDisk = { paths: new Set(), isReshaped: false };
    this.disk.forget({ paths, isReshaped });
    this.#outputs.forget(paths);
    for (const path of paths) this.#edited.add(path);
    const hasSameFiles = texts.size === this.#seen.size && [...texts.keys()].every((path) => this.#seen.has(path));
    if (isReshaped || !hasSameFiles) this.#last = undefined;
    for (const [path, text] of texts) if (!this.#seen.get(path)?.equals(text)) this.#edited.add(path);
    this.#seen = texts;
    // A program needs no copy of a file that is saved.
    const isSaved = (path: string, text: Buffer): boolean =>
      path !== STANDARD_INPUT && orElse(() => this.disk.read(path).equals(text), false);
    const unsaved = [...texts].filter(([path, text]) => !isSaved(path, text));
    this.workspace = unsaved.length > 0 ? Overlay.withFiles(this.disk, unsaved) : this.disk;
  }

  async #resume(signal: AbortSignal) {
    const last = this.#last;
    this.#last = undefined;
    try {
      const judgement = await last?.pipeline.rejudge(last.judgement, [...this.#edited]);
      return last && judgement && { pipeline: last.pipeline, judgement };
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      // A rendering that was kept may itself hold work that an earlier edit overtook.
      if (!signal.aborted) return undefined;
      this.#last = last;
      throw error;
    }
  }

  async #startOver() {
    const pipeline = this.pipelineOver(
      following(() => this.workspace),
      { programOutputs: this.#outputs, forecasting: this.#forecasting },
    );
    const { render } = pipeline.options;
    render.hasUnsavedText = this.workspace !== this.disk;
    const paths = [...this.#seen.keys()].sort().map((path) => (path === STANDARD_INPUT ? path : this.#nameOf(path)));
    const target: FileTarget = this.isLone ? { paths, mayBeOther: true } : { paths, within: "." };
    this.disk.follow([addressesFolder(), join(this.root, ".git/HEAD"), join(this.root, ".git/config")]);
    try {
      // An open wardpack.yaml is read even if no open file needs it.
      for (const path of paths) await pipeline.prepare(path);
      return { pipeline, judgement: await this.#outputs.needing(() => pipeline.judge(target)) };
    } finally {
      // The cache on the disk takes each file to stay as it is, which holds only until the next edit.
      render.keepsRenderings = false;
      const listed = pipeline.configs.all.flatMap(({ policies }) => policies.map(({ module }) => module));
      this.disk.follow([...listed, ...pipeline.options.policies].filter((module) => !isPackName(module)));
    }
  }

  #nameOf(path: string): string {
    const name = relative(this.root, path);
    return name === STANDARD_INPUT ? `./${name}` : name;
  }
}
