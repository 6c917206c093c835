import { Pod } from "../kubernetes/pod";
import { Resource } from "../kubernetes/resource";
import { Item } from "./postings";
import { Search } from "./search";

/** This is enough for the variants of an object that one folder holds. */
const FEW = 32;

/**
 * The answer to a question about other objects is found, absent or unknown. Matches are worked out one at a time, so
 * stop as soon as you know enough. Files may hold several objects of one name; be content if any of them will do.
 */
export class Matches {
  private position: i32 = 0;
  private pendingTwin: Item | null = null;

  constructor(
    private readonly search: Search,
    private isWhole: bool,
  ) {}

  /** Once `next` has given null, this may be a match in another set of the input, which is applied beside this one. */
  get elsewhere(): Resource | null {
    return this.search.elsewhere;
  }

  next(): Resource | null {
    const item = this.nextItem();
    return item !== null ? item.resource : null;
  }

  nextPod(): Pod | null {
    const item = this.nextItem();
    return item !== null ? item.pod : null;
  }

  /**
   * This gives the matches, for a rule that must see them all. Past a few dozen the rest count as unknown, so that time
   * grows in step with the input although every object has the same name.
   */
  few(): Resource[] {
    const resources: Resource[] = [];
    for (let resource = this.next(); resource !== null; resource = this.next()) {
      if (resources.length == FEW) {
        this.isWhole = false;
        break;
      }
      resources.push(resource);
    }
    return resources;
  }

  isFound(): bool {
    return this.search.at(0) !== null;
  }

  /** This says whether there is a match in this set, or in one that is applied beside it. */
  isFoundInAnySet(): bool {
    return this.isFound() || this.elsewhere !== null;
  }

  /** This says whether it is certain that nothing matches. Unknown is neither found nor absent. */
  isAbsent(): bool {
    return !this.isFound() && this.isExhaustive();
  }

  /** After `few`, or once `next` has given null, this says whether a conclusion may rest on what the matches lack. */
  isExhaustive(): bool {
    return this.isWhole && this.elsewhere === null;
  }

  private nextItem(): Item | null {
    let item = this.pendingTwin;
    if (item === null) item = this.search.at(this.position++);
    for (; item !== null && item.resource.isOutline; item = this.search.at(this.position++)) this.isWhole = false;
    if (item !== null) this.pendingTwin = item.twin;
    return item;
  }
}
