import { expect, it } from "vitest";
import { suggestedEdits } from "../../../../host/editor/suggestion.ts";
import { withEdits } from "../../../../host/editor/text-edits.ts";
import { SourceText } from "../../../../host/model/source-text.ts";
import { add, move, remove, replace } from "./editing.ts";

function suggest(text, operation, start = 0) {
  const written = {
    text: text instanceof SourceText ? text : new SourceText("a.yaml", Buffer.from(text)),
    masked: () => [],
    span: { start },
  };
  return suggestedEdits({ written, object: { kind: "Pod" }, fix: { patch: JSON.stringify([operation]) } });
}

it("gives bytes of the file, in its line ends", () => {
  expect(suggest("é: 1\r\n---\r\na: 1\r\n", add("/b", 2), 12)).toEqual([
    { span: { start: 18, end: 18 }, text: "b: 2\r\n" },
  ]);
});

it("quotes neither a value nor a comment", () => {
  const text = "a: hunter2 # hunter2\nb:\n  # hunter2\n  c: hunter2\nd: {e: 1}\n";
  expect(suggest(text, move("/a", "/z"))).toEqual([{ span: { start: 0, end: 1 }, text: "z" }]);
  expect(suggest(text, remove("/b")).map((edit) => edit.text)).toEqual(["", ""]);
  expect(suggest(text, move("/a", "/d/a"))).toBeUndefined();
});

it("gives nothing where --fix would refuse, or for a rendered object", () => {
  expect(suggest("a: &a {p: 1}\nb: *a\n", replace("/a/p", 2))).toBeUndefined();
  expect(suggest("a: &a {p: 1}\nb: {<<: *a, p: 2}\n", remove("/b/p"))).toBeUndefined();
  expect(suggestedEdits({ fix: { patch: "[]" } })).toBeUndefined();
});

it("serves every item of a large List", () => {
  const [head, item] = ["kind: List\nitems:\n", "- kind: Pod\n  a: 1\n"];
  const text = new SourceText("a.yaml", Buffer.from(head + item.repeat(3000)));
  const edits = Array.from({ length: 3000 }, (_, at) =>
    suggest(text, replace("/a", 2), head.length + at * item.length),
  );
  expect(withEdits(text.bytes, edits.flat()).toString()).toBe(head + item.replace("1", "2").repeat(3000));
});
