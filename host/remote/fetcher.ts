/** Looks for an address in `repositories`, then in the cache, and then, if the run allows it, at its server. */

import { join } from "node:path";
import pLimit from "p-limit";
import type { Config } from "../config/config.ts";
import { isMirror, type Mapping, mappingOf } from "../config/repositories.ts";
import type { Address, Fetched, Lookup } from "../render/remote.ts";
import { causeOfWriting } from "../system/atomic-write.ts";
import { Disk } from "../system/disk.ts";
import { sha256 } from "../system/hash.ts";
import { errorCode } from "../util/errors.ts";
import { getOrSet, once } from "../util/once.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { FetchFailure, nameOf, omissionOf } from "./address/failure.ts";
import { ABSENCE_MINUTES, MOST_ADDRESSES, PARALLEL_FETCHES } from "./address/limits.ts";
import { Cache, fileNameOf } from "./cache/cache.ts";
import { mirrored } from "./mirror.ts";
import type { RemoteOptions } from "./options.ts";

const PROGRESS_INTERVAL_MS = 200;

/** Spellings are not merged here: whoever controls another port or scheme of a host may send something else. */
function serverOf(address: Address): string {
  const url = address.url.trim().replace(/^(\w+:\/\/)(?<!ssh:\/\/)[^/]*@/, "$1");
  const isInsecure = "isInsecure" in address && address.isInsecure === true;
  return JSON.stringify([address.type, address.type === "file" ? url : url.replace(/\/+$/, ""), isInsecure]);
}

function keyOf(address: Address): string {
  const server = serverOf(address);
  if (address.type === "file") return server;
  if (address.type === "chart") return JSON.stringify([server, address.name, address.version]);
  const ref = Object.entries(address.ref).filter(([, value]) => value);
  return JSON.stringify([server, ref.sort(), (address.type === "oci" && address.mediaType) || ""]);
}

function lookupOf(address: Address): Lookup | undefined {
  return address.type === "file" ? address.lookup : undefined;
}

async function failureOf(error: unknown): Promise<FetchFailure> {
  if (error instanceof FetchFailure) return error;
  if (errorCode(error) && "syscall" in (error as Error)) return new FetchFailure("not-stored", causeOfWriting(error));
  const failure = (await import("./http/web.ts")).networkFailureOf(error);
  if (failure) return failure;
  throw error;
}

export class Fetcher {
  readonly #cache = new Cache();
  /** Most runs only look in the cache, and so load nothing that fetches. */
  readonly #network = once(async () => new (await import("./network.ts")).Network());
  readonly #limit = pLimit(PARALLEL_FETCHES);
  readonly #folders = new Map<string, Promise<string>>();
  readonly #mapped = new Map<Workspace, Map<string, Promise<Fetched | undefined>>>();
  readonly #disk = new Disk();
  readonly #pending = new Set<Address>();
  #started = 0;
  #ticker: NodeJS.Timeout | undefined;

  constructor(private readonly options: RemoteOptions) {}

  async fetch(
    asked: Address,
    { repositories }: Pick<Config, "repositories">,
    workspace: Workspace = this.#disk,
  ): Promise<Fetched> {
    const whole = asked.type === "chart" ? `${asked.url.replace(/[?#].*/s, "")}/${asked.name}` : asked.url;
    const mapping = mappingOf(repositories, whole, asked.type);
    const address = mapping && isMirror(mapping.target) ? mirrored(asked, mapping) : asked;
    const mapped = getOrSet(this.#mapped, workspace, () => new Map());
    try {
      const local =
        mapping &&
        address === asked &&
        (await getOrSet(mapped, JSON.stringify([mapping, asked]), () => this.#fromFolder(asked, mapping, workspace)));
      if (local) return local;
      const folder = await getOrSet(this.#folders, keyOf(address) + JSON.stringify(lookupOf(address)), () =>
        this.#folderOf(address),
      );
      return { path: address.type === "file" ? join(folder, fileNameOf(address.url)) : folder, isMapped: false };
    } catch (error) {
      const failure = await failureOf(error);
      // What a mirror lacks, the real server may still have.
      const isOfMirror = address !== asked && failure.reason === "absent";
      const omission = omissionOf(address, isOfMirror ? new FetchFailure("not-mapped", failure.message) : failure);
      if (!lookupOf(asked)) return { omission };
      return {
        omission,
        lack: failure.reason === "absent" ? "absent" : failure.reason === "not-cached" ? "uncached" : undefined,
      };
    }
  }

  async #fromFolder(address: Address, mapping: Mapping, workspace: Workspace): Promise<Fetched | undefined> {
    const offer = (await import("./mapped.ts")).findMapped(address, mapping, workspace);
    if (!offer?.isArchive) return offer && { path: workspace.realPath(offer.path), isMapped: true };
    const archive = workspace.read(offer.path);
    const { unpackArchive } = await import("./cache/unpack.ts");
    const fill = async (folder: string): Promise<void> => unpackArchive(archive, folder);
    return { path: await this.#cache.store("", { identity: sha256(archive), fill }), isMapped: false };
  }

  async #folderOf(address: Address): Promise<string> {
    const cached = this.#cache.find(keyOf(address));
    const lookup = lookupOf(address);
    const mayAsk = this.options.allowsRemote || lookup?.isFromFlag;
    if (cached && (cached.isPinned || !mayAsk)) return cached.folder;
    const since = lookup && this.#cache.absentSince(keyOf(address));
    const isRecent = since !== undefined && Math.abs(Date.now() - since) < ABSENCE_MINUTES * 60_000;
    if (since !== undefined && (!mayAsk || (isRecent && lookup?.trustsAbsence))) throw new FetchFailure("absent");
    if (!mayAsk) throw new FetchFailure("not-cached");
    if (this.#started === MOST_ADDRESSES)
      throw new FetchFailure("too-large", `one run fetches at most ${MOST_ADDRESSES} addresses`);
    return this.#withProgress(address, () => this.#limit(() => this.#download(address)));
  }

  async #download(address: Address): Promise<string> {
    const resolved = await (await this.#network()).resolve(address).catch(async (error) => {
      const isAbsent = error instanceof FetchFailure && error.reason === "absent";
      if (isAbsent && lookupOf(address)) await this.#cache.rememberAbsence(keyOf(address));
      throw error;
    });
    const folder = await this.#cache.store(serverOf(address), resolved);
    const { isPinned, version } = resolved;
    await this.#cache.remember(keyOf(address), { folder, isPinned });
    const exact = address.type === "chart" && version && keyOf({ ...address, version });
    if (exact && !this.#cache.find(exact)) await this.#cache.remember(exact, { folder, isPinned: true });
    return folder;
  }

  #withProgress(address: Address, work: () => Promise<string>): Promise<string> {
    const { progress } = this.options;
    const describe = (): string => {
      const [oldest = address] = this.#pending;
      return `Fetched ${this.#started - this.#pending.size} of ${this.#started}; waiting for ${nameOf(oldest)}`;
    };
    if (this.#pending.size === 0)
      this.#ticker = setInterval(() => progress?.show(describe, true), PROGRESS_INTERVAL_MS);
    this.#pending.add(address);
    this.#started++;
    return work().finally(() => {
      this.#pending.delete(address);
      if (this.#pending.size > 0) return;
      clearInterval(this.#ticker);
      progress?.clear();
    });
  }
}
