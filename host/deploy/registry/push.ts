import { loadHttp } from "../../net/load.ts";
import { type RegistryAddress, repositoryOf } from "../../pack/registry-address.ts";
import { findCredentials } from "../../remote/registry/credentials.ts";
import { apiHostOf } from "../../remote/registry/docker-hub.ts";
import { Login } from "../../remote/registry/login.ts";
import { Session } from "../../remote/registry/session.ts";
import { Transport } from "../../remote/registry/transport.ts";
import { UserError } from "../../util/errors.ts";
import { counted } from "../../util/words.ts";
import type { Release } from "./releases.ts";
import { Repository } from "./repository.ts";

/** This is an entry of the JSON report, which `scaffold --pins` reads. */
export interface PushedModule {
  policy: string;
  reference: string;
  digest: string;
  pinned: string;
}

export interface PushOptions {
  plainHttp: boolean;
  timeoutSeconds: number;
}

/** Only tokens and errors are ever read. */
const LARGEST_REPLY_MIB = 1;
const MOST_REDIRECTS = 5;

function transportTo(host: string, { plainHttp, timeoutSeconds }: PushOptions): Promise<Transport> {
  const timeoutMs = Math.ceil(timeoutSeconds * 1000);
  const limits = { bytes: LARGEST_REPLY_MIB * 2 ** 20, timeoutMs, redirects: MOST_REDIRECTS };
  return Transport.to(apiHostOf(host), {
    send: (request, guard) => loadHttp().sendOnce(request, limits, guard),
    plainHttp: plainHttp ? "always" : undefined,
    plainHttpSwitch: "--plain-http",
  });
}

/** Words a failure of the network for the user of `push`. Any other error is returned as it is. */
function explained(error: unknown, { timeoutSeconds }: PushOptions): unknown {
  if (!(error instanceof loadHttp().NetworkError)) return error;
  const { reason, peerName: peer, summary, detail } = error;
  const cause = detail ? `${summary} (${detail})` : summary;
  const messages: Partial<Record<typeof reason, string>> = {
    timeout: `${peer} did not answer in ${counted(timeoutSeconds, "second")}; --timeout allows longer`,
    "too-large": `${peer} sent a reply of over ${LARGEST_REPLY_MIB} MiB; is it a registry?`,
    "not-tls": `${peer} does not speak TLS; --plain-http sends everything unencrypted, credentials too`,
    untrusted: `${cause}; set NODE_EXTRA_CA_CERTS to its authority's PEM file`,
  };
  return new UserError(messages[reason] ?? cause);
}

export async function* pushReleases(
  address: RegistryAddress,
  releases: Release[],
  options: PushOptions,
): AsyncGenerator<PushedModule> {
  try {
    const transport = await transportTo(address.host, options);
    const login = new Login(address.host, transport, "push", () => findCredentials(address.host, process.env));
    for (const { policy, tag, artifact } of releases) {
      const name = repositoryOf(address, policy);
      await new Repository(new Session(name, transport, login)).push(artifact, tag);
      const [base, digest] = [`registry://${address.host}/${name}`, artifact.manifest.digest];
      yield { policy, reference: `${base}:${tag}`, digest, pinned: `${base}@${digest}` };
    }
  } catch (error) {
    throw explained(error, options);
  }
}
