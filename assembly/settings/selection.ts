import { Node } from "../document/node";
import { Rule, Severity } from "../findings/rule";
import { Standard } from "../kubernetes/pod-security";
import { unmetNeed } from "./inert";
import { Settings, UNSET } from "./settings";

/** This decides which rules run, and how severely, from the settings and from the command line's choices. */
export class Selection {
  /** This is the option `controls` of checker.wit. */
  controls: Node | null = null;

  constructor(
    readonly isAdmission: bool,
    /** These are the only rules to run, or missing for the usual ones. */
    private readonly select: Node = Node.missing(),
    /** These are rules that the user asked for by name, which run even where a setting turns them off. */
    private readonly named: Node = Node.missing(),
    private readonly ignore: Node = Node.missing(),
    /** This says whether the objects come from a cluster, which has validated them and filled in defaults. */
    readonly isLive: bool = false,
  ) {}

  /** This says whether the rule answers for a framework's control, so that no other rule may speak for it. */
  servesControl(rule: Rule): bool {
    return ADVISES_HOST && this.controls !== null && this.controls!.get("rules").includes(rule.name);
  }

  /** This says whether to take for a fault what an operator, or an object out of sight, may yet mend. */
  get assumesWorst(): bool {
    return ADVISES_HOST && this.controls !== null && this.controls!.get("assumesWorst").isTrue();
  }

  severities(settings: Settings): StaticArray<Severity> {
    const severities = new StaticArray<Severity>(settings.rules.length);
    for (let i = 0; i < severities.length; i++) {
      const rule = settings.rules[i];
      if (!this.allows(settings, i)) continue;
      const severity = this.configuredSeverity(settings, i);
      severities[i] = severity == Severity.Off && this.named.includes(rule.name) ? severityWhenOn(rule) : severity;
    }
    return severities;
  }

  /** This adds a problem for each rule that was asked for by name and lacks the parameters that it needs. */
  refuseInertRules(settings: Settings): void {
    for (let i = 0; TAKES_PARAMETERS && this.named.size > 0 && i < settings.rules.length; i++) {
      const name = settings.rules[i].name;
      const need = this.named.includes(name) && this.allows(settings, i) ? unmetNeed(settings, i) : "";
      if (need != "") settings.problems.add(Node.missing(), `${name} ${need}`);
    }
  }

  /** This gives the rules of a namespace's standard, as errors; but a rule with a severity of its own keeps that. */
  severitiesUnder(standard: Standard, settings: Settings): StaticArray<Severity> {
    const severities = new StaticArray<Severity>(settings.rules.length);
    for (let i = 0; i < severities.length; i++) {
      const rule = settings.rules[i];
      if (rule.belongsTo(standard) && settings.severityOf(i) == UNSET && this.allows(settings, i))
        severities[i] = Severity.Error;
    }
    return severities;
  }

  /** This gives `severities`, less the rules that have nothing to say about a built-in object. */
  forBuiltIn(severities: StaticArray<Severity>, settings: Settings): StaticArray<Severity> {
    if (!this.isAdmission && !this.isLive) return severities;
    const kept = new StaticArray<Severity>(severities.length);
    for (let i = 0; i < kept.length; i++) kept[i] = settings.rules[i].repeatsApiServer ? Severity.Off : severities[i];
    return kept;
  }

  private allows(settings: Settings, index: i32): bool {
    const rule = settings.rules[index];
    const only = settings.only;
    if (only !== null && !only.needs(index)) return false;
    if (rule.isForFilesOnly && (this.isAdmission || (this.isLive && !this.servesControl(rule)))) return false;
    return this.isChosen(rule.name);
  }

  /** This asks only the command line, and not the settings. */
  isChosen(name: string): bool {
    return !this.ignore.includes(name) && (!this.select.exists() || this.select.includes(name));
  }

  private configuredSeverity(settings: Settings, index: i32): Severity {
    const rule = settings.rules[index];
    if (settings.severityOf(index) != UNSET) return settings.severityOf(index);
    if (settings.hasStandard && rule.standard !== null)
      return rule.belongsTo(settings.standard) ? Severity.Error : Severity.Off;
    if (rule.needsCompleteInput && !settings.isComplete) return Severity.Warning;
    if (rule.severity != Severity.Off) return rule.severity;
    if (settings.hasParameters(index)) return rule.onceConfigured;
    return this.select.exists() && !rule.runsOnlyByName ? Severity.Warning : Severity.Off;
  }
}

function severityWhenOn(rule: Rule): Severity {
  return rule.severity != Severity.Off ? rule.severity : Severity.Warning;
}
