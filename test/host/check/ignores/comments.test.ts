import { describe, expect, it } from "vitest";
import { ignoreCommentsIn } from "../../../../host/ignores/comments.ts";
import { checkJson, folderWith } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { deployment } from "../../../support/rendering.ts";
import { describeUnless } from "../../../support/skip.ts";

const MARK = "# wardpack-ignore: privileged-container -- it sets up the network";
const SELECT = ["--select", "privileged-container"];
const PRIVILEGED = "securityContext:\n  privileged: true\n";

/** `@` stands for the comment. */
function reach(text: string) {
  return ignoreCommentsIn(text.replaceAll("@", MARK)).map(({ firstLine, lastLine }) => [firstLine, lastLine]);
}

describe("a comment covers", () => {
  it.each([
    ["its own line", "a: 1\nb: 2 @\nc: 3\n", [2, 2]],
    ["the next line, past other comments", "a: 1\n@\n# more\n\nb: 2\nc: 3\n", [2, 5]],
    ["what is nested", "a: 1\nb: @\n  c:\n    d: 1\n\n  e: 2\nf: 3\n", [2, 6]],
    ["a list at its key's indentation", "a: 1\n@\nb:\n- c\n- d\ne: 1\n", [2, 5]],
    ["one item", "a:\n@\n- b: 1\n  c: 2\n- d: 3\n", [2, 4]],
    ["the document that it opens", "a: 1\n---\n@\nb: 1\nc: 2\n---\nd: 1\n", [3, 5]],
    ["the first document, from above its mark", "@\n---\nb: 1\nc: 2\n---\nd: 1\n", [1, 4]],
    ["a document, from its mark", "a: 1\n--- @\nb: 1\nc: 2\n---\nd: 1\n", [2, 4]],
    ["nothing of the next document", "a: 1\n@\n---\nb: 1\n", [2, 2]],
    ["a block with a template's actions", "a: 1\n@\nb:\n{{- if .X }}\n  c: 1\n{{- end }}\n  d: 1\ne: 1\n", [2, 7]],
    ["the action below it", "a:\n  @\n  {{- toYaml .X }}\nb: 1\n", [2, 3]],
    ["nothing outside the text that holds it", "a: |\n  b: 1\n  @\nc: 1\n", [3, 3]],
    ["nothing after a document in a text", "a: |\n  @\n  b: 1\nc: 1\n", [2, 3]],
    ["nothing of the next item, from the end of one", "a:\n- b: 1\n  @\n  # c: 1\n- d: 1\n", [3, 4]],
    ["the item whose bare dash it follows", "a:\n-\n  @\n  b: 1\n  c: 1\n- d: 1\n", [3, 5]],
    ["its line, after another comment", "a: 1\nb: 2 # noqa @\nc: 3\n", [2, 2]],
    ["the same with a BOM and CRLF", "\ufeffa: 1\r\n@\r\nb:\r\n  c: 1\r\nd: 1\r\n", [2, 4]],
  ])("%s", (_name, text, lines) => expect(reach(text)).toEqual([lines]));

  it.each([
    'a: "@"\n',
    "a: 'b\n  @\n  c'\n",
    "a: b@\n",
    "# wardpack-ignored\n",
    "a: 1\n# b: 2 @\nc: 3\n",
    "# @\na: 1\n",
  ])("nothing from %j", (text) => expect(reach(text)).toEqual([]));
});

it("a finding without a line is covered only from a file's one document", () => {
  const covers = (text) => ignoreCommentsIn(text.replace("@", MARK))[0].coversFile;
  expect(["@\na: 1\n", "---\n@\na: 1\n---\n"].map(covers)).toEqual([true, true]);
  expect(["@\na: 1\n---\nb: 1\n", "a: 1\n---\n@\nb: 1\n"].map(covers)).toEqual([false, false]);
});

describe("check", () => {
  const second = "        - name: second\n          image: a:1\n          securityContext: {privileged: true}\n";

  it.each([
    ["on the line", deployment("web", `securityContext:\n  privileged: true ${MARK}\n`)],
    ["above the line", deployment("web", `securityContext:\n  ${MARK}\n  privileged: true\n`)],
    ["above the container", deployment("web", PRIVILEGED).replace("        - name", `        ${MARK}\n        - name`)],
    ["in YAML for the slower reader", deployment("web", `securityContext:\n  privileged: !!bool true ${MARK}\n`)],
  ])("hides with a comment %s, and not the next container's finding", (_name, text) => {
    const { findings, hidden, notices } = checkJson(["-", ...SELECT], { input: text + second });
    expect(findings.map(({ path }) => path)).toEqual(["/spec/template/spec/containers/1/securityContext/privileged"]);
    expect(hidden).toMatchObject([{ hiddenBy: "comment", reason: "it sets up the network", deniedAtAdmission: true }]);
    expect(notices).toEqual([]);
  });

  it("passes, unless it judges as the cluster will", () => {
    const input = `${MARK}\n${deployment("web", PRIVILEGED)}`;
    expect([[], ["--admission"]].map((flags) => checkJson(["-", ...flags], { input }).status)).toEqual([0, 1]);
  });

  it("does not call a finding denied that admission never sees", () => {
    const input = deployment("web", "imagePullPolcy: Always # wardpack-ignore: schema-violation -- our fork has it\n");
    const { status, hidden } = checkJson(["-"], { input });
    expect([status, hidden]).toMatchObject([0, [{ rule: "schema-violation", deniedAtAdmission: false }]]);
  });

  it("calls a comment unused only if its rule ran", () => {
    const input = deployment("web", `${MARK}\ntty: true\n`);
    expect(checkJson(["-"], { input }).notices).toEqual([
      {
        kind: "unused-ignore",
        file: "<stdin>",
        line: 16,
        column: 11,
        message: expect.stringContaining("privileged-container"),
      },
    ]);
    expect(checkJson(["-", "--select", "host-pid"], { input }).notices).toEqual([]);
  });

  it("does not call a comment unused whose finding may rest on a file that was not given", () => {
    const comments = `# wardpack-ignore: pdb-missing -- one is coming\n${MARK}\n`;
    const cwd = folderWith({ "web.yaml": comments + deployment("web") });
    const lines = (...args: string[]) => checkJson(args, { cwd }).notices.map(({ line }) => line);
    expect([lines("web.yaml"), lines("web.yaml", "--within", "."), lines(".")]).toEqual([[2], [1, 2], [1, 2]]);
  });

  it("takes no notice of a manifest that a ConfigMap holds", () => {
    const input = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a.yaml: |\n    b: 1 ${MARK}\n`;
    expect(checkJson(["-"], { input }).notices).toEqual([]);
  });
});

describeUnless([missingPrograms("kustomize", "helm")], "a comment in the source of a rendering", () => {
  const summary = ({ findings, hidden, notices }) => [findings.length, hidden.length, notices.length];

  it("counts in every overlay, and in a patch that a kustomization holds", () => {
    const patch = deployment("api", `securityContext:\n  privileged: true ${MARK}\n`).replace(/^(?=.)/gm, "      ");
    const cwd = folderWith({
      "base/kustomization.yaml": "resources: [web.yaml, api.yaml]\n",
      "base/web.yaml": `${MARK}\n${deployment("web", PRIVILEGED)}`,
      "base/api.yaml": deployment("api"),
      "dev/kustomization.yaml": "resources: [../base]\nnamePrefix: dev-\n",
      "prod/kustomization.yaml": `resources: [../base]\npatches:\n  - patch: |\n${patch}`,
    });
    expect(summary(checkJson(SELECT, { cwd }))).toEqual([0, 2, 0]);
  });

  it("gets no notice from a hook that was given another file", () => {
    const cwd = folderWith({
      "kustomization.yaml": "resources: [web.yaml, api.yaml]\n",
      "web.yaml": `# wardpack-ignore: no-such-rule\n${deployment("web")}`,
      "api.yaml": deployment("api"),
    });
    const noticesFor = (file) => checkJson(["--within", ".", file], { cwd }).notices.length;
    expect(["api.yaml", "web.yaml"].map(noticesFor)).toEqual([0, 1]);
  });

  it("counts in a template, and is not called unused there", () => {
    const cwd = folderWith({
      "Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
      "values.yaml": "on: true\ncontext: {privileged: true}\n",
      "templates/web.yaml": deployment(
        "web",
        `${MARK}\nsecurityContext:\n  {{- toYaml .Values.context | nindent 12 }}\n`,
      ),
      "templates/off.yaml": deployment("off", `{{- if .Values.debug }}\n${MARK}\n${PRIVILEGED}{{- end }}\n`),
    });
    expect(summary(checkJson(SELECT, { cwd }))).toEqual([0, 1, 0]);
  });
});
