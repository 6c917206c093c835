import { Standard } from "../kubernetes/pod-security";
import { lowerCase } from "../text/strings";
import { trivyName } from "./trivy-names";

export const enum Severity {
  Off,
  Info,
  Warning,
  Error,
}

export const SEVERITY_NAMES: StaticArray<string> = ["off", "info", "warning", "error"];

export class Parameter {
  constructor(
    readonly name: string,
    /** The type is in the notation of `Problems.expect`. */
    readonly type: string,
    /** The default is JSON, or "" if there is none. */
    readonly defaultValue: string,
  ) {}
}

/** This holds what the engine knows of a rule. The compiler driver writes these from the rules' headers. */
export class Rule {
  /** This is the severity of a rule that is off by default, once it is given parameters. */
  onceConfigured: Severity = Severity.Warning;
  /** This says whether it stays off when its category, or `all`, is selected. */
  runsOnlyByName: bool = false;
  isForFilesOnly: bool = false;
  /** This says whether it repeats a check of the API server, which a built-in object has passed by the time of admission. */
  repeatsApiServer: bool = false;
  /** `@checked-against` sets this, and then its findings are preferred to those of the operator's CRD. */
  describesOperator: bool = false;
  /** This says whether every finding rests on other objects. */
  needsOthers: bool = false;
  /** This says whether the default severity holds only for input that is declared complete, and is otherwise a warning. */
  needsCompleteInput: bool = false;
  /** This is the lowest level and version of the Pod Security Standards that has this rule. */
  standard: Standard | null = null;
  parameters: Parameter[] | null = null;
  /** These are the words of `@needs`: the parameters of which one must have a value. */
  needs: string = "";
  /** These are the names of the rules that say it better, separated by spaces. */
  yieldsTo: string = "";

  constructor(
    readonly name: string,
    readonly category: string,
    readonly severity: Severity,
    private readonly index: i32,
    private readonly aliasesAt: (index: i32) => string,
  ) {}

  /** Spaces separate them. Few requests need them, and a module that is built for size pays for each text that it uses. */
  get aliases(): string {
    return this.aliasesAt(this.index);
  }

  /** This says whether `typed` is one of the aliases, with or without its prefix, in any letter case or spelling. */
  hasAlias(typed: string): bool {
    const aliases = ` ${lowerCase(this.aliases)} `;
    const wanted = lowerCase(typed);
    if (typed == "" || typed.includes(" ")) return false;
    return (
      aliases.includes(` ${wanted} `) ||
      aliases.includes(`:${wanted} `) ||
      aliases.includes(` trivy:${trivyName(wanted)} `)
    );
  }

  belongsTo(standard: Standard): bool {
    const own = this.standard;
    return own !== null && standard.level >= own.level && standard.since(own.minor);
  }
}

/** Settings need only this much of a module. */
export class RuleSet {
  constructor(
    readonly rules: Rule[],
    /** The defaults are JSON, and the user's settings are laid over them. */
    readonly defaultSettings: string,
  ) {}
}
