import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "../host/installation.ts";
import { generatedPages } from "../scripts/docs/pages.ts";

const read = (path: string) =>
  existsSync(join(packageRoot, path)) ? readFileSync(join(packageRoot, path), "utf8") : "";
const pagesIn = (folder: string) =>
  readdirSync(join(packageRoot, folder)).flatMap((file) => (file.endsWith(".md") ? [`${folder}/${file}`] : []));

it("has the generated pages up to date; run npm run docs", () => {
  const pages = generatedPages(packageRoot);
  expect([...pages].flatMap(([path, text]) => (read(path) === text ? [] : [path]))).toEqual([]);
  expect(pagesIn("docs/rules").filter((path) => !pages.has(path))).toEqual([]);
});

it("has no broken link between pages", () => {
  const links = ["README.md", ...pagesIn("docs"), ...pagesIn("docs/guides"), "docs/rules/README.md"].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((path) => !existsSync(join(packageRoot, path)))).toEqual([]);
});
