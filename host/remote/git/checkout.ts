/** Describes a checkout from its files, so that no program which its settings name is ever run. */

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Checkout } from "../../render/remote.ts";
import { askGit } from "../../system/git.ts";
import { parseRepositoryUrl, withoutLogin } from "../../util/repository-url.ts";
import { type Setting, settingsIn, textOf } from "./config-file.ts";

/** HEAD names this branch where the references are in a reftable, which only Git reads. */
const REFTABLE_BRANCH = "refs/heads/.invalid";

function usersSettings({ GIT_CONFIG_SYSTEM, GIT_CONFIG_GLOBAL, XDG_CONFIG_HOME }: NodeJS.ProcessEnv): Setting[] {
  const usual = [join(XDG_CONFIG_HOME || join(homedir(), ".config"), "git/config"), join(homedir(), ".gitconfig")];
  const files = [GIT_CONFIG_SYSTEM ?? "/etc/gitconfig", ...(GIT_CONFIG_GLOBAL ? [GIT_CONFIG_GLOBAL] : usual)];
  return files.flatMap((file) => settingsIn(file));
}

function rewritten(url: string, settings: Setting[]): string {
  const rules = settings.filter(({ key, value }) => key === "url.insteadof" && url.startsWith(value));
  const [longest] = rules.sort((a, b) => b.value.length - a.value.length);
  return longest ? longest.subsection + url.slice(longest.value.length) : url;
}

/** People with two accounts give a host another name in SSH's settings, such as github-work. */
function withRealHost(url: string): string {
  const { scheme, host, segments } = parseRepositoryUrl(url);
  if (scheme !== "ssh") return url;
  for (const block of textOf(join(homedir(), ".ssh/config")).split(/^\s*(?:host|match)[\s=]+/im)) {
    const names = block.split("\n", 1).join().toLowerCase().split(/\s+/);
    const real = /^\s*hostname[\s=]+([\w.-]+)\s*$/im.exec(block)?.[1];
    if (real && names.includes(host)) return `ssh://${real}/${segments.join("/")}`;
  }
  return url;
}

export function checkoutAt(root: string): Checkout {
  // In a worktree or a submodule, .git is a file that names the folder.
  const own = resolve(root, /^gitdir: (.+)/.exec(textOf(join(root, ".git")))?.[1] ?? ".git");
  const common = resolve(own, textOf(join(own, "commondir")).trim());
  const local = [...settingsIn(join(common, "config")), ...settingsIn(join(own, "config.worktree"))];
  const remotes = local.filter(({ key }) => key === "remote.url" || key === "remote.pushurl");
  const settings = [...usersSettings(process.env), ...local];
  const spellings = remotes.flatMap(({ value }) => [value, rewritten(value, settings)]);

  const targetIn = (folder: string, name: string): string => /^ref: (.+)/.exec(textOf(join(folder, name)))?.[1] ?? "";
  const hasReftable = targetIn(own, "HEAD") === REFTABLE_BRANCH;
  const branchOf = (folder: string, name: string, prefix: string): string => {
    const target = hasReftable ? (askGit(root, ["symbolic-ref", "-q", name])?.trim() ?? "") : targetIn(folder, name);
    return target.startsWith(prefix) ? target.slice(prefix.length) : "";
  };
  const prefixes = remotes.map(({ subsection }) => `refs/remotes/${subsection}/`);
  const defaults = prefixes.map((prefix) => branchOf(common, `${prefix}HEAD`, prefix));
  return {
    urls: [...new Set(spellings.flatMap((url) => [url, withRealHost(url)]).map(withoutLogin))],
    branches: [...new Set([branchOf(own, "HEAD", "refs/heads/"), ...defaults])].filter(Boolean),
  };
}
