/** Lists why an address may give nothing. Each cause has one remedy, so that like failures make one line. */

import type { Omission } from "../../model/deployment.ts";
import type { Address } from "../../render/remote.ts";
import { withoutLogin } from "../../util/repository-url.ts";

const OR_MAP = "or map its address to a folder under `repositories`";

const CAUSES = {
  "not-cached": ["is remote and not in the cache", `add --allow-remote to fetch it, ${OR_MAP}`],
  "not-mapped": ["is not where `repositories` says", "put it there, or correct the entry under `repositories`"],
  absent: ["is not in its repository", "correct the name or the version"],
  "bad-version": ["has a version that cannot be read", "correct the version, the range or the revision"],
  refused: ["has an address that is never fetched", `give it an address on the network, ${OR_MAP}`],
  unreachable: ["could not be fetched", `check the address and the network, ${OR_MAP}`],
  untrusted: [
    "is on a server whose certificate is not trusted",
    "name its authority in NODE_EXTRA_CA_CERTS, or in Helm's or Git's settings",
  ],
  denied: ["needs a login", `log in with helm, docker or git for that host, ${OR_MAP}`],
  damaged: ["is not what its server should send", `have it published again, ${OR_MAP}`],
  "too-large": ["is past a limit on what is fetched", "map its address to a folder under `repositories`"],
  "no-git": ["needs Git, which is not on PATH", `install Git, ${OR_MAP}`],
  "not-stored": ["could not be stored", "make room in the cache, or name another folder in WARDPACK_CACHE"],
} satisfies Record<string, [string, string]>;

export type Reason = keyof typeof CAUSES;

/** The message holds no secret. */
export class FetchFailure extends Error {
  constructor(
    readonly reason: Reason,
    message = "",
  ) {
    super(message);
  }
}

export function nameOf(address: Address): string {
  const url = withoutLogin(address.url);
  if (address.type === "file") return url;
  if (address.type === "chart") return `${url.replace(/\/+$/, "")}/${address.name} ${address.version}`.trim();
  const ref: Record<string, string | undefined> = { ...address.ref };
  return `${url} ${ref.commit || ref.digest || ref.name || ref.semver || ref.tag || ref.branch || ""}`.trim();
}

export function wantsChart(address: Address): boolean {
  return address.type === "oci"
    ? Boolean(address.isChart || address.mediaType?.includes("helm"))
    : address.type === "chart";
}

export function omissionOf(address: Address, { reason, message }: FetchFailure): Omission {
  const [cause, remedy] = CAUSES[reason];
  return {
    cause: `its ${wantsChart(address) ? "chart" : "source"} ${cause}`,
    detail: [nameOf(address), message].filter(Boolean).join(": "),
    remedy,
    ...(reason === "not-cached" && { outside: "remote" }),
    ...((reason === "absent" || reason === "bad-version") && { isFault: true }),
  };
}
