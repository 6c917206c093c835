export const MAX_DEPTH = 256;
export const TOO_DEEP = `nesting is deeper than the limit of ${MAX_DEPTH} levels`;
export const TAB_INDENT = "indent with spaces, not tabs";
export const INVALID_TAG = "this is no valid tag; put text that starts with ! in quotes";
export const NOT_A_KEY = "a key cannot be a map or a list";

/** `offset` counts UTF-16 units. A message never quotes the source, which may be a secret. */
export class YamlError extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
