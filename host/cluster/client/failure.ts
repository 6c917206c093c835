/** Says why a cluster could not be read, in a few words that hold no secret. */

import type { NetworkReason } from "../../net/failure.ts";
import { loadHttp } from "../../net/load.ts";
import { UserError } from "../../util/errors.ts";
import { jsonMapIn, textAt } from "../../util/values.ts";

export type FailureReason =
  | "kubeconfig"
  | "credentials"
  | "unreachable"
  | "tls"
  | "timeout"
  | "cut"
  | "unauthorized"
  | "forbidden"
  | "not-found"
  | "not-acceptable"
  | "expired"
  | "throttled"
  | "unavailable"
  | "bad-reply";

export class ClusterError extends UserError {
  constructor(
    readonly reason: FailureReason,
    /** Requests that fail in the same way have the same summary, so that a report can group them. */
    readonly summary: string,
    /** The detail is in the server's own words. */
    detail?: string,
  ) {
    super(detail ? `${summary}: ${detail}` : summary);
  }
}

/** Lets a `catch` go on after a failed read, but not after a bug. */
export function asClusterError(error: unknown): ClusterError {
  if (error instanceof ClusterError) return error;
  throw error;
}

const LONGEST_DETAIL = 300;

const REFUSALS: Record<number, [FailureReason, string]> = {
  401: ["unauthorized", "the server does not accept the credentials"],
  403: ["forbidden", "forbidden"],
  404: ["not-found", "not found"],
  406: ["not-acceptable", "the server cannot answer in the form asked for"],
  410: ["expired", "the list expired before its last page"],
  429: ["throttled", "the server is throttling requests"],
  503: ["unavailable", "the service is unavailable"],
};

/** Only a Status is quoted. Other bodies come from proxies, which may echo the request's headers. */
export function refusal(status: number, body: Buffer): ClusterError {
  const [reason, summary] = REFUSALS[status] ?? ["bad-reply", `the server answered HTTP ${status}`];
  const reply = jsonMapIn(body.toString());
  const detail = reply?.kind === "Status" && status !== 401 ? textAt(reply, "message") : undefined;
  return new ClusterError(reason, summary, detail?.slice(0, LONGEST_DETAIL));
}

const NETWORK_REASONS: Record<NetworkReason, FailureReason> = {
  unreachable: "unreachable",
  cut: "cut",
  timeout: "timeout",
  untrusted: "tls",
  "not-tls": "tls",
  tls: "tls",
  "not-http": "bad-reply",
  "too-large": "bad-reply",
  "bad-address": "kubeconfig",
};

export function networkFailure(error: unknown): ClusterError {
  if (!(error instanceof loadHttp().NetworkError)) throw error;
  return new ClusterError(NETWORK_REASONS[error.reason], error.summary, error.detail);
}
