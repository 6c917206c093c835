/** Names what comes along when a manifest is pasted from a web page or a chat, where a syntax error would not. */

const LEFTOVERS: [RegExp, string][] = [
  [/^\s*```/, "this is a Markdown code fence; remove it"],
  [/^\s*\/[/*]/, "JSON has no comments, and YAML's start with #; remove this line"],
  [/^[ -]*\u00a0|:\u00a0/, "this line has a no-break space (U+00A0); replace it with an ordinary one"],
];

export function leftoverInLine(text: string, offset: number): string | undefined {
  const line = text.slice(text.slice(0, offset).lastIndexOf("\n") + 1, text.indexOf("\n", offset));
  return LEFTOVERS.find(([pattern]) => pattern.test(line))?.[1];
}
