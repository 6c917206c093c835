import { Resource } from "../kubernetes/resource";
import { keep } from "../memory/arena";

/** A question about every namespace has this one, and so has an object in a file that names none. */
export const ANY_NAMESPACE = "";

/** This set holds the objects that the command has read from a cluster. It comes last, and is a part of every other. */
export const CLUSTER_SET = 1 << 30;

/** Indexes are built over such a list of objects of one kind. */
export class Listing {
  constructor(
    /** This tells it from the supply's other listings. */
    readonly id: string,
    readonly resources: Resource[],
    /** This is false if there may be more than could be read. */
    readonly isWhole: bool,
  ) {}
}

/** The answers about other objects come from a supply: the input's files, or the cluster. */
export abstract class Supply {
  /** This says why the last question went unanswered, or is "". */
  failure: string = "";
  /** Each rule that could not read what it needs has its reason here. */
  readonly skipped: Map<string, string> = new Map<string, string>();

  /** It says whether questions go to a cluster, where each kind costs a permission and operators have made their objects. */
  abstract isCluster(): bool;

  /** This lets what has been worked out so far outlive the call, if the objects do. */
  retain(): void {}

  noteSkipped(rule: string): void {
    this.skipped.set(rule, this.failure);
    this.failure = "";
  }

  /**
   * The listing has at least the objects of `kind` in `namespace` that carry `label`, which is `key=value` or "".
   * `kind` is written as in `@reads`, and may be `workloads` or `any`.
   */
  abstract list(kind: string, namespace: string, label: string): Listing;

  /** The listing has at least the object with this name. */
  listNamed(kind: string, namespace: string, _name: string): Listing {
    return this.list(kind, namespace, "");
  }

  /** This says whether another set means nothing to this one, as a second overlay of its base or another cluster does. */
  isHidden(_set: i32, _otherSet: i32): bool {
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
