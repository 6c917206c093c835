/** Resolves each type of address at its server. */

import type { Address } from "../render/remote.ts";
import type { Resolved } from "./cache/cache.ts";
import { resolveGit } from "./git/fetch.ts";
import { resolveFile } from "./http/file.ts";
import { HelmRepositories } from "./http/helm-repositories.ts";
import { HelmSettings } from "./http/helm-settings.ts";
import { Registries } from "./http/registries.ts";
import { Web } from "./http/web.ts";

export class Network {
  readonly #settings = new HelmSettings();
  readonly #web = new Web(this.#settings);
  readonly #registries = new Registries(this.#web, this.#settings);
  readonly #repositories = new HelmRepositories(this.#web, this.#settings, this.#registries);

  resolve(address: Address): Promise<Resolved> {
    const { url } = address;
    if (address.type === "git") return resolveGit(url, address.ref);
    if (address.type === "file") return resolveFile(this.#web, url, address.lookup?.isFromFlag);
    if (address.type === "oci")
      return this.#registries.resolveArtifact(url, address.ref, address.mediaType, address.isInsecure);
    const { name, version, isInsecure } = address;
    if (/^oci:/i.test(url)) return this.#registries.resolveChart(`${url}/${name}`, version, isInsecure);
    return this.#repositories.resolve(url, name, version);
  }
}
