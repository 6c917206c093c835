/** Reads what a rule's file says about the rule: its header comment and the signature of `check`. */

import { type RuleEntry, SEVERITIES, type Severity } from "../../model/catalogue.ts";
import { KIND_WORDS, kindsNamed } from "../../model/kinds.ts";
import { UserError } from "../../util/errors.ts";
import { suggestion } from "../../util/nearest.ts";
import { framed, placeOfCheck, placeOfMatch } from "./frame.ts";
import { PUBLIC_SUBJECTS } from "./public-sdk.ts";

export interface Parameter {
  name: string;
  /** The type is `string`, `integer`, `number`, `boolean`, `quantity`, `one|of|these`, `T[]` or `map<T>`. */
  type: string;
  defaultValue?: unknown;
  description: string;
}

export interface RuleDefinition extends RuleEntry {
  /** The path starts at the pack, and has forward slashes. */
  file: string;
  /** A borrowed rule is one of wardpack's in another pack, so its `file` starts at the installation. */
  isBorrowed?: boolean;
  /** The rationale says why the rule matters, in Markdown. */
  rationale: string;
  mend: string;
  exempt: string;
  fixCaveat?: string;
  onceConfigured?: Severity;
  /** The subject is the class of the first parameter of `check`. */
  subject: string;
  /** These are the words of `@kinds`. */
  kinds: string[];
  /** These are the words of `@reads` or `@consults`. */
  reads: string[];
  /** `@reads` sets this, and then every finding rests on other objects. */
  needsOthers?: boolean;
  /** This is true if a finding may rest on other objects. A rule may also consult them only to keep silent. */
  reportsFromOthers: boolean;
  needsCompleteInput?: boolean;
  runsOnlyByName?: boolean;
  /** `@scope unvalidated` sets this, and then at admission the rule leaves built-in kinds to the API server. */
  repeatsApiServer?: boolean;
  parameters: Parameter[];
  /** The words of `@needs`: parameters, of which one must have a value for the rule to find anything. */
  needs?: string[];
  /** This parameter holds globs for the only kinds that the rule judges, unless it is empty. */
  narrowedBy?: string;
  /** The rule finds nothing in a ConfigMap unless one of its values holds this text. */
  configMapText?: string;
  /** The rule judges the `scale` subresource of these kinds, and finds only counts from 1 to under the parameter `below`. */
  scale?: { kinds: string[]; below?: string };
  podSecurity?: { level: "baseline" | "restricted"; minor: number };
  yieldsTo: string[];
  /** The rule describes the behaviour of this operator and version. */
  checkedAgainst?: string;
}

type TagReader = (rule: RuleDefinition, text: string) => string | undefined;

const PARAMETER_TYPE = /^(map<)*(string|integer|number|boolean|quantity|\w+(\|\w+)+)(\[\]|>)*$/;

function words(text: string): string[] {
  return text.split(" ").filter(Boolean);
}

function addKinds(kinds: string[], text: string): string | undefined {
  kinds.push(...words(text));
  const unknown = kinds.find((word) => kindsNamed(word).length === 0 && !/^\*(\.[a-z0-9-]+)+$/.test(word));
  const form = "; write group/version/Kind, then =plural if it is irregular, and :cluster if it has no namespace";
  return unknown && `unknown kind "${unknown}"${suggestion(unknown, KIND_WORDS, form)}`;
}

function lackOfParameter({ parameters }: RuleDefinition, name: string, type: string): string | undefined {
  if (parameters.some((parameter) => parameter.name === name && parameter.type === type)) return undefined;
  return `no @param {${type}} above it is called "${name}"`;
}

/** Each reader returns what is wrong with its tag's text, if anything. */
const TAGS: Record<string, TagReader> = {
  severity(rule, text) {
    const match = /^(off|info|warning|error)(?: (once configured|if complete|unless named))?$/.exec(text);
    if (!match)
      return `expected off, ${SEVERITIES.join(", ")}, "off unless named", "error once configured" or "error if complete"`;
    rule.severity = match[2] === "once configured" ? "off" : (match[1] as Severity);
    rule.runsOnlyByName = match[2] === "unless named";
    rule.needsCompleteInput = match[2] === "if complete";
    if (match[2] === "once configured") rule.onceConfigured = match[1] as Severity;
  },
  kinds: (rule, text) => addKinds(rule.kinds, text),
  consults: (rule, text) => addKinds(rule.reads, text),
  reads(rule, text) {
    rule.needsOthers = true;
    return addKinds(rule.reads, text);
  },
  alias(rule, text) {
    rule.aliases.push(...words(text));
    if (!rule.aliases.every((alias) => /^[a-z-]+:[\w-]+$/.test(alias))) return "expected aliases such as chant:WK8401";
  },
  fix(rule, text) {
    const match = /^(?:(safe)(?: (.+))?|unsafe (.+))$/.exec(text);
    if (!match) return 'expected "safe", or "unsafe" and the reason';
    rule.fix = match[1] ? "safe" : "unsafe";
    rule.fixCaveat = match[2] ?? match[3];
  },
  scope(rule, text) {
    if (text === "files") rule.filesOnly = true;
    else if (text === "unvalidated") rule.repeatsApiServer = true;
    else return 'expected "files" or "unvalidated"';
  },
  "image-part"(rule, text) {
    if (text !== "name" && text !== "tag") return 'expected "name" or "tag"';
    rule.imagePart = text;
  },
  param(rule, text) {
    const match = /^\{(\S+)\} (?:(\w+)|\[(\w+)=(\S+)\]) (.+)$/.exec(text);
    const [, type = "", name, defaulted, json, description = ""] = match ?? [];
    if (!match || !PARAMETER_TYPE.test(type)) return "expected {type} name or {type} [name=JSON], and a description";
    try {
      rule.parameters.push({
        name: name ?? defaulted ?? "",
        type,
        description,
        defaultValue: json && JSON.parse(json),
      });
    } catch {
      return `the default ${json} is not JSON`;
    }
  },
  needs(rule, text) {
    rule.needs = [...(rule.needs ?? []), ...words(text)];
    const names = rule.parameters.map(({ name }) => name);
    const unknown = rule.needs.find((word) => !names.includes(word.replace(/>\d+$/, "")));
    return unknown && `no @param above it is called "${unknown}"${suggestion(unknown, names)}`;
  },
  "narrowed-by"(rule, text) {
    rule.narrowedBy = text;
    return lackOfParameter(rule, text, "string[]");
  },
  "configmap-text"(rule, text) {
    if (rule.configMapText) return "a rule has one such text";
    rule.configMapText = text;
    // A shorter text is met by chance in base64, and the API server's limit on cost allows no search for a longer one.
    if (!/^[ -~]{8,20}$/.test(text)) return "expected 8 to 20 ASCII characters";
  },
  scale(rule, text) {
    if (rule.scale) return "name all the kinds in one tag";
    const [, kinds = "", below] = /^(.*?)(?: below (\w+))?$/.exec(text) ?? [];
    rule.scale = { kinds: words(kinds), below };
    const stray = words(kinds).find((word) => !rule.kinds.includes(word) || kindsNamed(word).length !== 1);
    if (stray) return `"${stray}" is not a single kind that @kinds names above it`;
    return below && lackOfParameter(rule, below, "integer");
  },
  "pod-security"(rule, text) {
    const match = /^(baseline|restricted) v1\.(\d+)$/.exec(text);
    if (!match) return 'expected the lowest level and version that has the rule, such as "baseline v1.0"';
    rule.podSecurity = { level: match[1] as "baseline" | "restricted", minor: Number(match[2]) };
  },
  "yields-to": (rule, text) => void rule.yieldsTo.push(...words(text)),
  "checked-against": (rule, text) => void Object.assign(rule, { checkedAgainst: text }),
  mend: (rule, text) => void Object.assign(rule, { mend: text }),
  exempt: (rule, text) => void Object.assign(rule, { exempt: text }),
};

const REQUIRED_TAGS = ["severity", "mend", "exempt"];
const POD_SUBJECTS = ["Pod", "Container"];

export const CHECK_SIGNATURE: string = `write "export function check(pod: Pod, report: Report): void", with one of ${PUBLIC_SUBJECTS.join(", ")}`;

const CHECK = /^export\s+function\s+check\s*\(\s*\w+\s*:\s*(\w+)\s*,\s*\w+\s*:\s*Report\s*,?\s*\)/m;

/** `subjects` are the classes that `check` may take, where not all of the SDK's are at hand. */
function subjectOf(file: string, text: string, subjects?: string[]): string {
  const place = placeOfMatch({ file, text }, CHECK);
  const subject = place && text.slice(place.start, place.end);
  if (subject && (subjects?.includes(subject) ?? true)) return subject;
  const declared = placeOfCheck({ file, text });
  const fault = declared.end > 0 ? "check has the wrong signature" : "the rule has no function check";
  throw new UserError(framed(place ?? declared, place ? `check cannot take a ${subject}` : fault, CHECK_SIGNATURE));
}

export function readRuleHeader(file: string, source: string, subjects?: string[]): RuleDefinition {
  const fail = (line: number, message: string): never => {
    throw new UserError(`${file}:${line}: ${message}`);
  };
  const [, category = "", name = ""] =
    /(?:^|\/)([a-z][a-z0-9-]*)\/([a-z][a-z0-9-]*)\.ts$/.exec(file) ??
    fail(1, "name the file and its folder in kebab-case");
  const [, licence = "", comment = ""] =
    /^((?:\s|\/\/[^\n]*\n|\/\*(?!\*)(?:(?!\*\/).)*\*\/)*)\/\*\*(.*?)\*\//s.exec(source) ??
    fail(1, "start the file with a /** header comment */, or move it to assembly/rule-helpers/ if it is no rule");
  const subject = subjectOf(file, source, subjects);

  const [prose = "", ...tags] = comment.replace(/^[ \t]*\* ?/gm, "").split(/^(?=@)/m);
  const [summary = "", ...paragraphs] = prose
    .trim()
    .split(/\r?\n\r?\n/)
    .map((text) => text.replace(/\s+/g, " "));
  if (paragraphs.length === 0) fail(2, "say what the rule finds and, after an empty line, why it matters");
  const rule: RuleDefinition = {
    ...{ name, category, severity: "off", aliases: [], summary, filesOnly: false, file, subject },
    ...{ rationale: paragraphs.join("\n\n"), mend: "", exempt: "", kinds: [], reads: [], parameters: [], yieldsTo: [] },
    reportsFromOthers: /@reads |\.fromOthers\(/.test(source),
  };

  const seen = new Set<string>();
  let line = (licence + prose).split("\n").length;
  for (const text of tags) {
    const [tag = "", ...rest] = words(text.slice(1).replace(/\s+/g, " "));
    const read = Object.hasOwn(TAGS, tag) ? TAGS[tag] : undefined;
    const problem = read ? read(rule, rest.join(" ")) : `unknown tag${suggestion(tag, Object.keys(TAGS))}`;
    if (problem || rest.length === 0) fail(line, `@${tag}: ${problem ?? "it has no text"}`);
    seen.add(tag);
    line += text.split("\n").length - 1;
  }
  if (rule.kinds.length === 0 && POD_SUBJECTS.includes(subject)) rule.kinds.push("workloads");
  const missing = rule.kinds.length === 0 ? "kinds" : REQUIRED_TAGS.find((tag) => !seen.has(tag));
  if (missing) fail(1, `the header has no @${missing}`);
  return rule;
}
