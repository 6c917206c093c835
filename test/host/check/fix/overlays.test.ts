/** A fix is held to kustomizations that the run was not given. */
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { changeBetween } from "../../../../host/fix/kustomize/changes.ts";
import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { deployment, withOnly } from "../../../support/rendering.ts";
import { describeUnless } from "../../../support/skip.ts";
import { obstaclesIn, read, renamed } from "./fixtures.ts";

const WEB = `${deployment("web")}      serviceAccount: dev\n`;
const BASE = { "base/kustomization.yaml": "resources: [web.yaml]\n", "base/web.yaml": WEB };
const PROD = "prod/kustomization.yaml";
const patching = (spec) =>
  `patches: [{patch: '{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, ${spec}}'}]`;
const ACCOUNT = patching('"spec": {"template": {"spec": {"serviceAccount": "prod"}}}');
const REPLICAS = patching('"spec": {"replicas": 3}');
const overlay = (more) => ({ ...BASE, [PROD]: `resources: [../base]\n${more}\n` });
const flux = (path, patches) =>
  `apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\nspec:\n  path: ${path}\n  ${patches}\n`;

function fixIn(root, args = ["base"], { folder = ".", env = undefined } = {}) {
  const report = checkJson(["--fix", ...args], { cwd: join(root, folder), env });
  return [read(root, "base/web.yaml"), obstaclesIn(report)];
}
const left = (cause) => [WEB, [expect.stringContaining(cause)]];
const FIXED = [renamed(WEB), []];

describeUnless([missingPrograms("kustomize")], "a file that an overlay uses", () => {
  it.each([
    [["base"], ".", {}],
    [["base/web.yaml"], ".", {}],
    [["--within", "base", "base/web.yaml"], ".", {}],
    [["--exclude", "prod"], ".", {}],
    [[], ".", { ".gitignore": "prod\n" }],
    [[], "base", {}],
    [[], "base", { ".git/HEAD": "", "base/.git": "gitdir: ../.git/modules/base\n" }],
    [[], "base", { ".git/HEAD": "", "base/.git/HEAD": "" }],
  ])("is left with %j in %s beside %j", (args, folder, more) => {
    expect(fixIn(folderWith({ ...overlay(ACCOUNT), ...more }), args, { folder })).toEqual(left(`${PROD} rests on`));
  });

  it("is in no diff", () => {
    expect(wardpack(["check", "--diff", "base"], { cwd: folderWith(overlay(ACCOUNT)) }).stdout).toBe("");
  });

  const account = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: dev}\n";
  const argo = `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\nspec:\n  source:\n    path: prod
    kustomize: {patches: [{patch: '[{op: remove, path: /spec/template/spec/serviceAccount}]'}]}\n`;
  it.each([
    [
      "it has no kustomization",
      { "base/web.yaml": WEB, [PROD]: `resources: [../base/web.yaml]\n${ACCOUNT}` },
      "rests on",
    ],
    [
      "a Component patches it",
      { ...overlay("components: [../c]"), "c/kustomization.yaml": `kind: Component\n${ACCOUNT}` },
      "rests on",
    ],
    [
      "the account is renamed",
      { ...BASE, [PROD]: "resources: [../base, a.yaml]\nnamePrefix: p-", "prod/a.yaml": account },
      "rests on",
    ],
    ["it is a patch", { ...BASE, [PROD]: "patches: [{path: ../base/web.yaml}]" }, "as a patch"],
    [
      "a generator reads it",
      { ...BASE, [PROD]: "configMapGenerator: [{name: a, files: [../base/web.yaml]}]" },
      "generator",
    ],
    ["the overlay is remote", overlay("components: [https://example.invalid/c]"), "--allow-remote"],
    ["the overlay's second document does not parse", overlay(`${ACCOUNT}\n---\n{{`), "is broken"],
    ["the overlay is broken", overlay("nonsense: 1"), "could not be built"],
    ["Flux patches the field", { ...BASE, "clusters/a.yaml": flux("./base", ACCOUNT) }, "clusters/a.yaml may patch"],
    ["Argo CD patches the field", { ...overlay(""), "apps/a.yaml": argo }, "apps/a.yaml may patch"],
  ])("is left if %s", (_, files, cause) => {
    expect(fixIn(folderWith(files))).toEqual(left(cause));
  });

  it.each([
    ["patches another field", overlay(REPLICAS)],
    ["deletes the object", overlay(patching('"$patch": "delete"'))],
    [
      "is Flux's, for another field or path",
      { ...BASE, "a.yaml": `${flux("base", REPLICAS)}---\n${flux("b", ACCOUNT)}` },
    ],
  ])("is fixed if the overlay %s", (_, files) => {
    expect(fixIn(folderWith(files))).toEqual(FIXED);
  });

  it.each([
    ["../base", ACCOUNT, left("rests on")],
    ["../base", REPLICAS, FIXED],
    ["../base/web.yaml", ACCOUNT, left("rests on")],
    ["../base/web.yaml", REPLICAS, FIXED],
  ])("is followed through a link to %s", (target, patches, result) => {
    const root = folderWith({ ...BASE, [PROD]: `resources: [link]\n${patches}` });
    symlinkSync(target, join(root, "prod/link"));
    expect(fixIn(root)).toEqual(result);
  });

  it("is left if it is named by an absolute path", () => {
    const root = folderWith(overlay(""));
    writeFileSync(join(root, PROD), `resources: [${join(root, "base/web.yaml")}]\n${ACCOUNT}`);
    expect(fixIn(root)).toEqual(left("from a copy"));
  });
});

it("fixes without Kustomize only what no kustomization changes", () => {
  const options = { env: withOnly() };
  expect(fixIn(folderWith(overlay(ACCOUNT)), ["--no-render"], options)).toEqual(left("--no-render"));
  expect(fixIn(folderWith(overlay(ACCOUNT)), ["base/web.yaml"], options)).toEqual(left("could not be built"));
  expect(fixIn(folderWith(overlay("")), ["--no-render"], options)).toEqual(FIXED);
});

it("tells a variable that has moved from one that has only gone", () => {
  const env = (names) => ({ env: [...names].map((name) => ({ name })) });
  expect(changeBetween(env("AACB"), env("ACB"))).toBe(changeBetween(env("AAB"), env("AB")));
  expect(changeBetween(env("AACB"), env("ABC"))).not.toBe(changeBetween(env("AAB"), env("AB")));
});
