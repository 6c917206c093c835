/** Answers whether the expressions of a CRD, an admission policy or a selector of devices compile, and what they cost. */
import { Environment, ParseError } from "@marcbachmann/cel-js";
import { once } from "../util/once.ts";
import { Checker, CompileError, type Scope } from "./compiler/checker.ts";
import {
  DYN,
  declaredType,
  LARGEST_REQUEST,
  objectType,
  type Schema,
  type Type,
  typeNamed,
  UNKNOWN,
} from "./compiler/types.ts";
import { compilePattern } from "./patterns.ts";

/** The tables of functions are those of this version. */
const LAST_KNOWN_MINOR = 34;

/** An expression that cannot be judged here has an empty answer. */
interface Compilation {
  /** This follows "which". */
  problem?: string;
  /** The target is newer than the tables, and may know the function or a bound for its result. */
  mayBeNewer?: boolean;
  /** The server's estimate is at least this. */
  cost?: number;
  isUnbounded?: boolean;
  readsOldSelf?: boolean;
}

interface Rule {
  rule?: unknown;
  messageExpression?: unknown;
  optionalOldSelf?: unknown;
}

type Question = { minor: number } & (
  | { rules: (Rule | null)[]; schema: Schema; isRoot: boolean }
  | { expression: string; variables: string; results: string }
);

const parser = once(() => new Environment({ enableOptionalTypes: true }));

/**
 * The library lacks these parts of CEL's grammar: optional items, quoted fields, messages, names from the root, a number
 * that starts with a dot, and raw bytes.
 */
const BEYOND_PARSER =
  /[[{,]\s*\?|`|\w\s*\{|(^|[^\w\s)\]}'"]|\bin)\s*\.(\d|(self|oldSelf|object|oldObject|request|params|variables|device)\b|\w+\()|\b(br|rb)['"]/i;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const SYNTAX_ERRORS = /^(unexpected_|expected_|unterminated_|newline_in_string|invalid_(escape|macro|hex|exponent))/;

function compile(source: unknown, scope: Scope, results: string[], minor: number): Compilation {
  if (typeof source !== "string" || source === "") return {};
  const checker = new Checker(minor, (text) => compilePattern(text) !== undefined);
  try {
    const { type, cost } = checker.check(parser().parse(source).ast, scope);
    if (results.length > 0 && type.kind !== "unknown" && !results.includes(type.kind))
      return { problem: `gives ${type.kind} and not ${results[0]}` };
    const readsOldSelf = checker.namesRead.has("oldSelf");
    if (cost < Infinity) return { cost, readsOldSelf };
    return { cost: Number.MAX_SAFE_INTEGER, isUnbounded: true, mayBeNewer: minor > LAST_KNOWN_MINOR, readsOldSelf };
  } catch (error) {
    if (error instanceof CompileError)
      return { problem: error.message, mayBeNewer: error.isAboutFunction && minor > LAST_KNOWN_MINOR };
    if (!(error instanceof ParseError)) throw error;
    if (!SYNTAX_ERRORS.test(error.code) || BEYOND_PARSER.test(source.replace(STRINGS, '""'))) return {};
    return { problem: `is no CEL at character ${(error.range?.start ?? 0) + 1}` };
  }
}

const TEXT = typeNamed("string");
const OPEN_FIELDS = "kind resource requestKind requestResource userInfo options uid".split(" ");

const VARIABLES: Record<string, Type> = {
  object: DYN,
  oldObject: DYN,
  params: DYN,
  request: objectType({
    ...Object.fromEntries(OPEN_FIELDS.map((name) => [name, UNKNOWN])),
    ...{ name: TEXT, namespace: TEXT, operation: TEXT, subResource: TEXT, requestSubResource: TEXT },
    dryRun: typeNamed("bool"),
  }),
  device: objectType({ driver: TEXT, attributes: UNKNOWN, capacity: UNKNOWN, allowMultipleAllocations: UNKNOWN }),
};

/** A name such as `variables.x` adds a field to the object before its dot. */
function scopeOf(names: string[]): Scope {
  const scope = new Map(names.map((name) => [name, VARIABLES[name] ?? UNKNOWN]));
  const fields = names.flatMap((name) => (name.startsWith("variables.") ? [[name.split(".")[1], UNKNOWN]] : []));
  return scope.has("variables") ? scope.set("variables", objectType(Object.fromEntries(fields))) : scope;
}

export function answerCompilation(question: Question): object {
  const { minor } = question;
  if ("expression" in question) {
    const results = question.results === "" ? [] : question.results.split(" ");
    return compile(question.expression, scopeOf(question.variables.split(" ")), results, minor);
  }
  const self = declaredType(question.schema, question.isRoot);
  if (!self) return { rules: question.rules.map(() => ({ rule: { problem: "is about a value without a type" } })) };
  const rules = question.rules.map((rule) => {
    const oldSelf = rule?.optionalOldSelf === true ? typeNamed("optional", 0, self) : self;
    const scope = new Map(Object.entries({ self, oldSelf }));
    return {
      rule: compile(rule?.rule, scope, ["bool"], minor),
      messageExpression: compile(rule?.messageExpression, scope, ["string"], minor),
    };
  });
  // Where no schema bounds their number, the values are taken to fill the largest request.
  return { rules, mostValues: Math.floor(LARGEST_REQUEST / (self.leastBytes + 1)) };
}
