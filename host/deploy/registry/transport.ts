/** Decides where a request may go, and what may go with it. */
import { UserError } from "../../errors.ts";
import { exchange, type HttpReply, type HttpRequest, NotTlsError } from "./exchange.ts";

export interface TransportOptions {
  plainHttp: boolean;
  timeoutSeconds: number;
}

export interface GuardedRequest extends HttpRequest {
  /** The Authorization header, and the one origin that may see it. */
  authorization?: { origin: string; value: string };
  isBodySecret?: boolean;
}

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 5;

function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Without the flag, plain HTTP stays within this machine: a remote registry cannot send us to it either. */
export function mayContact(url: URL, registry: URL, plainHttp: boolean): boolean {
  return url.protocol === "https:" || plainHttp || (isLoopback(registry) && isLoopback(url));
}

/** An address that a server gave. Errors leave it out, since its query may be signed. */
export function urlFrom({ url }: HttpReply, given: string | undefined, purpose: string): URL {
  const target = given && URL.canParse(given, url.href) ? new URL(given, url) : undefined;
  if (!target || !/^https?:$/.test(target.protocol))
    throw new UserError(`${url.host} gave no usable address for ${purpose}`);
  return target;
}

export class Transport {
  private constructor(
    readonly registry: URL,
    private readonly options: TransportOptions,
  ) {}

  /** Like Docker, tries TLS first on loopback too. No credentials go with the probe. */
  static async to(host: string, options: TransportOptions): Promise<Transport> {
    const [secure, plain] = [new URL(`https://${host}/v2/`), new URL(`http://${host}/v2/`)];
    if (options.plainHttp) return new Transport(plain, options);
    try {
      if (isLoopback(secure)) await exchange({ method: "GET", url: secure }, options.timeoutSeconds);
      return new Transport(secure, options);
    } catch (error) {
      if (error instanceof NotTlsError) return new Transport(plain, options);
      throw error;
    }
  }

  async send({ authorization, isBodySecret, ...request }: GuardedRequest): Promise<HttpReply> {
    let { url } = request;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (!mayContact(url, this.registry, this.options.plainHttp))
        throw new UserError(
          `${this.registry.host} points to ${url.origin}, which is not encrypted; only --plain-http allows that`,
        );
      if (isBodySecret && url.origin !== request.url.origin)
        throw new UserError(`${request.url.host} redirects to ${url.origin}, and credentials do not follow a redirect`);
      const proof = authorization?.origin === url.origin && { authorization: authorization.value };
      const headers = { ...request.headers, ...proof };
      const reply = await exchange({ ...request, url, headers }, this.options.timeoutSeconds);
      if (!REDIRECTS.includes(reply.status)) return reply;
      url = urlFrom(reply, reply.headers.location, "a redirect");
    }
    throw new UserError(`${request.url.host} redirects more than ${MOST_REDIRECTS} times`);
  }
}
