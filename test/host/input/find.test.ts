import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { findFiles } from "../../../host/input/find.ts";
import { IgnoreList } from "../../../host/input/ignores.ts";
import { folderWith } from "../../support/cli.ts";

/** A repository with these empty files, and these others. */
function repository(names: string, others: Record<string, string> = {}) {
  const root = folderWith({
    ".git/HEAD": "",
    ...Object.fromEntries(names.split(" ").map((name) => [name, ""])),
    ...others,
  });
  const find = (paths: string[], exclude: string[] = []) => {
    const { files, errors } = findFiles(
      paths.map((path) => join(root, path)),
      [new IgnoreList(root, exclude)],
    );
    return [
      ...files.map(({ path }) => relative(root, path)),
      ...errors.map(({ file, message }) => `${relative(root, file)}: ${message}`),
    ];
  };
  return { root, find };
}

describe("finding files", () => {
  it("takes .yaml, .yml and .json in any letter case, in hidden folders too", () => {
    const { find } = repository("a.yaml b.YML c.Json d.txt e.yaml.bak .k8s/f.yaml g.yaml/h.yml");
    expect(find(["."])).toEqual([".k8s/f.yaml", "a.yaml", "b.YML", "c.Json", "g.yaml/h.yml"]);
  });

  it("enters .git and node_modules only when told to", () => {
    const { find } = repository("a.yaml .git/b.yaml node_modules/c/d.yaml");
    expect(find(["."])).toEqual(["a.yaml"]);
    expect(find(["node_modules"])).toEqual(["node_modules/c/d.yaml"]);
  });

  it("takes a named file whatever its name and whatever leaves it out, and only once", () => {
    const { find } = repository("a.txt b.yaml c.yaml", { ".gitignore": "b.yaml" });
    expect(find(["a.txt", "b.yaml", "c.yaml", "."], ["a.txt"])).toEqual(["a.txt", "b.yaml", "c.yaml"]);
  });

  it("knows that a file was named, even after its folder", () => {
    const { root } = repository("a.yaml");
    expect(findFiles([root, join(root, "a.yaml")], []).files).toEqual([{ path: join(root, "a.yaml"), isNamed: true }]);
  });

  it("expands globs", () => {
    const { find } = repository("a.yaml x/b.yaml x/c.json x/y/d.yaml z[1].yaml");
    expect(find(["**/*.yaml"])).toEqual(["a.yaml", "x/b.yaml", "x/y/d.yaml", "z[1].yaml"]);
    expect(find(["x/*.{json,yml}"])).toEqual(["x/c.json"]);
    expect(find(["?/y"])).toEqual(["x/y/d.yaml"]);
    expect(find(["z[1].yaml"])).toEqual(["z[1].yaml"]);
  });

  it("says when a path or a pattern leads nowhere, and goes on", () => {
    const { find } = repository("a.yaml");
    expect(find(["b.yaml", "*.yml", "a.yaml/*/c", "a.yaml"])).toEqual([
      "a.yaml",
      expect.stringMatching(/^b.yaml: cannot read it: /),
      "*.yml: no YAML or JSON file matches this pattern",
      expect.stringMatching(/^a.yaml\/\*\/c: /),
    ]);
  });

  it("follows .gitignore files above and below, the nearest deciding", () => {
    const { find } = repository("x/a.yaml x/a.gen.yaml x/y/b.gen.yaml x/out/c.yaml x/top.yaml", {
      ".gitignore": "*.gen.yaml\r\nout/\r\n/top.yaml\r\n",
      "x/y/.gitignore": "!b.gen.yaml",
    });
    expect(find(["x"])).toEqual(["x/a.yaml", "x/top.yaml", "x/y/b.gen.yaml"]);
  });

  it("enters a folder that a nearer .gitignore takes back", () => {
    const { find } = repository("x/build/a.yaml y/build/b.yaml", { ".gitignore": "build/", "x/.gitignore": "!build/" });
    expect(find(["."])).toEqual(["x/build/a.yaml"]);
  });

  it("reads a named folder that is ignored or excluded", () => {
    const { find } = repository("out/a.yaml old/deep/b.yaml", { ".gitignore": "out/" });
    expect(find(["out", "old/deep"], ["old"])).toEqual(["out/a.yaml", "old/deep/b.yaml"]);
  });

  it("leaves out what is excluded", () => {
    const { find } = repository("a.yaml old/b.yaml x/c.test.yaml x/keep.test.yaml");
    expect(find(["."], ["old/", "*.test.yaml", "!keep.*"])).toEqual(["a.yaml", "x/keep.test.yaml"]);
  });

  it("follows links, reads each file once under its own name, and leaves loops", () => {
    const { root, find } = repository("in/z.yaml out/b.yaml");
    for (const [target, link] of [
      [".", "loop"],
      ["z.yaml", "a.yaml"],
      ["../out", "away"],
      ["self", "self"],
    ]) {
      symlinkSync(target, join(root, "in", link));
    }
    expect(find(["in"])).toEqual(["in/z.yaml", "in/away/b.yaml"]);
  });

  it("reports a broken link that is named like a manifest", () => {
    const { root, find } = repository("a.yaml");
    symlinkSync("gone", join(root, "b.yaml"));
    expect(find(["."])).toEqual(["a.yaml", expect.stringMatching(/^b.yaml: cannot read it: /)]);
  });
});
