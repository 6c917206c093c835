import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";
import { Container } from "../kubernetes/container";
import { Standard } from "../kubernetes/pod-security";
import { Others } from "../others/others";
import { Settings } from "../settings/settings";
import { Memo } from "./memo";

/** A rule reports to this, and reads its parameters from it. */
export class Report {
  readonly findings: Finding[] = [];
  /** This is the container that is being checked, while container rules run. */
  container: Container | null = null;
  /** This is the address of what the validity rules share while they check this object, or 0. */
  fields: usize = 0;
  private ruleIndex: i32 = 0;

  constructor(
    private readonly settings: Settings,
    private readonly severities: StaticArray<Severity>,
    /** This is the Pod Security Standard in force. With none, it is `privileged` at the latest version. */
    readonly standard: Standard,
    /** This answers questions about other objects. */
    readonly others: Others,
    /** This keeps what a rule has worked out from other objects, for the next object. */
    readonly memo: Memo,
  ) {}

  /** This gives the Y of the target cluster's version 1.Y: the setting `kubernetesVersion`, or else the newest known. */
  get kubernetesMinor(): i32 {
    return this.settings.kubernetesMinor;
  }

  /** This reports a fault at `node`, which may be missing. */
  add(node: Node, message: string): Finding {
    const index = this.ruleIndex;
    const finding = new Finding(
      this.settings.rules[index],
      index,
      this.severities[index],
      node,
      message,
      this.container,
    );
    this.findings.push(finding);
    return finding;
  }

  /** This gives an empty report for the current rule, whose findings count only if they are copied here. */
  draft(): Report {
    const draft = new Report(this.settings, this.severities, this.standard, this.others, this.memo);
    draft.ruleIndex = this.ruleIndex;
    return draft;
  }

  /** This gives the value of one of the rule's `@param`s: the user's, else its default, else a missing node. */
  parameter(name: string): Node {
    return this.settings.parameter(this.ruleIndex, name);
  }

  /** This says whether the user has declared that what the input lacks does not exist. */
  isInputComplete(): bool {
    return this.settings.isComplete;
  }

  /** This notes if the current rule asked something that could not be answered. */
  finish(): void {
    const supply = this.others.supply;
    if (supply.failure != "") supply.noteSkipped(this.settings.rules[this.ruleIndex].name);
  }

  /** This makes a rule the current one, and says whether it is on. Only a module's entry calls this. */
  start(ruleIndex: i32): bool {
    if (this.others.supply.failure.length > 0) this.finish();
    this.ruleIndex = ruleIndex;
    return unchecked(this.severities[ruleIndex]) != Severity.Off;
  }
}
