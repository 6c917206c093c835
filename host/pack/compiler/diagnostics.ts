/** Words the compiler's errors, each at a place in the pack's own files. */
import type { DiagnosticMessage } from "assemblyscript/asc";
import { suggestion } from "../../util/nearest.ts";
import { framed, lineAt, placeOfCheck, placeOfMatch, type SourcePlace } from "./frame.ts";
import { publicMembers, publicNames, SDK_IMPORT } from "./public-sdk.ts";
import { CHECK_SIGNATURE } from "./rule-header.ts";
import { ENTRY, type Sources } from "./sources.ts";

const MOST_SHOWN = 10;

/** The standard library gets these functions from a JavaScript host. */
const HOST_FUNCTION =
  /^(?!\s*(?:\/?\*|\/\/)).*?\b(trace(?=\()|Math\.random|Date\.now|(?:console|process|performance|crypto)\.\w+(?=[(.])|declare function \w+)/m;

function hinted(typed: string, candidates: string[]): string | undefined {
  return suggestion(typed, candidates).slice("; ".length) || undefined;
}

/** These are the faults that those who come from TypeScript meet first. */
const HELPS: [fault: RegExp, help: (words: string[]) => string | undefined][] = [
  [/Closures/, () => "a callback cannot use the variables around it; write an indexed for loop instead"],
  [/^Type expected/, () => 'give every parameter and function a type, such as ": void"'],
  [/^Cannot find name 'JSON'/, () => "use parseJson or jsonString instead"],
  [/Iterators/, () => "write for (let i = 0; i < items.length; i++) instead"],
  [/Regular expressions/, () => "use matchesGlob, consistsOf or the string methods instead"],
  [/Exceptions/, () => "nothing can be caught, and no read of a node fails; test the value instead"],
  [/wardpack\/sdk' has no exported member '(\w+)'/, ([name = ""]) => hinted(name, publicNames())],
  [/^File '(.*wardpack.*|(.*\/)?sdk\.ts)' not found/, () => `import the SDK from "${SDK_IMPORT}"`],
  [
    /^Property '(\w+)' does not exist on type '[^']*\/(\w+)'/,
    ([name = "", type = ""]) => hinted(name, publicMembers(type)),
  ],
  [
    /^Cannot find name '(\w+)'/,
    ([name = ""]) => (publicNames().includes(name) ? `import it from "${SDK_IMPORT}"` : undefined),
  ],
  [/possibly 'null'|\| null' is not assignable/, () => "put it in a const, and compare that with null first"],
];

function helpFor(message: string): string | undefined {
  const [fault, help] = HELPS.find(([pattern]) => pattern.test(message)) ?? [];
  return help?.(fault?.exec(message)?.slice(1) ?? []);
}

/** The compiler names a type by the path of its file, and a file by a path that is not the user's. */
function plainly(message: string): string {
  return message
    .replace(/(?<=^(?:File|Module) ')(?:~lib|pack)\//, "")
    .replace(/(?<!^(?:File|Module) ')(?<![\w~./-])(?:~lib|pack|assembly)\/[\w./-]*\/(?=\w)/g, "")
    .replace(/\.$/, "");
}

function placeIn(sources: Sources, range: DiagnosticMessage["range"]): SourcePlace | undefined {
  const source = range?.source && sources.written.get(range.source.normalizedPath);
  return source ? { ...source, start: range.start, end: range.end } : undefined;
}

/** The entry only imports and calls each `check`, so what fails there is a rule's signature. */
function signatureFault(sources: Sources, range: DiagnosticMessage["range"]): string | undefined {
  if (range?.source?.normalizedPath !== ENTRY) return undefined;
  const line = lineAt({ file: ENTRY, text: sources.entry, start: range.start, end: range.end });
  const [, index, subject] = /\bcheck(\d+)\b|sdk\.(\w+)\.allIn/.exec(line) ?? [];
  const { rules } = sources.policy;
  const rule = index ? rules[Number(index)] : rules.find((candidate) => candidate.subject === subject);
  const source = rule && sources.written.get(sources.pathOf(rule));
  return source && framed(placeOfCheck(source), `check does not take the types of "${SDK_IMPORT}"`, CHECK_SIGNATURE);
}

function worded(sources: Sources, { message, range, relatedRange }: DiagnosticMessage): string | undefined {
  const place = placeIn(sources, range) ?? placeIn(sources, relatedRange);
  return place ? framed(place, plainly(message), helpFor(message)) : signatureFault(sources, range);
}

/** Returns undefined if no error has a place in the pack. */
export function describeErrors(sources: Sources, errors: DiagnosticMessage[]): string | undefined {
  // The entry's calls also fail when a rule's own error leaves its `check` without a type.
  const placed = errors.filter(({ range }) => placeIn(sources, range));
  // Likewise, a value that an earlier error left without a type has the type "auto".
  const written = placed.filter(({ message }, index) => index === 0 || !message.includes("'auto'"));
  const texts = [...new Set((written.length > 0 ? written : errors).flatMap((error) => worded(sources, error) ?? []))];
  const rest = texts.length > MOST_SHOWN ? `\n\nand ${texts.length - MOST_SHOWN} more` : "";
  return texts.slice(0, MOST_SHOWN).join("\n\nerror: ") + rest || undefined;
}

/** The compiler does not say who called a generic function of the library, so the error goes to the rule's `check`. */
export function describeIndirectError(sources: Sources, { message }: DiagnosticMessage): string | undefined {
  const source = sources.policy.rules.map((rule) => sources.written.get(sources.pathOf(rule))).find(Boolean);
  const fault = `this rule gives a generic function or class a type that it cannot take: ${plainly(message)}`;
  return source && framed(placeOfCheck(source), fault);
}

/** `reason` says which imports Kubewarden lacks. */
export function describeUnfit(sources: Sources, reason: string): string {
  const place = [...sources.written.values()].map((source) => placeOfMatch(source, HOST_FUNCTION)).find(Boolean);
  const message = `${sources.policy.name} would not load in Kubewarden: ${reason}`;
  if (!place) return message;
  return framed(place, message, "a rule has no console, clock or random numbers; to see a value, put it in a message");
}
