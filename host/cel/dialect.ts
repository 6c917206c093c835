/** Rewrites an expression in Kubernetes' dialect of CEL into one that the library evaluates the same way. */
import type { ASTNode } from "@marcbachmann/cel-js";
import { FUNCTIONS } from "./library.ts";

const NAMESPACES = ["sets", "format", "ip", "math", "strings", "lists"];
const LOOPS = ["all", "exists", "exists_one", "map", "filter"];
/** Each loop over a key or index and a value becomes the plain loop that this map names. */
const PAIR_LOOPS = new Map([
  ...["all", "exists", "exists_one"].map((name) => [name, name] as const),
  ["existsOne", "exists_one"],
  ["transformList", "map"],
]);

export class Translator {
  readsOldSelf = false;

  constructor(private readonly source: string) {}

  print(node: ASTNode): string {
    switch (node.op) {
      case "value":
        return typeof node.args === "string" ? JSON.stringify(node.args) : this.source.slice(node.start, node.end);
      case "id":
        this.readsOldSelf ||= node.args === "oldSelf";
        return node.args;
      case ".":
      case ".?":
        return `${this.print(node.args[0])}${node.op}${node.args[1]}`;
      case "[]":
      case "[?]":
        return `${this.print(node.args[0])}${node.op.slice(0, -1)}${this.print(node.args[1])}]`;
      case "list":
        return `[${this.#list(node.args)}]`;
      case "map":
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

  #call(name: string, args: ASTNode[]): string {
    const [first] = args;
    // The library's has() takes only a plain chain of fields, and not `self[0].name`.
    if (name === "has" && first?.op === ".") return `k8s_has(${this.print(first.args[0])}, "${first.args[1]}")`;
    if (name === "string") return `string(k8s_printable(${this.#list(args)}))`;
    return `${Object.hasOwn(FUNCTIONS, name) ? "k8s_" : ""}${name}(${this.#list(args)})`;
  }

  #method(name: string, receiver: ASTNode, args: ASTNode[]): string {
    if (receiver.op === "id" && NAMESPACES.includes(receiver.args)) {
      const qualified = `${receiver.args}_${name}`;
      if (Object.hasOwn(FUNCTIONS, qualified)) return this.#call(qualified, args);
    }
    if (Object.hasOwn(FUNCTIONS, name)) return this.#call(name, [receiver, ...args]);
    const target = this.print(receiver);
    const pairLoop = args.length > 2 ? PAIR_LOOPS.get(name) : undefined;
    if (pairLoop) {
      const [key, value, ...bodies] = args.map((arg) => this.print(arg));
      const bound = bodies.map(
        (body) => `cel.bind(${key}, k8s_pair[0], cel.bind(${value}, k8s_pair[1], k8s_operand(${body})))`,
      );
      return `k8s_counted(k8s_pairs(${target})).${pairLoop}(k8s_pair, ${bound.join(", ")})`;
    }
    if (["all", "exists"].includes(name) && args[0] && args[1])
      return `k8s_counted(${target}).${name}(${this.print(args[0])}, k8s_operand(${this.print(args[1])}))`;
    return `${LOOPS.includes(name) ? `k8s_counted(${target})` : target}.${name}(${this.#list(args)})`;
  }
}
