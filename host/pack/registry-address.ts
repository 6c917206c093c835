/** Parses the HOST/PATH below which modules are published, and the names within it. */
import { UserError } from "../util/errors.ts";

export interface RegistryAddress {
  /** The host includes its port, if it has one. */
  host: string;
  /** The path may be empty. */
  path: string;
}

const HOST = /^([a-z0-9]([a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(:\d+)?$/;
const PATH_PART = /^[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*$/;
const TAG = /^\w[\w.-]{0,127}$/;

export function checkPathPart(part: string, place: string): void {
  if (!PATH_PART.test(part))
    throw new UserError(
      `${place}: "${part}" cannot name a repository; use lower-case letters and digits, joined by ".", "_" or "-"`,
    );
}

export function checkTag(tag: string, place: string): void {
  if (!TAG.test(tag))
    throw new UserError(
      `${place}: "${tag}" cannot be a tag; use up to 128 letters, digits, "_", "." and "-", with no "." or "-" first`,
    );
}

export function parseAddress(typed: string): RegistryAddress {
  // The error does not quote the address, since it may hold a password.
  if (typed.includes("@"))
    throw new UserError('the address takes neither credentials nor a digest; log in with "docker login HOST"');
  const bare = typed.replace(/^(registry|oci):\/\//, "").replace(/\/+$/, "");
  if (bare.includes("://"))
    throw new UserError(`${typed}: write the address as HOST/PATH, with at most registry:// or oci:// in front`);
  const [first = "", ...parts] = bare.split("/");
  const host = first.toLowerCase();
  // Docker would take a bare word for an account on Docker Hub, and a slip would publish there.
  const isHost = HOST.test(host) && (/[.:]/.test(host) || host === "localhost") && URL.canParse(`https://${host}`);
  if (!isHost || host.endsWith(".wasm"))
    throw new UserError(`${typed}: the address must start with a registry's host, as in registry.example.com/policies`);
  if (parts.at(-1)?.includes(":"))
    throw new UserError(`${typed}: the address takes no tag, since each policy's name is added to it`);
  for (const part of parts) checkPathPart(part, typed);
  return { host, path: parts.join("/") };
}

export function repositoryOf({ path }: RegistryAddress, policy: string): string {
  return path ? `${path}/${policy}` : policy;
}

/** A tag cannot hold semver's "+". Helm writes "_" too. */
export function tagOf(version: string): string {
  return `v${version.replaceAll("+", "_")}`;
}
