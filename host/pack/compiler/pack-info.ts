/** Reads what a pack's package.json says about it. No address or date is ever made up. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { orUserError } from "../../util/errors.ts";
import { requireKnown } from "../../util/nearest.ts";
import { isMap, isString } from "../../util/values.ts";
import { parseAddress, type RegistryAddress } from "../registry-address.ts";

export interface PackInfo {
  name: string;
  version: string;
  license?: string;
  homepage?: string;
  source?: string;
  maintainer?: { name: string; email: string };
  /** `wardpack push` is to put the modules here. */
  registry?: RegistryAddress;
  /** The time is written as in RFC 3339. */
  released?: string;
}

const OWN_KEYS = ["format", "registry", "released"];

/** The format covers a pack's layout, headers, cases and SDK. A pack that names none has format 1. */
export const PACK_FORMAT = 1;

function requireKnownFormat(written: unknown): void {
  if (written === undefined || written === PACK_FORMAT) return;
  if (Number.isInteger(written) && (written as number) > PACK_FORMAT)
    throw new Error(`wardpack.format: format ${written} needs a later wardpack`);
  throw new Error(`wardpack.format: expected ${PACK_FORMAT}, not ${JSON.stringify(written)}`);
}

/** npm allows much that is no web address, such as a path, and a build must not fail on that. */
function webAddress(written: unknown): string | undefined {
  if (typeof written !== "string" || !/^https?:\/\//.test(written) || !URL.canParse(written)) return undefined;
  // It is published, and a repository's address may hold a token.
  return Object.assign(new URL(written), { username: "", password: "" }).href;
}

const FORGES: Record<string, string> = { github: "github.com", gitlab: "gitlab.com", bitbucket: "bitbucket.org" };

function sourceIn(repository: unknown): string | undefined {
  const written = isMap(repository) ? repository.url : repository;
  if (typeof written !== "string") return undefined;
  const [, forge = "github", path] = /^(?:(github|gitlab|bitbucket):)?(\w[\w.-]*\/[\w.-]+)$/.exec(written) ?? [];
  const url = path ? `https://${FORGES[forge]}/${path}` : written.replace(/^git\+/, "");
  return webAddress(url.replace(/\.git$/, ""));
}

/** Artifact Hub takes no maintainer without an email address. */
function maintainerIn(author: unknown): PackInfo["maintainer"] {
  const [, name, email] = isMap(author) ? [0, author.name, author.email] : (/^(.*?)\s*<(.+?)>/.exec(`${author}`) ?? []);
  return typeof name === "string" && typeof email === "string" ? { name, email } : undefined;
}

function registryIn(written: unknown): RegistryAddress | undefined {
  if (written === undefined) return undefined;
  if (!isString(written)) throw new Error("wardpack.registry: expected HOST/PATH");
  return orUserError("wardpack.registry", () => parseAddress(written));
}

function releasedIn(written: unknown): string | undefined {
  if (written === undefined) return undefined;
  const midnight = `${written}T00:00:00`;
  // A date in another form, or February 30, does not survive the round trip.
  if (new Date(`${midnight}Z`).toJSON() === `${midnight}.000Z`) return `${midnight}Z`;
  throw new Error(`wardpack.released: expected a day as YYYY-MM-DD, not ${JSON.stringify(written)}`);
}

function infoIn(written: Record<string, unknown>): PackInfo {
  const { name, version, license, homepage, repository, author, wardpack: own = {} } = written;
  if (typeof name !== "string" || typeof version !== "string") throw new Error("it needs a name and a version");
  if (!isMap(own)) throw new Error(`wardpack: expected an object with ${OWN_KEYS.join(" or ")}`);
  requireKnownFormat(own.format);
  requireKnown(Object.keys(own), OWN_KEYS, "wardpack: unknown key");
  return {
    name: name.replace(/^@.*\//, ""),
    version,
    license: typeof license === "string" ? license : undefined,
    homepage: webAddress(homepage),
    source: sourceIn(repository),
    maintainer: maintainerIn(author),
    registry: registryIn(own.registry),
    released: releasedIn(own.released),
  };
}

export function readPackInfo(root: string): PackInfo {
  const file = join(root, "package.json");
  return orUserError(file, () => infoIn(JSON.parse(readFileSync(file, "utf8").replace(/^\ufeff/, ""))));
}
