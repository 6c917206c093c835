/** Stops a rule that does not end, and says where one trapped. */
import { SourceMap } from "node:module";
import { runInNewContext } from "node:vm";
import { errorCode, UserError } from "../../util/errors.ts";
import type { Compiled } from "./compile.ts";
import { framed, type SourcePlace } from "./frame.ts";

const START_SECONDS = 10;
/** This is enough to get from the standard library back to the rule. */
const STACK_DEPTH = 100;

export class TimeLimitError extends Error {}

/** V8 interrupts a script that runs too long, and with it the WASM that the script has called. */
export function withinSeconds<T>(seconds: number, run: () => T): T {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_DEPTH;
  try {
    return runInNewContext("run()", { run }, { timeout: Math.ceil(seconds * 1000), displayErrors: false });
  } catch (error) {
    throw errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT"
      ? new TimeLimitError(`did not end within ${seconds} s`)
      : error;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function isTrap(error: unknown): error is Error {
  return error instanceof WebAssembly.RuntimeError || (error instanceof RangeError && /call stack/.test(error.message));
}

/** The error and the innermost calls tell what a trap means. The first match counts. */
const CAUSES: [stack: RegExp, cause: string][] = [
  [/^RangeError/, "it calls itself without end"],
  [/^.*\n.* assembly\/memory\/arena\/grow/, "it ran out of memory"],
  [/^.*\n.* ~lib\/.*#__[gs]et /, "an index is out of range"],
  [/^.*\n.* ~lib\/map\/.*#get /, "a Map has no such key"],
  [/^.*\n.* ~lib\/array\/.*#(pop|shift) /, "the array is empty"],
  [/^.*by zero/, "it divided by zero"],
  [/^.*unreachable\n(?!.* ~lib\/)/, 'a value before "!" was null, an assert failed, or it threw'],
];

/** Finds the innermost call that lies in the pack's own files. */
function placeOfTrap(stack: string, { sourceMap, sources }: Compiled): SourcePlace | undefined {
  if (!sourceMap) return undefined;
  const map = new SourceMap(JSON.parse(sourceMap));
  for (const [, name = "", offset] of stack.matchAll(/at (?:start:)?(\S+) .*wasm-function\[\d+\]:(0x[\da-f]+)/g)) {
    const [path, source] =
      [...sources.written].find(([file]) => `${name}/`.startsWith(file.replace(/\.ts$/, "/"))) ?? [];
    // What the compiler adds or inlines has no place in the file, so take the nearest before it that has.
    for (let at = Number(offset); source && at > 0; at--) {
      const entry = map.findEntry(0, at);
      if (!("originalSource" in entry) || entry.originalSource !== path) continue;
      const earlier = source.text.split("\n").slice(0, entry.originalLine);
      const start = earlier.reduce((sum, line) => sum + line.length + 1, entry.originalColumn);
      return { ...source, start, end: start };
    }
  }
  return undefined;
}

/** `who` is what was running. */
export function describeTrap(who: string, error: Error, compiled: Compiled): string {
  const stack = error.stack ?? "";
  const message = `${who} trapped: ${CAUSES.find(([pattern]) => pattern.test(stack))?.[1] ?? error.message}`;
  const place = placeOfTrap(stack, compiled);
  return place ? framed(place, message) : message;
}

/** Runs the code outside functions, which every instance of the module starts with. */
export function requireStart(compiled: Compiled): void {
  const module = new WebAssembly.Module(compiled.wasm as BufferSource);
  const wapc = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]));
  const start = new WebAssembly.Instance(module, { wapc }).exports._start as () => void;
  const who = "code outside any function";
  try {
    withinSeconds(START_SECONDS, start);
  } catch (error) {
    if (error instanceof TimeLimitError)
      throw new UserError(`${compiled.sources.policy.name}: ${who} ${error.message}`);
    throw isTrap(error) ? new UserError(describeTrap(who, error, compiled)) : error;
  }
}
