/** Every fault in a rule is told at the author's line. */
import { describe, expect, it } from "vitest";
import { buildModule } from "../../../../host/pack/compiler/build.ts";
import { readPolicies, readRules } from "../../../../host/pack/compiler/pack.ts";
import { wardpack } from "../../../support/cli.ts";
import { CASES, packWith, RULE_FILE, ruleWith } from "./packs.ts";

async function errorOf(files: Record<string, string>) {
  const root = packWith(files);
  try {
    await buildModule(root, readPolicies(root, readRules(root))[0], "trial");
    return "none";
  } catch (error) {
    return error.message;
  }
}

const changed = (from: string, to: string) => ruleWith().replace(from, to);

describe("a compile error", () => {
  it("has a frame, and no errors that only follow from it", async () => {
    expect(await errorOf({ [RULE_FILE]: ruleWith("const a = pod.spek;\n  a.exists();") })).toBe(
      [
        `${RULE_FILE}:13:17: Property 'spek' does not exist on type 'Pod'`,
        "   |",
        "13 |   const a = pod.spek;",
        "   |                 ^^^^",
        '   = help: did you mean "spec"?',
      ].join("\n"),
    );
  });

  it.each([
    ["a closure", ruleWith('pod.volumes.forEach((v) => { report.add(v, "a"); });'), "13:32", "indexed for loop"],
    ["a relative import of the SDK", changed("wardpack/sdk", "../../sdk"), "10:29", 'from "wardpack/sdk"'],
    ["an import of internals", changed("wardpack/sdk", "wardpack/assembly/sdk"), "10:29", 'from "wardpack/sdk"'],
    ["a name that is not public", changed("Report }", "Report, NatsValues }"), "10:23", "no exported member"],
    ["a missing parameter", changed(", report: Report", ""), "12:17", "wrong signature"],
    ["a third parameter", changed("Report)", "Report, more: i32)"), "12:17", "wrong signature"],
    ["a wrong subject", changed("pod: Pod", "pod: Node"), "12:28", "cannot take a Node"],
    ["no return type", changed(": void", ""), "12:48", '": void"'],
    [
      "a subject of one's own",
      `${changed("{ Pod,", "{ Node,")}class Pod { spec: Node = Node.missing(); }`,
      "12:17",
      "does not take the types",
    ],
    ["a misused generic", ruleWith('report.memo.remember<f64>("a", 1);'), "12:17", "'f64'"],
    ["a call that needs a host", ruleWith("Math.random();"), "13:3", "Kubewarden links only wapc"],
    ["a global that traps", `${ruleWith()}const A = new Array<i32>(0)[1];`, "16:11", "index is out of range"],
    ["a global variable", `${ruleWith("seen++;")}let seen = 0;`, "16:1", "must never change"],
    ["a global that is filled", `${ruleWith('SEEN.add("a");')}const SEEN = new Set<string>();`, "13:3", "report.memo"],
    ["a Windows file", `\ufeff${ruleWith("pod.spek;").replaceAll("\n", "\r\n")}`, "13:7", "pod.spek;\n"],
    ["a licence above the header", `// One\n/* Two */\n${ruleWith("", "@sever")}`, "9", "unknown tag"],
  ])("is placed for %s", async (_name, rule, place, text) => {
    const error = await errorOf({ [RULE_FILE]: rule });
    expect(error.split(": ")[0]).toBe(`${RULE_FILE}:${place}`);
    expect(error).toContain(text);
    expect(error).not.toMatch(/module-entry|~lib|\bpack\/assembly/);
  });

  it("is not raised for a global that is filled at the start, or hidden by a local", async () => {
    const globals = 'const A = new Set<string>();\nA.add("a");\nconst b = [1];\n';
    expect(await errorOf({ [RULE_FILE]: ruleWith('const b = [2];\n  if (A.has("a")) b.push(3);') + globals })).toBe(
      "none",
    );
  });

  it("is placed in shared code", async () => {
    const error = await errorOf({
      [RULE_FILE]: `${ruleWith("help();")}import { help } from "../../checks/help";`,
      "assembly/checks/help.ts": 'export function help(): i32 {\n  return "a";\n}\n',
    });
    expect(error).toContain("assembly/checks/help.ts:2:10: Type 'String' is not assignable to type 'i32'");
  });
});

describe("wardpack test", () => {
  it("names each rule that traps or loops, and goes on to the next", () => {
    const statements = {
      "a-loops": "while (pod.spec.isMap()) {}",
      "b-index": "pod.volumes[3].exists();",
      "c-null": 'pod.volumeNamed("a")!.exists();',
      "d-recursion": "check(pod, report);",
      "e-memory": "while (pod.spec.isMap()) heap.alloc(1 << 28);",
    };
    const files = Object.entries(statements).flatMap(([name, statement]) => [
      [`assembly/rules/acme/${name}.ts`, ruleWith(statement)],
      [`test/rules/acme/${name}.yaml`, CASES],
    ]);
    const { status, stdout } = wardpack(["test", "--timeout=3"], { cwd: packWith(Object.fromEntries(files)) });
    expect(status).toBe(1);
    expect(stdout).toContain("a-loops.ts: the rule a-loops did not end within 3 s");
    expect(stdout).toContain("b-index.ts:13:3: the rule b-index trapped: an index is out of range");
    expect(stdout).toMatch(/c-null.ts:13:\d+: the rule c-null trapped: a value before "!" was null/);
    expect(stdout).toMatch(/d-recursion.ts:\d+:\d+: the rule d-recursion trapped: it calls itself/);
    expect(stdout).toContain("the rule e-memory trapped: it ran out of memory");
    expect(stdout).toMatch(/\n2 passed, 9 failed, 1 not run\n$/);
  });

  it("runs from a folder inside the pack, and lists the cases as JSON", () => {
    const cwd = `${packWith({ "test/rules/acme/hostname-set.yaml": CASES.replace("at: /hostname", "at: /a") })}/test/rules`;
    const { status, stdout } = wardpack(["test", "--format=json"], { cwd });
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({
      status: 1,
      cases: [
        { name: "unset", status: "passed" },
        { name: "set", status: "failed", failure: expect.stringContaining("wrong findings") },
      ],
      summary: { passed: 1, failed: 1, notRun: 0 },
    });
  });
});
