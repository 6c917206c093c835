/** Makes a program's error text fit to print. */
import { isMap } from "../../config/settings.ts";

export const HIDDEN = "********";
const LONGEST_MESSAGE = 600;
/** Hiding these would garble line numbers and say nothing. */
const TRIVIAL = /^(?:true|false|null|\d{1,3}|\W*)$/;

/** Every string and number in a value. */
export function scalarsIn(value: unknown): string[] {
  if (Array.isArray(value) || isMap(value)) return Object.values(value).flatMap(scalarsIn);
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

function formsOf(secret: string): string[] {
  const lines = secret.split("\n").map((line) => line.trim());
  // Go's YAML parser quotes the first seven characters of a long value.
  const cut = secret.length > 10 ? [`${secret.slice(0, 7)}...`] : [];
  return [secret, JSON.stringify(secret).slice(1, -1), Buffer.from(secret).toString("base64"), ...lines, ...cut];
}

/** One line, without the secrets as written, quoted or in base64. */
export function redacted(text: string, secrets: Iterable<string>): string {
  const forms = [...new Set([...secrets].filter((secret) => !TRIVIAL.test(secret)).flatMap(formsOf))]
    .filter((form) => !TRIVIAL.test(form) && text.includes(form))
    .sort((a, b) => b.length - a.length);
  let safe = text;
  for (const form of forms) {
    const escaped = form.replace(/[^\w]/g, "\\$&");
    // A short value is hidden only as a word, or it would take bites out of every other.
    safe = safe.replaceAll(form.length < 6 ? new RegExp(`(?<![a-z0-9])${escaped}(?![a-z0-9])`, "g") : form, HIDDEN);
  }
  const line = safe
    .replace(/(?<=:\/\/)[^\s/]+(?=@)/g, HIDDEN)
    .replace(/(?<=:\/\/[^\s?]{1,500}\?)[^\s'"]+/g, HIDDEN)
    .replace(/\s+/g, " ")
    .trim();
  return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE)}…` : line;
}
