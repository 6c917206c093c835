/** Masks the values of Secrets that went into a rendering. No module can tell them, since they may stand in any field. */

import type { Finding } from "./results.ts";

const MASK = "********";
/** Shorter text would take bites out of other words. */
const SHORTEST = 4;
/** A module puts this where it cuts a long value short. */
const CUT = "…";

export type Mask = <T extends string | undefined>(text: T) => T;

/** Templates have toJson, urlquery, upper and lower. */
function encodedByCharts(secret: string): string[] {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(2, "0");
  const json = JSON.stringify(secret)
    .slice(1, -1)
    .replace(/[<>&]/g, (sign) => `\\u00${hex(sign)}`);
  const query = Buffer.from(secret)
    .toString("latin1")
    .replace(/[^\w.~-]/g, (byte) => (byte === " " ? "+" : `%${hex(byte).toUpperCase()}`));
  return [json, query, secret.toUpperCase(), secret.toLowerCase()];
}

/** Flux drops newlines, a chart may encode the value, a message escapes it, and so does a JSON pointer. */
function formsOf(secret: string): string[] {
  const forms = [
    secret,
    secret.trim(),
    secret.replaceAll("\n", ""),
    Buffer.from(secret).toString("base64"),
    ...encodedByCharts(secret),
  ];
  return forms.flatMap((form) => [
    form,
    JSON.stringify(form).slice(1, -1),
    form.replaceAll("~", "~0").replaceAll("/", "~1"),
  ]);
}

/** Gives every way in which an output may spell the secrets. */
export function spellingsOf(secrets: string[]): string[] {
  const isTelling = (text: string): boolean => text.trim().length >= SHORTEST && !/^(?:true|false|null)$/.test(text);
  return [...new Set([...new Set(secrets)].filter(isTelling).flatMap(formsOf))].filter(isTelling);
}

/** Gives the start and end of each place where the text holds the secret, or a start of it that was cut short. */
function* placesOf(secret: string, text: string): Generator<[number, number]> {
  const head = secret.slice(0, SHORTEST);
  for (let start = text.indexOf(head); start >= 0; start = text.indexOf(head, start + 1)) {
    let length = SHORTEST;
    while (length < secret.length && text[start + length] === secret[length]) length++;
    if (length === secret.length || text[start + length] === CUT) yield [start, start + length];
  }
}

/** Gives undefined if there is nothing to mask. */
export function maskOf(secrets: string[] | undefined): Mask | undefined {
  if (!secrets) return undefined;
  const spellings = spellingsOf(secrets);
  if (spellings.length === 0) return undefined;
  return <T extends string | undefined>(text: T): T => {
    if (text === undefined) return text;
    // Secrets may overlap, so all are found before any is replaced.
    const places = spellings.flatMap((secret) => [...placesOf(secret, text)]).sort(([a], [b]) => a - b);
    let [masked, done] = ["", 0];
    for (const [start, end] of places) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return (masked + text.slice(done)) as T;
  };
}

export function maskedName<T extends { name?: string; namespace?: string }>(object: T, mask: Mask): T {
  return { ...object, namespace: mask(object.namespace), name: mask(object.name) };
}

/** The fix is dropped, since it would write a rendered value into a file. */
export function maskedFinding(finding: Finding, mask: Mask): Finding {
  const { message, help, path, stablePath, detail, value, object, writtenName } = finding;
  return {
    ...finding,
    ...{ message: mask(message), help: mask(help), path: mask(path), stablePath: mask(stablePath) },
    ...{ detail: mask(detail), value: mask(value), object: maskedName(object, mask), fix: undefined },
    writtenName: writtenName && maskedName(writtenName, mask),
  };
}
