/** Reads a server's JSON, which a login page or a broken API may have replaced with anything. */
import { isMap, jsonMapIn } from "../../util/values.ts";
import { ClusterError } from "./failure.ts";

export type Fields = Record<string, unknown>;

export function unexpected(what: string): ClusterError {
  return new ClusterError("bad-reply", `the reply is not ${what}; is this a Kubernetes API server?`);
}

export function parseReply(body: Buffer): Fields {
  const reply = jsonMapIn(body.toString());
  if (reply) return reply;
  throw unexpected("a JSON object");
}

/** Go writes an empty list as null, or leaves it out. */
export function mapsIn(list: unknown, what: string): Fields[] {
  if (list === null || list === undefined) return [];
  if (Array.isArray(list) && list.every(isMap)) return list;
  throw unexpected(what);
}
