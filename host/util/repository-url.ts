/** Reads the address of a Git repository, a Helm repository or a registry, in any of its spellings. */
import { orElse } from "./errors.ts";

export interface RepositoryUrl {
  /** This is in lower case. It is `ssh` for the form `user@host:path`, and empty where none is written. */
  scheme: string;
  user: string;
  host: string;
  /** This is empty for the scheme's usual port. */
  port: string;
  segments: string[];
}

const URL_FORM = /^(?:([a-z][a-z\d+.-]*):\/\/)(?:([^/]*)@)?(\[[^\]]*\]|[^/:]*)(?::(\d*)(?=\/|$))?[:/]?(.*)$/is;
const BARE_FORM = /^()([^/]*@)?(\[[^\]]*\]|[^/:]*)(?::(\d+)(?=\/|$))?\/?(.*)$/s;
const SCP_FORM = /^(?:([^/]*)@)?(\[[^\]]*\]|[^/:@]+):(.*)$/s;
const USUAL_PORTS: Record<string, string> = { http: "80", https: "443", oci: "443", ssh: "22", git: "9418" };

export function parseRepositoryUrl(written: string): RepositoryUrl {
  const url = written.trim().replace(/^git::|[?#].*$/gis, "");
  const hasScheme = URL_FORM.test(url);
  // Without a user, `host:5000/path` is a registry with a port.
  const scp = hasScheme || /^[^/@]*:\d+(\/|$)/.test(url) ? null : SCP_FORM.exec(url);
  const parts = scp ? ["", "ssh", scp[1], scp[2], "", scp[3]] : (hasScheme ? URL_FORM : BARE_FORM).exec(url);
  const [, scheme = "", user = "", host = "", port = "", path = ""] = parts ?? [];
  const plainScheme = scheme.toLowerCase().replace(/^git\+|\+git$/, "");
  return {
    scheme: plainScheme,
    user: user.replace(/[:@].*/s, ""),
    host: host.toLowerCase().replace(/\.$/, ""),
    port: port === USUAL_PORTS[plainScheme] ? "" : port,
    segments: path.split("/").filter(Boolean),
  };
}

/** These services have another host or path for SSH than for HTTPS. Each pattern is tried on `host/path`, in turn. */
const ALIASES: [RegExp, string][] = [
  [/^(?:www|ssh|altssh)\.(github\.com|gitlab\.com|bitbucket\.org)(?=\/|$)/, "$1"],
  [/^(?:index|registry-1)\.(docker\.io)(?=\/|$)/, "$1"],
  [/^(?:ssh\.dev\.azure\.com|vs-ssh\.visualstudio\.com)\/v3(?=\/|$)/, "dev.azure.com"],
  [/^([^./]+)\.visualstudio\.com(?:\/defaultcollection)?(?=\/|$)/i, "dev.azure.com/$1"],
  // Azure DevOps lets the project be left out where the repository has its name.
  [/^(dev\.azure\.com\/[^/]+)\/_git\/([^/]+)$/, "$1/$2/$2"],
  [/\/_(?:git|ssh)(?=\/)/, ""],
  // Bitbucket Data Center serves HTTPS below /scm, and SSH without it.
  [/^([^/]+)(?:\/bitbucket)?\/scm(?=\/[^/]+\/[^/]+$)/, "$1"],
];

/** Gives the host and the path's segments, without what differs between spellings, but in their own letter case. */
export function repositorySegments(url: string): string[] {
  const { host, segments } = parseRepositoryUrl(url);
  const path = [host, ...segments].join("/").replace(/\/?\.git$/i, "");
  const plain = ALIASES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), path);
  return plain.split("/").map((segment) => orElse(() => decodeURIComponent(segment), segment));
}

/** Gives equal texts for all spellings of one repository. It holds no secret. */
export function repositoryKey(url: string): string {
  return repositorySegments(url).join("/").toLowerCase();
}

/** Gives the address without its password and query, either of which may be a secret. So may a user outside SSH. */
export function withoutLogin(url: string): string {
  const { scheme, user } = parseRepositoryUrl(url);
  const kept = scheme === "ssh" && user ? `${user}@` : "";
  // A password may hold any sign, so it reaches to the last @ that starts no digest and is no part of a revision.
  const login = /^((?:git::)?[a-z][a-z\d+.-]*:\/\/)?.*(?<![?&](?:ref|version)=[^&]*)@(?!sha\d+:)/is;
  const bare = url.trim().replace(login, (_, start = "") => start + kept);
  return bare.replace(/[?#].*$/s, "");
}
