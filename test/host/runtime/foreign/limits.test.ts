import { readFileSync } from "node:fs";
import binaryen from "assemblyscript/binaryen";
import { describe, expect, it } from "vitest";
import { createRequest } from "../../../../host/pack/tester/admission.ts";
import { confined } from "../../../../host/runtime/confine.ts";
import { PolicyModule, packModuleNames } from "../../../../host/runtime/module.ts";
import { WapcGuest } from "../../../../host/runtime/wapc.ts";
import { wardpack } from "../../../support/cli.ts";
import {
  choosing,
  type Design,
  foreignPolicy,
  GROW,
  LOOP,
  mentions,
  replying,
} from "../../../support/foreign-policy.ts";
import { moduleFile } from "../../../support/kubewarden.ts";
import { manifest, stream } from "../../../support/manifests.ts";
import { brief, configMap, ifBad, PICKY, withPolicy } from "./folder.ts";

const pod = (name: string, spec = {}) =>
  manifest("v1", "Pod", `shop/${name}`, {
    spec: { hostPID: true, containers: [{ name: "a", image: "a:1" }], ...spec },
  });
const FILES = {
  "a.yaml": stream(configMap("shop/bad"), pod("web")),
  "wardpack.yaml": "policies: [{module: picky.wasm, timeout: 0.5}, pod-security]",
};
const wasi = (name: string, type: string) => `(import "wasi_snapshot_preview1" "${name}" (func $${name} ${type}))`;
const FOUR = "(param i32 i32 i32 i32) (result i32)";
const sleep = (nanoseconds: number) => `(i64.store (i32.const 40024) (i64.const ${nanoseconds}))
  (drop (call $poll_oneoff (i32.const 40000) (i32.const 40100) (i32.const 1) (i32.const 40200)))`;

describe("a policy that fails on an object", () => {
  it.each<[string, Design["validate"], string]>([
    ["loops", () => LOOP, "was stopped after running for 0.5 s"],
    ["sleeps", () => `${sleep(1e12)} (unreachable)`, "was stopped after running for 0.5 s"],
    ["recurses", () => "(call $dive) (unreachable)", "failed: Maximum call stack size exceeded"],
    ["traps", () => "(unreachable)", "failed: unreachable"],
    ["exits", () => "(call $proc_exit (i32.const 0)) (unreachable)", "failed: the module exited with status 0"],
    ["grows", () => GROW, "ran out of memory, whose limit is 512 MiB"],
    [
      "replies at length",
      () => "(drop (memory.grow (i32.const 300))) (call $respond (i32.const 0) (i32.const 17000000)) (i32.const 1)",
      "was stopped for a message of more than 16 MiB",
    ],
    [
      "replies out of shape",
      (text) => replying(text, { accepted: true, warnings: [1] }),
      `failed: the reply's "warnings" has the wrong type`,
    ],
    [
      "reports an internal error",
      (text) => replying(text, { accepted: false, code: 500, message: "oops" }),
      "failed: oops",
    ],
  ])("is named if it %s, and the run goes on", (_, misdeed, words) => {
    const report = withPolicy(
      {
        imports: wasi("proc_exit", "(param i32)") + wasi("poll_oneoff", FOUR),
        more: "(func $dive (call $dive))",
        validate: (text) => choosing(mentions("bad"), misdeed(text), replying(text, { accepted: false })),
      },
      FILES,
    ).json();
    const message = `the policy picky gave no verdict on ConfigMap shop/bad: it ${words}`;
    expect(report).toMatchObject({ status: 2, errors: [{ file: "a.yaml", line: 2, message }] });
    expect(brief(report)).toEqual(["error picky web", "error host-pid web"]);
  });

  const many = stream(...Array.from({ length: 2000 }, (_, index) => configMap(`bad${index}`)));

  it("is given up if it loops on each of many", () => {
    const { errors } = withPolicy({ validate: () => LOOP }, { ...FILES, "a.yaml": many }).json();
    expect(errors.length).toBeLessThan(13);
    expect(errors.at(-1).message).toMatch(/was given up, .* it did not see 1,?99\d objects/);
  });

  it("is not given what --within only shows as background", () => {
    const { json } = withPolicy({ validate: ifBad(() => LOOP) }, { "a.yaml": many, "b.yaml": stream(pod("web")) });
    expect(json("--within", ".", "b.yaml")).toMatchObject({ status: 0, errors: [], summary: { objects: 1 } });
  });

  it("is named for ten objects, and counted for the rest", () => {
    const few = stream(...Array.from({ length: 30 }, (_, index) => configMap(`bad${index}`)));
    const { errors } = withPolicy({ validate: () => "(unreachable)" }, { "a.yaml": few }).json();
    expect(errors).toHaveLength(11);
    expect(errors.at(-1).message).toContain("no verdict on 20 more objects");
  });
});

describe("a policy that fails before any object", () => {
  it.each<[Partial<Design>, string]>([
    [{ more: `(func $s ${LOOP}) (start $s)` }, "was stopped after running for 0.5 s, while starting"],
    [{ more: `(func (export "_start") ${GROW})` }, "ran out of memory, whose limit is 512 MiB, while starting"],
    [{ more: '(func (export "wapc_init") (unreachable))' }, "failed to start: unreachable"],
    [{ validateSettings: () => LOOP }, "was stopped after running for 0.5 s, while checking its settings"],
  ])("is named, and the other modules run (%#)", (design, words) => {
    const report = withPolicy({ ...PICKY, ...design }, FILES).json();
    const errors = [{ file: "picky.wasm", message: `the policy picky checked nothing: it ${words}` }];
    expect(report).toMatchObject({ status: 2, errors, summary: { objects: 2 } });
    expect(brief(report)).toEqual(["error host-pid web"]);
  });

  it.each<[Partial<Design>, string]>([
    [{ metadata: { executionMode: "opa" } }, "is an Open Policy Agent policy, and wardpack runs only waPC"],
    [{ metadata: { executionMode: "gatekeeper" } }, "is a Gatekeeper policy"],
    [{ metadata: { executionMode: "wasi" } }, "is a WASI command"],
    [{ metadata: { policyType: "raw" } }, "is a raw policy"],
    [{ imports: '(import "constructor" "constructor" (func))' }, "imports constructor.constructor"],
    [{ imports: '(import "wapc" "toString" (func))' }, "imports wapc.toString"],
  ])("is refused with %j", (design, words) => {
    expect(withPolicy({ ...PICKY, ...design }, FILES).text()).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(words),
    });
  });
});

it("wardpack run stops a policy at a limit, and gives no response", () => {
  const { cwd } = withPolicy({ validate: () => LOOP }, { "r.json": JSON.stringify(createRequest(pod("a"))) });
  expect(wardpack(["run", "picky.wasm", "-r", "r.json"], { cwd })).toEqual({
    status: 2,
    stdout: "",
    stderr: "error: picky.wasm was stopped after running for 5 s\n",
  });
});

describe("the sandbox", () => {
  const resultOf = (name: string, type: string, call: string) => {
    const bytes = foreignPolicy({
      ...PICKY,
      imports: wasi(name, type),
      more: `(func (export "probe") (result i32) ${call})`,
    });
    return (new WapcGuest(new PolicyModule("p", bytes, undefined, 5)).exports.probe as () => number)();
  };
  const TWO = "(param i32 i32) (result i32)";

  it.each(["environ_sizes_get", "args_sizes_get"])("gives nothing for %s", (name) => {
    expect(resultOf(name, TWO, `(drop (call $${name} (i32.const 0) (i32.const 4))) (i32.load (i32.const 0))`)).toBe(0);
  });

  it.each([
    ["fd_prestat_get", 8],
    ["path_open", 8],
    ["fd_read", 8],
    ["sock_accept", 8],
    ["constructor", 52],
  ])("fails %s", (name, code) => {
    expect(resultOf(name, TWO, `(call $${name} (i32.const 3) (i32.const 0))`)).toBe(code);
  });

  it("drops what a policy prints, lets it sleep, and keeps nothing from one object to the next", () => {
    const design: Design = {
      imports: wasi("fd_write", FOUR) + wasi("poll_oneoff", FOUR),
      more: "(global $used (mut i32) (i32.const 0))",
      validate: (text) => `(i32.store (i32.const 4100) (i32.const 9)) ${sleep(1e6)}
        (drop (call $fd_write (i32.const 2) (i32.const 4096) (i32.const 1) (i32.const 4104)))
        ${choosing("(global.get $used)", "(unreachable)", `(global.set $used (i32.const 1)) ${replying(text, { accepted: true })}`)}`,
    };
    expect(withPolicy(design, { "a.yaml": FILES["a.yaml"] }).text("--format", "json")).toMatchObject({
      status: 0,
      stderr: "",
    });
  });

  const assembled = (fields: string) => {
    const module = binaryen.parseText(`(module ${fields})`);
    module.setFeatures(binaryen.Features.All);
    return module.emitBinary();
  };

  it("takes no operand for a tail call, in any module of the pack", () => {
    for (const name of packModuleNames())
      expect(WebAssembly.validate(confined(readFileSync(moduleFile(name)), 2 ** 30) as BufferSource)).toBe(true);
  });

  it("limits memory and tables, and keeps a lower maximum", () => {
    const exportsOf = (fields: string) =>
      new WebAssembly.Instance(new WebAssembly.Module(confined(assembled(fields), 2 ** 20) as BufferSource)).exports
        .a as WebAssembly.Memory;
    expect(exportsOf('(memory (export "a") 1)').grow(15)).toBe(1);
    expect(() => exportsOf('(memory (export "a") 1 100)').grow(16)).toThrow(RangeError);
    expect(() => exportsOf('(memory (export "a") 1 2)').grow(2)).toThrow(RangeError);
    expect(() => exportsOf('(table (export "a") 1 funcref)').grow(2 ** 20)).toThrow(RangeError);
  });

  it.each([
    ["(func $spin (drop (f64.const 1)) (drop (v128.const i64x2 1 2)) (return_call $spin))", "tail calls"],
    ["(memory 17)", "starts with more than 1 MiB"],
    ["(memory $a 1) (memory $b 1)", "more than one memory"],
    ["(memory 1 1 shared)", "shared"],
    ["(type $a (array i32)) (func (drop (array.new_default $a (i32.const 1))))", "garbage-collected"],
  ])("refuses %s", (fields, words) => {
    expect(() => confined(assembled(fields), 2 ** 20)).toThrow(words);
  });
});

describe("a user's own module", () => {
  const original = readFileSync(moduleFile("pod-security"));

  /** pod-security, whose `name` first does `misdeed` if it has been given text that starts with `#bad`. */
  function sabotaged(name: string, misdeed: (module: binaryen.Module) => number, isAlways = false) {
    const module = binaryen.readBinary(original);
    module.setFeatures(binaryen.Features.SIMD128 | binaryen.Features.BulkMemory);
    const { i32, none, createType } = binaryen;
    const wrap = (exported: string, parameters: number, before: number) => {
      const full = `wardpack:policy/checker@1.0.0#${exported}`;
      const inner = binaryen.getExportInfo(module.getExport(full)).value;
      const values = Array.from({ length: parameters }, (_, index) => module.local.get(index, i32));
      const body = module.block(null, [before, module.call(inner, values, i32)], i32);
      module.addFunction(`wrapped-${exported}`, parameters ? createType(values.map(() => i32)) : none, i32, [], body);
      module.removeExport(full);
      module.addFunctionExport(`wrapped-${exported}`, full);
    };
    module.addGlobal("bad", i32, true, module.i32.const(Number(isAlways)));
    const firstWord = module.i32.load(0, 1, module.local.get(1, i32));
    const isBad = module.i32.eq(firstWord, module.i32.const(Buffer.from("#bad").readInt32LE()));
    wrap("add", 3, module.global.set("bad", module.i32.or(module.global.get("bad", i32), isBad)));
    wrap(name, name === "begin" ? 4 : 1, module.if(module.global.get("bad", i32), misdeed(module)));
    return Buffer.from(module.emitBinary());
  }

  const check = (bytes: Buffer) =>
    withPolicy(PICKY, {
      "own.wasm": bytes,
      "a.yaml": stream(pod("first"), pod("second")),
      "b.yaml": "#bad\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: bad}\n",
      "c.yaml": stream(pod("third")),
      "wardpack.yaml": "policies: [{module: own.wasm, timeout: 0.5}, picky.wasm]",
    }).json();
  const loop = (module: binaryen.Module) => module.loop("again", module.br("again"));

  it("gives the findings of the same module in the pack", () => {
    const { json } = withPolicy(PICKY, { "own.wasm": original, "a.yaml": FILES["a.yaml"] });
    expect(json("--policy", "own.wasm")).toEqual(json("--policy", "pod-security"));
  });

  it.each([
    [loop, "was stopped after running for 0.5 s"],
    [(module: binaryen.Module) => module.unreachable(), "failed: unreachable"],
  ])("is named with the object that it fails on, and checks the others (%#)", (misdeed, words) => {
    const report = check(sabotaged("results", misdeed));
    expect(report).toMatchObject({
      status: 2,
      errors: [
        {
          file: "b.yaml",
          line: 2,
          message: expect.stringContaining(`own.wasm gave no verdict on ConfigMap bad: it ${words}`),
        },
        { file: "own.wasm", message: expect.stringContaining("each document alone") },
      ],
    });
    expect(brief(report)).toEqual([
      "error host-pid first",
      "error host-pid second",
      "error picky bad",
      "error host-pid third",
    ]);
    expect(report.findings[1]).toMatchObject(check(original).findings[1]);
  });

  it("is named if it loops over its settings", () => {
    const report = check(sabotaged("begin", loop, true));
    expect(report.errors).toMatchObject([
      { file: "own.wasm", message: expect.stringContaining("while reading its settings") },
    ]);
    expect(brief(report)).toEqual(["error picky bad"]);
  });
});
