/** Decides where a request may go, and what may go with it. */

import type { HttpReply, HttpRequest } from "../../net/client.ts";
import { loadHttp } from "../../net/load.ts";
import { UserError } from "../../util/errors.ts";

/** Sends a request within the caller's limits. `guard` sees each address that it is redirected to, and may throw. */
export type Sender = (request: HttpRequest, guard: (url: URL) => void) => Promise<HttpReply>;

export interface TransportOptions {
  send: Sender;
  /** Without this, plain HTTP is only for a registry on this machine that does not speak TLS. */
  plainHttp?: "always" | "without-tls";
  /** A refusal names this as the way to allow plain HTTP. */
  plainHttpSwitch: string;
}

export interface GuardedRequest extends HttpRequest {
  isBodySecret?: boolean;
}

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

export class Transport {
  private constructor(
    readonly registry: URL,
    private readonly options: TransportOptions,
  ) {}

  /** Like Docker, we try TLS first on loopback too. No credentials go with the probe. */
  static async to(host: string, options: TransportOptions): Promise<Transport> {
    const [secure, plain] = [new URL(`https://${host}/v2/`), new URL(`http://${host}/v2/`)];
    const { plainHttp, send } = options;
    if (plainHttp === "always") return new Transport(plain, options);
    try {
      if (plainHttp || isLoopback(secure)) await send({ method: "GET", url: secure }, () => {});
      return new Transport(secure, { ...options, plainHttp: undefined });
    } catch (error) {
      const reasons = plainHttp ? ["not-tls", "unreachable", "cut"] : ["not-tls"];
      if (error instanceof loadHttp().NetworkError && reasons.includes(error.reason))
        return new Transport(plain, options);
      throw error;
    }
  }

  send({ isBodySecret, ...request }: GuardedRequest): Promise<HttpReply> {
    const { send, plainHttp, plainHttpSwitch } = this.options;
    return send(request, (url) => {
      if (!mayContact(url, this.registry, plainHttp !== undefined))
        throw new UserError(
          `${this.registry.host} points to ${url.origin}, which is not encrypted; only ${plainHttpSwitch} allows that`,
        );
      if (isBodySecret && url.origin !== request.url.origin)
        throw new UserError(`${request.url.host} redirects to ${url.origin}, and credentials do not follow a redirect`);
    });
  }
}
