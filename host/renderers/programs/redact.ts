/**
 * Makes a program's error text fit to print. The programs quote their input in too many ways to search for it, so a word
 * is shown only if it is one of their own, or stands in a part of the input that holds no secret.
 */
import { HIDDEN } from "../../model/excerpt.ts";
import { isMap } from "../../util/values.ts";
import { isProgramWord } from "./vocabulary.ts";

const LONGEST_MESSAGE = 600;
/** These stand between the parts of a path, a resource id or an expression. */
const SEPARATORS = /[\s.,:;/\\=|$~?&<>()[\]{}"`…]+|(?<!\p{L})'|'(?!\p{L})/u;
const JOINERS = /[-_]/;
/** This parts a word's own text from the brackets, quotes and stops around it. */
const CORE = /^([("'`<[{]*)(.*?)([)"'`>\]}.,:;]*)$/s;
/** A number may be a PIN, unless the words beside it say what it counts. */
const COUNTS =
  /\b(?:(?:line|column|index|status|code|byte|want|want \d+ got|Kubernetes) v?\d(?:[\d.,]*\d)?|(?:returned error:|limit of) \d+(?: MiB| seconds)?|ended with SIG[A-Z]+|started: E[A-Z\d]+|UTF-8|[45]\d\d (?:Not Found|Unauthorized|Forbidden))(?![^\s:;,)'"])|(?<=\.(?:ya?ml|tpl|txt|json))(?::\d+)+|!!(?:str|int|float|bool|map|seq|null|binary)\b|\*{8}@?/g;
const SHOWN_PARAMETER = /^(?:ref|version|timeout|submodules)=[\w./@+%-]*$/;

export function scalarsIn(value: unknown): string[] {
  if (Array.isArray(value) || isMap(value)) return Object.values(value).flatMap(scalarsIn);
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

/** A key without a value is left out, since a stray comma makes one of the rest of a password. */
export function keysIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  return Object.entries(isMap(value) ? value : {}).flatMap(([key, inner]) =>
    inner !== null && /^[\w./-]+$/.test(key) ? [key, ...keysIn(inner)] : [],
  );
}

/** Hides the user, the password and the query, but for the parameters that choose what git fetches. */
export function redactedUrl(url: string): string {
  // A password may hold any sign, so it reaches to the last @ that is no part of a tag.
  const anonymous = url.replace(
    /^((?:git::)?(?:[a-z][a-z\d+.-]*:\/\/)?)(.*)(?<![?&](?:ref|version)=[^&]*)@/is,
    (all, scheme, user) => (user === "git" ? all : `${scheme}${HIDDEN}@`),
  );
  return anonymous.replace(/(?<=[?#].*)(?<=[?#&])[^&]+/gs, (parameter) =>
    SHOWN_PARAMETER.test(parameter) ? parameter : `${/^[\w-]+=(?=[^=])/.exec(parameter)?.[0] ?? ""}${HIDDEN}`,
  );
}

/** The result is one line. `harmless` are the texts of the input that may be shown. */
export function redacted(text: string, harmless: string[]): string {
  const texts = harmless.map((each) => each.replace(`${HIDDEN}@`, ""));
  const known = new Set(texts.flatMap((each) => each.split(SEPARATORS)).flatMap((word) => word.split(JOINERS)));
  // A name may have got a prefix. The programs' words are not joined like this, as those of a weak password are.
  const isKnown = (word: string): boolean =>
    isProgramWord(word.replace(/^-+/, "")) || word.split(JOINERS).every((part) => part === "" || known.has(part));
  const line = text
    .slice(0, LONGEST_MESSAGE * 10)
    .replace(/\b[a-z][a-z\d+.-]*:\/\/\S*[^\s'":,]/gi, redactedUrl)
    .replace(/(?<=invalid character )'.+?'/g, HIDDEN)
    .replace(/(?<=schema|chart)\(s\)/g, "s")
    .replace(/\s+/g, " ")
    .trim();
  // It keeps its length, so that the words of both lie at the same offsets.
  const uncounted = line.replace(COUNTS, (count) => count.replace(/\S/g, "."));
  const safe = line
    .replace(/\S+/g, (chunk, offset: number) => {
      const [, before = "", core = "", after = ""] = CORE.exec(chunk) ?? [];
      const rest = uncounted.slice(offset, offset + chunk.length);
      const words = rest.split(SEPARATORS).filter(Boolean);
      const isSigns = /^[\W_]{3,}$/.test(core) && rest === chunk && !harmless.some((each) => each.includes(core));
      const isShown = !isSigns && words.every(isKnown);
      return isShown ? chunk : `${before}${HIDDEN}${after}`;
    })
    .replace(/\*{8}(?: \*{8})+/g, HIDDEN);
  return safe.length > LONGEST_MESSAGE ? `${safe.slice(0, LONGEST_MESSAGE)}…` : safe;
}
