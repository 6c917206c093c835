/** Turns the typed JSON of assembly/crd/typed-json.ts into CEL's values. */
import { evaluate } from "@marcbachmann/cel-js";

export type TypedJson =
  | string
  | number
  | boolean
  | null
  | ["int" | "date" | "date-time" | "duration" | "byte", string]
  | ["list" | "unordered", TypedJson[]]
  | ["object" | "map", Record<string, TypedJson>];

/** The server has a budget too, so an object that needs more turns of loops than this would hardly be accepted. */
export const MOST_ITERATIONS = 1_000_000;

/** An expression cannot be evaluated. The message never quotes a value. */
export class Unevaluable extends Error {}

/** An expression fails, as it does on the API server. The message never quotes a value. */
export class ServerFailure extends Error {}

/** These lists are sets and list-maps, whose order does not count in a comparison. */
export const unorderedLists = new WeakSet<unknown[]>();

const RESERVED =
  /^(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const ESCAPES: Record<string, string> = { __: "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__" };

/** A null field counts as absent. Since Kubernetes 1.31 a reserved word may also be written as it is. */
function readObject(fields: Record<string, TypedJson>): Map<string, unknown> {
  const object = new Map<string, unknown>();
  for (const [name, typed] of Object.entries(fields)) {
    if (typed === null) continue;
    const value = readTyped(typed);
    const escapedName = name.replace(/__|[./-]/g, (sign) => ESCAPES[sign] as string);
    object.set(escapedName, value);
    if (RESERVED.test(name)) object.set(`__${name}__`, value);
  }
  return object;
}

const GO_DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|[uµμ]s|ms|s|m|h))+)$/;
const RFC_3339 = /^\d{4}-\d\d-\d\dT\d?\d:\d\d:\d\d([.,]\d+)?(Z|[-+]\d\d:\d\d)$/;

/** The format allows more than CEL's own durations do, such as `2 days`. */
function readDuration(text: string): unknown {
  if (!GO_DURATION.test(text)) throw new Unevaluable("a duration is not in Go's notation");
  return evaluate("duration(text)", { text: text.replace(/^[-+]?0$/, "0s") });
}

/** The library refuses some times and durations that Go takes, so its refusal alone proves nothing. */
export const TIME_FUNCTIONS = {
  duration(text: unknown): unknown {
    if (typeof text === "string" && !GO_DURATION.test(text)) throw new ServerFailure("a value is no valid duration");
    return readDuration(expectText(text));
  },
  timestamp(value: unknown): unknown {
    if (typeof value === "string" && !RFC_3339.test(value)) throw new ServerFailure("a value is no valid timestamp");
    return evaluate("timestamp(value)", { value });
  },
};

export function readTyped(typed: TypedJson): unknown {
  if (!Array.isArray(typed)) return typed;
  switch (typed[0]) {
    case "int":
      return BigInt(typed[1]);
    case "date":
    case "date-time": {
      const date = new Date(typed[1]);
      if (Number.isNaN(date.getTime())) throw new Unevaluable("a time is not in the notation of RFC 3339");
      return date;
    }
    case "duration":
      return readDuration(typed[1]);
    case "byte":
      return new Uint8Array(Buffer.from(typed[1], "base64"));
    case "object":
      return readObject(typed[1]);
    case "map":
      return new Map(Object.entries(typed[1]).map(([key, value]) => [key, readTyped(value)]));
    default: {
      const list = typed[1].map(readTyped);
      if (typed[0] === "unordered") unorderedLists.add(list);
      return list;
    }
  }
}

/** An object's maps are Maps, while those that an expression makes are plain objects. */
export function entriesOf(map: unknown): [unknown, unknown][] | undefined {
  if (map instanceof Map) return [...map];
  return typeof map === "object" && map?.constructor === Object ? Object.entries(map) : undefined;
}

export function expectText(value: unknown): string {
  if (typeof value !== "string") throw new Unevaluable("a function of strings was given something else");
  return value;
}

export function expectList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new Unevaluable("a function of lists was given something else");
  return value;
}

/** The server parses the same string, so it fails too if this is undefined. */
export function expectValid<T>(parsed: T | undefined, what: string): T {
  if (parsed === undefined) throw new ServerFailure(`a value is no valid ${what}`);
  return parsed;
}

/** The server may know more forms than we do, so the rule only counts as unevaluated. */
export function expectParsed<T>(parsed: T | undefined, what: string): T {
  if (parsed === undefined) throw new Unevaluable(`a value is no valid ${what}`);
  return parsed;
}

/** This is the type of a value that files cannot tell. */
export class Unknown {}

/** Gives a value that can be passed around, and throws as soon as anything looks into it. `what` completes "it needs …". */
export function unknownValue(what: string): Unknown {
  return new Proxy(new Unknown(), {
    get(_target, key) {
      if (key === "constructor") return Unknown;
      throw new Unevaluable(`it needs ${what}`);
    },
  });
}

export function known<T>(value: T): T {
  if (value instanceof Unknown) value.valueOf();
  return value;
}
