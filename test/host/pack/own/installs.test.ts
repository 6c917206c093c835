/** What `new pack` prints and writes has to work, however wardpack was installed. */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { COMPILER_VERSION, INSTALL_COMPILER } from "../../../../host/pack/compiler/toolchain.ts";
import { devDependencies, peerDependenciesMeta } from "../../../../package.json";
import { describeUnless } from "../../../support/skip.ts";
import { linkPackage, Machine, missingInstaller, typeErrors } from "./installed.ts";

let machine: Machine;

function folder(name: string) {
  mkdirSync(join(machine.home, name), { recursive: true });
  return join(machine.home, name);
}

function newPack(cwd: string, bin: string) {
  const { status, stdout, stderr } = machine.shell("wardpack new pack acme", cwd, bin);
  expect(status, stderr).toBe(0);
  const pack = join(cwd, "acme");
  const manifest = JSON.parse(readFileSync(join(pack, "package.json"), "utf8"));
  expect(manifest.devDependencies).toEqual({ assemblyscript: COMPILER_VERSION });
  expect(stdout + readFileSync(join(pack, "README.md"))).not.toMatch(/(npx|npm install|npm exec) .*wardpack/);
  return { pack, manifest, stderr, steps: stdout.split("Next:\n")[1].trim().split(/\n */) };
}

it("pins the compiler that the package is built with, and leaves it optional", () => {
  expect([devDependencies.assemblyscript, peerDependenciesMeta.assemblyscript.optional]).toEqual([
    COMPILER_VERSION,
    true,
  ]);
});

describeUnless([missingInstaller], "an installation", () => {
  beforeAll(() => {
    machine = new Machine();
  });
  afterAll(() => machine.remove());

  it("works as a project's dependency, with the compiler beside it", () => {
    const project = folder("project");
    const bin = machine.install(project);
    linkPackage("assemblyscript", project);
    const { pack, manifest, steps } = newPack(project, bin);
    expect(steps.slice(0, 2)).toEqual(["cd acme", "node ../node_modules/wardpack/dist/wardpack.cjs test"]);
    expect(manifest.scripts.test).toBe("wardpack test");
    expect(typeErrors(pack)).toBe("");
    expect(machine.shell(steps[1], pack).stdout).toBe("4 passed, 0 failed\n");

    rmSync(join(pack, ".wardpack"), { recursive: true });
    expect(machine.shell("npm test", pack).stdout).toContain("4 passed");
    expect(typeErrors(pack)).toBe("");
  });

  it("keeps the package's files reachable", () => {
    const project = folder("importer");
    machine.install(project);
    const paths = ["package.json", "build/all.wasm", "dist/component/wardpack.js", "assembly/sdk.ts", "sdk"];
    const script = `${JSON.stringify(paths)}.forEach((path) => require.resolve("wardpack/" + path))`;
    expect(machine.shell(`node -e '${script}'`, project)).toMatchObject({ status: 0, stderr: "" });
    expect(machine.shell("node_modules/.bin/wardpack verify", project).stdout).toContain("is intact");
  });

  it("works from npx's cache, which is on PATH for one command only", () => {
    const { pack, steps, stderr } = newPack(folder("work"), machine.install(folder("a cache/_npx/0f")));
    expect(steps[1]).toBe("npm install");
    expect(stderr).toContain("by its path on this machine");

    const missing = machine.shell(steps[2], pack);
    expect(missing).toMatchObject({ status: 2, stderr: expect.stringContaining(`\n  ${INSTALL_COMPILER}\n`) });
    expect(missing.stderr).toContain("is not installed");

    linkPackage("assemblyscript", pack);
    expect(typeErrors(pack)).toBe("");
    expect(machine.shell("npm test", pack).stdout).toContain("4 passed");
  });

  it("refuses another version of the compiler in the pack, although the right one is beside wardpack", () => {
    const project = folder("versions");
    const bin = machine.install(project);
    linkPackage("assemblyscript", project);
    const { pack } = newPack(project, bin);
    writeFileSync(join(folder("versions/acme/node_modules/assemblyscript"), "package.json"), '{"version": "0.27.1"}');
    const { status, stderr } = machine.shell("wardpack build", pack, bin);
    expect([status, readdirSync(pack).includes("build")]).toEqual([2, false]);
    expect(stderr).toContain("acme/node_modules/assemblyscript is 0.27.1");
    expect(stderr).toContain(INSTALL_COMPILER);
  });
});
