/** Splits a remote entry of a kustomization into a repository, a revision and a folder, as Kustomize 5 does. */

import { posix } from "node:path";
import type { Address } from "../../render/remote.ts";

export interface RemoteBase {
  address: Address;
  /** This path starts at the repository's root. It is empty for the root, and for a file. */
  subfolder: string;
  /** Kustomize tries a web address as a file and as a repository. This is the less likely reading, if there are two. */
  otherwise?: RemoteBase;
}

/** Gives what stands before the repository's path, and the rest. */
function splitHost(url: string): [host: string, path: string] | undefined {
  const [, written = "", user = "", rest = ""] =
    /^(?:git::)?((?:ssh|https?|file):\/\/)?([a-z][a-z\d-]*@)?(.*)$/is.exec(url) ?? [];
  const scheme = written.toLowerCase();
  if (scheme === "file://") return [scheme, user + rest];
  const isGitHub = /^github\.com[/:]/i.test(rest);
  if (!scheme && !user && !isGitHub) return undefined;
  const end = rest.search(scheme ? /\// : /[/:]/) + 1;
  if (end === 0) return undefined;
  const gitHub = scheme === "ssh://" || user ? `${user}github.com:` : "https://github.com/";
  return [isGitHub ? gitHub : scheme + user + rest.slice(0, end), rest.slice(end)];
}

/** The first of these that matches parts the repository from the folder. */
const MARKERS = [/^(.*?_git\/[^/]*)(.*)$/s, /^(.*?)\/\/(.*)$/s, /^(.*?\.git)(.*)$/s];

function asRepository(written: string): RemoteBase | undefined {
  const [, url = "", query] = /^([^?]*)\??(.*)$/s.exec(written) ?? [];
  const [host, path = ""] = splitHost(url) ?? [];
  const unmarked = host === "file://" ? /^(.*)()$/s : /^([^/]*\/[^/]*)(.*)$/s;
  const [, repository, folder = ""] = [...MARKERS, unmarked].find((form) => form.test(path))?.exec(path) ?? [];
  const subfolder = posix.join(".", folder).replace(/^\.\/?$|\/$/, "");
  if (!host || !repository || subfolder.split("/")[0] === "..") return undefined;
  const parameters = new URLSearchParams(query);
  const name = parameters.get("ref") || parameters.get("version");
  return { address: { type: "git", url: host + repository, ref: name ? { name } : {} }, subfolder };
}

/** Gives undefined for a local path, and for an address that Kustomize refuses. */
export function parseRemoteBase(written: string): RemoteBase | undefined {
  const repository = asRepository(written);
  if (!/^https?:\/\/[^/]/i.test(written)) return repository;
  const file: RemoteBase = { address: { type: "file", url: written }, subfolder: "" };
  const path = written.replace(/^\w+:\/\/[^/]*|[?#].*$/gs, "");
  if (!repository || /\.(ya?ml|json)$/i.test(path)) return file;
  const isSurelyGit = /\/_git\/|\/\/|\.git(\/|$)/.test(path) || /[?&]ref=/.test(written);
  if (/\/(releases\/(latest\/)?download|raw)\/|^\w+:\/\/raw\./.test(written)) return { ...file, otherwise: repository };
  return isSurelyGit ? repository : { ...repository, otherwise: file };
}
