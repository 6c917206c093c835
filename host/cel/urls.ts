/**
 * Implements Kubernetes' functions of URLs. Go's parser differs from the web's: it normalises nothing, and takes a bare
 * path.
 */
import { getOrSet } from "../util/once.ts";
import { expectParsed, expectText, expectValid, Unevaluable } from "./values.ts";

const PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:(?<=:)\/\/(?:[^/?#]*@)?([^/?#]*))?([^?#]*)(?:\?([^#]*))?/i;
const HOST = /^(?:\[(.*)\]|([^\s\\^`{|}]*?))(?::(\d*))?$/;

export class Url {
  constructor(
    readonly text: string,
    readonly parts: Record<"scheme" | "host" | "hostname" | "port" | "path" | "query", string>,
  ) {}

  toString(): string {
    return this.text;
  }
}

function parseUrl(value: unknown): Url | undefined {
  const text = expectText(value);
  const [, scheme = "", host = "", path = "", query = ""] = PARTS.exec(text) ?? [];
  const [whole, bracketed, plain = "", port = ""] = HOST.exec(host) ?? [];
  const isAbsolute = scheme !== "" || path.startsWith("/") || text === "*";
  const isOpaque = scheme !== "" && !path.startsWith("/");
  // A host may escape only a percent sign and what is not ASCII.
  const hasBadEscape = (!isOpaque && /%(?![\da-f]{2})/i.test(path)) || /%(?!25|[89a-f][\da-f])/i.test(plain);
  if (!isAbsolute || whole === undefined || /:(?!\d*$)[^:]*$/.test(host.replace(/^\[.*\]/, "")) || hasBadEscape)
    return undefined;
  if ([...text].some((character) => character < " " || character === "\x7f")) return undefined;
  const hostname = bracketed ?? plain;
  return new Url(text, { scheme: scheme.toLowerCase(), host, hostname, port, path: isOpaque ? "" : path, query });
}

function partsOf(url: unknown): Url["parts"] {
  return expectParsed(url instanceof Url ? url.parts : undefined, "URL");
}

function escapedPath(url: unknown): string {
  const { path } = partsOf(url);
  if (/^[\w\-.~!$&'()*+,;=:@/%[\]]*$/.test(path)) return path;
  if (/[%!'()*[\]]/.test(path)) throw new Unevaluable("the path of a URL is only partly escaped");
  return encodeURI(path);
}

function queryOf(url: unknown): Map<string, string[]> {
  const query = new Map<string, string[]>();
  for (const [key, value] of new URLSearchParams(partsOf(url).query)) getOrSet(query, key, () => []).push(value);
  return query;
}

export const URL_FUNCTIONS = {
  url: (text: unknown) => expectValid(parseUrl(text), "URL"),
  isURL: (text: unknown) => parseUrl(text) !== undefined,
  getScheme: (url: unknown) => partsOf(url).scheme,
  getHost: (url: unknown) => partsOf(url).host,
  getHostname: (url: unknown) => partsOf(url).hostname,
  getPort: (url: unknown) => partsOf(url).port,
  getEscapedPath: escapedPath,
  getQuery: queryOf,
};
