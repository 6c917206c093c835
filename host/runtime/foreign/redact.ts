/** Takes an object's secrets out of what a foreign policy says about it. */

/** A shorter one would match all over a message. */
const SHORTEST_SECRET = 4;

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Without what quoting, escaping and folding add. */
function essenceOf(text: string): string {
  return text
    .replace(/\\(?:x[\da-f]{2}|u[\da-f]{4})/gi, (code) => String.fromCharCode(Number.parseInt(code.slice(2), 16)))
    .replace(/\\[nrt]|[\s"'\\|>]/g, "")
    .replace(/^[\d+-]{0,2}/, "");
}

/** A policy gets a Secret's values in base64, and may decode them or quote them as JSON. */
function formsOf(secret: string): string[] {
  const decoded = /^[A-Za-z0-9+/]+=*$/.test(secret) ? Buffer.from(secret, "base64").toString() : "";
  const texts = [secret, decoded].flatMap((text) => [text, JSON.stringify(text).slice(1, -1), ...text.split("\n")]);
  return [...texts.map((text) => text.trim()), Buffer.from(secret).toString("base64")];
}

/** `written` are the secret parts of the object's source, and `json` is the object. */
export function withoutSecrets(text: string, written: string[], json: string): string {
  if (written.length === 0) return text;
  const essences = new Set(written.map(essenceOf));
  const values = stringsIn(JSON.parse(json)).filter((value) => essences.has(essenceOf(value)));
  const secrets = [...values, ...written.map((part) => part.replace(/^["']|["']$/g, ""))].flatMap(formsOf);
  return [...new Set(secrets)]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "…"), text);
}
