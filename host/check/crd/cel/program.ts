/** Compiles each expression once, in an environment with Kubernetes' functions. */
import { TypeError as CelTypeError, Environment, EvaluationError, ParseError } from "@marcbachmann/cel-js";
import { translate } from "./dialect.ts";
import { FUNCTIONS, OPAQUE_TYPES } from "./library.ts";
import { Unevaluable } from "./values.ts";

/** The server has a budget too, so an object that needs more turns of loops than this would hardly be accepted. */
const MOST_ITERATIONS = 1_000_000;
const MOST_ARGUMENTS = 4;

export interface Program {
  readsOldSelf: boolean;
  run(variables: Record<string, unknown>): unknown;
}

let iterations = 0;

function counted(range: unknown): unknown {
  iterations += Array.isArray(range) ? range.length : range instanceof Map ? range.size : 1;
  if (iterations > MOST_ITERATIONS) throw new Unevaluable("it takes more than the limit of a million steps");
  return range;
}

function createEnvironment(): Environment {
  const environment = new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false })
    .registerVariable("self", "dyn")
    .registerVariable("oldSelf", "dyn");
  for (const [name, type] of Object.entries(OPAQUE_TYPES)) environment.registerType(name, type);
  for (const [name, handler] of Object.entries({ ...FUNCTIONS, counted })) {
    for (let count = 0; count <= MOST_ARGUMENTS; count++) {
      environment.registerFunction(`k8s_${name}(${Array(count).fill("dyn").join(", ")}): dyn`, handler);
    }
  }
  return environment;
}

const environment = createEnvironment();
const programs = new Map<string, Program>();

function build(source: string): Program {
  // Known from the text too, so that a transition rule is passed over even if it does not parse.
  let readsOldSelf = /\boldSelf\b/.test(source);
  try {
    const translation = translate(environment.parse(source).ast, source);
    readsOldSelf = translation.readsOldSelf;
    const evaluate = environment.parse(translation.text);
    const { error } = evaluate.check();
    if (error) throw error;
    const run = (variables: Record<string, unknown>): unknown => {
      iterations = 0;
      return evaluate(variables);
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
  const program = programs.get(source) ?? build(source);
  programs.set(source, program);
  return program;
}

/** The library's messages may quote a value, so only their codes are passed on. */
export function reasonOf(error: unknown): string {
  if (error instanceof Unevaluable) return error.message;
  if (error instanceof EvaluationError || error instanceof CelTypeError || error instanceof ParseError) {
    return `it fails with "${error.code.replaceAll("_", " ")}"`;
  }
  return "a function was given a value that it does not take";
}
