/** Rewrites an expression in Kubernetes' dialect of CEL into one that the library evaluates the same way. */
import type { ASTNode } from "@marcbachmann/cel-js";
import { FUNCTIONS } from "./library.ts";

const NAMESPACES = ["sets", "format", "ip", "math", "strings", "lists", "optional"];
const LOOPS = ["all", "exists", "exists_one", "map", "filter"];
/** Each loop over a key or index and a value becomes the plain loop that this map names. */
const PAIR_LOOPS = new Map([
  ...["all", "exists", "exists_one"].map((name) => [name, name] as const),
  ["existsOne", "exists_one"],
  ...["transformList", "transformMap", "transformMapEntry"].map((name) => [name, "map"] as const),
]);
const TEXT_TESTS = ["startsWith", "endsWith", "contains"];
/** These take any number of arguments, which they are given as one list. */
const VARIADIC = ["math_least", "math_greatest"];

/** This finds strings, comments and optional indexes, to pass them over, and the `?` before an optional item or key. */
const QUESTION_MARKS =
  /[rR]("""|'''|"|')[\s\S]*?\1|("""|'''|"|')(?:\\[\s\S]|[^\\])*?\2|\/\/.*|(?<!\bin\s*)(?<=[\w)\]}"']\s*)\[\s*\?|([[{,]\s*)\?/g;

/** The library cannot parse `[?a]` or `{?a: b}`, so each such `?` becomes a condition that `Translator` knows. */
export function withOptionalsMarked(source: string): string {
  return source.replace(QUESTION_MARKS, (whole, _raw, _plain, before) => (before ? `${before}k8s_if ? 0 : ` : whole));
}

function markedOptional(node: ASTNode): ASTNode | undefined {
  return node.op === "?:" && node.args[0].op === "id" && node.args[0].args === "k8s_if" ? node.args[2] : undefined;
}

/** Says whether the node starts a chain such as `authorizer.group('').resource('pods').check('create')`. */
function isOfAuthorizer(node: ASTNode): boolean {
  if (node.op === "rcall") return isOfAuthorizer(node.args[1]);
  return node.op === "." ? isOfAuthorizer(node.args[0]) : node.op === "id" && node.args === "authorizer";
}

export class Translator {
  readsOldSelf = false;

  constructor(private readonly source: string) {}

  print(node: ASTNode): string {
    switch (node.op) {
      case "value":
        return typeof node.args === "string" ? JSON.stringify(node.args) : this.source.slice(node.start, node.end);
      case "id":
        this.readsOldSelf ||= node.args === "oldSelf";
        return node.args === "authorizer" ? "k8s_authorizer()" : node.args;
      case ".":
      case ".?":
        return `${this.print(node.args[0])}${node.op}${node.args[1]}`;
      case "[]":
      case "[?]":
        return `${this.print(node.args[0])}${node.op.slice(0, -1)}${this.print(node.args[1])}]`;
      case "list":
        if (!node.args.some(markedOptional)) return `[${this.#list(node.args)}]`;
        return `k8s_unwrapOpt([${node.args.map((item) => this.#optional(item, item)).join(", ")}])`;
      case "map":
        if (node.args.some(([key]) => markedOptional(key))) return this.#mapWithOptionals(node.args);
        return `{${node.args.map(([key, value]) => `${this.print(key)}: ${this.print(value)}`).join(", ")}}`;
      case "?:":
        return `(${this.print(node.args[0])} ? dyn(${this.print(node.args[1])}) : dyn(${this.print(node.args[2])}))`;
      case "!_":
      case "-_":
        return `(${node.op[0]}${this.print(node.args)})`;
      case "call":
        return this.#call(...node.args);
      case "rcall":
        return this.#method(...node.args);
      case "||":
      case "&&":
        return `(k8s_operand(${this.print(node.args[0])}) ${node.op} ${this.print(node.args[1])})`;
      case "in":
        return `k8s_isIn(${this.#list(node.args)})`;
      case "==":
      case "!=":
        return `(${node.op === "!=" ? "!" : ""}k8s_equals(${this.#list(node.args)}))`;
      default:
        return `(${this.print(node.args[0])} ${node.op} ${this.print(node.args[1])})`;
    }
  }

  #list(nodes: ASTNode[]): string {
    return nodes.map((node) => this.print(node)).join(", ");
  }

  /** Prints `value` as an optional one, which it is already if `marked` had a `?`. */
  #optional(marked: ASTNode, value: ASTNode): string {
    return markedOptional(marked) ? this.print(markedOptional(value) ?? value) : `optional.of(${this.print(value)})`;
  }

  #mapWithOptionals(entries: [ASTNode, ASTNode][]): string {
    const pairs = entries.map(([key, value]) =>
      macro(
        "optMap",
        this.#optional(key, value),
        "k8s_value",
        `[${this.print(markedOptional(key) ?? key)}, k8s_value]`,
      ),
    );
    return `k8s_mapOfPairs(k8s_unwrapOpt([${pairs.join(", ")}]))`;
  }

  #call(name: string, args: ASTNode[]): string {
    const [first] = args;
    // The library's has() takes only a plain chain of fields, and not `self[0].name`.
    if (name === "has" && first?.op === ".") return `k8s_has(${this.print(first.args[0])}, "${first.args[1]}")`;
    if (name === "string") return `string(k8s_printable(${this.#list(args)}))`;
    if (name === "int") return `int(k8s_countable(${this.#list(args)}))`;
    if (VARIADIC.includes(name)) return `k8s_${name}([${this.#list(args)}])`;
    return `${Object.hasOwn(FUNCTIONS, name) ? "k8s_" : ""}${name}(${this.#list(args)})`;
  }

  #method(name: string, receiver: ASTNode, args: ASTNode[]): string {
    if (isOfAuthorizer(receiver)) return "k8s_authorizer()";
    if (receiver.op === "id" && NAMESPACES.includes(receiver.args)) {
      const qualified = `${receiver.args}_${name}`;
      if (Object.hasOwn(FUNCTIONS, qualified)) return this.#call(qualified, args);
    }
    if (Object.hasOwn(FUNCTIONS, name)) return this.#call(name, [receiver, ...args]);
    const target = this.print(receiver);
    // The library leaves the type of this result open, and then finds several operators that fit it.
    if (name === "value" && args.length === 0) return `dyn(${target}.value())`;
    // The server lets `orValue` pass a value through that is no optional one.
    if (name === "orValue" && args.length === 1) return `k8s_asOptional(${target}).orValue(${this.#list(args)})`;
    if (args.length > 2 && PAIR_LOOPS.has(name)) return this.#pairLoop(name, target, args);
    if (["sortBy", "optMap", "optFlatMap"].includes(name) && args[0] && args[1])
      return macro(name, target, this.print(args[0]), this.print(args[1]));
    if (["all", "exists"].includes(name) && args[0] && args[1])
      return `k8s_counted(${target}).${name}(${this.print(args[0])}, k8s_operand(${this.print(args[1])}))`;
    // The library would take a value that is not known for one of the wrong type.
    if (TEXT_TESTS.includes(name)) return `k8s_known(${target}).${name}(k8s_known(${this.#list(args)}))`;
    return `${LOOPS.includes(name) ? `k8s_counted(${target})` : target}.${name}(${this.#list(args)})`;
  }

  #pairLoop(name: string, target: string, args: ASTNode[]): string {
    const [key, value, ...bodies] = args.map((arg) => this.print(arg));
    if (name === "transformMap") bodies.push(`[${key}, ${bodies.pop()}]`);
    const bound = bodies.map(
      (body) => `cel.bind(${key}, k8s_pair[0], cel.bind(${value}, k8s_pair[1], k8s_operand(${body})))`,
    );
    const loop = `k8s_counted(k8s_pairs(${target})).${PAIR_LOOPS.get(name)}(k8s_pair, ${bound.join(", ")})`;
    if (name === "transformMap") return `k8s_mapOfPairs(${loop})`;
    return name === "transformMapEntry" ? `k8s_merged(${loop})` : loop;
  }
}

/** Writes out a macro that the library lacks, in which `variable` stands for an item or a value of `target`. */
function macro(name: string, target: string, variable: string, body: string): string {
  if (name === "sortBy") return `k8s_sortedByKeys(k8s_counted(${target}).map(${variable}, [${body}, ${variable}]))`;
  const result = name === "optMap" ? `optional.of(${body})` : body;
  return `k8s_first(k8s_unwrapOpt([${target}]).map(${variable}, ${result})).orValue(optional.none())`;
}
