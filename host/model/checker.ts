/** The functions of assembly/component/checker.wit, whether a module's exports or a component's bindings give them. */
import type { Catalogue } from "./catalogue.ts";
import type { AddedObject, Gap, GuestDocument, Question, Reading, ReviewedObject, Span, Start } from "./records.ts";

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
  observe(bytes: Uint8Array): void;
  nextSet(): void;
  review(identities: boolean): ReviewedObject[] | undefined;
  running(): string[];
  gaps(): Gap[];
  questions(): Question[];
  secrets(source: number): Span[];
  objects(source: number): AddedObject[];
  toJson(bytes: Uint8Array): GuestDocument[];
}

/** An instance of a built-in module that parses for the host, so that the host reads YAML as the rules do. */
export type Reader = Pick<CheckerApi, "begin" | "add" | "define" | "secrets" | "objects" | "toJson">;
