import { Resource } from "../kubernetes/resource";
import { keep } from "../memory/arena";

/** The namespace of a question about every namespace, and of an object in a file that names none. */
export const ANY_NAMESPACE = "";

/** The set of the objects that the command has read from a cluster. It comes last, and is a part of every other. */
export const CLUSTER_SET = 1 << 30;

/** Objects of one kind that indexes can be built over. */
export class Listing {
  constructor(
    /** Tells it from the supply's other listings. */
    readonly id: string,
    readonly resources: Resource[],
    /** False if there may be more than could be read. */
    readonly isWhole: bool,
  ) {}
}

/** Where the answers about other objects come from: the input's files, or the cluster. */
export abstract class Supply {
  /** Why the last question went unanswered, or "". */
  failure: string = "";
  /** From the rules that could not read what they need to the reason. */
  readonly skipped: Map<string, string> = new Map<string, string>();

  /** Whether questions go to a cluster, where each kind costs a permission and operators have made their objects. */
  abstract isCluster(): bool;

  /** Lets what has been worked out so far outlive the call, if the objects do. */
  retain(): void {}

  noteSkipped(rule: string): void {
    this.skipped.set(rule, this.failure);
    this.failure = "";
  }

  /**
   * At least the objects of `kind` in `namespace` that carry `label`, which is `key=value` or "".
   * `kind` is written as in `@reads`, and may be `workloads` or `any`.
   */
  abstract list(kind: string, namespace: string, label: string): Listing;

  /** At least the object with this name. */
  listNamed(kind: string, namespace: string, _name: string): Listing {
    return this.list(kind, namespace, "");
  }

  /** Whether two different sets are variants of one deployment, as a base's overlays are. */
  areAlternatives(_set: i32, _otherSet: i32): bool {
    return false;
  }
}

/** Every question is unknown. */
export class NoSupply extends Supply {
  /** It stands in for a cluster that may not be asked. */
  isCluster(): bool {
    return true;
  }

  /** On files, the indexes over its empty listings serve the later batches too. */
  retain(): void {
    keep();
  }

  list(_kind: string, _namespace: string, _label: string): Listing {
    return new Listing("", [], false);
  }
}
