import { Node } from "./node";

export const enum ReadStatus {
  Read,
  /** The YAML reader does not know for certain what kubectl would make of it. */
  Unsure,
  /** It is broken, or past a limit. */
  Refused,
}

export class Document {
  start: usize = 0;
  end: usize = 0;
  position: usize = 0;
  reason: string = "";
  /** An unsure document was meant as JSON, so `reason` is the error to show if it is no YAML either. */
  isInvalidJson: bool = false;

  private constructor(
    public outcome: ReadStatus,
    public root: Node,
  ) {}

  static read(root: Node, start: usize, end: usize): Document {
    const document = new Document(ReadStatus.Read, root);
    document.start = start;
    document.end = end;
    document.position = start;
    return document;
  }

  static stopped(outcome: ReadStatus, position: usize, reason: string): Document {
    const document = Document.read(Node.missing(), position, position);
    document.outcome = outcome;
    document.reason = reason;
    return document;
  }
}
