/** Compiles each expression once, in an environment with Kubernetes' functions. */

import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { getOrSet } from "../util/once.ts";
import { Translator, withOptionalsMarked } from "./dialect.ts";
import { failureOf } from "./failures.ts";
import { FUNCTIONS, OPAQUE_TYPES } from "./library.ts";
import { known, MOST_ITERATIONS, Unevaluable } from "./values.ts";

const MOST_ARGUMENTS = 4;
const VARIABLES = ["self", "oldSelf", "object", "oldObject", "params", "request", "namespaceObject", "variables"];

type Step = (node: ASTNode | undefined, context: unknown) => unknown;

export interface Program {
  readsOldSelf: boolean;
  run(variables: Record<string, unknown>): unknown;
}

let iterations = 0;
/** This is the first error of this run that the server might not have met. */
let uncertainError: unknown;

function counted(range: unknown): unknown {
  iterations += Array.isArray(range) ? range.length : range instanceof Map ? range.size : 1;
  if (iterations > MOST_ITERATIONS) throw new Unevaluable("it takes more than the limit of a million steps");
  return range;
}

function authorizer(): never {
  throw new Unevaluable("it needs the authorizer");
}

/** This macro wraps each operand whose error `||`, `&&`, `all` or `exists` may pass over. */
function operand({ args: [inner] }: { args: ASTNode[] }): object {
  return {
    typeCheck: (checker: { check: Step }, _macro: unknown, context: unknown) => checker.check(inner, context),
    evaluate(evaluator: { run: Step }, _macro: unknown, context: unknown): unknown {
      try {
        return evaluator.run(inner, context);
      } catch (error) {
        if (!failureOf(error)) uncertainError ??= error;
        throw error;
      }
    },
    async: false,
  };
}

function createEnvironment(): Environment {
  const environment = new Environment({
    enableOptionalTypes: true,
    homogeneousAggregateLiterals: false,
  }).registerFunction("k8s_operand(ast): dyn", operand);
  for (const name of VARIABLES) environment.registerVariable(name, "dyn");
  for (const [name, type] of Object.entries(OPAQUE_TYPES)) environment.registerType(name, type);
  const functions: typeof FUNCTIONS = { ...FUNCTIONS, counted, known, authorizer };
  for (const [name, compute] of Object.entries(functions)) {
    const handler = (...values: unknown[]): unknown => compute(...(values.map(known) as never[]));
    for (let count = 0; count <= MOST_ARGUMENTS; count++) {
      environment.registerFunction(`k8s_${name}(${Array(count).fill("dyn").join(", ")}): dyn`, handler);
    }
  }
  return environment;
}

const environment = createEnvironment();
const programs = new Map<string, Program>();

function build(source: string): Program {
  // The text is searched too, so that a transition rule is passed over even if it does not parse.
  let readsOldSelf = /\boldSelf\b/.test(source);
  try {
    const marked = withOptionalsMarked(source);
    const translator = new Translator(marked);
    const text = translator.print(environment.parse(marked).ast);
    readsOldSelf = translator.readsOldSelf;
    const evaluate = environment.parse(text);
    const { error } = evaluate.check();
    if (error) throw error;
    const run = (variables: Record<string, unknown>): unknown => {
      // A policy's variable is evaluated in the middle of the expression that reads it.
      const outer = { iterations, uncertainError };
      iterations = 0;
      uncertainError = undefined;
      try {
        return evaluate(variables);
      } catch (error) {
        // On the server, the operand that could not be evaluated here may decide the result and hide the failure.
        throw uncertainError ?? error;
      } finally {
        ({ iterations, uncertainError } = outer);
      }
    };
    return { readsOldSelf, run };
  } catch (error) {
    // Nothing of an object has been read yet, so the library's words are safe to show.
    const unevaluable = new Unevaluable(String((error as Error).message).split("\n")[0]);
    const run = (): never => {
      throw unevaluable;
    };
    return { readsOldSelf, run };
  }
}

export function compile(source: string): Program {
  return getOrSet(programs, source, () => build(source));
}
