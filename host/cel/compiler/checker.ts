/**
 * Checks the types of an expression and estimates its cost, as the API server does before it stores one. Where this cannot
 * tell, it lets the expression pass and takes the lower cost.
 */
import type { ASTNode } from "@marcbachmann/cel-js";
import { costOf, isFunction, resultOf, times, traversal } from "./functions.ts";
import { areAlike, DYN, isOpen, type Type, typeNamed, UNKNOWN } from "./types.ts";

/** The message follows "which". It quotes names from the expression, and never a literal. */
export class CompileError extends Error {
  constructor(
    message: string,
    /** A server that is newer than the tables may know the function. */
    readonly isAboutFunction = false,
  ) {
    super(message);
  }
}

export interface Checked {
  type: Type;
  cost: number;
}

export type Scope = ReadonlyMap<string, Type>;

const BOOL = typeNamed("bool", 1);
const TYPE_NAMES = "int uint double bool string bytes list map null_type type optional_type".split(" ");
/** These start the names of types, as in `google.protobuf.Duration`. */
const PACKAGES = ["google", "net", "kubernetes"];
const NUMBERS = ["int", "uint", "double"];
const ORDERED = [...NUMBERS, "bool", "string", "bytes", "duration", "timestamp"];
const ARITHMETIC: Record<string, string[]> = {
  "+": [...NUMBERS, "string", "bytes", "list", "duration"],
  "-": [...NUMBERS, "duration", "timestamp"],
  "*": NUMBERS,
  "/": NUMBERS,
  "%": ["int", "uint"],
};
const LIST_COST = 10;
const MAP_COST = 30;

/** `turn` is what each turn of the loop costs beside its body. */
const LOOPS: Record<string, { turn: number; result: string; counts: number[] }> = {
  all: { turn: 3, result: "bool", counts: [2, 3] },
  exists: { turn: 4, result: "bool", counts: [2, 3] },
  exists_one: { turn: 2, result: "bool", counts: [2, 3] },
  existsOne: { turn: 2, result: "bool", counts: [2, 3] },
  filter: { turn: 13, result: "list", counts: [2] },
  map: { turn: 12, result: "list", counts: [2, 3] },
  transformList: { turn: 12, result: "list", counts: [3, 4] },
  transformMap: { turn: 1, result: "map", counts: [3, 4] },
  transformMapEntry: { turn: 1, result: "map", counts: [3, 4] },
  sortBy: { turn: 1, result: "list", counts: [2] },
  optMap: { turn: 0, result: "optional", counts: [2] },
  optFlatMap: { turn: 0, result: "optional", counts: [2] },
};

function mismatch(operation: string, types: Type[]): CompileError {
  return new CompileError(`applies ${operation} to ${types.map(({ kind }) => kind).join(" and ") || "nothing"}`);
}

function demand(operation: string, type: Type, kinds: string[]): void {
  if (!isOpen(type) && !kinds.includes(type.kind)) throw mismatch(operation, [type]);
}

function sumOf(parts: Checked[]): number {
  return parts.reduce((sum, { cost }) => sum + cost, 0);
}

/** The server knows sizes by the path from `self`, which is lost in a value that was computed. */
function withoutSizes(type: Type): Type {
  const fields = type.fields && new Map([...type.fields].map(([name, field]) => [name, withoutSizes(field)]));
  return { kind: type.kind, size: 0, element: type.element && withoutSizes(type.element), fields };
}

function literalType(value: unknown): Type {
  if (typeof value === "string") return typeNamed("string", [...value].length);
  if (value instanceof Uint8Array) return typeNamed("bytes", value.length);
  const kinds: Record<string, string> = { bigint: "int", number: "double", boolean: "bool" };
  return typeNamed(value === null ? "null" : (kinds[typeof value] ?? "uint"), 1);
}

const DURATION = /^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|[uµμ]s|ms|s|m|h))+)$/;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d([.,]\d+)?(Z|[-+]\d\d:\d\d)$/;

export class Checker {
  readonly namesRead = new Set<string>();

  constructor(
    private readonly minor: number,
    private readonly isPattern: (text: string) => boolean,
  ) {}

  check(node: ASTNode, scope: Scope): Checked {
    switch (node.op) {
      case "value":
        return { type: literalType(node.args), cost: 0 };
      case "id":
        return { type: this.#variable(node.args, scope), cost: 1 };
      case ".":
      case ".?":
        return this.#select(this.check(node.args[0], scope), node.args[1], node.op === ".?");
      case "[]":
      case "[?]":
        return this.#index(this.check(node.args[0], scope), this.check(node.args[1], scope), node.op === "[?]");
      case "list":
        return this.#literal("list", this.#each(node.args, scope), LIST_COST);
      case "map": {
        const keys = this.#literal(
          "map",
          this.#each(
            node.args.map(([key]) => key),
            scope,
          ),
          MAP_COST,
        );
        return this.#literal(
          "map",
          this.#each(
            node.args.map(([, value]) => value),
            scope,
          ),
          keys.cost,
        );
      }
      case "?:":
        return this.#choice(this.#each(node.args, scope) as [Checked, Checked, Checked]);
      case "!_":
      case "-_": {
        const { type, cost } = this.check(node.args, scope);
        demand(node.op.charAt(0), type, node.op === "!_" ? ["bool"] : ["int", "double"]);
        return { type: node.op === "!_" ? BOOL : isOpen(type) ? UNKNOWN : type, cost: cost && cost + 1 };
      }
      case "call":
        return this.#call(node.args[0], undefined, node.args[1], scope);
      case "rcall":
        return this.#method(...node.args, scope);
      default: {
        const operands = this.#each(node.args, scope) as [Checked, Checked];
        const { type, cost } = this.#binary(node.op, operands[0].type, operands[1].type);
        return { type, cost: cost + sumOf(operands) };
      }
    }
  }

  #each(nodes: ASTNode[], scope: Scope): Checked[] {
    return nodes.map((node) => this.check(node, scope));
  }

  #variable(name: string, scope: Scope): Type {
    this.namesRead.add(name);
    const type =
      scope.get(name) ?? (TYPE_NAMES.includes(name) ? typeNamed("type") : PACKAGES.includes(name) && UNKNOWN);
    if (!type) throw new CompileError(`reads the unknown name ${name}`);
    return type;
  }

  #select({ type: whole, cost }: Checked, name: string, isOptional: boolean): Checked {
    const type = whole.kind === "optional" ? (whole.element ?? UNKNOWN) : whole;
    if (!isOpen(type) && type.kind !== "map" && !type.fields)
      throw new CompileError(`reads the field ${name} of a value of the type ${type.kind}`);
    const field = isOpen(type)
      ? { ...type, size: 0 }
      : type.fields
        ? type.fields.get(name)
        : withoutSizes(type.element ?? UNKNOWN);
    if (!field) throw new CompileError(`reads the unknown field ${name}`);
    if (isOptional || whole.kind === "optional") return { type: typeNamed("optional", 0, withoutSizes(field)), cost };
    return { type: field, cost: cost + (isOpen(type) ? 0 : 1) };
  }

  #index(target: Checked, index: Checked, isOptional: boolean): Checked {
    const cost = target.cost + index.cost + 1;
    if (isOptional || target.type.kind === "optional") return { type: typeNamed("optional"), cost };
    demand("[]", target.type, ["list", "map"]);
    if (target.type.kind === "list" || target.type.key)
      demand("an index", index.type, [target.type.key?.kind ?? "int"]);
    return { type: target.type.element ?? UNKNOWN, cost };
  }

  #literal(kind: string, items: Checked[], cost: number, mayMix = false): Checked {
    const types = items.map(({ type }) => type);
    const [first = UNKNOWN] = types;
    const other = types.find((type) => !areAlike(first, type));
    if (other && !mayMix) throw new CompileError(`mixes ${first.kind} and ${other.kind} in one ${kind}`);
    const element =
      other || types.some((type) => isOpen(type) || type.kind !== first.kind) ? UNKNOWN : withoutSizes(first);
    return { type: typeNamed(kind, items.length, element), cost: cost + sumOf(items) };
  }

  #choice([condition, yes, no]: [Checked, Checked, Checked]): Checked {
    demand("?:", condition.type, ["bool"]);
    if (!areAlike(yes.type, no.type)) throw mismatch("?:", [yes.type, no.type]);
    const isKnown = yes.type.kind === no.type.kind && !isOpen(yes.type) && !yes.type.element && !yes.type.fields;
    const type = isKnown ? typeNamed(yes.type.kind, Math.max(yes.type.size, no.type.size)) : UNKNOWN;
    return { type, cost: condition.cost + Math.max(yes.cost, no.cost) };
  }

  #binary(operator: string, left: Type, right: Type): Checked {
    const types = [left, right];
    const comparison = traversal(Math.min(left.size, right.size));
    if (operator === "&&" || operator === "||") {
      for (const type of types) demand(operator, type, ["bool"]);
      return { type: BOOL, cost: 0 };
    }
    if (operator === "in") {
      demand("in", right, ["list", "map"]);
      if (right.kind === "list" && !areAlike(left, right.element ?? UNKNOWN))
        throw new CompileError(`looks for ${left.kind} in a list of ${right.element?.kind}`);
      if (right.key) demand("in", left, [right.key.kind]);
      return { type: BOOL, cost: right.kind === "list" ? right.size : 1 };
    }
    if (operator === "==" || operator === "!=") {
      if (!areAlike(left, right)) throw mismatch(operator, types);
      return { type: BOOL, cost: comparison };
    }
    const kinds = ARITHMETIC[operator];
    if (!kinds) {
      for (const type of types) demand(operator, type, ORDERED);
      if (!areAlike(left, right) && !types.every(({ kind }) => NUMBERS.includes(kind))) throw mismatch(operator, types);
      return { type: BOOL, cost: left.kind === "string" || right.kind === "string" ? comparison : 1 };
    }
    const isAboutTime = types.some(({ kind }) => kind === "timestamp") && kinds.includes("duration");
    if (isAboutTime || types.some(isOpen)) return { type: UNKNOWN, cost: 0 };
    if (!areAlike(left, right) || !kinds.includes(left.kind)) throw mismatch(operator, types);
    if (left.kind === "list") {
      const element = right.element && !isOpen(right.element) ? withoutSizes(left.element ?? UNKNOWN) : UNKNOWN;
      return { type: typeNamed("list", left.size + right.size, element), cost: 1 };
    }
    const isText = left.kind === "string" || left.kind === "bytes";
    const size = isText ? left.size + right.size : 0;
    return { type: typeNamed(left.kind, size), cost: isText ? traversal(size) : 1 };
  }

  #method(name: string, receiver: ASTNode, args: ASTNode[], scope: Scope): Checked {
    const qualified = receiver.op === "id" ? `${receiver.args}.${name}` : "";
    if (isFunction(qualified, this.minor)) return this.#call(qualified, undefined, args, scope);
    const [variable, value, body] = args;
    if (qualified === "cel.bind" && scope.has("cel") && variable?.op === "id" && value && body)
      return this.check(body, new Map(scope).set(variable.args, this.check(value, scope).type));
    if (receiver.op === "id" && !scope.has(receiver.args))
      throw new CompileError(`calls the unknown function ${qualified}`, true);
    const target = this.check(receiver, scope);
    const isLoop = Object.hasOwn(LOOPS, name) && LOOPS[name]?.counts.includes(args.length);
    return isLoop ? this.#loop(name, target, args, scope) : this.#call(name, target, args, scope);
  }

  #call(name: string, receiver: Checked | undefined, args: ASTNode[], scope: Scope): Checked {
    const [first] = args;
    if (name === "has" && !receiver && args.length === 1) {
      if (first?.op !== "." && first?.op !== ".?") throw new CompileError("gives has() something other than a field");
      const holder = this.check(first.args[0], scope);
      this.#select(holder, first.args[1], false);
      return { type: BOOL, cost: holder.cost };
    }
    if (!isFunction(name, this.minor)) throw new CompileError(`calls the unknown function ${name}`, true);
    // Only the arguments of format() may be a list of several types.
    const isFormat = name === "format" && first?.op === "list";
    const given = isFormat
      ? [this.#literal("list", this.#each(first.args, scope), LIST_COST, true)]
      : this.#each(args, scope);
    const operands = receiver ? [receiver, ...given] : given;
    const types = operands.map(({ type }) => type);
    const type = resultOf(name, receiver !== undefined, types);
    if (!type) throw mismatch(`${name}()`, types);
    if (first?.op === "value" && typeof first.args === "string")
      this.#checkLiteral(name, receiver !== undefined, first.args);
    return { type, cost: sumOf(operands) + costOf(name, receiver !== undefined, types) };
  }

  /** The server reads these arguments as it compiles. */
  #checkLiteral(name: string, isMethod: boolean, text: string): void {
    if (isMethod && ["matches", "find", "findAll"].includes(name) && !this.isPattern(text))
      throw new CompileError(`gives ${name}() no regular expression`);
    if ((name === "duration" && !DURATION.test(text)) || (name === "timestamp" && !TIMESTAMP.test(text)))
      throw new CompileError(`gives ${name}() no ${name}`);
  }

  #loop(name: string, range: Checked, args: ASTNode[], scope: Scope): Checked {
    const { turn, result } = LOOPS[name] as { turn: number; result: string };
    demand(`${name}()`, range.type, result === "optional" ? ["optional"] : ["list", "map"]);
    const element = range.type.kind === "dyn" ? DYN : (range.type.element ?? UNKNOWN);
    const key =
      range.type.kind === "list" ? typeNamed("int") : range.type.kind === "map" ? (range.type.key ?? UNKNOWN) : element;
    const hasTwo = name !== "map" && args.length > 2;
    const inner = new Map(scope);
    for (const [at, type] of (hasTwo ? [key, element] : [range.type.kind === "map" ? key : element]).entries()) {
      const variable = args[at];
      if (variable?.op !== "id") throw new CompileError(`gives ${name}() no name for its variable`);
      inner.set(variable.args, type);
    }
    const bodies = this.#each(args.slice(hasTwo ? 2 : 1), inner);
    const tests = result === "bool" || name === "filter" ? bodies : bodies.slice(0, -1);
    for (const { type } of tests) demand(`${name}()`, type, ["bool"]);
    const cost = range.cost + 1 + times(range.type.size, turn + sumOf(bodies));
    if (result === "bool") return { type: BOOL, cost };
    const item = name === "filter" ? inner.get(`${args[0]?.args}`) : name === "map" ? bodies.at(-1)?.type : undefined;
    return { type: typeNamed(result, range.type.size, item && !isOpen(item) ? withoutSizes(item) : UNKNOWN), cost };
  }
}
