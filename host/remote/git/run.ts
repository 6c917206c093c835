/** Runs Git against an address that may be hostile. The user's settings hold, as far as they are for its host. */

import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { bareHost } from "../../net/url.ts";
import { runAtOnce } from "../../system/run-program.ts";
import { parseRepositoryUrl, withoutLogin } from "../../util/repository-url.ts";
import { FetchFailure } from "../address/failure.ts";
import { FORBIDDEN, isForbidden } from "../address/guard.ts";
import { MOST_REDIRECTS, REQUEST_SECONDS } from "../address/limits.ts";
import { withRetries } from "../address/retries.ts";
import { webUrl } from "../http/web.ts";

const SETTINGS = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "fetch.unpackLimit=1",
  "transfer.bundleURI=false",
  "fetch.uriProtocols=",
  // Git would send one host's headers on to the next, so each redirect is taken as an address of its own.
  "http.followRedirects=false",
  // A header that is set for no URL in particular would go to every host.
  "http.extraHeader=",
  "http.lowSpeedLimit=1",
  `http.lowSpeedTime=${REQUEST_SECONDS}`,
];

/** A hook sets these for its own repository. */
const OF_A_HOOK = [
  "DIR",
  "WORK_TREE",
  "INDEX_FILE",
  "COMMON_DIR",
  "OBJECT_DIRECTORY",
  "ALTERNATE_OBJECT_DIRECTORIES",
  "NAMESPACE",
];

const ENVIRONMENT = {
  ...Object.fromEntries(OF_A_HOOK.map((name) => [`GIT_${name}`, undefined])),
  GIT_ALLOW_PROTOCOL: "https:http:ssh",
  // A program that answers prompts gives its password to whichever host asks.
  GIT_ASKPASS: "",
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  LC_ALL: "C",
};

const DENIED = /could not read (Username|Password)|Authentication failed|Permission denied|returned error: 40[13]/;
const PASSING =
  /returned error: (408|429|50[0234])|early EOF|RPC failed|reset by peer|Empty reply|transfer closed|bytes missing|unexpected disconnect|hung up|Failed to connect/;
const REDIRECTED = /returned error: 30[12378]/;
const SSH_ADDRESS =
  /^(ssh:\/\/(\w[\w.~-]*@)?(\w[\w.-]*|\[[\da-f:]+\])(:\d+)?\/|\w[\w.~-]*@\w[\w.-]*:|\w[\w-]*\.[\w.-]+:(?!\/\/))[\w~/][\w.~/%+@ -]*$/i;

/** `complaint` is all that Git printed, which may hold secrets. */
export class GitFailure extends FetchFailure {
  constructor(readonly complaint: string) {
    const lines = complaint
      .split(/[\r\n]+/)
      .filter((line) => /^(fatal|error|ssh|Host key|it )|Permission denied/.test(line));
    const message = (lines[0] ?? "Git failed")
      .replace(/^(fatal|error): /, "")
      .replace(/\b[a-z]+:\/\/[^\s']+/g, withoutLogin);
    const isUntrusted = /certificate (problem|verif)/.test(message);
    super(DENIED.test(complaint) ? "denied" : isUntrusted ? "untrusted" : "unreachable", message.slice(0, 300));
  }
}

/** `folder` is a bare repository of our own, so the settings of the checkout that we run in do not count. */
export async function git(
  folder: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
  signal?: AbortSignal,
): Promise<string> {
  const options = [`--git-dir=${folder}`, ...SETTINGS.flatMap((setting) => ["-c", setting])];
  const result = await runAtOnce("git", [...options, ...args], { ...ENVIRONMENT, ...env }, signal);
  if (result.status === "missing") throw new FetchFailure("no-git");
  if (signal?.aborted) throw new FetchFailure("too-large", signal.reason);
  if (result.status === "failed") throw new GitFailure(result.complaint);
  return result.output.toString();
}

/** Gives the address as Git is to get it, or throws. */
export function gitUrl(written: string): string {
  const url = written.trim().replace(/^git::/i, "");
  if (/^https?:\/\//i.test(url)) return Object.assign(webUrl(url), { search: "" }).href.replace(/\/+$/, "");
  if (SSH_ADDRESS.test(url)) return url;
  throw new FetchFailure("refused", "Git is used only over https://, http:// and SSH");
}

/** Throws for a forbidden host. Otherwise gives the options that hold Git to the addresses which were checked. */
export async function pinnedAddresses(
  url: string,
  resolve = (host: string) => lookup(host, { all: true }),
): Promise<string[]> {
  const { scheme, host, port } = parseRepositoryUrl(url);
  const isWeb = /^https?:\/\//.test(url);
  const name = isWeb ? bareHost(new URL(url)) : host;
  // A proxy or SSH's settings may know a name that we do not.
  const found = isForbidden(name) || isIP(name) ? [] : await resolve(name).catch(() => []);
  if ([name, ...found.map(({ address }) => address)].some(isForbidden))
    throw new FetchFailure("refused", `${host}: ${FORBIDDEN}`);
  if (!isWeb || found.length === 0) return [];
  const addresses = found.map(({ address, family }) => (family === 6 ? `[${address}]` : address));
  return ["-c", `http.curloptResolve=${name}:${port || (scheme === "https" ? 443 : 80)}:${addresses}`];
}

/** SSH must ask nothing, and must not hand the user's agent to the server. */
async function sshEnvironment(folder: string): Promise<NodeJS.ProcessEnv> {
  const { GIT_SSH_COMMAND, GIT_SSH } = process.env;
  const own = GIT_SSH_COMMAND || (await git(folder, ["config", "--default=", "core.sshCommand"])).trim();
  const command = own || (GIT_SSH ? "" : "ssh");
  const isOpenSsh = /^(\S*\/)?ssh(\s|$)/.test(command);
  return isOpenSsh ? { GIT_SSH_COMMAND: `${command} -o BatchMode=yes -o ForwardAgent=no -o ConnectTimeout=15` } : {};
}

export class GitServer {
  #redirects = 0;

  constructor(private url: string) {}

  /** Runs `git COMMAND -- URL NAMES`. */
  async ask(folder: string, command: string[], names: string[], signal?: AbortSignal): Promise<string> {
    const [options, env] = [await pinnedAddresses(this.url), await sshEnvironment(folder)];
    // A setting for this very URL outweighs any that the user has for its host.
    if (this.url.startsWith("http") && !this.url.includes("="))
      options.push("-c", `http.${this.url}.followRedirects=false`);
    const run = (more = {}): Promise<string> =>
      git(folder, [...options, ...command, "--", this.url, ...names], { ...env, ...more }, signal);
    try {
      return await withRetries(
        () => run(),
        (error) => error instanceof GitFailure && PASSING.test(error.complaint),
      );
    } catch (error) {
      if (!(error instanceof GitFailure && REDIRECTED.test(error.complaint))) throw error;
      if (++this.#redirects > MOST_REDIRECTS)
        throw new FetchFailure("unreachable", `it redirects more than ${MOST_REDIRECTS} times`);
      // Only its trace tells where Git was sent.
      const trace = await run({ GIT_TRACE_CURL: "2", GIT_TRACE_CURL_NO_DATA: "1" }).catch(({ complaint }) => complaint);
      const location = /Recv header: location: (\S*)\/info\/refs\?/i.exec(trace ?? "")?.[1];
      if (!location) throw new FetchFailure("denied", "it redirects to a page that is no repository");
      this.url = gitUrl(webUrl(location, new URL(this.url)).href);
      return this.ask(folder, command, names, signal);
    }
  }
}
