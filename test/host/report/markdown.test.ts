import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { printable } from "../../../host/util/printable.ts";
import { folderWith } from "../../support/cli.ts";
import { BROKEN, changesWith, check, FAULTY, finding, reportOf, resultsWith, SOUND } from "./support.ts";

const htmlOf = (markdown: string) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const markdownOf = (fields, options = {}) => reportOf("markdown", resultsWith(fields), options);
const many = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));
const changed = (name: string) => ({ object: { apiVersion: "v1", kind: "Service", name }, file: `${name}.yaml` });

it("gives the verdict, the summary, the new findings and the changes", async () => {
  const hidden = ["base", "base", "comment"].map((by) => finding({ hiding: { by, isDenied: false } }));
  const changes = changesWith({ added: [changed("a")], removed: [{ ...changed("b"), target: "prod" }] });
  const findings = [finding({ message: 'container "my app" sets spec.hostPID, see has().' })];
  expect(await markdownOf({ findings, hidden, changes })).toBe(`## wardpack failed

Found 1 error in 1 file. Checked 1 object in 1 file. Compared with main (\`4f2a9c1e\`): 1 object added and 1 removed. \
Hid 2 old findings, which the change neither brings nor widens. Hid 1 finding by comments.

### New errors (1)

- **error** \`host-pid\`: container \`"my app"\` sets \`spec.hostPID\`, see \`has()\`.\\
  At \`web.yaml:5:12\`, in \`Pod shop/web\`; at \`/spec/hostPID\`\\
  Help: remove it

### Objects removed (1)

- \`Service b\` in \`b.yaml\`, for \`prod\`

### Objects added (1)

- \`Service a\` in \`a.yaml\`
`);
});

const UNUSED_IGNORE = `# wardpack-ignore: privileged-container -- it is gone\n${SOUND}`;
const RELEASE = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: absent}}
`;

it.each<[string, Record<string, string>, string[], number, string]>([
  ["a sound file", { "a.yaml": SOUND }, [], 0, "no findings"],
  ["an error", { "a.yaml": FAULTY }, [], 1, "### Errors (1)"],
  ["an error that may pass", { "a.yaml": FAULTY }, ["--fail-on", "never"], 0, "### Errors (1)"],
  ["a broken file", { "a.yaml": FAULTY, "b.yaml": BROKEN }, [], 2, "### Not checked (1)\n\n- `b.yaml:"],
  ["an unrendered release", { "a.yaml": RELEASE }, [], 2, "was not rendered"],
  ["a notice", { "a.yaml": UNUSED_IGNORE }, [], 0, "### Notices (1)"],
  ["a notice that fails", { "a.yaml": UNUSED_IGNORE }, ["--strict-ignores"], 1, "### Notices (1)"],
  ["--diff without a fix", { "a.yaml": FAULTY }, ["--diff"], 0, "### Errors (1)"],
  ["--diff with a fix", { "a.yaml": FAULTY }, ["--diff", "--unsafe-fixes"], 1, "Would fix 1 finding"],
])("agrees with the exit status on %s", (_, files, flags, status, part) => {
  const cwd = folderWith(files);
  expect(check(cwd, ["--output", "report.md", ...flags]).status).toBe(status);
  const report = readFileSync(join(cwd, "report.md"), "utf8");
  expect(report.split("\n")[0]).toBe(`## wardpack ${["passed", "failed", "could not check everything"][status]}`);
  expect(report).toContain(part);
});

it("folds a long list, unless it fails the run", async () => {
  const findings = [...many(11, () => finding()), ...many(11, () => finding({ severity: "warning", fails: false }))];
  const html = htmlOf(await markdownOf({ findings }));
  expect(html).toContain("<h3>Errors (11)</h3>");
  expect(html).toMatch(
    /<details>\n<summary>Warnings \(11\)<\/summary>\n<ul>\n(?:<li>.+?<\/li>\n){11}<\/ul>\n<\/details>/s,
  );
});

describe("a report that is too long", () => {
  /** Gives how many items each list shows, having checked that it accounts for the others. */
  function shownIn(report: string) {
    expect(Buffer.byteLength(report)).toBeLessThanOrEqual(65_000);
    const lists = report.split(/^(?:### |<summary>)/m).slice(1);
    let cut = 0;
    const entries = lists.map((list) => {
      const [, title, size] = /^(.+) \((\d+)\)/.exec(list) as string[];
      const shown = list.match(/^- /gm)?.length ?? 0;
      expect(shown + Number(/^Left out (\d+) /m.exec(list)?.[1] ?? 0)).toBe(Number(size));
      cut += Number(size) - shown;
      return [title, shown];
    });
    expect(Number(/^This report leaves out (\d+) /m.exec(report)?.[1] ?? 0)).toBe(cut);
    return Object.fromEntries(entries);
  }

  it("drops the least important first", async () => {
    const findings = [finding({ severity: "warning", fails: false }), finding({ file: "z.yaml" })];
    const objects = many(3000, (index) => changed(`s${index}`));
    const changes = changesWith({ added: [changed("a")], changed: objects, removed: [changed("b")] });
    const report = await markdownOf({ findings, changes });
    expect(shownIn(report)).toMatchObject({
      "New errors": 1,
      "New warnings": 1,
      "Objects removed": 1,
      "Objects added": 0,
    });
    expect(report.length).toBeGreaterThan(64_500);
  });

  it("shows both what was not checked and the errors", async () => {
    const errors = many(5000, (index) => ({ file: `${index}.yaml`, message: "broken" }));
    const shown = shownIn(await markdownOf({ errors, findings: many(5000, () => finding()) }));
    expect(Math.min(shown["Not checked"], shown.Errors)).toBeGreaterThan(300);
  });

  it("fits in bytes, whatever the texts and the counts", async () => {
    const text = fc
      .tuple(fc.constantFrom("a", "日", "😀", "` ", "\0", "`", "\ud800"), fc.constantFrom(1, 7, 90, 999, 70_000))
      .map(([piece, count]) => piece.repeat(count));
    const property = fc.asyncProperty(text, fc.constantFrom(1, 12, 150), async (each, count) => {
      const shown = shownIn(await markdownOf(fieldsHolding(each, count), { isVerbose: true }));
      expect(shown["New errors"]).toBeGreaterThan(0);
    });
    await fc.assert(property, { seed: 5, numRuns: 60 });
  });
});

function fieldsHolding(text: string, count = 1) {
  const object = { apiVersion: text, kind: text, namespace: text, name: text };
  const template = { file: text, line: 1 };
  const renderings = [{ tool: "helm", path: text, values: text }];
  const fields = { rule: text, file: text, message: text, help: text, path: text, object, template, renderings };
  const objects = many(count, () => ({ object, file: text, target: text }));
  return {
    findings: many(count, () => finding(fields)),
    hidden: [finding({ ...fields, hiding: { by: "comment", reason: text, isDenied: false } })],
    errors: many(count, () => ({ file: text, message: text })),
    unrendered: [{ object, file: text, cause: text, remedy: text, acceptedFor: text }],
    skipped: [{ file: text, reason: text }],
    notices: [{ kind: "unused-ignore", file: text, message: text }],
    kindsWithoutSchema: [{ ...object, objects: 1 }],
    changes: { base: { revision: text, commit: "f".repeat(40) }, added: objects, changed: objects, removed: objects },
  };
}

describe("users' text", () => {
  const PIECES = [
    ..."\n\r\t\0 \\`*_~|<>[]()!#@$&:;,.\"'=-+^/%1a\u202e\u00a0😀",
    ...[
      "``",
      "```",
      "`".repeat(90),
      "\n\n",
      "\n# ",
      "\n- ",
      "1. ",
      "\n|-|-|\n",
      "    ",
      "\n---\n",
      "[x] ",
      "[^1]",
      "> [!NOTE]",
    ],
    ...[
      "<b>",
      "</details>",
      "</code>",
      "<!--",
      "&amp;",
      "&#64;",
      "[a](b)",
      "![a](b)",
      "**a**",
      "~~a~~",
      "$a$",
      "$$",
      "$`a`$",
    ],
    ...[
      "@octocat",
      "#123",
      "GH-12",
      "a/b#1",
      "deadbeef",
      "1234567",
      ":smile:",
      ":+1:",
      "www.",
      "example.com",
      "https://",
      "a@b.co",
    ],
  ];
  const awkward = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(""));
  const CODE = /<code>[^<]*<\/code>/g;
  const tagsOf = (html: string) => html.replace(CODE, "").match(/<[^>]*>/g);
  const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
  const textOf = (html: string) => html.replace(/<[^>]*>/g, "").replace(/&\w+;/g, (entity) => ENTITIES[entity]);
  const squeezed = (text: string) => text.replace(/ +/g, " ").trim();

  it("makes no element, and leaves nothing outside code that a code host acts on", async () => {
    const render = async (text: string) => htmlOf(await markdownOf(fieldsHolding(text), { isVerbose: true }));
    const expected = tagsOf(await render("word"));
    const property = fc.asyncProperty(awkward, async (text) => {
      const html = await render(text);
      expect(tagsOf(html)).toEqual(expected);
      // Mentions, references, emoji and formulas are found after parsing, in all text but code.
      const outside = textOf(html.replace(CODE, "\u25a1"));
      expect(outside).toMatch(/^[a-z\d\u25a1 \n(),;.:']*$/i);
      expect(outside).not.toMatch(/:\w|www|\b[a-f\d]{7,}\b/i);
    });
    await fc.assert(property, { seed: 22, numRuns: 300 });
  });

  it("reads as it was written", async () => {
    const property = fc.asyncProperty(
      awkward.filter((text) => !text.includes("`".repeat(16))),
      async (text) => {
        const html = htmlOf(await markdownOf({ errors: [{ file: `x${text}`, message: text }] }));
        const [, file, message] = /<li><code>(.*?)<\/code>:(.*)<\/li>/.exec(html) as string[];
        expect(textOf(file)).toBe(printable(`x${text}`));
        expect(squeezed(textOf(message))).toBe(squeezed(printable(text)));
      },
    );
    await fc.assert(property, { seed: 23, numRuns: 500 });
  });
});
