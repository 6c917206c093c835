import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, it } from "vitest";
import { parseAllDocuments } from "yaml";
import { packageRoot } from "../../../host/installation.ts";
import { folderWith } from "../../support/cli.ts";
import { missingPrograms } from "../../support/programs.ts";
import { missingShared, shared } from "../../support/shared.ts";
import { describeUnless } from "../../support/skip.ts";
import { commandFindings, editorOn, settled, shownFindings } from "./editor.ts";

/** Puts each object on one line that starts with wide characters, so that they come before every fault, and adds one. */
function withWideCharacters(text: string) {
  const documents = parseAllDocuments(text, { logLevel: "silent" });
  if (documents.some(({ errors }) => errors.length > 0)) return text;
  const values = documents.map((document) => document.toJS());
  if (!values.some((value) => value?.metadata?.name)) return text;
  const lineOf = (value) => {
    const { annotations, ...metadata } = value?.metadata ?? {};
    const first = { annotations: { note: "😀é𝒳", ...annotations }, ...metadata };
    first.labels = { ...metadata.labels, fault: "-" };
    return JSON.stringify(value?.metadata ? Object.assign({ metadata: first }, value, { metadata: first }) : value);
  };
  return values.map((value) => `---\n${lineOf(value)}\n`).join("");
}

/** The server gets the changed texts unsaved, and the command gets them on the disk. */
async function compare(source: string, args: string[]) {
  const [unsaved, saved] = [folderWith({}), folderWith({})];
  for (const folder of [unsaved, saved]) cpSync(source, folder, { recursive: true });
  const client = await editorOn(unsaved, { args });
  const files = globSync("**/*.{yaml,yml}", { cwd: saved, dot: true }).sort();
  for (const file of files) {
    const text = withWideCharacters(readFileSync(join(saved, file), "utf8"));
    writeFileSync(join(saved, file), text);
    client.type(file, text);
  }
  await settled(client, files.at(-1) as string);
  const { findings } = commandFindings(saved, args);
  expect(shownFindings(client)).toEqual(findings);
  const isBehindWide = (finding: string) => {
    const [file = "", line, column] = finding.split(/[: ]/);
    return client.textOf(file).split("\n")[Number(line) - 1]?.slice(0, Number(column)).includes("😀");
  };
  expect(findings.filter(isBehindWide).length).toBeGreaterThan(0);
}

it("publishes the command's findings on the examples", () =>
  compare(join(packageRoot, "examples/faulty"), ["--no-render"]));

describeUnless([missingShared, missingPrograms("helm", "kustomize")], "the server on other projects' manifests", () => {
  const projects = [
    "envoy-ai-gateway",
    "flux-example",
    "kube-prometheus",
    "kuberay",
    "kubernetes-examples",
    "microservices-demo",
  ];
  it.each(projects)("publishes the command's findings: %s", (project) =>
    compare(shared(`corpus/manifests/${project}`), ["--crd", shared("corpus/crds")]),
  );
});
