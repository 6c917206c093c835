/** Reads `RULE, RULE -- REASON`. assembly/ignores/own.ts reads the same form in annotations. */

export interface Directive {
  /** With no name written it holds "", so that it can be reported. */
  names: string[];
  reason: string;
}

const NAME = /\s*(?!-)([\w:-]*[\w-]):?\s*(,?)/y;

export const IGNORE_ANNOTATION = "wardpack/ignore";

/** Gives the container that an annotation of this key is for, if it is for one. */
export function containerNamedBy(key: string): string | undefined {
  return /^ignore\.wardpack\/(.*)$/.exec(key)?.[1];
}

/** Drops the marks that set a reason off from the names. */
export function bareReason(text: string): string {
  return text
    .replace(/^[\s:#–—-]+/, "")
    .trim()
    .replace(/^\((.*)\)$/, "$1");
}

export function readDirective(text: string): Directive {
  const names: string[] = [];
  let end = 0;
  for (let goesOn = true; goesOn; ) {
    NAME.lastIndex = end;
    const [whole = "", name, comma] = NAME.exec(text) ?? [];
    if (name) names.push(name);
    end += whole.length;
    goesOn = Boolean(comma);
  }
  return { names: names.length > 0 ? names : [""], reason: bareReason(text.slice(end)) };
}
