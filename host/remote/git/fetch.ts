/** Resolves a revision of a Git repository, and writes its regular files. Git is only ever asked for an object's id. */

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { GitRef } from "../../render/remote.ts";
import { LARGEST_TREE_MIB, MOST_FILES } from "../../system/archive.ts";
import { temporaryFolder } from "../../system/cleanup.ts";
import { orElse } from "../../util/errors.ts";
import { FetchFailure } from "../address/failure.ts";
import { isWholeVersion, namesRelease, requireNewestOf } from "../address/versions.ts";
import type { Resolved } from "../cache/cache.ts";
import { GitFailure, GitServer, git, gitUrl } from "./run.ts";

const COMMIT = /^[\da-f]{7,64}$/i;
const WHOLE_ID = /^([\da-f]{40}|[\da-f]{64})$/i;
const NOT_SERVED = /not our ref|unadvertised object|couldn't find remote ref|does not support shallow/;
const FETCH = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"];

async function initialise(folder: string, id = ""): Promise<void> {
  await git(folder, ["init", "--quiet", "--bare", "--template="], {
    GIT_DEFAULT_HASH: id.length === 64 ? "sha256" : "sha1",
  });
}

/** Gives the ids by the references' full names. */
async function referencesOf(server: GitServer, name: string): Promise<Map<string, string>> {
  const { path, remove } = temporaryFolder();
  try {
    await initialise(path);
    // The references of pull requests can outnumber all others.
    const isUsual = name !== "HEAD" && !/^refs\/(?!heads\/|tags\/)/.test(name);
    const listing = await server.ask(path, ["ls-remote", ...(isUsual ? ["--heads", "--tags"] : [])], []);
    return new Map(Array.from(listing.matchAll(/^([\da-f]{40,64})\t(\S+)$/gm), ([, id = "", full = ""]) => [full, id]));
  } finally {
    await remove();
  }
}

async function revisionOf(server: GitServer, ref: GitRef): Promise<{ id: string; isPinned: boolean }> {
  const { commit, name, semver, tag, branch } = ref;
  if (commit && !COMMIT.test(commit)) throw new FetchFailure("bad-version", "it is not the id of a commit");
  const id = commit || (name && WHOLE_ID.test(name) && name);
  if (id) return { id: id.toLowerCase(), isPinned: true };
  const wanted = name || (semver ? "" : tag ? `refs/tags/${tag}` : branch ? `refs/heads/${branch}` : "HEAD");
  const references = await referencesOf(server, wanted);
  const found = [wanted, `refs/${wanted}`, `refs/tags/${wanted}`, `refs/heads/${wanted}`].find((full) =>
    references.has(full),
  );
  if (found)
    return { id: references.get(found) as string, isPinned: found.startsWith("refs/tags/") && namesRelease(found) };
  if (name && COMMIT.test(name)) return { id: name.toLowerCase(), isPinned: true };
  // Argo CD takes a range wherever it takes a name.
  const range = name ? /[*^~<>=|]|\.x$/.test(name) && name : semver;
  if (!range) throw new FetchFailure("absent", "the repository has no such branch or tag");
  const tags = [...references.keys()].flatMap((full) => /^refs\/tags\/(.+)/.exec(full)?.[1] ?? []);
  const newest = requireNewestOf(tags.filter(isWholeVersion), range);
  return { id: references.get(`refs/tags/${newest}`) as string, isPinned: isWholeVersion(range) };
}

async function download(server: GitServer, folder: string, id: string): Promise<void> {
  const [limit, packs] = [new AbortController(), join(folder, "objects/pack")];
  const size = (): number => readdirSync(packs).reduce((sum, name) => sum + statSync(join(packs, name)).size, 0);
  const watch = setInterval(() => {
    if (orElse(size, 0) > LARGEST_TREE_MIB * 2 ** 20) limit.abort(`Git sent more than ${LARGEST_TREE_MIB} MiB`);
  }, 200);
  const history = (): Promise<string> =>
    server.ask(folder, FETCH, ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"], limit.signal);
  try {
    // Only the history tells what a shortened id stands for, and an old server sends no commit but a tip by itself.
    if (!WHOLE_ID.test(id)) await history();
    else
      await server.ask(folder, [...FETCH, "--depth=1"], [id], limit.signal).catch((error) => {
        if (error instanceof GitFailure && NOT_SERVED.test(error.complaint)) return history();
        throw error;
      });
  } finally {
    clearInterval(watch);
  }
}

async function writeTree(repository: string, id: string, folder: string): Promise<void> {
  const listing = await git(repository, ["ls-tree", "-r", "-l", "-z", id]).catch((error) => {
    throw /Not a valid object name|not a tree/.test(error.complaint)
      ? new FetchFailure("absent", "the repository has no such commit")
      : error;
  });
  const entries = Array.from(
    listing.matchAll(/(\d+) \w+ \w+ +(\S+)\t([^\0]*)\0/g),
    ([, mode = "", size, path = ""]) => ({ isFile: mode.startsWith("100"), size: Number(size) || 0, path }),
  );
  if (entries.length > MOST_FILES || entries.reduce((sum, { size }) => sum + size, 0) > LARGEST_TREE_MIB * 2 ** 20)
    throw new FetchFailure("too-large", `it holds more than ${MOST_FILES} files or ${LARGEST_TREE_MIB} MiB`);
  // These outweigh the repository's own attributes, so no filter runs and the files keep their bytes.
  mkdirSync(join(repository, "info"), { recursive: true });
  writeFileSync(join(repository, "info/attributes"), "* -filter -text -ident !eol !working-tree-encoding\n");
  const settings = [
    "core.symlinks=false",
    "core.sparseCheckout=false",
    "core.protectNTFS=true",
    "core.protectHFS=true",
  ].flatMap((setting) => ["-c", setting]);
  await git(repository, [
    ...settings,
    `--work-tree=${folder}`,
    "read-tree",
    "--reset",
    "-u",
    "--no-recurse-submodules",
    id,
  ]);
  // Git has refused any path that leaves the folder, and has written each link as a file.
  for (const { isFile, path } of entries) if (!isFile) rmSync(join(folder, path), { recursive: true, force: true });
}

export async function resolveGit(url: string, ref: GitRef): Promise<Resolved> {
  const server = new GitServer(gitUrl(url));
  const { id, isPinned } = await revisionOf(server, ref);
  const fill = async (folder: string, scratch: string): Promise<void> => {
    const repository = join(scratch, "git");
    await initialise(repository, id);
    await download(server, repository, id);
    await writeTree(repository, id, folder);
  };
  return { identity: id, isPinned, fill };
}
