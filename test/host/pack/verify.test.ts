import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compositeOf, integrityOf } from "../../../host/pack/compiler/integrity.ts";
import { verifyPack } from "../../../host/pack/verify/verify.ts";
import { sha256 } from "../../../host/system/hash.ts";
import { folderWith, wardpack } from "../../support/cli.ts";

const FILES = { "a.wasm": "a", "B.wasm": "b", "a/README.md": "about a" };
const RECORD = integrityOf(new Map(Object.entries(FILES)));

function packWith(files: Record<string, string | Buffer> = {}, record: object = {}) {
  return folderWith({ ...FILES, "integrity.json": JSON.stringify({ ...RECORD, ...record }), ...files });
}

const damageIn = async (folder: string) => (await verifyPack(folder)).damage;

describe("wardpack verify", () => {
  it("passes the installed pack", () => {
    expect(wardpack(["verify"])).toMatchObject({ status: 0, stdout: expect.stringContaining("is intact") });
  });

  it("names every changed, missing and extra file, but no dotfile", () => {
    const cwd = packWith({ "a.wasm": "x", "a/integrity.json": "", "new\n.txt": "", ".keep": "", ".git/HEAD": "" });
    rmSync(join(cwd, "B.wasm"));
    expect(wardpack(["verify", "."], { cwd })).toEqual({
      status: 1,
      stdout:
        "missing: B.wasm\nchanged: a.wasm\nextra: a/integrity.json\nextra: new\\n.txt\n. is damaged: 4 problems\n",
      stderr: "",
    });
  });

  it("reports in JSON", () => {
    const { status, stdout } = wardpack(["verify", ".", "--format=json"], { cwd: packWith({ "a.wasm": "x" }) });
    const damage = [{ kind: "changed", path: "a.wasm" }];
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      version: 1,
      folder: ".",
      intact: false,
      files: 3,
      composite: RECORD.composite,
      damage,
    });
  });

  it("fails on the composite when a file and its hash were both changed", async () => {
    const folder = packWith({ "a.wasm": "x" }, { artifacts: { ...RECORD.artifacts, "a.wasm": sha256("x") } });
    expect(await damageIn(folder)).toMatchObject([{ kind: "invalid", message: expect.stringContaining("composite") }]);
  });

  it("fails on another algorithm", async () => {
    expect(await damageIn(packWith({}, { algorithm: "md5" }))).toMatchObject([
      { message: expect.stringContaining("md5") },
    ]);
  });

  it.each([
    ...[
      "../a.wasm",
      "a/../a.wasm",
      "/a.wasm",
      "c:a",
      "a\\README.md",
      "a\n",
      "a//b",
      "./a.wasm",
      "",
      "integrity.json",
    ].map((path) => [path, sha256("a")]),
    ["a.wasm", sha256("a").toUpperCase()],
  ])("refuses the entry %j: %s", async (path, hash) => {
    const artifacts = { ...RECORD.artifacts, [path]: hash };
    const folder = packWith({}, { artifacts, composite: compositeOf(Object.entries(artifacts)) });
    expect(await damageIn(folder)).toMatchObject([{ kind: "invalid", path }]);
  });

  it("follows no link, even to the right bytes", async () => {
    const [folder, outside] = [packWith(), packWith()];
    for (const path of ["a.wasm", "a"]) {
      rmSync(join(folder, path), { recursive: true });
      symlinkSync(join(outside, path), join(folder, path));
    }
    expect(await damageIn(folder)).toEqual([
      { kind: "changed", path: "a.wasm", message: "it is a symbolic link, which is not followed" },
      { kind: "missing", path: "a/README.md" },
      { kind: "extra", path: "a" },
    ]);
  });

  it.each(["utf8", "utf16le"] as const)(
    "reads a record in %s with a byte order mark and another order",
    async (encoding) => {
      const artifacts = Object.fromEntries(Object.entries(RECORD.artifacts).reverse());
      const bytes = Buffer.from(`\ufeff${JSON.stringify({ ...RECORD, artifacts })}\r\n`, encoding);
      expect(await damageIn(packWith({ "integrity.json": bytes }))).toEqual([]);
    },
  );

  it.each([
    [undefined, "no such file"],
    ["", "it is empty"],
    ['{\n"a": 1,\n}', "not valid JSON at line 3"],
    ["[]", "not an object"],
    [JSON.stringify({ ...RECORD, artifacts: [] }), '"artifacts" is missing'],
    [JSON.stringify({ ...RECORD, artifacts: { a: 1 } }), 'the hash of "a"'],
  ])("exits with 2 on the record %j", (text, message) => {
    const folder = folderWith(text === undefined ? {} : { "integrity.json": text });
    expect(wardpack(["verify", folder])).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});
