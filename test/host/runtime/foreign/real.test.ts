import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { creationOf, Resources } from "../../../../host/foreign/request.ts";
import { jsonForPolicy } from "../../../../host/foreign/stored-form.ts";
import { checkJson, folderWith } from "../../../support/cli.ts";
import { kwctl } from "../../../support/kubewarden.ts";
import { manifest, stream } from "../../../support/manifests.ts";
import { missingPrograms } from "../../../support/programs.ts";
import { describeUnless } from "../../../support/skip.ts";

const FOLDER = process.env.FOREIGN_POLICIES;

const pod = (name: string, container: object, labels = {}) =>
  manifest("v1", "Pod", `shop/${name}`, {
    metadata: { labels },
    spec: { containers: [{ name: "app", image: "app:1", resources: { limits: { cpu: 1 } }, ...container }] },
  });
const PODS = [
  pod("plain", {}, { owner: "shop" }),
  pod("privileged", { securityContext: { privileged: true, allowPrivilegeEscalation: true, runAsUser: 0 } }),
];

describeUnless([FOLDER ? undefined : "FOREIGN_POLICIES is not set", missingPrograms("kwctl")], "a real policy", () => {
  const files = readdirSync(FOLDER as string).filter((file) => file.endsWith(".wasm"));

  it.each(files)("%s gives the verdicts that it gives in kwctl", { timeout: 300_000 }, (file) => {
    const module = resolve(FOLDER as string, file);
    const settingsFile = module.replace(/wasm$/, "json");
    const settings = existsSync(settingsFile) ? readFileSync(settingsFile, "utf8") : "{}";
    const cwd = folderWith({
      "a.yaml": stream(...PODS),
      "wardpack.yaml": JSON.stringify({ policies: [{ module, settings: JSON.parse(settings), timeout: 60 }] }),
    });
    const { findings, errors } = checkJson([join(cwd, "a.yaml")], { cwd });
    expect(errors).toEqual([]);
    for (const object of PODS) {
      const name = { apiVersion: "v1", kind: "Pod", namespace: "shop", name: object.metadata.name as string };
      const request = jsonForPolicy(creationOf(name, JSON.stringify(object), new Resources().of(name)));
      const { stdout } = kwctl("run", ["-r", "-", "--settings-json", settings, module], request);
      const { allowed, status, patch } = JSON.parse(stdout);
      const own = (severity: string): string[] =>
        findings
          .filter(
            (finding: { severity: string; object: typeof name }) =>
              finding.severity === severity && finding.object.name === name.name,
          )
          .map(({ message }: { message: string }) => message);
      expect(own("error")).toEqual(allowed ? [] : [status.message]);
      expect(own("info")).toHaveLength(patch ? 1 : 0);
    }
  });
});
