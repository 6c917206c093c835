/** Programs outside the checkout, which know the package only by its name. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";
import { globSync } from "tinyglobby";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { packageRoot } from "../../../host/installation.ts";
import { folderWith } from "../../support/cli.ts";
import { foreignPolicy } from "../../support/foreign-policy.ts";
import { missingPrograms } from "../../support/programs.ts";
import { describeUnless } from "../../support/skip.ts";
import { PICKY } from "../runtime/foreign/folder.ts";
import { launchChromium, serve } from "./chromium.ts";
import { BAD_PATTERN, BAD_RULE, CRD, commandReport, FAULTY } from "./support.ts";

function projectWith(files: Record<string, string | Buffer>) {
  const folder = folderWith(files);
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(packageRoot, join(folder, "node_modules/wardpack"), "junction");
  return folder;
}

function node(args: string[], cwd: string) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}

it("is one library through require and import, which prints nothing and sets no exit status", () => {
  const program = `const required = require("wardpack");
    import("wardpack").then(async ({ loadPack, SettingsError }) => {
      const { passed, errors } = await (await loadPack()).check([${JSON.stringify(FAULTY)}, "a: !!str [" ]);
      await (await loadPack({ policies: ["idle.wasm"] })).check(${JSON.stringify(FAULTY)});
      const refusal = await required.loadPack({ select: ["?"] }).catch((error) => error);
      console.log(passed, errors.length, refusal instanceof SettingsError);
    });`;
  // The command would print a note about a policy that covers none of the input.
  const rules = [{ apiGroups: [""], apiVersions: ["v1"], resources: ["secrets"], operations: ["CREATE"] }];
  const idle = foreignPolicy({ ...PICKY, metadata: { rules } });
  expect(node(["main.cjs"], projectWith({ "main.cjs": program, "idle.wasm": idle }))).toEqual({
    status: 0,
    stdout: "false 1 true\n",
    stderr: "",
  });
});

it("requires no package that an installation lacks", () => {
  const { dependencies } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  const required = globSync("dist/*.cjs", { cwd: packageRoot, absolute: true }).flatMap((file) =>
    Array.from(readFileSync(file, "utf8").matchAll(/(?<![\w.#])require\("([^."][^"]*)"\)/g), ([, name]) => name),
  );
  expect(required).toContain("picomatch");
  expect(required.filter((name) => !isBuiltin(name) && !(name in dependencies))).toEqual([]);
});

const typedProgram = (name: string) => `import { type Finding, loadPack, type Options, SettingsError } from "${name}";
  export async function main(options: Options): Promise<Finding[] | boolean> {
    const pack = await loadPack({ ...options, select: ["all"] }).catch((error) => error instanceof SettingsError);
    if (typeof pack === "boolean") return pack;
    // @ts-expect-error
    await pack.check(1);
    return (await pack.checkObjects([{ kind: pack.rules[0].name }])).findings;
  }`;

it.each([
  ["nodenext", "nodenext", ["esm.mts", "cjs.cts", "browser.mts"]],
  ["bundler", "esnext", ["esm.mts", "browser.mts"]],
])("has types that stand alone under %s", (moduleResolution, module, files) => {
  const compilerOptions = { moduleResolution, module, strict: true, noEmit: true, types: [], lib: ["es2018"] };
  const folder = projectWith({
    "tsconfig.json": JSON.stringify({ compilerOptions, files }),
    "esm.mts": typedProgram("wardpack"),
    "cjs.cts": typedProgram("wardpack"),
    "browser.mts": typedProgram("wardpack/browser"),
  });
  const { status, stdout } = node([join(packageRoot, "node_modules/typescript/bin/tsc"), "--listFiles"], folder);
  const ours = stdout
    .split("\n")
    .filter((line) => line && !/typescript\/lib\/|\/(esm|cjs|browser)\.[mc]ts$/.test(line));
  expect(ours.filter((line) => !/\/dist\/\w+\.d\.c?ts$/.test(line))).toEqual([]);
  expect(status).toBe(0);
});

describeUnless([missingPrograms("chromium")], "wardpack/browser in Chromium", () => {
  // A tag needs the slower reader, and the CRD needs both evaluators.
  const text = [FAULTY.replace("name: web", "name: !!str wéb"), BAD_PATTERN, BAD_RULE, CRD].join("---\n");
  const program = (from: string) => `import { loadPack } from "${from}";
    loadPack().then((pack) => pack.check({ file: "all.yaml", text: ${JSON.stringify(text)} }))
      .then((report) => { globalThis.report = report; });`;
  const page = { "index.html": '<script type="module" src="main.js"></script>', "all.yaml": text };
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function expectCommandsReport(folder: string) {
    const site = await serve(folder);
    onTestFinished(site.close);
    const tab = await browser.newPage();
    await tab.goto(site.url);
    const report = await (await tab.waitForFunction(() => globalThis.report)).jsonValue();
    expect(report).toEqual(commandReport(["all.yaml"], folder));
    expect(report.findings.filter(({ rule }) => rule === "schema-violation")).toHaveLength(2);
  }

  it("runs as one file from a static server", async () => {
    const bundle = readFileSync(join(packageRoot, "dist/browser.js"));
    await expectCommandsReport(folderWith({ ...page, "browser.js": bundle, "main.js": program("./browser.js") }));
  });

  it("runs through esbuild", async () => {
    const folder = projectWith({ ...page, "source.js": program("wardpack/browser") });
    const options = { absWorkingDir: folder, entryPoints: ["source.js"], outfile: "main.js", bundle: true };
    expect((await build(options)).warnings).toEqual([]);
    await expectCommandsReport(folder);
  });
});
