import { apiHostOf, type RegistryAddress, repositoryOf } from "../../pack/registry-address.ts";
import { Login } from "./login.ts";
import type { Release } from "./releases.ts";
import { Repository } from "./repository.ts";
import { explained, Transport, type TransportOptions } from "./transport.ts";

/** This is an entry of the JSON report, which `scaffold --pins` reads. */
export interface PushedModule {
  policy: string;
  reference: string;
  digest: string;
  pinned: string;
}

export async function* pushReleases(
  address: RegistryAddress,
  releases: Release[],
  options: TransportOptions,
): AsyncGenerator<PushedModule> {
  try {
    const transport = await Transport.to(apiHostOf(address.host), options);
    const login = new Login(address.host, transport);
    for (const { policy, tag, artifact } of releases) {
      const name = repositoryOf(address, policy);
      await new Repository(name, transport, login).push(artifact, tag);
      const [base, digest] = [`registry://${address.host}/${name}`, artifact.manifest.digest];
      yield { policy, reference: `${base}:${tag}`, digest, pinned: `${base}@${digest}` };
    }
  } catch (error) {
    throw explained(error, options);
  }
}
