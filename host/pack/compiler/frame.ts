/** Words a fault at a place in a pack's source. */

export interface SourceFile {
  /** This is the path by which the user knows the file. */
  file: string;
  text: string;
}

export interface SourcePlace extends SourceFile {
  /** `start` and `end` are indexes into `text`. */
  start: number;
  end: number;
}

/** Finds where `pattern`, or its first group, first matches. */
export function placeOfMatch(source: SourceFile, pattern: RegExp): SourcePlace | undefined {
  const [whole, group] = new RegExp(pattern, `${pattern.flags}d`).exec(source.text)?.indices ?? [];
  const [start, end] = group ?? whole ?? [];
  return start === undefined || end === undefined ? undefined : { file: source.file, text: source.text, start, end };
}

/** Finds the declaration of a rule's `check`, or else the start of the file. */
export function placeOfCheck(source: SourceFile): SourcePlace {
  return placeOfMatch(source, /^[ \w]*\b(?:function|const|let) +(check)\b/m) ?? { ...source, start: 0, end: 0 };
}

export function lineAt({ text, start }: SourcePlace): string {
  return /^.*/.exec(text.slice(start && text.lastIndexOf("\n", start - 1) + 1))?.[0] ?? "";
}

export function framed(place: SourcePlace, message: string, help?: string): string {
  const earlier = place.text.slice(0, place.start).split("\n");
  const [number, indent, line] = [String(earlier.length), earlier.at(-1)?.length ?? 0, lineAt(place)];
  const gutter = " ".repeat(number.length);
  const width = Math.max(1, Math.min(place.end - place.start, line.length - indent));
  return [
    `${place.file}:${number}:${indent + 1}: ${message}`,
    `${gutter} |`,
    `${number} | ${line.replaceAll("\t", " ")}`,
    `${gutter} | ${" ".repeat(indent)}${"^".repeat(width)}`,
    ...(help ? [`${gutter} = help: ${help}`] : []),
  ].join("\n");
}
