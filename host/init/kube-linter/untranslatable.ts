/** The message says why nothing of a check can be carried over. */
export class Untranslatable extends Error {}

export function refuse(reason: string): never {
  throw new Untranslatable(reason);
}
