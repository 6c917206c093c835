import { Definition } from "./crd";
import { Resource } from "./resource";
import { Gaps } from "./schema-gaps";

/** These are the CRDs of one kind. */
class Candidates {
  readonly given: Definition[] = [];
  /** These are those of the input, each once. */
  readonly found: Definition[] = [];
  readonly foundBySet: Map<i32, Definition[]> = new Map<i32, Definition[]>();
}

/** More differing CRDs of one kind than this are not tried, so that time stays in step with the input. */
const MOST_CANDIDATES = 16;

function addDistinct(definitions: Definition[], added: Definition): void {
  for (let i = 0; i < definitions.length; i++) {
    if (definitions[i].isSameAs(added)) return;
  }
  if (definitions.length == MOST_CANDIDATES) definitions.shift();
  definitions.push(added);
}

/** This holds the CRDs of one run, and what could not be checked against them. */
export class Definitions {
  readonly gaps: Gaps = new Gaps();
  private readonly byKind: Map<string, Candidates> = new Map<string, Candidates>();

  /** This adds one that the user gave apart from the input. */
  give(definition: Definition): void {
    addDistinct(this.candidatesOf(definition).given, definition);
  }

  /** This adds an object of the input, if it is a CRD. */
  notice(resource: Resource): void {
    if (!Definition.isOne(resource)) return;
    const definition = new Definition(resource);
    if (!definition.isWhole()) return;
    const candidates = this.candidatesOf(definition);
    if (!candidates.foundBySet.has(resource.set)) candidates.foundBySet.set(resource.set, []);
    addDistinct(candidates.foundBySet.get(resource.set), definition);
    addDistinct(candidates.found, definition);
  }

  /** This gives those that were given; else those of the object's own set; else those of any set. It is null if there is none. */
  of(resource: Resource): Definition[] | null {
    if (this.byKind.size == 0 || !this.byKind.has(resource.qualifiedKind)) return null;
    const candidates = this.byKind.get(resource.qualifiedKind);
    if (candidates.given.length > 0) return candidates.given;
    return candidates.foundBySet.has(resource.set) ? candidates.foundBySet.get(resource.set) : candidates.found;
  }

  private candidatesOf(definition: Definition): Candidates {
    const kind = definition.qualifiedKind;
    if (!this.byKind.has(kind)) this.byKind.set(kind, new Candidates());
    return this.byKind.get(kind);
  }
}
