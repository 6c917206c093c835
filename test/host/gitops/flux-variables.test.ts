import { expect, it } from "vitest";
import { folderWith, wardpack } from "../../support/cli.ts";
import { claim, configMap, fluxKustomization, manifest, renderedFrom, verdictOn } from "../../support/gitops.ts";
import { missingPrograms } from "../../support/programs.ts";
import { deployment, PRIVILEGED } from "../../support/rendering.ts";
import { describeUnless } from "../../support/skip.ts";

const ENCRYPTED = "ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]";
const from = (...names: string[]) => ({
  substituteFrom: names.map((each) => ({ kind: each.split(" ")[0], name: each.split(" ")[1] })),
});
const using = (postBuild: object | undefined, object: string, more = {}) => ({
  "ks.yaml": fluxKustomization("app", "./app", { postBuild }),
  "app/object.yaml": object,
  ...more,
});

describeUnless([missingPrograms("kustomize")], "postBuild", () => {
  it("points at the variable that gives a wrong value, and at the use of one that is undefined", () => {
    const { findings } = verdictOn(
      using({ substitute: { APPP: "data", SIZE: "10GB" } }, claim("${APP}", "${SIZE:=5Gi}")),
    );
    expect(findings).toEqual([
      "flux-variable-undefined app/object.yaml: name: ${APP}",
      "quantity-invalid ks.yaml: SIZE: 10GB",
    ]);
  });

  it("points at the default where that is what is wrong", () => {
    const { findings } = verdictOn(using({ substitute: { A: "a" } }, claim("data", "${SIZE:=5GB}")));
    expect(findings).toEqual(["quantity-invalid app/object.yaml: storage: ${SIZE:=5GB}"]);
  });

  it("points at the variable that gives an image its tag", () => {
    const { findings } = verdictOn(using({ substitute: { TAG: "latest" } }, deployment("web", "", "nginx:${TAG}")));
    expect(findings).toEqual(["image-tag-latest ks.yaml: TAG: latest"]);
  });

  it("lets later sources win, and finds them wherever the cluster gets them from", () => {
    const { findings } = verdictOn({
      "ks.yaml":
        fluxKustomization("app", "./app", { postBuild: from("ConfigMap a", "ConfigMap b") }) +
        fluxKustomization("vars", "./vars"),
      "vars/a.yaml": configMap("flux-system/a", { SIZE: "1Gi" }),
      "app/b.yaml": configMap("flux-system/b", { SIZE: "2GB" }),
      "app/data.yaml": claim("data", "${SIZE}"),
    });
    expect(findings).toEqual(["quantity-invalid app/b.yaml: SIZE: 2GB"]);
  });

  it("finds nothing that rests on a Secret of the cluster, and all else", () => {
    const objects = `${claim("${APP}", "${SIZE:=unset}")}---\n${deployment("web", PRIVILEGED, "${IMAGE}")}`;
    const { findings, status } = verdictOn(using(from("Secret absent"), objects));
    expect([status, findings]).toEqual([1, ["privileged-container app/object.yaml: privileged: true"]]);
  });

  it("knows the names in an encrypted Secret, and not their values", () => {
    const secret = manifest("v1", "Secret", "flux-system/vars", {
      stringData: { SIZE: ENCRYPTED },
      sops: { mac: ENCRYPTED },
    });
    const { findings } = verdictOn(using(from("Secret vars"), claim("${APP}", "${SIZE}"), { "vars.yaml": secret }));
    expect(findings).toEqual(["flux-variable-undefined app/object.yaml: name: ${APP}"]);
  });

  it("follows a long chain of them, to the line of a generator's file", () => {
    const link = (index: number) => [
      [
        `ks${index}.yaml`,
        fluxKustomization(`link${index}`, `./link${index}`, { postBuild: from(`ConfigMap vars${index}`) }),
      ],
      [
        `link${index}/a.yaml`,
        index < 6 ? configMap(`flux-system/vars${index + 1}`, { SIZE: "${SIZE}" }) : claim("data", "${SIZE}"),
      ],
    ];
    const { findings } = verdictOn({
      ...Object.fromEntries([1, 2, 3, 4, 5, 6].flatMap(link)),
      "vars/kustomization.yaml":
        "configMapGenerator: [{name: vars1, envs: [a.env], options: {disableNameSuffixHash: true}}]\n",
      "vars/a.env": "A=a\nSIZE=10GB\n",
    });
    expect(findings).toEqual(["quantity-invalid vars/a.env: SIZE=10GB"]);
  });

  it("fails on a source that misses its ConfigMap by a typo", () => {
    const files = using(from("ConfigMap varz"), claim("data", "${SIZE}"), {
      "vars.yaml": configMap("flux-system/vars", {}),
    });
    expect(verdictOn(files).unrendered).toEqual(["ks.yaml: name: varz"]);
  });

  it("takes nothing from the settings where every source is known", () => {
    const files = using({ substitute: { A: "a" } }, claim("data", "${SIZE}"), {
      "wardpack.yaml": "variables: {SIZE: 1Gi}\n",
    });
    expect(verdictOn(files).findings).toEqual(["flux-variable-undefined app/object.yaml: storage: ${SIZE}"]);
  });

  it("points into a block of text and into a generator's file", () => {
    const files = using({ substitute: { A: "a" } }, configMap("a", { run: "echo $${HOME}\ncd ${HOME}\n" }), {
      "app/kustomization.yaml": "resources: [object.yaml]\nconfigMapGenerator: [{name: b, files: [board.txt]}]\n",
      "app/board.txt": "title\nsource ${DS}\n",
    });
    expect(verdictOn(files).findings).toEqual([
      "flux-variable-undefined app/board.txt: source ${DS}",
      "flux-variable-undefined app/object.yaml: cd ${HOME}",
    ]);
  });

  it("takes a reference to a secret store for unknown", () => {
    const secret = manifest("v1", "Secret", "flux-system/vars", { stringData: { SIZE: "op://vault/item/size" } });
    expect(verdictOn(using(from("Secret vars"), claim("data", "${SIZE}"), { "vars.yaml": secret })).findings).toEqual(
      [],
    );
  });

  it("takes what the repository lacks from the settings", () => {
    const files = using(from("Secret absent"), claim("data", "${SIZE}"), {
      "wardpack.yaml": "variables:\n  SIZE: 10GB\n",
    });
    expect(verdictOn(files).findings).toEqual(["quantity-invalid wardpack.yaml: SIZE: 10GB"]);
  });

  it("makes an error of a variable that nothing substitutes, but only where the server refuses it", () => {
    const { report } = verdictOn(
      using(undefined, claim("data", "${SIZE}") + configMap("script", { run: "echo ${HOME}" })),
    );
    expect(report.findings.map(({ rule, severity }) => [rule, severity])).toEqual([["quantity-invalid", "error"]]);
  });

  it("passes no variable on to a child", () => {
    const { findings } = verdictOn({
      "ks.yaml": fluxKustomization("root", "./teams", { postBuild: { substitute: { APP: "data", SIZE: "10GB" } } }),
      "teams/ks.yaml": fluxKustomization("team", "./app", { postBuild: { substitute: { CAPACITY: "${SIZE}" } } }),
      "app/data.yaml": claim("${APP}", "${CAPACITY}"),
    });
    expect(findings).toEqual([
      "flux-variable-undefined app/data.yaml: name: ${APP}",
      "quantity-invalid ks.yaml: SIZE: 10GB",
    ]);
  });

  it.each([
    ["an expression that does not parse", { substitute: { A: "a" } }, "${a.b}", "app/object.yaml: a: ${a.b}"],
    ["a value that breaks the YAML", { substitute: { A: "a: b: c" } }, "${A}", 'ks.yaml: A: "a: b: c"'],
    ["a key that is no name", { substitute: { "ca.crt": "a" } }, "a", "ks.yaml: ca.crt: a"],
  ])("fails on %s, at its line", (_, postBuild, a, place) => {
    const { unrendered, status } = verdictOn(using(postBuild, configMap("a", { a })));
    expect([status, unrendered]).toEqual([2, [place]]);
  });

  it("prints no value of a Secret", () => {
    const secret = manifest("v1", "Secret", "flux-system/vars", { data: { SIZE: btoa("hunter2-GB") } });
    const cwd = folderWith(
      using(from("Secret vars"), claim("data", "${SIZE}") + claim("other", "${SIZE:0:7}"), { "vars.yaml": secret }),
    );
    const outputs = [["check"], ["check", "--format", "sarif"], ["render"]].map(
      (args) => wardpack(args, { cwd }).stdout,
    );
    expect(outputs[0]).toContain("quantity-invalid");
    expect(outputs.filter((text) => /hunter2|aHVudGVyMi/.test(text))).toEqual([]);
    expect(renderedFrom(cwd, ["--show-secrets"])["PersistentVolumeClaim data"].spec.resources.requests.storage).toBe(
      "hunter2-GB",
    );
  });

  it("fails on a Secret that stays encrypted", () => {
    const secret = manifest("v1", "Secret", "db", { data: { password: ENCRYPTED }, sops: { mac: ENCRYPTED } });
    const statusWith = (spec: object) =>
      verdictOn({ "ks.yaml": fluxKustomization("app", "./app", spec), "app/db.yaml": secret }).status;
    expect([statusWith({}), statusWith({ decryption: { provider: "sops" } })]).toEqual([2, 0]);
  });
});
