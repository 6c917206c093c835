import { Grant, joinedInOrder } from "../findings/grant";
import { TextMap } from "../text/text-map";

/** Comparing grants can take time that grows with their product, so all of one update share this many steps. */
const MOST_STEPS = 20_000_000;
/** This is what a step that allocates counts for, so that memory is bounded too. */
export const COSTLY_STEP = 50;

export class Budget {
  private left: i32 = MOST_STEPS;

  /** Once it says no, nothing more is taken to be old. */
  spend(steps: i32): bool {
    if (this.left >= 0) this.left -= steps;
    return this.left >= 0;
  }
}

/** This is something that a version of an object has or does. */
export class Claim {
  /** It is the same for equal claims, so that what an update leaves alone takes no search. */
  readonly text: string;

  constructor(
    readonly identity: string,
    /** Without any, an old claim serves for one new claim only. */
    readonly grants: Grant[] | null = null,
    readonly amount: f64 = 0,
  ) {
    let text = identity;
    for (let i = 0; grants !== null && i < grants.length; i++)
      text += `\n${grants[i].name}=${joinedInOrder(grants[i].values, "\0")}`;
    this.text = text;
  }
}

function matches(pattern: string, value: string): bool {
  if (pattern.endsWith("*")) return value.startsWith(pattern.substring(0, pattern.length - 1));
  return pattern.startsWith("*") ? value.endsWith(pattern.substring(1)) : pattern == value;
}

/** This holds the claims of the old version, which those of the new one have to stay within. */
export class Allowance {
  private readonly claims: TextMap<Claim[]> = new TextMap<Claim[]>();

  constructor(private readonly budget: Budget) {}

  add(claim: Claim): void {
    this.listedAs(claim.identity).push(claim);
    if (claim.text != claim.identity) this.listedAs(claim.text).push(claim);
  }

  /** Claims without grants must be added by rising amount, and asked about by falling amount. */
  covers(claim: Claim): bool {
    const equal = this.listedAs(claim.text);
    if (claim.grants === null) return equal.length > 0 && equal.pop().amount >= claim.amount;
    if (equal.length > 0 && equal[equal.length - 1].amount >= claim.amount) return true;
    return this.isWithin(claim, this.listedAs(claim.identity));
  }

  /** This says whether one of `old` has each combination of the claim's grants from `index` on. */
  isWithin(claim: Claim, old: Claim[], index: i32 = 0): bool {
    const grants = claim.grants!;
    if (index == grants.length) return old.length > 0 && old[old.length - 1].amount >= claim.amount;
    const grant = grants[index];
    let isWithinAll = false;
    for (let i = 0; i < grant.values.length; i++) {
      const granting: Claim[] = [];
      for (let j = 0; j < old.length; j++) {
        if (this.grants(old[j], grant.name, grant.values[i])) granting.push(old[j]);
      }
      if (granting.length == 0) return false;
      if (granting.length == old.length && isWithinAll) continue;
      if (!this.budget.spend(COSTLY_STEP) || !this.isWithin(claim, granting, index + 1)) return false;
      if (granting.length == old.length) isWithinAll = true;
    }
    return true;
  }

  private grants(claim: Claim, name: string, value: string): bool {
    const grants = claim.grants;
    for (let i = 0; grants !== null && i < grants.length; i++) {
      const patterns = grants[i].values;
      if (grants[i].name != name || !this.budget.spend(patterns.length + 4)) continue;
      for (let j = 0; j < patterns.length; j++) {
        if (matches(patterns[j], value)) return true;
      }
    }
    return false;
  }

  private listedAs(key: string): Claim[] {
    const claims = this.claims.get(key);
    return claims !== null ? claims : this.claims.add(key, []);
  }
}
