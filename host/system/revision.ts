/** Shows a checkout as it was at a Git revision. It writes nothing, not even Git's index. */

import { dirname, join, relative } from "node:path";
import { UserError } from "../util/errors.ts";
import { isWithin, pathsUpFrom } from "../util/paths.ts";
import { type Edit, Overlay } from "../workspace/overlay.ts";
import type { Revision } from "../workspace/revision.ts";
import { isRepositoryRoot, repositoryAround, type Workspace } from "../workspace/workspace.ts";
import { askGit, runGit } from "./git.ts";

const LINK = "120000";
const SUBMODULE = "160000";
const NOTHING = "000000";
const DEEPEN = '"git fetch --unshallow", or a checkout with its full history';

/** A partial clone would fetch what it lacks, so this allows no protocol unless the run may use the network. */
class Repository {
  constructor(
    readonly root: string,
    readonly allowsRemote: boolean,
  ) {}

  ask(...args: string[]): string | undefined {
    return askGit(this.root, args, this.#env)?.trim();
  }

  read(args: string[], input?: string): Buffer {
    const { status, stdout, stderr, error } = runGit(this.root, args, this.#env, input);
    if (status === 0) return stdout;
    const isPartial = !this.allowsRemote && this.ask("config", "--get-regexp", String.raw`^remote\..*\.promisor$`);
    const cause = isPartial
      ? "this partial clone lacks its files; add --allow-remote to fetch them"
      : (error?.message ?? stderr.toString().trim().split("\n")[0]);
    throw new UserError(`--base: Git cannot read the revision, since ${cause}`);
  }

  names(...args: string[]): string[] {
    return this.read(args).toString().split("\0").slice(0, -1);
  }

  blobs(ids: string[]): Buffer[] {
    const output = this.read(["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
    let at = 0;
    return ids.map((id) => {
      const start = output.indexOf("\n", at) + 1;
      const size = Number(output.toString("latin1", at, start).split(" ")[2]);
      if (Number.isNaN(size)) throw new UserError(`--base: this clone lacks the object ${id} of the revision`);
      at = start + size + 1;
      return output.subarray(start, at - 1);
    });
  }

  get #env(): NodeJS.ProcessEnv {
    return this.allowsRemote ? {} : { GIT_ALLOW_PROTOCOL: "none" };
  }
}

function commitOf(repository: Repository, revision: string): string {
  const parse = (...args: string[]): string | undefined => repository.ask("rev-parse", "--verify", "--quiet", ...args);
  const isShallow = (): boolean => repository.ask("rev-parse", "--is-shallow-repository") === "true";
  const commit = parse("--end-of-options", `${revision}^{commit}`);
  if (!commit) {
    const ofRemote = `origin/${revision}`;
    const remedy = parse(`${ofRemote}^{commit}`)
      ? `did you mean "${ofRemote}"?`
      : isShallow()
        ? `the clone is shallow, so get it with ${DEEPEN}`
        : "fetch it first";
    throw new UserError(`--base: this clone has no revision "${revision}"; ${remedy}`);
  }
  if (!/^refs\/(?:heads|remotes)\//.test(parse("--symbolic-full-name", "--end-of-options", revision) ?? ""))
    return commit;
  // A merge that is not yet committed has brought the other side's changes into the working tree.
  const common = repository.ask("merge-base", commit, "HEAD", ...(parse("MERGE_HEAD") ? ["MERGE_HEAD"] : []));
  if (common) return common;
  const cause = isShallow() ? ` in this shallow clone; get their history with ${DEEPEN}` : "; give a commit instead";
  throw new UserError(`--base: "${revision}" and HEAD have no common commit${cause}`);
}

interface Differences {
  edits: [path: string, edit: Edit][];
  moves: Map<string, string>;
  ignored: Set<string>;
}

function addDifferences(repository: Repository, commit: string, disk: Workspace, found: Differences): void {
  const pathOf = (name: string): string => join(repository.root, name.replace(/\/$/, ""));
  const folders = new Set(repository.names("ls-tree", "-r", "-d", "-z", "--name-only", commit).map(pathOf));
  const added = repository.names("ls-files", "-z", "--others", "--exclude-standard").map(pathOf);
  for (const name of repository.names("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"))
    found.ignored.add(pathOf(name));

  const files: { path: string; mode: string; id: string }[] = [];
  const fields = repository.names("diff-index", "-z", "--raw", "--find-renames", "--ignore-submodules=none", commit);
  for (let at = 0; at < fields.length; ) {
    const [mode = "", newMode, id = "", , status = ""] = String(fields[at++]).slice(1).split(" ");
    const path = pathOf(String(fields[at++]));
    if (status.startsWith("R")) {
      added.push(pathOf(String(fields[at++])));
      found.moves.set(added.at(-1) as string, path);
    }
    if (mode === NOTHING) added.push(path);
    else if (mode !== SUBMODULE) files.push({ path, mode, id });
    else if (newMode === SUBMODULE && isRepositoryRoot(disk, path)) {
      const inner = new Repository(path, repository.allowsRemote);
      if (!inner.ask("rev-parse", "--verify", "--quiet", `${id}^{commit}`))
        throw new UserError(`--base: the submodule ${relative(".", path)} lacks the commit ${id}; fetch it there`);
      addDifferences(inner, id, disk, found);
    }
  }
  // A new folder goes whole, since a generator may ask which folders there are.
  const isNew = (path: string): boolean => isWithin(repository.root, dirname(path)) && !folders.has(path);
  for (const path of added) found.edits.push([pathsUpFrom(path).findLast(isNew) ?? path, null]);
  for (const [index, bytes] of repository.blobs(files.map(({ id }) => id)).entries()) {
    const { path, mode } = files[index] as (typeof files)[number];
    found.edits.push([path, mode === LINK ? { link: bytes.toString() } : bytes]);
  }
}

/** `paths` are those of the input, which must lie in one checkout. */
export function readRevision(disk: Workspace, paths: string[], revision: string, allowsRemote: boolean): Revision {
  const roots = paths.map((path) => {
    const root = repositoryAround(disk, disk.realPath(path));
    if (root === undefined) throw new UserError(`--base needs a Git checkout, and ${path} lies in none`);
    return root;
  });
  const root = roots.find((outer) => roots.every((each) => isWithin(outer, each)));
  if (root === undefined) throw new UserError("--base needs paths that lie in one Git checkout");
  const repository = new Repository(root, allowsRemote);
  if (askGit(root, ["--version"]) === undefined) throw new UserError("--base needs Git, which is not on PATH");
  repository.read(["rev-parse", "--git-dir"]);
  const commit = commitOf(repository, revision);
  const found: Differences = { edits: [], moves: new Map(), ignored: new Set() };
  addDifferences(repository, commit, disk, found);
  return {
    revision,
    commit,
    workspace: new Overlay(disk, found.edits),
    moves: found.moves,
    isIgnored: (path) => pathsUpFrom(disk.realPath(path)).some((each) => found.ignored.has(each)),
  };
}
