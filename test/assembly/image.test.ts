/** Image references, seen through the rule that reports a valid one without a fixed tag. */
import { expect, it } from "vitest";
import { checkObjects } from "../support/modules.ts";
import { container, pod } from "../support/objects.ts";

const DIGEST = `sha256:${"0a".repeat(32)}`;

function isMoving(image: string) {
  return checkObjects([pod({ containers: [container({ image })] })], {}, { select: ["image-tag-latest"] }).length > 0;
}

it.each([
  "nginx",
  "nginx:latest",
  "localhost:5000/ray",
  "[::1]:5000/ray",
  "10.0.0.1/ray",
  "Registry/a",
  "a.io/b__c/d--e/f.g_h",
])("finds no fixed tag in %s", (image) => expect(isMoving(image)).toBe(true));

it.each(["localhost:5000", "r.example:5000/ray:2.9.3-gpu", `ray@${DIGEST}`, `ray:latest@${DIGEST}`, "a:_"])(
  "finds a tag or digest in %s",
  (image) => expect(isMoving(image)).toBe(false),
);

it.each([
  "Nginx",
  "a:",
  "a//b",
  "a/",
  "a___b",
  "a..b",
  "a-",
  "a@",
  "$IMG",
  "-a.io/b",
  "a.io:x/b",
  "0a".repeat(32),
  "a".repeat(256),
])("takes %s for no reference", (image) => expect(isMoving(image)).toBe(false));
