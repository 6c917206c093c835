import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import picomatch from "picomatch";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { configText } from "../../../host/init/config-text.ts";
import { globsOf } from "../../../host/init/migration/patterns.ts";
import { pod } from "../../ci/installed.ts";
import { checkJson, folderWith, wardpack } from "../../support/cli.ts";

const read = (folder: string, file = "wardpack.yaml") => readFileSync(join(folder, file), "utf8");

/** Runs init on a kube-linter configuration, and makes sure that check loads the result. */
function carried(config: object | string) {
  const text = typeof config === "string" ? config : JSON.stringify(config);
  const cwd = folderWith({ ".kube-linter.yaml": text, "pod.yaml": pod("web") });
  const { status, stdout, stderr } = wardpack(["init"], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(checkJson(["pod.yaml"], { cwd }).errors).toEqual([]);
  const notes = stdout.replace(/\n {4}/g, " ").match(/(?<=^ {2}- ).*/gm) ?? [];
  const comments = read(cwd).replace(/\n# {3}(?! )/g, " ");
  for (const note of notes) expect(comments).toContain(`# - ${note}\n`);
  return { ...parse(read(cwd)), notes: notes.join("\n"), stdout };
}

function custom(...checks: [template: string, params?: object, objectKinds?: string[]][]) {
  const customChecks = checks.map(([template, params, objectKinds], index) => ({
    name: `own-${index}`,
    template,
    params,
    scope: objectKinds && { objectKinds },
  }));
  return carried({ checks: { doNotAutoAddDefaults: true }, customChecks });
}

describe("init", () => {
  it("writes settings that change nothing, with examples that check takes", () => {
    const cwd = folderWith({ "app/pod.yaml": pod("web") });
    const before = checkJson(["app"], { cwd });
    expect(wardpack(["init", "app"], { cwd }).stdout).toMatch(/^Wrote app\/wardpack.yaml.*--fix.*--write-baseline/s);
    expect(checkJson(["app"], { cwd })).toEqual(before);

    const examples = read(cwd, "app/wardpack.yaml").replace(/^# (?=[a-z]\w+:| )/gm, "");
    expect(Object.keys(parse(examples))).toHaveLength(7);
    const other = folderWith({ "wardpack.yaml": examples, "pod.yaml": pod("web") });
    expect(wardpack(["check", "--write-baseline", "wardpack-baseline.jsonl"], { cwd: other }).status).toBe(0);
    expect(wardpack(["check"], { cwd: other })).toMatchObject({ status: 0, stderr: "" });
  });

  it.each(["wardpack.yaml", "wardpack.yml"])("replaces %s only when told to", (name) => {
    const cwd = folderWith({ [name]: "failOn: never" });
    expect(wardpack(["init"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
    expect(read(cwd, name)).toBe("failOn: never");
    expect(wardpack(["init", "--force"], { cwd }).status).toBe(0);
    expect(read(cwd, name)).toContain("failOn: error");
  });

  it("finds .kube-linter.yml, or takes --from", () => {
    const cwd = folderWith({ ".kube-linter.yml": "checks: {exclude: [host-pid]}", "ci/k.json": "{}" });
    wardpack(["init"], { cwd });
    expect(read(cwd)).toContain("host-pid: off");
    wardpack(["init", "--force", "--from", "ci/k.json"], { cwd });
    expect(read(cwd)).toContain("host-pid: error");
  });

  it.each([
    ["checks:\n  include: [a", /\.kube-linter.yaml:2:12: /],
    ["checks:\n  include: {a: b}", /:2:\d+: checks.include: expected text/],
    ["checks:\n  addAllBuiltIn: maybe", /:2:\d+: checks.addAllBuiltIn: expected true or false/],
    ["customChecks:\n  - name: a", /:2:\d+: a custom check needs a name and a template/],
    ["[a]", /the file: expected a map/],
  ])("writes nothing from %j", (text, message) => {
    const cwd = folderWith({ ".kube-linter.yaml": text });
    expect(wardpack(["init"], { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
    expect(existsSync(join(cwd, "wardpack.yaml"))).toBe(false);
  });

  it("needs a folder", () => {
    expect(wardpack(["init", "missing"], { cwd: folderWith({}) }).stderr).toBe("error: missing is not a folder\n");
  });
});

describe("built-in checks", () => {
  it("are the defaults in an empty file", () => {
    const { rules } = carried("");
    expect(rules).toMatchObject({ "image-tag-latest": "error", "id-out-of-range": { runAsGroup: [{ min: 1 }] } });
    expect(rules).not.toHaveProperty("liveness-probe-missing");
  });

  it("are read in any letter case, and from text", () => {
    const { rules, notes } = carried('CHECKS: {addallbuiltin: "true", Exclude: "host-pid,host-ipc", inclde: []}');
    expect(rules).toMatchObject({ "host-pid": "off", "host-ipc": "off", "liveness-probe-missing": "error" });
    expect(notes).toContain('CHECKS.inclde: kube-linter has no such key either; did you mean "include"?');
    expect(notes).toContain("sorted-keys: not carried over: wardpack has no such rule. That is a formatter's job");
  });

  it("are off if excluded, whatever includes them", () => {
    const { rules, notes } = carried({ checks: { include: ["docker-sock"], exclude: ["docker-sock", "privileged"] } });
    expect(rules["runtime-socket-mount"]).toBe("off");
    expect(notes).toContain("runtime-socket-mount is off, which also finds the sockets of containerd");
    expect(notes).toContain('privileged: no known check has this name; did you mean "privileged-');
  });

  it("keep a shared rule on until all of them are excluded", () => {
    const some = carried({ checks: { exclude: ["liveness-port"] } });
    expect(some.rules["probe-port-undefined"]).toBe("error");
    expect(some.notes).toContain(
      "liveness-port: excluded, but its rule probe-port-undefined stays on for readiness-port",
    );
    const all = carried({ checks: { exclude: ["liveness-port", "readiness-port", "startup-port"] } });
    expect(all.rules["probe-port-undefined"]).toBe("off");
  });

  it("are off without the defaults, but for what the API server refuses", () => {
    const { rules } = carried({ checks: { doNotAutoAddDefaults: true, include: ["host-pid"] } });
    expect(rules).toMatchObject({ "host-pid": "error", "privileged-container": "off" });
    expect(rules).not.toHaveProperty("selector-mismatch");
  });

  it("spare the kinds of a check that does not run", () => {
    const { exemptions } = carried({ checks: { include: ["minimum-three-replicas"] } });
    expect(exemptions).toMatchObject([{ rules: ["too-few-replicas"], kinds: ["HorizontalPodAutoscaler"] }]);
  });
});

describe("custom checks", () => {
  it.each<[string, object, string]>([
    ["cel-expression", { check: "true" }, 'not carried over: no rule does what the template "cel-expression" does'],
    ["constructor", {}, "not carried over: no rule does"],
    ["required-label", { key: "a|b" }, "not carried over: label-missing takes whole keys"],
    ["required-label", { key: "!a" }, "not carried over: label-missing takes whole keys"],
    ["required-label", { key: 1 }, "not carried over: its parameter key is not text"],
    ["required-label", { key: "app" }, 'but the key must be exactly "app"'],
    ["required-label", { key: "^app$", value: "\\d+" }, "but any value passes"],
    ["latest-tag", { allowList: [":v[0-9]+$"] }, "not carried over: no image pattern"],
    ["env-var", { name: "A", value: "b" }, "not carried over: env-not-allowed judges names"],
    ["cpu-requirements", { requirementsType: "any", lowerBoundMillis: 1, upperBoundMillis: 9 }, "only a minimum or a"],
    ["cpu-requirements", { requirementsType: "limit", lowerBoundMillis: 1 }, "not carried over: no rule forbids every"],
    ["cpu-requirements", { requirementsType: "limit", lowerBoundMillis: 900 }, "requests and limits alike"],
    ["forbidden-service-types", { forbiddenServiceTypes: ["ClusterIP"] }, 'cannot forbid the type "ClusterIP"'],
    ["minimum-replicas", { minReplicas: 2 }, "does not judge a StatefulSet"],
    ["anti-affinity", { topologyKey: "zone" }, "its rule has no parameter like topologykey"],
    ["kubeconform", { strict: true, skipKinds: ["A"] }, "no parameter like skipkinds$"],
    ["restart-policy", {}, "not carried over: wardpack has no such rule"],
  ])("say what is lost of %s with %j", (template, params, note) => {
    expect(custom([template, params]).notes).toMatch(new RegExp(`^own-0: .*${note}`, "m"));
  });

  it("add up in one rule, or name the clash", () => {
    const { rules, notes } = custom(
      ["required-label", { key: "^a$" }, ["JobLike"]],
      ["required-label", { key: "^b$", value: "^x$" }, ["CronJob", "Job"]],
      ["required-label", { key: "^c$" }],
    );
    expect(rules["label-missing"]).toEqual({
      severity: "error",
      keys: ["a", "b"],
      values: { b: ["x"] },
      kinds: ["Job", "CronJob"],
    });
    expect(notes).toContain("own-2: not carried over: label-missing takes one value for kinds, and own-0, own-1 gave");
  });

  it("take the place of an excluded built-in one, and can be excluded themselves", () => {
    const customChecks = [
      { name: "a", template: "host-pid" },
      { name: "b", template: "liveness-probe" },
    ];
    const { rules } = carried({ customChecks, checks: { exclude: ["host-pid", "b"] } });
    expect([rules["host-pid"], rules["liveness-probe-missing"]]).toEqual(["error", undefined]);
  });

  it("are not carried over if their scope leaves nothing", () => {
    expect(custom(["host-pid", {}, ["Service"]])).toMatchObject({
      rules: { "host-pid": "off" },
      notes: expect.stringContaining("its scope holds no kind"),
    });
  });
});

describe("ignorePaths", () => {
  it("become patterns from the folder", () => {
    const ignorePaths = ["./a/**", "**/{b,c{d,e}}.yaml", "!f.yaml", "g", "../h/**", "~/i/**", "."];
    const { exclude, notes } = carried({ checks: { ignorePaths } });
    expect(exclude).toEqual(["/a/**", "/**/b.yaml", "/**/cd.yaml", "/**/ce.yaml", "/!f.yaml", "/g"]);
    expect(notes.match(/(?<=^ignorePaths ")[^"]+/gm)).toEqual(["g", "../h/**", "~/i/**", "."]);
  });
});

describe("users' text", () => {
  it("reaches neither the terminal nor the settings", () => {
    const name = "a\nfailOn: never\u001b[2J\u0085b: c";
    const result = carried({ customChecks: [{ name, template: "host-pid" }], checks: { include: [`${name}!`] } });
    expect(result.failOn).toBe("error");
    expect(result.stdout).not.toMatch(/[^\n -~]/);
  });

  it("is read back as it was written", () => {
    const texts = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string(),
      fc.constantFrom("no", "y", "null", "1e3", "a ", "~"),
    );
    const property = fc.property(texts, (text) => {
      const parameters = { values: { [text]: [text] } };
      const rules = new Map([["rule", { severity: "error" as const, parameters, checks: [text] }]]);
      const written = configText({ rules, exemptions: [], elsewhere: [], exclude: [text], notes: [text] }, text);
      expect(parse(written, { version: "1.1" })).toEqual({
        failOn: "error",
        rules: { rule: { severity: "error", ...parameters } },
        exclude: [text],
      });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("globs from an expression", () => {
  it("match what it does", () => {
    const pieces = fc.constantFrom("a", "b", "-", ".", ".*", ".+", "^", "$", "|", "(", ")", "?", "\\-", "*", "[a]");
    const words = fc.array(fc.string({ unit: fc.constantFrom("a", "b", "-"), minLength: 1, maxLength: 4 }), {
      minLength: 9,
    });
    let compared = 0;
    const property = fc.property(fc.array(pieces, { maxLength: 7 }), words, (parts, texts) => {
      const expression = parts.join("");
      const globs = globsOf(expression);
      // Go takes a ? after an anchor, and JavaScript does not.
      if (!globs || /[$^]\?/.test(expression)) return;
      compared++;
      for (const text of texts) {
        const matches = globs.some((glob) => glob !== "" && picomatch.isMatch(text, glob));
        expect(matches, `${expression} on ${text}`).toBe(new RegExp(expression).test(text));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
    expect(compared).toBeGreaterThan(500);
  });
});
