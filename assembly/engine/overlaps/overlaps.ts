import { Finding } from "../finding";
import { withoutExplained } from "./explained";
import { withoutNeedlessFallbacks } from "./fallbacks";
import { withoutLacksOfStrays } from "./stray-keys";
import { withoutYielding } from "./yielding";

/** Keeps one finding for one fault, where several rules see it. */
export class Overlaps {
  private withSchema: ((findings: Finding[]) => Finding[]) | null = null;

  /** The schema rule calls this, so that a module without it leaves out the passes that are about its findings. */
  expectSchemaFindings(): void {
    this.withSchema = (findings) => withoutNeedlessFallbacks(withoutLacksOfStrays(withoutExplained(findings)));
  }

  removedFrom(findings: Finding[]): Finding[] {
    if (findings.length < 2) return findings;
    const withSchema = this.withSchema;
    return withoutYielding(withSchema !== null ? withSchema(findings) : findings);
  }
}
