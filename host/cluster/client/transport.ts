/** Sends requests a few at a time, with fresh credentials, and tries again where that may help. */
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { HttpReply } from "../../net/client.ts";
import { loadHttp } from "../../net/load.ts";
import { type Access, accessFor } from "./access.ts";
import { formatDuration } from "./duration.ts";
import { asClusterError, ClusterError, networkFailure, refusal } from "./failure.ts";
import type { Target } from "./kubeconfig.ts";

/** An address that drops packets is given up long before a slow list would be. */
const CONNECT_TIMEOUT_MS = 5000;
const LARGEST_REPLY_MIB = 500;
const LIMITS = { bytes: LARGEST_REPLY_MIB * 2 ** 20, connectTimeoutMs: CONNECT_TIMEOUT_MS };
const MOST_AT_ONCE = 8;
const MOST_TRIES = 5;
const FIRST_BACKOFF_MS = 500;
const LONGEST_RETRY_AFTER_MS = 60_000;
/** After so many requests in a row that nothing answered, those that wait their turn fail too. */
const MOST_UNANSWERED = 2 * MOST_AT_ONCE;
/** A failure to get credentials stands this long, so that a plugin is not started for every request. */
const CREDENTIALS_PAUSE_MS = 10_000;

export interface TransportOptions {
  /** The limit is for each request. A value of 0 sets none. */
  timeoutMs: number;
  env: NodeJS.ProcessEnv;
  /** The signal ends every request and pause, as `close` does. */
  signal?: AbortSignal;
  firstBackoffMs?: number;
}

function retryAfterMs(header = ""): number | undefined {
  if (/^\d+$/.test(header)) return Number(header) * 1000;
  const wait = Date.parse(header) - Date.now();
  return header.endsWith("GMT") && !Number.isNaN(wait) ? Math.max(0, wait) : undefined;
}

function abandoned(): ClusterError {
  return new ClusterError("timeout", "the time ran out before the server had answered");
}

export class Transport {
  readonly #closing = new AbortController();
  readonly #http = loadHttp();
  readonly #queue = pLimit(MOST_AT_ONCE);
  #unfinished = 0;
  #hasAnswered = false;
  #unanswered: ClusterError[] = [];
  #access: { promise: Promise<Access>; renewAt: number; wasAccepted: boolean } | undefined;

  constructor(
    private readonly target: Target,
    private readonly options: TransportOptions,
  ) {
    const { signal } = this.#closing;
    setMaxListeners(0, signal);
    options.signal?.addEventListener("abort", () => this.close(), { signal });
    if (options.signal?.aborted) this.close();
  }

  /** Gets the credentials, unless those at hand are still good. */
  logIn(): Promise<Access> {
    if (this.#access && Date.now() < this.#access.renewAt) return this.#access.promise;
    const promise = accessFor(this.target, { ...this.options, ...LIMITS, signal: this.#closing.signal });
    const access = { promise, renewAt: Number.POSITIVE_INFINITY, wasAccepted: false };
    promise.then(
      ({ renewAt }) => {
        access.renewAt = renewAt;
      },
      () => {
        access.renewAt = Date.now() + CREDENTIALS_PAUSE_MS;
      },
    );
    this.#access = access;
    return promise;
  }

  /** Returns the body of a successful reply. */
  async get(path: string, accept = "application/json"): Promise<Buffer> {
    for (let tries = 1; ; tries++) {
      const reply = await this.#enqueue(path, accept).catch(asClusterError);
      const isReply = "status" in reply;
      if (isReply && reply.status === 200) return reply.body;
      const failure = isReply ? refusal(reply.status, reply.body) : reply;
      const backoff = (this.options.firstBackoffMs ?? FIRST_BACKOFF_MS) * 2 ** (tries - 1) * (1 + Math.random() / 4);
      const asked = isReply ? retryAfterMs(reply.headers["retry-after"]) : undefined;
      const pause = asked ?? backoff;
      // As in client-go, any error of the server is tried again if it says when.
      const mayPass = (isReply && reply.status >= 500 && asked !== undefined) || this.#isTransient(failure, tries);
      if (tries === MOST_TRIES || pause > LONGEST_RETRY_AFTER_MS || !mayPass) throw failure;
      await sleep(pause, undefined, { signal: this.#closing.signal }).catch(() => Promise.reject(failure));
    }
  }

  close(): void {
    this.#closing.abort();
  }

  /** A server that has answered before may be restarting. One that never has is not waited for. */
  #isTransient({ reason }: ClusterError, tries: number): boolean {
    if (reason === "cut") return this.#hasAnswered || tries === 1;
    return reason === "throttled" || reason === "unavailable" || (reason === "unreachable" && this.#hasAnswered);
  }

  async #send(path: string, accept: string): Promise<HttpReply> {
    if (this.#unanswered.length >= MOST_UNANSWERED) throw this.#unanswered[0];
    if (this.#closing.signal.aborted) throw abandoned();
    const login = this.logIn();
    const used = this.#access;
    const access = await login;
    if (this.#closing.signal.aborted) throw abandoned();
    const reply = await this.#exchange(access, path, accept).catch((error: ClusterError) => {
      if (error.reason === "timeout" || error.reason === "unreachable") this.#unanswered.push(error);
      throw error;
    });
    this.#hasAnswered = true;
    this.#unanswered = [];
    // A token can be revoked early. This request is not repeated, but the next one gets a new token.
    if (used && reply.status !== 401) used.wasAccepted = true;
    else if (used?.wasAccepted) used.renewAt = 0;
    return reply;
  }

  /** No other method than GET is ever sent to a cluster, and no redirect is followed. */
  async #exchange({ route, headers: identity }: Access, path: string, accept: string): Promise<HttpReply> {
    const { server, cluster } = this.target;
    const [{ timeoutMs }, { signal }] = [this.options, this.#closing];
    const url = new URL(server.origin + server.pathname.replace(/\/+$/, "") + path);
    const headers = { ...identity, accept, ...(!cluster["disable-compression"] && { "accept-encoding": "gzip" }) };
    const sending = this.#http.send({ method: "GET", url, headers }, { ...LIMITS, timeoutMs }, () => route);
    return sending.catch((error) => {
      if (signal.aborted) throw abandoned();
      if (error.reason === "too-large")
        throw new ClusterError("bad-reply", `a reply is larger than the limit of ${LARGEST_REPLY_MIB} MiB`);
      if (error.reason !== "timeout") throw networkFailure(error);
      const late = `${error.peerName} did not answer in ${formatDuration(timeoutMs)}; --request-timeout allows longer`;
      throw new ClusterError("timeout", late);
    });
  }

  /** A server that fell silent gets a new chance once the queue is empty. */
  #enqueue(path: string, accept: string): Promise<HttpReply> {
    this.#unfinished++;
    return this.#queue(() => this.#send(path, accept)).finally(() => {
      if (--this.#unfinished === 0) this.#unanswered = [];
    });
  }
}
