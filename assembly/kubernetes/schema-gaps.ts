import { Node } from "../document/node";
import { keep } from "../memory/arena";
import { Resource } from "./resource";

/** This mirrors `gap-cause` of checker.wit. */
export const enum GapCause {
  NoSchema,
  UnusableDefinition,
  Unevaluated,
  UnevaluatedPolicy,
}

/** This is something that was not checked, at the first place where it was met. */
export class Gap {
  objects: i32 = 1;
  latest: Resource;

  constructor(
    readonly cause: GapCause,
    readonly resource: Resource,
    readonly node: Node,
    readonly text: string,
  ) {
    this.latest = resource;
  }
}

/** Each gap is held once and counted, since holding one pins all the memory of its batch. */
export class Gaps {
  private readonly byText: Map<string, Gap> = new Map<string, Gap>();

  get all(): Gap[] {
    return this.byText.values();
  }

  note(cause: GapCause, resource: Resource, node: Node, text: string): void {
    const key = `${resource.apiVersion} ${resource.kind} ${text}`;
    if (!this.byText.has(key)) {
      this.byText.set(key, new Gap(cause, resource, node, text));
      keep();
      return;
    }
    const gap = this.byText.get(key);
    if (gap.latest !== resource) gap.objects++;
    gap.latest = resource;
  }
}
