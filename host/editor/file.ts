/** Applies the fixes of many findings to one file's text. */

import type { Reader } from "../model/checker.ts";
import type { GuestDocument } from "../model/records.ts";
import type { Finding } from "../model/results.ts";
import { firstWhere, groupedBy } from "../util/lists.ts";
import { EditableDocument, type PlannedPatch } from "./document.ts";
import { Obstacle, orObstacle } from "./obstacle.ts";
import { type PlannedFix, plansFor } from "./plans.ts";
import { type TextEdit, withEdits } from "./text-edits.ts";

/** The patch is for the object that holds the byte at `offset`. */
export interface FixRequest {
  offset: number;
  object: Finding["object"];
  patch: string;
}

export interface Revision {
  bytes: Buffer;
  edits: TextEdit[];
  /** A request in neither of these collided with another, and has to be made anew. */
  applied: FixRequest[];
  refused: Map<FixRequest, string>;
}

const MISREAD = "the edited text would not read as the fix intends";

function confirmedEdits(document: EditableDocument, plans: PlannedPatch[]): TextEdit[] | undefined {
  const edits = document.editsFor(plans);
  return edits && document.confirms(plans, edits) ? edits : undefined;
}

/** Finds, among plans that fail together, those that fail alone. */
function culpritsAmong(document: EditableDocument, plans: PlannedFix[]): PlannedFix[] {
  if (plans.length === 1) return plans;
  const halves = [plans.slice(0, plans.length >> 1), plans.slice(plans.length >> 1)];
  return halves.flatMap((half) => (confirmedEdits(document, half) ? [] : culpritsAmong(document, half)));
}

export class EditableFile {
  readonly #documents: GuestDocument[];

  constructor(
    private readonly reader: Reader,
    readonly bytes: Buffer,
  ) {
    this.#documents = this.#documentsIn(bytes);
  }

  indexAt(offset: number): number {
    return Math.max(0, firstWhere(this.#documents, ({ span }) => span.start > offset) - 1);
  }

  open(index: number): EditableDocument | Obstacle {
    return orObstacle(() => new EditableDocument(this.reader, this.bytes, this.#documents[index] as GuestDocument));
  }

  /** Applies the requests that do not collide, and prefers the earlier ones. */
  revise(requests: FixRequest[]): Revision {
    const revision: Revision = { bytes: this.bytes, edits: [], applied: [], refused: new Map() };
    const grouped = groupedBy(requests, ({ offset }) => this.indexAt(offset));
    const edits = this.#documents.map((_, index) => this.#reviseDocument(index, grouped.get(index) ?? [], revision));
    if (revision.applied.length === 0) return revision;
    const bytes = withEdits(this.bytes, edits.flat());
    if (this.#splitsAsBefore(bytes, edits)) return { ...revision, bytes, edits: edits.flat() };
    for (const request of revision.applied) revision.refused.set(request, MISREAD);
    return { ...revision, applied: [] };
  }

  #documentsIn(bytes: Buffer): GuestDocument[] {
    return this.reader.toJson(bytes).filter(({ status }) => status !== "refused");
  }

  #reviseDocument(index: number, requests: FixRequest[], { applied, refused }: Revision): TextEdit[] {
    if (requests.length === 0) return [];
    const document = this.open(index);
    if (document instanceof Obstacle) {
      for (const request of requests) refused.set(request, document.message);
      return [];
    }
    for (let plans = plansFor(document, requests, refused); plans.length > 0; ) {
      const edits = confirmedEdits(document, plans);
      if (edits) {
        for (const plan of plans) applied.push(...plan.requests);
        return edits;
      }
      const culprits = new Set(culpritsAmong(document, plans));
      for (const plan of culprits) for (const request of plan.requests) refused.set(request, MISREAD);
      plans = culprits.size > 0 ? plans.filter((plan) => !culprits.has(plan)) : plans.slice(0, plans.length >> 1);
    }
    return [];
  }

  /** Each document was confirmed by itself. Together they must still be the same documents. */
  #splitsAsBefore(bytes: Buffer, edits: TextEdit[][]): boolean {
    const after = this.#documentsIn(bytes);
    return (
      after.length === this.#documents.length &&
      this.#documents.every(({ span }, index) => {
        const { start, end } = (after[index] as GuestDocument).span;
        return withEdits(this.bytes, edits[index] ?? [], span).equals(bytes.subarray(start, end));
      })
    );
  }
}
