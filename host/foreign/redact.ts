/** Takes an object's secrets out of what a foreign policy says about it. */

import type { Span } from "../model/records.ts";
import { pointerOf } from "../util/json-pointer.ts";

/** A shorter secret would match all over a message, so it is hidden only within quotes. */
const SHORTEST_SECRET = 4;
const BETWEEN_WORDS = /[\s"'=:@,;&?()[\]{}]+/;

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.entries(value).flat().flatMap(stringsIn) : [];
}

/** Removes what quoting, escaping and folding add. */
function unquoted(text: string): string {
  return text
    .replace(/\\(?:x[\da-f]{2}|u[\da-f]{4})/gi, (code) => String.fromCharCode(Number.parseInt(code.slice(2), 16)))
    .replace(/\\[nrt]|[\s"'\\|>]/g, "")
    .replace(/^[\d+-]{0,2}/, "");
}

/** A policy gets a Secret's values in base64, and may decode them, quote them as JSON, or cut a word out of one. */
function formsOf(secret: string): string[] {
  const decoded = /^[A-Za-z0-9+/]+=*$/.test(secret) ? Buffer.from(secret, "base64").toString() : "";
  const texts = [secret, decoded].flatMap((text) => [text, JSON.stringify(text).slice(1, -1), ...text.split("\n")]);
  // Plain words stay, since the policy's own sentence is made of them.
  const words = secret.split(BETWEEN_WORDS).filter((word) => !/^[a-z-]*$/.test(word));
  const encoded = [Buffer.from(secret).toString("base64"), pointerOf([secret]).slice(1)];
  return [...texts.map((text) => text.trim()), ...words, ...encoded];
}

/** `masked` are the secret parts of the object's `source`, and `json` is the object. */
export function withoutSecrets(text: string, source: Buffer, masked: Span[], json: string): string {
  if (masked.length === 0) return text;
  const written = masked.map(({ start, end }) => source.toString("utf8", start, end)).filter((part) => part[0] !== "#");
  const bareSecrets = new Set(written.map(unquoted));
  const values = stringsIn(JSON.parse(json)).filter((value) => bareSecrets.has(unquoted(value)));
  // What the object also shows, such as a container's name among its arguments, is no secret.
  const shown = new Set(
    [{ end: 0 }, ...masked].flatMap(({ end }, index) =>
      source.toString("utf8", end, masked[index]?.start).split(BETWEEN_WORDS),
    ),
  );
  const secrets = [...values, ...written.map((part) => part.replace(/^["']|["']$/g, ""))].flatMap(formsOf);
  return [...new Set(secrets)]
    .filter((secret) => secret !== "" && !shown.has(secret))
    .flatMap((secret) => (secret.length >= SHORTEST_SECRET ? secret : [`"${secret}"`, `'${secret}'`]))
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "…"), text);
}
