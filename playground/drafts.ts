/** Keeps all that the user has written. An example opens beside it, and becomes the user's own at its first edit. */
import type { EditorState } from "@codemirror/state";
import type { Editor } from "./editor.ts";
import type { Example, Texts, Trial } from "./examples.ts";

const PARTS = ["manifests", "settings"] as const;

export interface Draft {
  readonly origin: Example;
  trial: Trial | undefined;
  /** These hold the texts with their cursors and undo histories. */
  readonly states: Record<keyof Texts, EditorState>;
}

export class Drafts {
  /** These have been edited, in this order. */
  readonly own: Draft[] = [];
  #current: Draft;
  #left: Draft | undefined;

  constructor(
    private readonly editors: Record<keyof Texts, Editor>,
    first: Example,
  ) {
    this.#current = this.#draftOf(first);
    this.#enter(this.#current);
  }

  get current(): Draft {
    return this.#current;
  }

  /** The user left this text for an example, and has not returned to it. */
  get left(): Draft | undefined {
    return this.#left;
  }

  get hasEdits(): boolean {
    return this.own.some(({ origin, states }) => PARTS.some((part) => states[part].doc.toString() !== origin[part]));
  }

  open(example: Example): void {
    this.#leave();
    this.#enter(this.#draftOf(example));
  }

  show(draft: Draft): void {
    this.#leave();
    if (draft === this.#left || !draft.trial) this.#left = undefined;
    this.#enter(draft);
  }

  /** This must follow every change in an editor. */
  noteEdit(): void {
    if (!this.own.includes(this.#current)) this.own.push(this.#current);
    for (const part of PARTS) this.#current.states[part] = this.editors[part].state;
  }

  #draftOf(origin: Example): Draft {
    const { manifests, settings } = this.editors;
    const states = { manifests: manifests.stateOf(origin.manifests), settings: settings.stateOf(origin.settings) };
    return { origin, trial: origin.trial, states };
  }

  #leave(): void {
    if (!this.own.includes(this.#current)) return;
    // The cursor may have moved since the last edit.
    this.noteEdit();
    // Playing with a rule's example does not change where the way back leads.
    if (!this.#left || !this.#current.trial) this.#left = this.#current;
  }

  #enter(draft: Draft): void {
    this.#current = draft;
    for (const part of PARTS) this.editors[part].state = draft.states[part];
  }
}
