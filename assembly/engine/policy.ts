import { Resource } from "../kubernetes/resource";
import { Report } from "./report";
import { Rule } from "./rule";

/** What a module is made of. The compiler driver writes one for each folder of policies/. */
export class Policy {
  constructor(
    readonly name: string,
    readonly rules: Rule[],
    /** JSON. The user's settings are laid over it. */
    readonly defaultSettings: string,
    /** Calls each rule that applies to the resource. */
    readonly runRules: (resource: Resource, report: Report) => void,
  ) {}
}
