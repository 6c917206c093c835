import { Resource } from "../kubernetes/resource";
import { Report } from "./report";
import { Rule } from "./rule";

/** A kind that the module's metadata lets it read at admission. */
export class ReadableKind {
  constructor(
    /** As in `@reads`. */
    readonly name: string,
    readonly apiVersion: string,
    readonly kind: string,
    readonly isNamespaced: bool,
    readonly isWorkload: bool,
  ) {}

  answersTo(asked: string): bool {
    return asked == this.name || (this.isWorkload && asked == "workloads");
  }
}

/** What a module is made of. The compiler driver writes one for each folder of policies/. */
export class Policy {
  constructor(
    readonly name: string,
    readonly rules: Rule[],
    /** JSON. The user's settings are laid over it. */
    readonly defaultSettings: string,
    readonly readableKinds: () => ReadableKind[],
    /** Calls each rule that applies to the resource. */
    readonly runRules: (resource: Resource, report: Report) => void,
  ) {}
}
