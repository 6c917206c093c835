import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith, wardpack } from "../../support/cli.ts";
import { manifest } from "../../support/gitops.ts";
import { definitionFor, stream } from "../../support/manifests.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { editorOn, marksAfter, QUIET, worded } from "./editor.ts";

const [SOUND, FAULTY] = [deployment("web"), deployment("web", PRIVILEGED)];
const MARK = "privileged-container true";
const SERVICE = manifest("v1", "Service", "web", {
  spec: { selector: { app: "web" }, ports: [{ port: 80, targetPort: "http" }] },
});
const WITH_PORT = deployment("web", "ports: [{name: http, containerPort: 80}]\n");
const count = (marks) => marks.filter(({ severity }) => severity < 3).length;

describe("marks", () => {
  it("are of the unsaved text, with the rule as the code and a link to its page", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET, "web.yaml": SOUND });
    expect(await marksAfter(client, "web.yaml")).toEqual([]);
    const [mark] = (await client.edit("web.yaml", FAULTY)).filter(({ severity }) => severity === 1);
    expect(mark).toMatchObject({
      source: "wardpack",
      code: "privileged-container",
      range: { start: { line: 16, character: 24 }, end: { line: 16, character: 28 } },
      message: expect.stringMatching(/^container "app" .*\nhelp: /),
    });
    expect(readFileSync(new URL(String(mark?.codeDescription?.href)), "utf8")).toContain("# privileged-container\n");
    expect(readFileSync(join(client.root, "web.yaml"), "utf8")).toBe(SOUND);
    await client.close("web.yaml");
    await client.marks("web.yaml", (marks) => marks.length === 0);
  });

  it.each([
    [
      "characters beyond the basic plane",
      (text) =>
        text.replace(
          "securityContext:\n            privileged: true",
          'securityContext: {windowsOptions: {runAsUserName: "😀é𝒳"}, privileged: true}',
        ),
    ],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    [
      "a byte order mark before one line",
      () =>
        `\ufeff{"apiVersion":"v1","kind":"Pod","metadata":{"name":"a"},"spec":{"containers":[{"name":"a","image":"a:1","securityContext":{"privileged":true}}]}}`,
    ],
  ])("cover the right text with %s", async (_, change) => {
    const client = await editorOn({ "wardpack.yaml": QUIET });
    expect(await marksAfter(client, "new folder/wéb #1.yaml", change(FAULTY))).toContain(MARK);
  });

  it("follow edits of a range", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET, "web.yaml": FAULTY });
    const [mark] = (await client.edit("web.yaml")).filter(({ severity }) => severity === 1);
    const textDocument = { uri: client.uriOf("web.yaml"), version: 9 };
    await client.connection.sendNotification("textDocument/didChange", {
      textDocument,
      contentChanges: [{ range: mark?.range, text: "false" }],
    });
    await expect.poll(() => client.published.get(textDocument.uri)?.version, { timeout: 60_000 }).toBe(9);
    expect(count(client.published.get(textDocument.uri)?.diagnostics)).toBe(0);
  });

  it("are only for the last of a burst of edits", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET, "web.yaml": SOUND });
    await client.edit("web.yaml");
    let published = 0;
    client.events.on("published", () => published++);
    client.server.kill("SIGSTOP");
    for (let edit = 0; edit < 30; edit++) client.type("web.yaml", `${SOUND}# ${edit}\n`);
    client.type("web.yaml", FAULTY);
    await client.connection.sendNotification("$/setTrace", { value: "off" });
    client.server.kill("SIGCONT");
    expect(worded(client, "web.yaml", await client.marks("web.yaml"))).toEqual([MARK]);
    expect(published).toBe(1);
  });

  it.each([
    ["an open quote", SOUND.replace("nginx", '"nginx')],
    ["an open bracket", `${SOUND}          args: [a, \n`],
    ["a key without its colon", SOUND.replace("  template:", "  repli\n  template:")],
    ["a tab", SOUND.replace("  template:", "\ttemplate:")],
  ])("are one for %s", async (_, text) => {
    const client = await editorOn({ "wardpack.yaml": QUIET, "web.yaml": SOUND });
    const marks = await client.edit("web.yaml", text);
    expect(marks).toHaveLength(1);
    expect(client.marked("web.yaml", marks[0] as never)).not.toBe("");
    writeFileSync(join(client.root, "web.yaml"), text);
    expect(wardpack(["check"], { cwd: client.root }).stderr).toContain(marks[0]?.message);
  });

  it("come for every start of a manifest that is being typed", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET });
    const text = deployment("web", `args: ["a 😀", 'b']\n${PRIVILEGED}`);
    for (let end = 0; end < text.length; end += 3) {
      const marks = await client.edit("web.yaml", text.slice(0, end));
      expect(marks.filter(({ code }) => !code).length, text.slice(0, end)).toBeLessThanOrEqual(1);
    }
    expect(await marksAfter(client, "web.yaml", text)).toEqual([MARK]);
  });

  it("leave alone what check does not read", async () => {
    const files = {
      "wardpack.yaml": "exclude: [old/]\n",
      "old/web.yaml": FAULTY,
      "ci.yaml": "on: push\n",
      "a.md": FAULTY,
    };
    const client = await editorOn(files);
    for (const file of Object.keys(files)) expect(await client.edit(file)).toEqual([]);
  });

  it("tell of ignores that hide nothing", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET });
    const marks = await client.edit("web.yaml", `# wardpack-ignore: host-pid -- old\n${SOUND}`);
    expect(marks).toContainEqual(expect.objectContaining({ code: "unused-ignore", tags: [1] }));
  });
});

describe("the rest of the workspace", () => {
  const files = { "wardpack.yaml": QUIET, "service.yaml": SERVICE, "apps/web.yaml": WITH_PORT };

  it("counts, with the unsaved text of other files", async () => {
    const client = await editorOn(files);
    expect(await marksAfter(client, "service.yaml")).toEqual([]);
    await client.edit("apps/web.yaml", SOUND);
    expect(worded(client, "service.yaml", await client.marks("service.yaml", count))).toEqual([
      expect.stringMatching(/ http$/),
    ]);
    await client.close("apps/web.yaml");
    await client.marks("service.yaml", (marks) => !count(marks));
  });

  it("is followed on the disk, although the editor tells of nothing", async () => {
    const client = await editorOn(files);
    const at = (path: string) => join(client.root, path);
    const [marked, clean] = [
      () => client.marks("service.yaml", count),
      () => client.marks("service.yaml", (marks) => !count(marks)),
    ];
    await client.edit("service.yaml");
    writeFileSync(at("apps/web.yaml"), SOUND);
    await marked();
    writeFileSync(at("apps/web.tmp"), WITH_PORT);
    renameSync(at("apps/web.tmp"), at("apps/web.yaml"));
    await clean();
    // Git replaces a folder in this way.
    rmSync(at("apps"), { recursive: true });
    mkdirSync(at("apps"));
    writeFileSync(at("apps/web.yaml"), SOUND);
    await marked();
    writeFileSync(at("apps/web.yaml"), WITH_PORT);
    await clean();
    rmSync(at("apps"), { recursive: true });
    mkdirSync(at("new/deep"), { recursive: true });
    writeFileSync(at("new/deep/web.yaml"), SOUND);
    expect(
      worded(
        client,
        "service.yaml",
        await client.marks("service.yaml", (marks) => marks.some(({ message }) => String(message).includes('"http"'))),
      ),
    ).toHaveLength(1);
  });

  it("gives the settings, saved or not", async () => {
    const client = await editorOn({ "web.yaml": FAULTY });
    const hasRule = (marks) => marks.some(({ code }) => code === "privileged-container");
    expect(hasRule(await client.edit("web.yaml"))).toBe(true);
    writeFileSync(join(client.root, "wardpack.yaml"), `${QUIET}  privileged-container: off\n`);
    await client.marks("web.yaml", (marks) => !hasRule(marks));
    await client.edit("wardpack.yaml", `${QUIET}  privileged-container: warning\n`);
    expect(await client.marks("web.yaml", hasRule)).toContainEqual(
      expect.objectContaining({ code: "privileged-container", severity: 2 }),
    );
  });

  it("marks a mistake in the settings, and says that nothing was checked", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET, "web.yaml": FAULTY });
    await client.edit("web.yaml");
    expect(await marksAfter(client, "wardpack.yaml", `${QUIET}  host-pdi: off\n`)).toEqual(["error host-pdi"]);
    const marks = await client.marks("web.yaml", (marks) => marks.length === 1 && !marks[0]?.code);
    expect(marks[0]?.message).toMatch(/^this file was not checked: wardpack.yaml:4:3: .*did you mean "host-pid"/);
    expect(await marksAfter(client, "wardpack.yaml", QUIET)).toEqual([]);
    await client.marks("web.yaml", (marks) => marks.some(({ code }) => code));
  });

  it("gives the baseline, and a new one as it is written", async () => {
    const cwd = folderWith({ "wardpack.yaml": `${QUIET}baseline: known.json\n`, "web.yaml": SOUND });
    const record = () => wardpack(["check", "--write-baseline", "known.json"], { cwd });
    record();
    writeFileSync(join(cwd, "web.yaml"), FAULTY);
    const client = await editorOn(cwd);
    expect(await marksAfter(client, "web.yaml")).toEqual([MARK]);
    record();
    await client.marks("web.yaml", (marks) => !count(marks));
    expect(await marksAfter(client, "web.yaml", `\n${FAULTY}      hostPID: true\n`)).toEqual(["host-pid true"]);
  });

  it("gives CRDs, saved or not", async () => {
    const crd = (type: string) =>
      stream(
        definitionFor(
          { apiVersion: "shop.example/v1", kind: "Toy" },
          { type: "object", properties: { size: { type } } },
        ),
      );
    const toy = manifest("shop.example/v1", "Toy", "a", { size: "big" });
    const client = await editorOn({
      "wardpack.yaml": "crds: [crd.yaml]\n",
      "crd.yaml": crd("string"),
      "toy.yaml": toy,
    });
    await client.edit("crd.yaml");
    expect(await marksAfter(client, "toy.yaml")).toEqual([]);
    await client.edit("crd.yaml", crd("integer"));
    expect(worded(client, "toy.yaml", await client.marks("toy.yaml", count))).toEqual(["schema-violation big"]);
  });
});

describe("the folder of a file", () => {
  it("is one of the editor's, each with its own settings", async () => {
    const files = {
      "a/wardpack.yaml": "rules: {privileged-container: off}\n",
      "a/web.yaml": FAULTY,
      "b/web.yaml": FAULTY,
    };
    const client = await editorOn(files, { folders: ["a", "b"] });
    expect(await marksAfter(client, "a/web.yaml")).not.toContain(MARK);
    expect(await marksAfter(client, "b/web.yaml")).toContain(MARK);
  });

  it("may be added later, and until then the file stands alone", async () => {
    const client = await editorOn(
      { "wardpack.yaml": QUIET, "service.yaml": SERVICE, "web.yaml": SOUND },
      { folders: [] },
    );
    const isAboutPort = (marks) => marks.some(({ message }) => message.includes('"http"'));
    expect(isAboutPort(await client.edit("service.yaml"))).toBe(false);
    const event = { added: [{ name: "all", uri: client.uriOf(".") }], removed: [] };
    await client.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
    await client.marks("service.yaml", isAboutPort);
  });

  it("is never the home folder, and a file that stands alone need be no manifest", async () => {
    const cwd = folderWith({
      "service.yaml": SERVICE,
      "web.yaml": SOUND,
      "tsconfig.json": "{ // strict\n  a: [,] }\n",
    });
    const client = await editorOn(cwd, { env: { HOME: cwd } });
    expect(await marksAfter(client, "service.yaml")).toEqual(["service-selects-nothing selector"]);
    expect(await client.edit("tsconfig.json")).toEqual([]);
    expect(await client.edit("web.yaml", `${SOUND}  a: [`)).toHaveLength(1);
  });

  it("may be reached through a link", async () => {
    const cwd = folderWith({ "real/wardpack.yaml": QUIET, "real/web.yaml": SOUND });
    symlinkSync("real", join(cwd, "link"));
    const client = await editorOn(cwd, { folders: ["link"] });
    expect(await marksAfter(client, "link/web.yaml", FAULTY)).toEqual([MARK]);
    expect([...client.published.keys()]).toEqual([client.uriOf("link/web.yaml")]);
  });

  it("is the editor's first for a text without a name", async () => {
    const client = await editorOn({ "wardpack.yaml": QUIET });
    expect(await client.edit("untitled:Untitled-1", "")).toEqual([]);
    expect(await marksAfter(client, "untitled:Untitled-1", FAULTY)).toEqual([MARK]);
  });
});

describe("the command", () => {
  it("takes the flags that choose rules", async () => {
    const client = await editorOn({ "web.yaml": FAULTY }, { args: ["--stdio", "--select", "privileged-container"] });
    expect(await client.edit("web.yaml")).toHaveLength(1);
  });

  it.each([["--allow-remote"], ["--allow-plugins"], ["--crd", "http://127.0.0.1/crd.yaml"], ["deploy/"]])(
    "refuses %s",
    (...args) => {
      expect(wardpack(["lsp", ...args], { input: "" })).toMatchObject({ status: 2, stdout: "" });
    },
  );

  it("ends when the editor is gone", () => {
    expect(wardpack(["lsp"], { input: "" })).toEqual({ status: 1, stdout: "", stderr: "" });
  });
});
