/** Resolves charts in Helm repositories. */

import { getOrSet } from "../../util/once.ts";
import { FetchFailure } from "../address/failure.ts";
import { isWholeVersion, requireNewestOf } from "../address/versions.ts";
import type { Resolved } from "../cache/cache.ts";
import { requireDigest, unpackChart } from "../cache/unpack.ts";
import { IndexFile } from "./helm-index.ts";
import type { HelmSettings } from "./helm-settings.ts";
import type { Registries } from "./registries.ts";
import { refusalOf, type Web, webUrl } from "./web.ts";

/** As in Helm, the repository's query goes along to what lies in it, since it may be a signature. */
function within(repository: URL, reference: string): URL {
  const base = new URL(repository);
  base.pathname = base.pathname.replace(/\/*$/, "/");
  const url = webUrl(reference, base);
  if (!URL.canParse(reference) && url.origin === base.origin) url.search ||= base.search;
  return url;
}

export class HelmRepositories {
  readonly #indexes = new Map<string, Promise<IndexFile>>();

  constructor(
    private readonly web: Web,
    private readonly settings: HelmSettings,
    private readonly registries: Registries,
  ) {}

  async resolve(written: string, name: string, range: string): Promise<Resolved> {
    const repository = webUrl(written);
    const entries = (await this.#indexOf(repository)).entriesOf(name);
    if (entries.length === 0) throw new FetchFailure("absent", "the index has no such chart");
    const version = requireNewestOf(
      entries.map((entry) => entry.version),
      range,
    );
    const { url, digest } = entries.find((entry) => entry.version === version)?.archive() ?? {};
    if (!url) throw new FetchFailure("damaged", `the index gives no address for ${version}`);
    const known = { version, isPinned: range === version || isWholeVersion(range) };
    const [, artifact, tag = version] = /^(oci:\/\/[^/]+\/[^:]+)(?::(.+))?$/.exec(url) ?? [];
    if (artifact) return { ...(await this.registries.resolveChart(artifact, tag)), ...known };
    const fill = async (folder: string): Promise<void> => {
      const reply = await this.web.get(within(repository, url), this.settings.authorizationFor(repository));
      if (reply.status !== 200) throw refusalOf(reply, `the archive of ${version}`);
      if (digest) requireDigest(reply.body, digest);
      unpackChart(reply.body, folder);
    };
    return { ...known, identity: `${name} ${version} ${digest ?? url}`, fill };
  }

  #indexOf(repository: URL): Promise<IndexFile> {
    const url = within(repository, "index.yaml");
    return getOrSet(this.#indexes, url.href, async () => {
      const reply = await this.web.get(url, this.settings.authorizationFor(repository), { "accept-encoding": "gzip" });
      if (reply.status !== 200) throw refusalOf(reply, "index.yaml");
      return new IndexFile(new TextDecoder().decode(reply.body));
    });
  }
}
