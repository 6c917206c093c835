/** A module's exports and a component's bindings both give these functions of assembly/component/checker.wit. */
import type { Catalogue } from "./catalogue.ts";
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
} from "./records.ts";

export interface ModuleInfo {
  /** Errors name the module by this. */
  label: string;
  /** The module was read from this path. */
  file?: string;
  catalogue: Catalogue;
  /** wardpack did not build it. */
  isForeign: boolean;
  /** Gives the JSON of a custom section. */
  section(name: string): unknown;
}

export interface CheckerApi {
  readonly module: ModuleInfo;
  begin(settings: string, options: string): Start;
  add(source: number, bytes: Uint8Array): Reading;
  addContext(source: number, bytes: Uint8Array): Reading;
  define(bytes: Uint8Array): Reading;
  schemaNeeds(withBuiltIn: boolean): SchemaNeed[];
  assignSchema(bytes: Uint8Array): boolean;
  observe(bytes: Uint8Array): void;
  nextSet(): void;
  /** Takes the JSON of a `Delivery`, or "" for none. */
  describe(delivery: string): void;
  results(identities: boolean): CheckedObject[] | undefined;
  running(): string[];
  gaps(): Gap[];
  questions(): Question[];
  secrets(source: number): Span[];
  exemptOwners(): string[];
  objects(source: number): AddedObject[];
  toJson(bytes: Uint8Array): GuestDocument[];
}

/** An instance of a built-in module parses for the host, so that the host reads YAML as the rules do. */
export type Reader = Pick<CheckerApi, "begin" | "add" | "define" | "secrets" | "exemptOwners" | "objects" | "toJson">;

/** Checks the rest of a run's objects, and gives those that have findings or ignore annotations. */
export function* checkedObjects(checker: Pick<CheckerApi, "results">, identities = false): Generator<CheckedObject> {
  for (let batch = checker.results(identities); batch; batch = checker.results(identities)) yield* batch;
}
