import { Node } from "./node";

/** This says what keeps a part of the input from being read or checked. No rule reports it. */
export class Problem {
  constructor(
    readonly node: Node,
    readonly message: string,
  ) {}
}
