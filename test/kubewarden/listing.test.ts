import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { packageRoot, packFolder } from "../../host/installation.ts";
import { listingOf } from "../../host/pack/compiler/listing.ts";
import { readPolicies, readRules } from "../../host/pack/compiler/pack.ts";
import { readPackInfo } from "../../host/pack/compiler/pack-info.ts";
import { folderWith } from "../support/cli.ts";
import { foreignPolicy, replying } from "../support/foreign-policy.ts";
import { kwctl, moduleFile } from "../support/kubewarden.ts";
import { missingPrograms } from "../support/programs.ts";
import { describeUnless } from "../support/skip.ts";

const policies = readPolicies(packageRoot, readRules(packageRoot));

const PUBLISHED = {
  license: "Apache-2.0",
  homepage: "https://example.com",
  repository: { type: "git", url: "git+https://ann:token@git.example.com/acme/rules.git" },
  author: "Acme, Inc. <rules@example.com> (https://example.com)",
  wardpack: { registry: "registry.example.com/acme", released: "2026-01-31" },
};

function packInfo(fields: object) {
  return readPackInfo(
    folderWith({ "package.json": JSON.stringify({ name: "@acme/own", version: "1.2.0", ...fields }) }),
  );
}

function kwctlOutput(...call: Parameters<typeof kwctl>) {
  const { status, stdout, stderr } = kwctl(...call);
  expect(status, stderr).toBe(0);
  return stdout;
}

describe("a policy's listing", () => {
  it.each(policies)("names every rule of $name in its README", ({ name, rules }) => {
    const rows = readFileSync(join(packFolder, name, "README.md"), "utf8").matchAll(/^\| `(.+?)`/gm);
    expect([...rows].map((row) => row[1])).toEqual(rules.map((rule) => rule.name));
  });

  it("makes up no address or date, and says what it lacks", () => {
    const files = listingOf(policies[0], packInfo({}));
    expect(files["metadata.yml"] + files["README.md"]).not.toMatch(/ociUrl|registry:\/\/|policy\.(source|url)/);
    expect(files["artifacthub-pkg.yml"]).toMatch(/^# .*wardpack.registry and wardpack.released/);
    expect(files["artifacthub-pkg.yml"]).not.toMatch(/createdAt|containersImages|homeURL|links/);
  });

  it.each([
    [PUBLISHED.repository, "https://git.example.com/acme/rules"],
    ["acme/rules", "https://github.com/acme/rules"],
    ["gitlab:acme/rules", "https://gitlab.com/acme/rules"],
    ["git@example.com:acme/rules.git", undefined],
    ["../rules", undefined],
  ])("takes the repository %j for the source %s", (repository, source) => {
    expect(packInfo({ repository }).source).toBe(source);
  });

  it.each([
    [{ registy: "a" }, 'did you mean "registry"'],
    [{ registry: "acme/rules" }, "package.json: wardpack.registry: acme/rules: the address must start"],
    [{ released: "2026-02-30" }, "wardpack.released: expected a day as YYYY-MM-DD"],
    [{ released: "01/02/2026" }, "wardpack.released: expected a day as YYYY-MM-DD"],
  ])("refuses %j", (wardpack, message) => {
    expect(() => packInfo({ wardpack })).toThrow(message);
  });
});

describeUnless([missingPrograms("kwctl")], "a policy's listing in kwctl", () => {
  it.each(policies)("annotates a bare module with what $name holds", ({ name }) => {
    const folder = folderWith({
      "bare.wasm": foreignPolicy({ validate: (text) => replying(text, { accepted: true }) }),
    });
    const [metadata, readme] = ["metadata.yml", "README.md"].map((file) => join(packFolder, name, file));
    const annotated = join(folder, "annotated.wasm");
    kwctlOutput("annotate", ["-m", metadata, "-u", readme, "-o", annotated, join(folder, "bare.wasm")]);
    const [theirs, ours] = [annotated, moduleFile(name)].map((file) =>
      parse(kwctlOutput("inspect", ["-o", "yaml", file])),
    );
    const added = {
      "io.kubewarden.kwctl": expect.any(String),
      "io.kubewarden.policy.usage": readFileSync(readme, "utf8"),
    };
    expect(theirs).toEqual({ ...ours, annotations: { ...ours.annotations, ...added } });
  });

  it.each(policies)("has the Artifact Hub file that kwctl makes for $name", (policy) => {
    const files = listingOf(policy, packInfo(PUBLISHED));
    const theirs = kwctlOutput("scaffold", ["artifacthub", "-m", join(folderWith(files), "metadata.yml")]);
    // kwctl reads the clock, names Kubewarden as the provider, and has its own words for installing.
    const essence = (text: string) => {
      const { createdAt, provider, install, annotations, ...fields } = parse(text);
      const values = Object.entries<string>(annotations).map(([key, yaml]) => [key, parse(yaml)]);
      const asSets = values.map(([key, value]) => [key, Array.isArray(value) ? new Set(value) : value]);
      return { ...fields, image: /registry:\S+/.exec(install)?.[0], annotations: Object.fromEntries(asSets) };
    };
    expect(essence(files["artifacthub-pkg.yml"])).toEqual(essence(theirs));
    expect(parse(files["artifacthub-pkg.yml"]).createdAt).toBe("2026-01-31T00:00:00Z");
  });
});
