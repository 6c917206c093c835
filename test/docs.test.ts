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

const anchorsIn = (page: string) =>
  Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it("has no broken link to a page or a heading", () => {
  const pages = ["README.md", "CHANGELOG.md", ...["docs", "docs/guides", "docs/rules"].flatMap(pagesIn)];
  const links = pages.flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g), ([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(packageRoot, target)) || (anchor && !anchorsIn(target).includes(anchor));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(isBroken)).toEqual([]);
});
