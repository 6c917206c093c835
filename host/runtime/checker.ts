/**
 * Calls the functions of assembly/component/checker.wit on a core module. jco's bindings do the
 * same for the component, but take several times as long to load.
 */

import { crdRoutes } from "../cel/host-calls.ts";
import { loadBundle } from "../installation.ts";
import { SEVERITIES } from "../model/catalogue.ts";
import type { CheckerApi } from "../model/checker.ts";
import type {
  AddedObject,
  CheckedObject,
  Gap,
  GuestDocument,
  Question,
  Reading,
  ReviewedObject,
  Span,
  Start,
} from "../model/records.ts";
import { UserError } from "../util/errors.ts";
import { once } from "../util/once.ts";
import { Fields, GuestMemory } from "./fields.ts";
import type { PolicyModule } from "./module.ts";
import {
  readCheckedObject,
  readGap,
  readGuestDocument,
  readObjectName,
  readReading,
  readReviewedObject,
} from "./records.ts";
import { routed } from "./router.ts";
import { type HostCall, refuseHostCall, WapcGuest } from "./wapc.ts";

export const CHECKER_INTERFACE = "wardpack:policy/checker@1.0.0";

const CRD_ROUTES = crdRoutes(
  once(() => loadBundle("patterns")),
  once(() => loadBundle("cel")),
);

type Export = (...values: number[]) => number;

/** One instance of a module, checking one set of files at a time. */
export class Checker implements CheckerApi {
  readonly #exports: WapcGuest["exports"];
  readonly #memory: GuestMemory;
  readonly #functions = new Map<string, [call: Export, after: Export | undefined]>();

  constructor(
    readonly module: PolicyModule,
    hostCall: HostCall = refuseHostCall,
  ) {
    this.#exports = new WapcGuest(module, routed(CRD_ROUTES, hostCall)).exports;
    if (!this.#has("begin")) {
      throw new UserError(`${module.label} does not export ${CHECKER_INTERFACE}; "wardpack run" takes any waPC policy`);
    }
    this.#memory = new GuestMemory(this.#exports.memory);
  }

  begin(settings: string, options: string): Start {
    return this.#call("begin", [...this.#text(settings), ...this.#text(options)], (fields) => {
      const problems = fields.list((problem) => ({ message: problem.string(), path: problem.string() }));
      const option = fields.word();
      return { problems, failOn: option & 1 ? SEVERITIES[option >> 8] : undefined };
    });
  }

  add(source: number, bytes: Uint8Array): Reading {
    return this.#call("add", [source, ...this.#bytes(bytes)], readReading);
  }

  /** A module that lacks `add-context` checks these objects too, and the pipeline drops what it finds. */
  addContext(source: number, bytes: Uint8Array): Reading {
    return this.#call(this.#has("add-context") ? "add-context" : "add", [source, ...this.#bytes(bytes)], readReading);
  }

  define(bytes: Uint8Array): Reading {
    return this.#call("define", this.#bytes(bytes), readReading);
  }

  observe(bytes: Uint8Array): void {
    this.#call("observe", this.#bytes(bytes), () => {});
  }

  questions(): Question[] {
    return this.#call("questions", [], (fields) =>
      fields.list((item) => ({ kind: item.string(), namespace: item.string() })),
    );
  }

  nextSet(): void {
    this.#call("next-set", [], () => {});
  }

  next(): CheckedObject[] | undefined {
    return this.#call("next", [], (fields) => (fields.word() === 1 ? fields.list(readCheckedObject) : undefined));
  }

  /** A module that lacks `results` gives stable paths, but no details or values. */
  review(identities: boolean): ReviewedObject[] | undefined {
    const hasValues = this.#has("results");
    return this.#call(hasValues ? "results" : "review", [Number(identities)], (fields) =>
      fields.word() === 1 ? fields.list((object) => readReviewedObject(object, hasValues, identities)) : undefined,
    );
  }

  running(): string[] {
    return this.#call("running", [], (fields) => fields.list((item) => item.string()));
  }

  gaps(): Gap[] {
    return this.#call("gaps", [], (fields) => fields.list(readGap));
  }

  secrets(source: number): Span[] {
    return this.#call("secrets", [source], (fields) => fields.list((item) => item.span()));
  }

  objects(source: number): AddedObject[] {
    return this.#call("objects", [source], (fields) =>
      fields.list((item) => ({ object: readObjectName(item), position: item.word(), json: item.string() })),
    );
  }

  toJson(bytes: Uint8Array): GuestDocument[] {
    return this.#call("to-json", this.#bytes(bytes), (fields) => fields.list(readGuestDocument));
  }

  #has(name: string): boolean {
    return `${CHECKER_INTERFACE}#${name}` in this.#exports;
  }

  #allocate(size: number): number {
    const address = (this.#exports.cabi_realloc as Export)(0, 0, 4, size) >>> 0;
    this.#memory.heapStart ||= address;
    return address;
  }

  #bytes(bytes: Uint8Array): number[] {
    const address = this.#allocate(bytes.length);
    this.#memory.bytes.set(bytes, address);
    return [address, bytes.length];
  }

  #text(text: string): number[] {
    const address = this.#allocate(text.length * 2);
    this.#memory.bytes.write(text, address, text.length * 2, "utf16le");
    return [address, text.length];
  }

  #call<T>(name: string, values: number[], read: (fields: Fields) => T): T {
    let functions = this.#functions.get(name);
    if (!functions) {
      const exported = `${CHECKER_INTERFACE}#${name}`;
      functions = [this.#exports[exported] as Export, this.#exports[`cabi_post_${exported}`] as Export | undefined];
      this.#functions.set(name, functions);
    }
    const address = functions[0](...values) >>> 0;
    const result = read(new Fields(this.#memory, address));
    functions[1]?.(address);
    return result;
  }
}

/** The rest of a set's objects that have findings. */
export function* checkedObjects(checker: Pick<Checker, "next">): Generator<CheckedObject> {
  for (let batch = checker.next(); batch; batch = checker.next()) yield* batch;
}
