/** Sends the requests of one run to servers that it cannot trust, with limits and retries. */

import { setTimeout as sleep } from "node:timers/promises";
import type { HttpReply, HttpRequest, NetworkError } from "../../net/client.ts";
import { loadHttp } from "../../net/load.ts";
import { UserError } from "../../util/errors.ts";
import { FetchFailure, type Reason } from "../address/failure.ts";
import { FORBIDDEN, guardedLookup, isForbidden } from "../address/guard.ts";
import { CONNECT_SECONDS, LARGEST_DOWNLOAD_MIB, MOST_REDIRECTS, REQUEST_SECONDS } from "../address/limits.ts";
import { withRetries } from "../address/retries.ts";
import { isDenial, Refusal, statusOf } from "../registry/refusal.ts";
import type { Sender } from "../registry/transport.ts";
import type { HelmSettings } from "./helm-settings.ts";

const LIMITS = {
  bytes: LARGEST_DOWNLOAD_MIB * 2 ** 20,
  timeoutMs: REQUEST_SECONDS * 1000,
  connectTimeoutMs: CONNECT_SECONDS * 1000,
  redirects: MOST_REDIRECTS,
};
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];
const LONGEST_WAIT_SECONDS = 20;

function isNetworkError(error: unknown, ...reasons: NetworkError["reason"][]): error is NetworkError {
  return error instanceof loadHttp().NetworkError && (reasons.length === 0 || reasons.includes(error.reason));
}

/** A user and password in the address are dropped, since only the user's own settings give credentials. */
export function webUrl(written: string, base?: URL): URL {
  const url = URL.canParse(written, base?.href) ? new URL(written, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new FetchFailure("refused", "it is no http:// or https:// address");
  return Object.assign(url, { username: "", password: "", hash: "" });
}

export function refusalOf(reply: HttpReply, what: string): Refusal {
  return new Refusal(reply, `${reply.url.host} would not send ${what}: ${statusOf(reply)}`);
}

/** Gives undefined for an error that did not come from a server or from the way to it. */
export function networkFailureOf(error: unknown): FetchFailure | undefined {
  if (error instanceof UserError) {
    const reason = error instanceof Refusal && isDenial(error.reply) ? "denied" : "unreachable";
    return new FetchFailure(reason, error.message.replaceAll("\n", "; "));
  }
  if (!isNetworkError(error)) return undefined;
  if (error.reason === "too-large")
    return new FetchFailure("too-large", `it is larger than ${LARGEST_DOWNLOAD_MIB} MiB`);
  if (error.message === FORBIDDEN) return new FetchFailure("refused", error.summary);
  const reason: Reason = error.reason === "untrusted" ? "untrusted" : "unreachable";
  const late = error.reason === "timeout" ? `the limit is ${REQUEST_SECONDS} seconds` : error.detail;
  return new FetchFailure(reason, late ? `${error.summary} (${late})` : error.summary);
}

export class Web {
  /** A server that could not be reached is not waited for again, once for each of its charts. */
  readonly #unreachable = new Map<string, NetworkError>();

  constructor(private readonly helm: HelmSettings) {}

  readonly send: Sender = (request, guard) =>
    withRetries(
      async (isLast) => {
        const reply = await this.#sendOnce(request, guard);
        if (isLast || !PASSING_STATUSES.includes(reply.status)) return reply;
        await sleep(Math.min(Number(reply.headers["retry-after"]) || 0, LONGEST_WAIT_SECONDS) * 1000);
        throw refusalOf(reply, "it");
      },
      (error) =>
        error instanceof Refusal ||
        (isNetworkError(error, "cut", "unreachable") && !this.#unreachable.has(request.url.origin)),
    ).catch((error) => {
      const isOwn = isNetworkError(error, "unreachable") && error.peer?.host === request.url.host;
      if (isOwn) this.#unreachable.set(request.url.origin, error);
      throw error;
    });

  get(url: URL, authorization?: HttpRequest["authorization"], headers?: HttpRequest["headers"]): Promise<HttpReply> {
    return this.send({ method: "GET", url, authorization, headers }, () => {});
  }

  #sendOnce(request: HttpRequest, guard: (url: URL) => void): Promise<HttpReply> {
    const check = (url: URL): void => {
      if (isForbidden(url.hostname)) throw new FetchFailure("refused", `${url.host}: ${FORBIDDEN}`);
      if (this.#unreachable.has(url.origin)) throw this.#unreachable.get(url.origin);
      guard(webUrl(url.href));
    };
    return loadHttp().sendOnce(request, LIMITS, check, (url) => ({
      tls: this.helm.tlsFor(url),
      lookup: guardedLookup(),
    }));
  }
}
