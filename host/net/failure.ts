/** Puts the network's errors in plain words, which hold no path, query or credentials. */
import { causeOf, errorCode } from "../util/errors.ts";

export type NetworkReason =
  "unreachable" | "cut" | "timeout" | "untrusted" | "not-tls" | "tls" | "not-http" | "too-large" | "bad-address";

export interface Peer {
  host: string;
  proxy?: string;
}

export class NetworkError extends Error {
  constructor(
    readonly reason: NetworkReason,
    message: string,
    /** The peer is absent where the message is complete without it. */
    readonly peer?: Peer,
    /** These are the words of Node or OpenSSL, which may name the host. */
    readonly detail?: string,
  ) {
    super(message);
  }

  get peerName(): string {
    const { host = "", proxy } = this.peer ?? {};
    return proxy ? `${host} through the proxy ${proxy}` : host;
  }

  get summary(): string {
    if (!this.peer) return this.message;
    return `${this.reason === "bad-address" ? "" : "cannot reach "}${this.peerName}: ${this.message}`;
  }
}

/** Each pattern is tried on an error's code and message, as `CODE: message`. The first match wins. */
const CAUSES: [RegExp, NetworkReason, string][] = [
  [/^ECONNREFUSED/, "unreachable", "the connection was refused"],
  [/^ENOTFOUND/, "unreachable", "no such host"],
  [/^EAI_AGAIN/, "unreachable", "the name could not be looked up"],
  [/^E(HOST|NET)UNREACH/, "unreachable", "there is no route"],
  [/^ETIMEDOUT/, "unreachable", "the connection timed out"],
  [/^(ECONNRESET|EPIPE|Z_BUF_ERROR|UND_ERR_(SOCKET|RES_CONTENT_LENGTH))|EOF state/, "cut", "the connection was cut"],
  [/^(ERR_BUFFER_TOO_LARGE|UND_ERR_RES_EXCEEDED)/, "too-large", "the reply is too large"],
  [/: Invalid URL/, "bad-address", "it gave no usable address for a redirect"],
  [/^(HPE_|Z_|UND_ERR_HEADERS_OVERFLOW)|does not match the HTTP/, "not-http", "the reply is not valid HTTP"],
  [/wrong version number|packet length too long/, "not-tls", "it does not speak TLS"],
  [/^\w*(SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY))/, "untrusted", "its TLS certificate is not trusted"],
  [/^\w*CERT_/, "tls", "its TLS certificate is not trusted"],
  [/^(EPROTO|ERR_SSL_)/, "tls", "TLS failed"],
];

export function networkError(peer: Peer, error: unknown, connectTimeoutMs = 0): NetworkError {
  if (errorCode(error) === "ERR_FORBIDDEN_ADDRESS") return new NetworkError("bad-address", causeOf(error), peer);
  // undici wraps a certificate's wrong name when a proxy is in between.
  if (errorCode(error) === "UND_ERR_PRX_TLS") return networkError(peer, (error as Error).cause);
  const [code = "", cause] = [errorCode(error), causeOf(error)];
  if (code === "UND_ERR_CONNECT_TIMEOUT" || cause === "Proxy connection timed out")
    return new NetworkError("unreachable", `no connection in ${connectTimeoutMs / 1000}s`, peer);
  const proxyStatus = /^Proxy [\w ]+ \((\d+)\)/.exec(cause)?.[1];
  if (proxyStatus) return new NetworkError("unreachable", `the proxy answered HTTP ${proxyStatus}`, peer);
  const known = CAUSES.find(([pattern]) => pattern.test(`${code}: ${cause}`));
  if (!known) return new NetworkError("unreachable", `the request failed${code && ` with ${code}`}`, peer, cause);
  const [, reason, words] = known;
  const detail = /SSL routines:[^:]*:([^:]+)/.exec(cause)?.[1] ?? cause;
  return new NetworkError(reason, words, peer, reason === "tls" || reason === "untrusted" ? detail : undefined);
}
