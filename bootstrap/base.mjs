/**
 * Prints the commit that the action passes to `check --base`, or nothing where there is none. A runner's checkout is
 * shallow, so this fetches from its origin what it lacks. The arguments are the input `base` and the first path to check.
 */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";

const FIRST_DEPTH = 16;
const GROWTH = 4;
const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

const [wanted = "", firstPath = ""] = process.argv.slice(2);

/** The path may be a file or a glob, in a checkout that lies below the workspace. */
function folderAround(path) {
  return existsSync(path) && statSync(path).isDirectory() ? path : folderAround(dirname(path));
}

const cwd = folderAround(resolve(firstPath));

function run(args) {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0" };
  const result = spawnSync("git", args, { cwd, env, encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  if (result.error) throw new Error(`git cannot be run (${result.error.code})`);
  return result;
}

/** Gives undefined where Git says no. */
function ask(...args) {
  const { status, stdout } = run(args);
  return status === 0 ? stdout.trim() : undefined;
}

function git(...args) {
  const { status, stdout, stderr } = run(args);
  if (status !== 0) throw new Error(`git ${args[0]} failed: ${stderr.trim().split("\n")[0]}`);
  return stdout.trim();
}

function commitOf(revision) {
  return ask("rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`);
}

/** The checkout lacks the parents of these commits. */
function boundary() {
  const file = resolve(cwd, git("rev-parse", "--git-path", "shallow"));
  return new Set(existsSync(file) ? readFileSync(file, "utf8").split("\n").filter(Boolean) : []);
}

/** A depth would make a complete checkout shallow. */
function fetch(depth, ...names) {
  const limit = boundary().size > 0 ? [`--depth=${depth}`] : [];
  git("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", ...limit, "--end-of-options", "origin", ...names);
}

function fetched(revision) {
  const known = commitOf(revision);
  if (known) return known;
  fetch(1, revision);
  return git("rev-parse", "--verify", "FETCH_HEAD^{commit}");
}

/** A common ancestor is the nearest only once no history that is on one side alone has been cut off. */
function mergeBaseWith(commit) {
  let before = "";
  for (let depth = FIRST_DEPTH; ; depth *= GROWTH) {
    const ends = boundary();
    const cut = git("rev-list", `${commit}...HEAD`)
      .split("\n")
      .filter((each) => ends.has(each) && parentsOf(each).length > 0);
    if (cut.length === 0) break;
    if (cut.join() === before) throw new Error("the origin gives no more history");
    before = cut.join();
    fetch(depth, ...cut);
  }
  const base = ask("merge-base", commit, "HEAD");
  if (!base) throw new Error("it has no history in common with the checkout");
  return base;
}

/** Only the commit itself still names its parents in a shallow checkout. */
function parentsOf(commit) {
  const [header] = git("cat-file", "commit", commit).split("\n\n");
  return Array.from(header.matchAll(/^parent (\w+)$/gm), ([, parent]) => parent);
}

function commitIn(field) {
  if (!COMMIT.test(field ?? "")) throw new Error("the event names no commit");
  return field;
}

function baseOfEvent() {
  const { GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: path, GITHUB_SHA: merge } = process.env;
  if (name !== "pull_request" && name !== "merge_group") return undefined;
  const event = JSON.parse(readFileSync(path, "utf8"));
  const checkedOut = git("rev-parse", "HEAD");
  if (name === "merge_group") return fetched(commitIn(event.merge_group?.base_sha));
  const { base, head } = event.pull_request ?? {};
  const [first, second] = parentsOf(checkedOut);
  // GitHub merges into the newest commit of the branch, and the event may name an older one.
  const isMerge = second !== undefined && checkedOut !== head?.sha && (checkedOut === merge || second === head?.sha);
  return isMerge ? fetched(first) : mergeBaseWith(fetched(commitIn(base?.sha)));
}

/** As for `--base`, a branch gives the merge base and any other revision is taken as it is. */
function baseNamed(revision) {
  git("rev-parse", "HEAD");
  if (COMMIT.test(revision)) return fetched(revision);
  const branch = revision.replace(/^(?:refs\/heads|(?:refs\/remotes\/)?origin)\//, "");
  if (ask("check-ref-format", `refs/heads/${branch}`) === undefined) {
    const commit = commitOf(revision);
    if (!commit) throw new Error("the checkout does not have that revision");
    return commit;
  }
  const tip = commitOf(`refs/remotes/origin/${branch}`) ?? commitOf(`refs/heads/${branch}`);
  if (tip) return mergeBaseWith(tip);
  const isBranch = !commitOf(revision) && git("ls-remote", "origin", `refs/heads/${branch}`) !== "";
  return isBranch ? mergeBaseWith(fetched(`refs/heads/${branch}`)) : fetched(revision);
}

try {
  if (wanted !== "none") console.log((wanted === "" || wanted === "auto" ? baseOfEvent() : baseNamed(wanted)) ?? "");
} catch (error) {
  // Git may quote the input, in which a runner would act on a line break or on "##[".
  console.error(`error: cannot get the base to compare with: ${error.message.replace(/\p{Cc}|#(?=#)/gu, " ")}`);
  console.error(
    '  help: give actions/checkout "fetch-depth: 0", or set the input "base" to another revision or to none',
  );
  process.exitCode = 2;
}
