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
  SchemaNeed,
  Span,
  Start,
} from "../model/records.ts";
import { promqlRoutes } from "../promql/host-calls.ts";
import { UserError } from "../util/errors.ts";
import { once } from "../util/once.ts";
import { Fields, GuestMemory } from "./fields.ts";
import type { PolicyModule } from "./module.ts";
import {
  readAddedObject,
  readCheckedObject,
  readGap,
  readGuestDocument,
  readReading,
  readSchemaNeed,
} from "./records.ts";
import { routed } from "./router.ts";
import { type HostCall, refuseHostCall, WapcGuest } from "./wapc.ts";

export const CHECKER_INTERFACE = "wardpack:policy/checker@1.0.0";

const EVALUATORS = {
  ...crdRoutes(
    once(() => loadBundle("patterns")),
    once(() => loadBundle("cel")),
  ),
  ...promqlRoutes(once(() => loadBundle("promql"))),
};

type Export = (...values: number[]) => number;

/** The first release has no status `invalid-json`, and marks such a document only by these words. */
function withJsonStatus(remark: GuestDocument): GuestDocument {
  return remark.status === "unsure" && remark.text.startsWith("invalid JSON: ")
    ? { ...remark, status: "invalid-json" }
    : remark;
}

/** A module without `describe` does not know the option `unseen` either, but a setting comes close. */
function withUnseenAsElsewhere(settings: string, options: string): string {
  const { unseen } = JSON.parse(options) as { unseen?: { objects: object }[] };
  if (!unseen) return settings;
  const given = JSON.parse(settings);
  return JSON.stringify({ ...given, elsewhere: [...(given.elsewhere ?? []), ...unseen.map(({ objects }) => objects)] });
}

/** This is one instance of a module, which holds one run at a time. */
export class Checker implements CheckerApi {
  readonly #exports: WapcGuest["exports"];
  readonly #memory: GuestMemory;
  /** Modules of the first release have `review` for `results`, and lack `add-context` and `describe`. */
  readonly #isFirstRelease: boolean;
  readonly #knowsDeliveries: boolean;

  constructor(
    readonly module: PolicyModule,
    hostCall: HostCall = refuseHostCall,
  ) {
    this.#exports = new WapcGuest(module, routed(EVALUATORS, hostCall)).exports;
    if (!this.#exports[`${CHECKER_INTERFACE}#begin`]) {
      throw new UserError(`${module.label} does not export ${CHECKER_INTERFACE}; "wardpack run" takes any waPC policy`);
    }
    this.#isFirstRelease = !this.#exports[`${CHECKER_INTERFACE}#results`];
    this.#knowsDeliveries = `${CHECKER_INTERFACE}#describe` in this.#exports;
    this.#memory = new GuestMemory(this.#exports.memory);
  }

  begin(settings: string, options: string): Start {
    const given = this.#knowsDeliveries ? settings : withUnseenAsElsewhere(settings, options);
    return this.#call("begin", [...this.#text(given), ...this.#text(options)], (fields) => {
      const problems = fields.list((problem) => ({ message: problem.string(), path: problem.string() }));
      const option = fields.word();
      return { problems, failOn: option & 1 ? SEVERITIES[option >> 8] : undefined };
    });
  }

  add(source: number, bytes: Uint8Array): Reading {
    return this.#read("add", [source, ...this.#bytes(bytes)]);
  }

  /** A module of the first release checks these objects too, and the pipeline drops what it finds. */
  addContext(source: number, bytes: Uint8Array): Reading {
    return this.#read(this.#isFirstRelease ? "add" : "add-context", [source, ...this.#bytes(bytes)]);
  }

  define(bytes: Uint8Array): Reading {
    return this.#read("define", this.#bytes(bytes));
  }

  schemaNeeds(withBuiltIn: boolean): SchemaNeed[] {
    const takesSchemas = `${CHECKER_INTERFACE}#schema-needs` in this.#exports;
    return takesSchemas ? this.#list("schema-needs", [Number(withBuiltIn)], readSchemaNeed) : [];
  }

  assignSchema(bytes: Uint8Array): boolean {
    const exported = `${CHECKER_INTERFACE}#assign-schema`;
    const isRead = (this.#exports[exported] as Export)(...this.#bytes(bytes));
    (this.#exports[`cabi_post_${exported}`] as Export)(isRead);
    return isRead === 1;
  }

  observe(bytes: Uint8Array): void {
    this.#call("observe", this.#bytes(bytes), () => {});
  }

  questions(): Question[] {
    return this.#list("questions", [], (item) => ({ kind: item.string(), namespace: item.string() }));
  }

  nextSet(): void {
    this.#call("next-set", [], () => {});
  }

  describe(delivery: string): void {
    if (this.#knowsDeliveries) this.#call("describe", this.#text(delivery), () => {});
  }

  results(identities: boolean): CheckedObject[] | undefined {
    return this.#call(this.#isFirstRelease ? "review" : "results", [Number(identities)], (fields) =>
      fields.word() === 1 ? fields.list((item) => readCheckedObject(item, !this.#isFirstRelease)) : undefined,
    );
  }

  running(): string[] {
    return this.#list("running", [], (item) => item.string());
  }

  gaps(): Gap[] {
    return this.#list("gaps", [], readGap);
  }

  secrets(source: number): Span[] {
    return this.#list("secrets", [source], (item) => item.span());
  }

  exemptOwners(): string[] {
    return this.#list("exempt-owners", [], (item) => item.string());
  }

  objects(source: number): AddedObject[] {
    return this.#list("objects", [source], readAddedObject);
  }

  toJson(bytes: Uint8Array): GuestDocument[] {
    return this.#list("to-json", this.#bytes(bytes), readGuestDocument);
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
    const exported = `${CHECKER_INTERFACE}#${name}`;
    const address = (this.#exports[exported] as Export)(...values) >>> 0;
    const result = read(new Fields(this.#memory, address));
    (this.#exports[`cabi_post_${exported}`] as Export | undefined)?.(address);
    return result;
  }

  #read(name: string, values: number[]): Reading {
    const reading = this.#call(name, values, readReading);
    return this.#isFirstRelease ? { ...reading, remarks: reading.remarks.map(withJsonStatus) } : reading;
  }

  #list<T>(name: string, values: number[], readItem: (fields: Fields) => T): T[] {
    return this.#call(name, values, (fields) => fields.list(readItem));
  }
}
