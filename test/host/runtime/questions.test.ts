/** The host asks a module what its settings and rules mean. */
import { expect, it } from "vitest";
import { imagePartOf, ruleJson } from "../../../host/model/catalogue.ts";
import { readRuleHeader } from "../../../host/pack/compiler/rule-header.ts";
import { Checker } from "../../../host/runtime/checker.ts";
import { allModule } from "../../support/modules.ts";

it.each([
  [undefined, 7],
  [[], 0],
  [["system:kube-controller-manager"], 7],
  [["system:serviceaccount:kube-system:*"], 7],
  [["system:serviceaccount:ray:operator"], 0],
])("the controllers %j exempt the objects of %i kinds of owner", (controllers, count) => {
  const checker = new Checker(allModule);
  checker.begin(JSON.stringify({ controllers }), "{}");
  expect(checker.exemptOwners()).toHaveLength(count);
});

it("a controller's service account exempts only its own kind", () => {
  const checker = new Checker(allModule);
  checker.begin('{"controllers": ["system:serviceaccount:kube-system:daemon-set-controller"]}', "{}");
  expect(checker.exemptOwners()).toEqual(["apps/DaemonSet"]);
});

it("a rule's @image-part wins over its name, and reaches the catalogue but not the list of rules", () => {
  const partOf = (name: string, tag = "") => {
    const header = `/**\n * Finds.\n *\n * Why.\n *\n * @severity error\n * @mend So.\n * @exempt Never.\n${tag} */`;
    const source = `${header}\nexport function check(container: Container, report: Report): void {}`;
    return imagePartOf(readRuleHeader(`assembly/rules/own/${name}.ts`, source));
  };
  expect([partOf("not-semver"), partOf("tag-not-semver")]).toEqual(["name", "tag"]);
  expect(partOf("not-semver", " * @image-part tag\n")).toBe("tag");
  expect(partOf("old-version-registry", " * @image-part name\n")).toBe("name");
  expect(() => partOf("a", " * @image-part digest\n")).toThrow('@image-part: expected "name" or "tag"');
  const rule = allModule.catalogue.rules.find(({ name }) => name === "image-tag-latest");
  expect(rule.imagePart).toBe("tag");
  expect(ruleJson(rule)).not.toHaveProperty("imagePart");
});
