/** Tells the findings that an update brings from those that the object had, so that an old violator can be managed. */
import { JsonWriter } from "../document/json-writer";
import { Node } from "../document/node";
import { Finding } from "../engine/finding";
import { Places } from "../engine/places";
import { Container } from "../kubernetes/container";
import { Resource } from "../kubernetes/resource";
import { isDigit } from "../text/ascii";
import { wordsOf } from "../text/strings";

/** Gives equal numbers to equal texts, so that a long text is not repeated for each finding. */
class Numbering {
  private readonly numbers: Map<string, i32> = new Map<string, i32>();

  of(text: string): i32 {
    if (!this.numbers.has(text)) this.numbers.set(text, this.numbers.size);
    return this.numbers.get(text);
  }
}

/** What one version of an object runs under its findings. */
class Programs {
  private readonly places: Places;
  private readonly byContainer: Map<Container, i32> = new Map<Container, i32>();
  private readonly byGroup: Map<Container[], i32[]> = new Map<Container[], i32[]>();

  constructor(
    resource: Resource,
    private readonly numbering: Numbering,
  ) {
    this.places = new Places(resource);
  }

  /** A number for the image and command of each container that the finding concerns. */
  under(finding: Finding): i32[] {
    const containers = this.places.containersOf(finding);
    if (!this.byGroup.has(containers)) {
      const programs = new Array<i32>(containers.length);
      for (let i = 0; i < containers.length; i++) programs[i] = this.programOf(containers[i]);
      this.byGroup.set(containers, programs);
    }
    return this.byGroup.get(containers);
  }

  private programOf(container: Container): i32 {
    if (!this.byContainer.has(container)) {
      const program = new JsonWriter().string(container.name).node(container.get("image"));
      this.byContainer.set(
        container,
        this.numbering.of(program.node(container.get("command")).node(container.get("args")).toString()),
      );
    }
    return this.byContainer.get(container);
  }
}

/** The old findings that are alike. */
class Allowance {
  count: i32 = 0;
  readonly programs: Set<i32> = new Set<i32>();
  /** The lists of programs that are known to be within `programs`. */
  readonly covered: Set<i32[]> = new Set<i32[]>();

  add(programs: i32[]): void {
    this.count++;
    if (this.covered.has(programs)) return;
    for (let i = 0; i < programs.length; i++) this.programs.add(programs[i]);
    this.covered.add(programs);
  }

  take(programs: i32[]): bool {
    if (this.count == 0) return false;
    for (let i = 0; !this.covered.has(programs) && i < programs.length; i++) {
      if (!this.programs.has(programs[i])) return false;
    }
    this.covered.add(programs);
    this.count--;
    return true;
  }
}

function withoutDigits(text: string): string {
  return wordsOf(text, (code) => !isDigit(code)).join("");
}

function isReplicaCount(node: Node): bool {
  return node.key == "replicas" || node.key == "parallelism";
}

/** List indexes are left out, since items move, and so are counts in the message, which scaling changes. */
function identityOf(finding: Finding): string {
  const node = finding.node;
  const value = isReplicaCount(node) ? "" : node.scalar;
  return `${finding.ruleIndex}\n${withoutDigits(finding.path)}\n${withoutCounts(finding.message)}\n${value}`;
}

/** Digits within quotes belong to a name or a value, and stay. */
function withoutCounts(message: string): string {
  return message
    .split('"')
    .map<string>((part, index) => (index % 2 == 0 ? withoutDigits(part) : part))
    .join('"');
}

/**
 * Marks each finding that `old` had too. One under which another image or command now runs is new:
 * an old privilege is not to be handed on.
 */
export function markOldViolations(
  resource: Resource,
  findings: Finding[],
  old: Resource,
  oldFindings: Finding[],
): void {
  const numbering = new Numbering();
  const before = new Programs(old, numbering);
  const allowances = new Map<string, Allowance>();
  const rules = new Set<i32>();
  for (let i = 0; i < findings.length; i++) rules.add(findings[i].ruleIndex);
  for (let i = 0; i < oldFindings.length; i++) {
    if (!rules.has(oldFindings[i].ruleIndex)) continue;
    const identity = identityOf(oldFindings[i]);
    if (!allowances.has(identity)) allowances.set(identity, new Allowance());
    allowances.get(identity).add(before.under(oldFindings[i]));
  }
  const after = new Programs(resource, numbering);
  for (let i = 0; i < findings.length; i++) {
    const identity = identityOf(findings[i]);
    findings[i].isOld = allowances.has(identity) && allowances.get(identity).take(after.under(findings[i]));
  }
}
