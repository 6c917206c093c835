import { Node } from "../document/node";
import { Finding } from "../findings/finding";
import { Severity } from "../findings/rule";

/** This decides which of a request's findings deny it. */
export class Verdict {
  /** What a controller creates was judged as a template. Denying it would only leave a workload without pods. */
  isFromController: bool = false;
  /** This is the reason for each rule that could not read the objects that it needs. */
  skipped: Map<string, string> | null = null;
  /** This says whether the info rules were left out. */
  lacksInfo: bool = false;
  /** In mutating mode, these findings were fixed, and `findings` are those that are left. */
  fixed: Finding[] = [];
  mutatedObject: Node | null = null;

  constructor(
    readonly findings: Finding[],
    private readonly failOn: i32,
  ) {
    for (let i = 0; i < findings.length; i++) {
      if (findings[i].restsOnOthers) findings[i].atMost(Severity.Warning);
    }
  }

  /** It says whether it would deny a user's new object. Objects arrive in any order, so what rests on others never does. */
  isFailing(finding: Finding): bool {
    return finding.severity >= this.failOn && !finding.restsOnOthers;
  }

  isDenial(finding: Finding): bool {
    return this.isFailing(finding) && !finding.isOld && !this.isFromController;
  }

  denies(): bool {
    for (let i = 0; i < this.findings.length; i++) {
      if (this.isDenial(this.findings[i])) return true;
    }
    return false;
  }
}
