/** Reads URLs that may hold a password or a signed query, so no error quotes one. */
import { unescape as percentDecoded } from "node:querystring";

export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** Returns the header for the user and password in a URL, if it has any. */
export function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}`;
}

/** An address without a scheme means HTTP, as in Go. Returns undefined unless the URL has one of `schemes`. */
export function parseUrl(address: string, schemes: string[]): URL | undefined {
  const whole = address.includes("://") ? address : `http://${address}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  return url?.host && schemes.includes(`${url.protocol}//`) ? url : undefined;
}
