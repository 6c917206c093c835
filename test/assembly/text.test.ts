/** The module handles text a vector at a time, so each length and each position is a case of its own. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { checkObjects } from "../support/modules.ts";
import { pod } from "../support/objects.ts";

const LENGTHS = Array.from({ length: 35 }, (_, index) => index + 1);

function withAt(text: string, index: number, character: string) {
  return text.slice(0, index) + character + text.slice(index + 1);
}

function findings(rule: string, ...objects: object[]) {
  return checkObjects(objects, {}, { select: [rule] });
}

it.each(["~", "/", "é", "😀"])("points at and quotes a key with %s in any place", (odd) => {
  const keys = LENGTHS.flatMap((length) =>
    LENGTHS.slice(0, length).map((at) => withAt("k".repeat(length), at - 1, odd)),
  );
  const labels = Object.fromEntries(keys.map((key) => [key, `-${key}`]));
  const found = findings("label-invalid", pod({}, { labels }));
  for (const key of keys) {
    const pointer = `/metadata/labels/${key.replace("~", "~0").replace("/", "~1")}`;
    const messages = found.filter(({ path }) => path === pointer).map(({ message }) => message);
    expect(messages.join(), key).toContain(`to "-${key}"`);
  }
});

it("takes a whole word of a list, and no part of one or run of several", () => {
  const operators = ["In", "NotIn", "Exists", "DoesNotExist", "I", "n", "Not", "Exist", "NotExist", "In NotIn", "In "];
  const matchExpressions = operators.map((operator) => ({
    key: "app",
    operator,
    values: operator.endsWith("In") ? ["a"] : [],
  }));
  const spec = { podSelector: { matchExpressions } };
  const policy = { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy", metadata: { name: "web" }, spec };
  const refused = findings("label-invalid", policy).filter(({ path }) => path.endsWith("/operator"));
  expect(refused.map(({ path }) => operators[Number(path.split("/").at(-2))]).sort()).toEqual(
    operators.slice(4).sort(),
  );
});

it("tells names apart that differ in any one place", () => {
  const names = LENGTHS.map((length) => "a".repeat(length));
  const others = names.flatMap((name) => [...name].map((_, at) => withAt(name, at, "b")));
  const accounts = names.map((name) => ({
    apiVersion: "v1",
    kind: "ServiceAccount",
    metadata: { name, namespace: "shop" },
  }));
  const pods = [...names, ...others].map((name) => pod({ serviceAccountName: name }, { name }));
  const missing = findings("service-account-missing", ...accounts, ...pods);
  expect(missing.map(({ object }) => object.name)).toEqual(others);
});

const NAME = "[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?";
const PART = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
const LABEL_KEY = new RegExp(`^(?:${PART}(?:\\.${PART})*/)?${NAME}$`);

it("holds label keys to Kubernetes' syntax", () => {
  const unit = fc.constantFrom("a", "a", "0", "abcdefg", "Z", "-", "_", ".", "/", " ");
  const keys = [...new Set(fc.sample(fc.string({ unit, minLength: 1, maxLength: 8 }), { seed: 1, numRuns: 3000 }))];
  const pods = keys.map((key) => pod({}, { name: key, labels: { [key]: "x" } }));
  const refused = findings("label-invalid", ...pods).map(({ object }) => object.name);
  expect(refused).toEqual(keys.filter((key) => !LABEL_KEY.test(key)));
  expect(keys.length - refused.length).toBeGreaterThan(100);
});
