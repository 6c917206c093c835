/** Every output has this in place of what may be a secret. */
export const HIDDEN = "********";

/** An excerpt holds the lines of a code frame. */
export interface Excerpt {
  /** The finding is on the last. */
  lines: { number: number; text: string }[];
  /** The last line's text before the finding, and the part to underline. */
  before: string;
  marked: string;
}
