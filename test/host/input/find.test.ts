import { mkdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, it } from "vitest";
import { Disk } from "../../../host/system/disk.ts";
import { isWithin } from "../../../host/util/paths.ts";
import { findFiles } from "../../../host/workspace/find.ts";
import { IgnoreList } from "../../../host/workspace/ignore-list.ts";
import { checkJson, folderWith } from "../../support/cli.ts";

/** A repository with these empty files, and these others. */
function repository(names: string, others: Record<string, string> = {}) {
  const root = folderWith({
    ...Object.fromEntries(names.split(" ").map((name) => [name, ""])),
    ...others,
  });
  mkdirSync(join(root, ".git"), { recursive: true });
  const find = async (paths: string[], exclude: string[] = [], tracked: string[] = []) => {
    const excludes = [new IgnoreList(root, exclude)];
    const isTracked = (path: string) => tracked.some((file) => isWithin(path, join(root, file)));
    const { files, errors } = await findFiles(
      Object.assign(new Disk(), { isTracked }),
      paths.map((path) => join(root, path)),
      async () => excludes,
    );
    return [
      ...files.map(({ path }) => relative(root, path)),
      ...errors.map(({ file, message }) => `${relative(root, file)}: ${message}`),
    ];
  };
  return { root, find };
}

describe("finding files", () => {
  it("takes .yaml, .yml and .json in any letter case, in hidden folders too", async () => {
    const { find } = repository("a.yaml b.YML c.Json d.txt e.yaml.bak .k8s/f.yaml g.yaml/h.yml");
    expect(await find(["."])).toEqual([".k8s/f.yaml", "a.yaml", "b.YML", "c.Json", "g.yaml/h.yml"]);
  });

  it("enters .git and node_modules only when told to", async () => {
    const { find } = repository("a.yaml .git/b.yaml node_modules/c/d.yaml");
    expect(await find(["."])).toEqual(["a.yaml"]);
    expect(await find(["node_modules"])).toEqual(["node_modules/c/d.yaml"]);
  });

  it("takes a named file whatever its name and whatever leaves it out, and only once", async () => {
    const { find } = repository("a.txt b.yaml c.yaml", { ".gitignore": "b.yaml" });
    expect(await find(["a.txt", "b.yaml", "c.yaml", "."], ["a.txt"])).toEqual(["a.txt", "b.yaml", "c.yaml"]);
  });

  it("knows that a file was named, even after its folder", async () => {
    const { root } = repository("a.yaml");
    const { files } = await findFiles(new Disk(), [root, join(root, "a.yaml")]);
    expect(files).toMatchObject([{ path: join(root, "a.yaml"), isNamed: true }]);
  });

  it("expands globs", async () => {
    const { find } = repository("a.yaml x/b.yaml x/c.json x/y/d.yaml z[1].yaml");
    expect(await find(["**/*.yaml"])).toEqual(["a.yaml", "x/b.yaml", "x/y/d.yaml", "z[1].yaml"]);
    expect(await find(["x/*.{json,yml}"])).toEqual(["x/c.json"]);
    expect(await find(["?/y"])).toEqual(["x/y/d.yaml"]);
    expect(await find(["z[1].yaml"])).toEqual(["z[1].yaml"]);
  });

  it("says when a path or a pattern leads nowhere, and goes on", async () => {
    const { find } = repository("a.yaml");
    expect(await find(["b.yaml", "*.yml", "a.yaml/*/c", "a.yaml"])).toEqual([
      "a.yaml",
      expect.stringMatching(/^b.yaml: cannot read it: /),
      "*.yml: no YAML or JSON file matches this pattern",
      expect.stringMatching(/^a.yaml\/\*\/c: /),
    ]);
  });

  it("follows .gitignore files above and below, the nearest deciding", async () => {
    const { find } = repository("x/a.yaml x/a.gen.yaml x/y/b.gen.yaml x/out/c.yaml x/top.yaml", {
      ".gitignore": "*.gen.yaml\r\nout/\r\n/top.yaml\r\n",
      "x/y/.gitignore": "!b.gen.yaml",
    });
    expect(await find(["x"])).toEqual(["x/a.yaml", "x/top.yaml", "x/y/b.gen.yaml"]);
  });

  it("enters a folder that a nearer .gitignore takes back", async () => {
    const { find } = repository("x/build/a.yaml y/build/b.yaml", { ".gitignore": "build/", "x/.gitignore": "!build/" });
    expect(await find(["."])).toEqual(["x/build/a.yaml"]);
  });

  it("takes what Git tracks, and nothing else of an ignored folder", async () => {
    const { find } = repository("a.gen.yaml b.gen.yaml out/c.yaml out/d.yaml out/deep/e.yaml old/f.yaml", {
      ".gitignore": "*.gen.yaml\nout/\nold/",
    });
    const tracked = ["a.gen.yaml", "out/c.yaml", "out/deep/e.yaml", "old/f.yaml"];
    expect(await find(["."], ["old/"], tracked)).toEqual(["a.gen.yaml", "out/c.yaml", "out/deep/e.yaml"]);
  });

  it("reads a named folder that is ignored or excluded", async () => {
    const { find } = repository("out/a.yaml old/deep/b.yaml", { ".gitignore": "out/" });
    expect(await find(["out", "old/deep"], ["old"])).toEqual(["out/a.yaml", "old/deep/b.yaml"]);
  });

  it("leaves out what is excluded", async () => {
    const { find } = repository("a.yaml old/b.yaml x/c.test.yaml x/keep.test.yaml");
    expect(await find(["."], ["old/", "*.test.yaml", "!keep.*"])).toEqual(["a.yaml", "x/keep.test.yaml"]);
  });

  it("follows links, reads each file once under its own name, and leaves loops", async () => {
    const { root, find } = repository("in/z.yaml out/b.yaml");
    for (const [target, link] of [
      [".", "loop"],
      ["z.yaml", "a.yaml"],
      ["../out", "away"],
      ["self", "self"],
    ]) {
      symlinkSync(target, join(root, "in", link));
    }
    expect(await find(["in"])).toEqual(["in/z.yaml", "in/away/b.yaml"]);
  });

  it("takes a broken link that is named like a manifest, so that reading it fails", async () => {
    const { root, find } = repository("a.yaml");
    symlinkSync("gone", join(root, "b.yaml"));
    expect(await find(["."])).toEqual(["a.yaml", "b.yaml"]);
    expect(checkJson(["."], { cwd: root }).errors).toEqual([
      { file: "b.yaml", message: "cannot read it: no such file or folder" },
    ]);
  });
});
