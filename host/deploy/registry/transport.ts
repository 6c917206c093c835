/** Decides where a request may go, and what may go with it. */

import type { HttpLimits, HttpReply, HttpRequest } from "../../net/client.ts";
import { loadHttp } from "../../net/load.ts";
import { UserError } from "../../util/errors.ts";
import { counted } from "../../util/words.ts";

export interface TransportOptions {
  plainHttp: boolean;
  timeoutSeconds: number;
}

export interface GuardedRequest extends HttpRequest {
  isBodySecret?: boolean;
}

/** Only tokens and errors are ever read. */
const LARGEST_REPLY_MIB = 1;
const MOST_REDIRECTS = 5;

function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Without the flag, plain HTTP stays within this machine: a remote registry cannot send us to it either. */
export function mayContact(url: URL, registry: URL, plainHttp: boolean): boolean {
  return url.protocol === "https:" || plainHttp || (isLoopback(registry) && isLoopback(url));
}

/** Resolves an address that a server gave. The error leaves it out, since its query may be signed. */
export function urlFrom({ url }: HttpReply, given: string | undefined, purpose: string): URL {
  const target = given && URL.canParse(given, url.href) ? new URL(given, url) : undefined;
  if (target && /^https?:$/.test(target.protocol)) return target;
  throw new UserError(`${url.host}: it gave no usable address for ${purpose}`);
}

function limitsOf({ timeoutSeconds }: TransportOptions): HttpLimits {
  return { bytes: LARGEST_REPLY_MIB * 2 ** 20, timeoutMs: Math.ceil(timeoutSeconds * 1000) };
}

/** Words a failure of the network for the user of `push`. Any other error is returned as it is. */
export function explained(error: unknown, { timeoutSeconds }: TransportOptions): unknown {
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

export class Transport {
  private constructor(
    readonly registry: URL,
    private readonly options: TransportOptions,
  ) {}

  /** Like Docker, we try TLS first on loopback too. No credentials go with the probe. */
  static async to(host: string, options: TransportOptions): Promise<Transport> {
    const [secure, plain] = [new URL(`https://${host}/v2/`), new URL(`http://${host}/v2/`)];
    if (options.plainHttp) return new Transport(plain, options);
    const { sendOnce, NetworkError } = loadHttp();
    try {
      if (isLoopback(secure)) await sendOnce({ method: "GET", url: secure }, limitsOf(options));
      return new Transport(secure, options);
    } catch (error) {
      if (error instanceof NetworkError && error.reason === "not-tls") return new Transport(plain, options);
      throw error;
    }
  }

  send({ isBodySecret, ...request }: GuardedRequest): Promise<HttpReply> {
    return loadHttp().sendOnce(request, { ...limitsOf(this.options), redirects: MOST_REDIRECTS }, (url) => {
      if (!mayContact(url, this.registry, this.options.plainHttp))
        throw new UserError(
          `${this.registry.host} points to ${url.origin}, which is not encrypted; only --plain-http allows that`,
        );
      if (isBodySecret && url.origin !== request.url.origin)
        throw new UserError(`${request.url.host} redirects to ${url.origin}, and credentials do not follow a redirect`);
    });
  }
}
