/** Follows docs/guides/own-rules.md: saves its files, runs its commands, and looks for the output that it shows. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { packageRoot } from "../../../../host/installation.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";
import { linkPackage, Machine, missingInstaller, typeErrors } from "./installed.ts";

const page = readFileSync(join(packageRoot, "docs/guides/own-rules.md"), "utf8");
const blocks = [...page.matchAll(/^```(\w+)(?: title="(.+)")?\n([\s\S]*?)\n```$/gm)].map(
  ([, language, file, text], at) => ({
    language,
    file,
    text,
    at,
  }),
);

let machine: Machine;
let cwd: string;

/** Gives what it prints. The two commands that would need a registry are done with links. */
function run(line: string) {
  if (line === "npm install --global ./wardpack-*.tgz") machine.installGlobally();
  else if (line === "npm install") linkPackage("assemblyscript", cwd);
  else if (line.startsWith("cd ")) cwd = join(cwd, line.slice(3));
  else {
    const { status, stdout, stderr } = machine.shell(line, cwd);
    expect(status, `${line}\n${stdout}${stderr}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
    return stdout;
  }
  return "";
}

let saved = 0;

function saveFilesBefore(at: number) {
  for (const { file, text } of blocks.slice(saved, at)) if (file) writeFileSync(join(cwd, file), `${text}\n`);
  saved = at;
}

it("has left no block of the page out", () => {
  const isFollowed = ({ language, file, at }) =>
    file || language === "sh" || (language === "text" && blocks[at - 1].language === "sh");
  expect(blocks.filter((block) => !isFollowed(block))).toEqual([]);
  expect(blocks.length * 2).toBe(page.match(/^```/gm).length);
});

describeUnless([missingInstaller], "the tutorial", () => {
  beforeAll(() => {
    machine = new Machine();
    cwd = machine.home;
  });
  afterAll(() => machine.remove());

  for (const { language, text, at } of blocks) {
    if (language === "sh") {
      const name = `runs ${text.split("\n").at(-1)}`;
      const follow = () => {
        saveFilesBefore(at);
        const printed = text.split("\n").map(run).join("");
        const shown = blocks[at + 1]?.language === "text" ? blocks[at + 1].text.split("\n") : [];
        for (const line of shown) expect(printed).toContain(line);
      };
      if (text.includes("kwctl run")) describeUnless([missingPrograms("kwctl")], "with kwctl", () => it(name, follow));
      else it(name, follow);
    }
  }

  it("ends with a pack that an editor finds no fault in", () => {
    expect(typeErrors(cwd)).toBe("");
    writeFileSync(join(cwd, "assembly/wrong.ts"), 'import { Node } from "wardpack/sdk";\nNode.missing().kind;\n');
    expect(typeErrors(cwd)).toContain("Property 'kind' does not exist on type 'Node'");
  });
});
