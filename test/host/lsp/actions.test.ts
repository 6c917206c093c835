import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { wardpack } from "../../support/cli.ts";
import { MODERN } from "../../support/lsp-client.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { editorOn, marksAfter, QUIET } from "./editor.ts";

const FAULTY = deployment("web", PRIVILEGED);
const ofRule = (actions, start: string) => actions.find(({ title }) => title.startsWith(start));

describe.each([
  ["asks for edits later", MODERN],
  ["needs them at once", {}],
])("an editor that %s", (_, capabilities) => {
  it("gets a finding's fix, named as unsafe if it is", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET }, { capabilities });
    const text = `# 😀\n${FAULTY}      hostPID: true\n`;
    await client.edit("web.yaml", text);
    const actions = await client.actions("web.yaml", 17, ["quickfix"]);
    expect(actions.map(({ title }) => title)).toEqual([
      expect.stringMatching(/^Fix privileged-container \(unsafe\): /),
      "Ignore privileged-container here",
    ]);
    expect(actions[0]).toMatchObject({ kind: "quickfix", isPreferred: false });
    const fixed = await client.outcomeOf(actions[0] as never, "web.yaml");
    expect(fixed).toBe(text.replace("privileged: true", "privileged: false"));
    expect(await marksAfter(client, "web.yaml", fixed)).toEqual(["host-pid true"]);
  });

  it("gets as source.fixAll what --fix would write, for that file alone", async () => {
    const text = `${FAULTY}          env: [{name: 😀, value: 1}]\r\n      serviceAccount: web # kept\n`.replace(
      /\r?\n/g,
      "\r\n",
    );
    const client = await editorOn(
      { "wardpack.yaml": QUIET, "other.yaml": text.replaceAll("web", "other") },
      { capabilities },
    );
    await client.edit("other.yaml");
    client.type("web.yaml", text);
    const actions = await client.actions("web.yaml", 0, ["source.fixAll"]);
    expect(actions).toEqual([expect.objectContaining({ kind: "source.fixAll", edit: expect.anything() })]);
    const fixed = await client.outcomeOf(actions[0] as never, "web.yaml");
    expect(fixed).toMatch(/privileged: true.*value: "1".*serviceAccountName: web # kept/s);
    expect(await client.actions("web.yaml", 0, ["source.fixAll.wardpack"])).toMatchObject([
      { kind: "source.fixAll.wardpack" },
    ]);
    // The trial texts have left no trace.
    expect(await marksAfter(client, "other.yaml")).toContain("schema-violation 1");
    expect((await client.marks("web.yaml")).map(({ code }) => code)).toContain("schema-violation");

    writeFileSync(join(client.root, "copy.yaml"), text);
    wardpack(["check", "--fix", "copy.yaml"], { cwd: client.root });
    expect(fixed).toBe(readFileSync(join(client.root, "copy.yaml"), "utf8"));
  });
});

it("refuses a fix that was offered for an earlier text", async () => {
  const client = await editorOn({ "wardpack.yaml": QUIET });
  await client.edit("web.yaml", FAULTY);
  const [fix] = await client.actions("web.yaml", 16);
  client.type("web.yaml", `\n${FAULTY}`);
  await expect(client.outcomeOf(fix as never, "web.yaml")).rejects.toMatchObject({ code: -32801 });
});

it("says why a fix cannot be made", async () => {
  const client = await editorOn({ "wardpack.yaml": QUIET });
  const shared = "securityContext: &all\n  privileged: true\n";
  await client.edit(
    "web.yaml",
    `${deployment("web", shared)}        - {name: b, image: "b:1", securityContext: *all}\n`
      .replace("privileged: true", "privileged: &yes true")
      .concat("      enableServiceLinks: *yes\n"),
  );
  expect(await client.outcomeOf(ofRule(await client.actions("web.yaml", 16), "Fix"), "web.yaml")).toBeUndefined();
  expect(client.messages).toEqual([expect.stringMatching(/^wardpack: not fixed, since /)]);
});

describe("the ignore comment", () => {
  const LINE = "            privileged: true\n";

  it.each([
    ["stands above the line", LINE, `            # wardpack-ignore: privileged-container\n${LINE}`],
    [
      "joins one that is there",
      `            # wardpack-ignore: host-pid -- an agent\n${LINE}`,
      `            # wardpack-ignore: host-pid, privileged-container -- an agent\n${LINE}`,
    ],
  ])("%s, and hides the mark", async (_, before, after) => {
    const client = await editorOn({ "wardpack.yaml": QUIET });
    const marks = await client.edit("web.yaml", FAULTY.replace(LINE, before));
    const { line } = marks.find(({ severity }) => severity === 1)?.range.start ?? {};
    const ignored = await client.outcomeOf(ofRule(await client.actions("web.yaml", line), "Ignore priv"), "web.yaml");
    expect(ignored).toBe(FAULTY.replace(LINE, after));
    expect(await marksAfter(client, "web.yaml", ignored)).toEqual([]);
  });

  it("does not come to cover a whole document", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET });
    await client.edit("web.yaml", FAULTY.replace("apps/v1", "extensions/v1beta1"));
    const ignored = await client.outcomeOf(
      ofRule(await client.actions("web.yaml", 0), "Ignore api-removed"),
      "web.yaml",
    );
    expect(ignored).toMatch(/^apiVersion: extensions\/v1beta1 # wardpack-ignore: api-removed\n/);
  });

  it("is not offered in JSON", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET });
    const spec = { serviceAccount: "a", containers: [{ name: "a", image: "a:1" }] };
    const text = JSON.stringify({ spec, apiVersion: "v1", kind: "Pod", metadata: { name: "a" } }, null, 2);
    await client.edit("pod.json", text);
    expect((await client.actions("pod.json", 2, ["quickfix"])).map(({ title }) => title)).toEqual([
      expect.stringMatching(/^Fix deprecated-service/),
    ]);
  });
});

it("shows the rule's page on a mark, and where the rule is named", async () => {
  const client = await editorOn({ "wardpack.yaml": QUIET });
  await client.edit("web.yaml", `# wardpack-ignore: host-pid\n${FAULTY}`);
  const pageOf = (rule: string) => {
    const [{ page }] = JSON.parse(wardpack(["explain", rule, "--format", "json"]).stdout);
    return { contents: { kind: "markdown", value: page } };
  };
  expect(await client.hover("web.yaml", { line: 17, character: 25 })).toEqual(pageOf("privileged-container"));
  expect(await client.hover("web.yaml", { line: 0, character: 22 })).toEqual(pageOf("host-pid"));
  expect(await client.hover("web.yaml", { line: 17, character: 14 })).toBeNull();
  await client.edit("wardpack.yaml");
  expect(await client.hover("wardpack.yaml", { line: 1, character: 4 })).toEqual(pageOf("request-missing"));
});
