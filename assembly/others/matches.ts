import { Node } from "../document/node";
import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { Selector } from "../kubernetes/selector";
import { Item } from "./postings";
import { Supply } from "./supply";

/**
 * The answer to a question about other objects: found, absent or unknown. Matches are worked out
 * one at a time, so stop as soon as you know enough. Files may hold several objects of one name;
 * be content if any of them will do.
 */
export class Matches {
  /** Candidates must have labels that this selects, or else a selector that selects `labels`. */
  selector: Selector | null = null;
  labels: Node | null = null;
  /** A match in another set of the input, which is applied beside this one. */
  elsewhere: Resource | null = null;
  private list: i32 = 0;
  private position: i32 = 0;
  private hasFound: bool = false;

  constructor(
    private readonly candidates: Item[][],
    private readonly isWhole: bool,
    private readonly set: i32,
    private readonly supply: Supply,
  ) {}

  /** The next matching object, or null. */
  next(): Resource | null {
    const item = this.nextItem();
    return item !== null ? item.resource : null;
  }

  /** The next match of `podsSelectedBy`, or null. */
  nextPod(): Pod | null {
    const item = this.nextItem();
    return item !== null ? item.pod : null;
  }

  isFound(): bool {
    return this.hasFound || this.nextItem() !== null;
  }

  /** Whether it is certain that nothing matches. Unknown is neither found nor absent. */
  isAbsent(): bool {
    return !this.isFound() && this.isExhaustive();
  }

  /** Once `next` has given null: whether those were all, so that a conclusion may rest on what they lack. */
  isExhaustive(): bool {
    return this.isWhole && this.elsewhere === null;
  }

  private nextItem(): Item | null {
    for (; this.list < this.candidates.length; this.list++) {
      const items = this.candidates[this.list];
      while (this.position < items.length) {
        const item = items[this.position++];
        const resource = item.resource;
        if (resource.set == this.set) {
          if (!this.accepts(item)) continue;
          this.hasFound = true;
          return item;
        }
        if (this.elsewhere === null && this.accepts(item) && !this.supply.areAlternatives(this.set, resource.set)) {
          this.elsewhere = resource;
        }
      }
      this.position = 0;
    }
    return null;
  }

  private accepts(item: Item): bool {
    const selector = this.selector;
    const pod = item.pod;
    if (selector !== null) return selector.matches(pod !== null ? pod.labels : item.resource.labels);
    const labels = this.labels;
    const own = item.selector;
    return labels === null || (own !== null && own.matches(labels));
  }
}
