import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { shared } from "./shared.ts";

/** The YAML files of a folder of real manifests. */
export function corpusFiles(name: "manifests" | "crds"): Buffer[] {
  const folder = shared(`corpus/${name}`);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => /\.ya?ml$/.test(path));
  return paths.sort().map((path) => readFileSync(join(folder, path)));
}

export function suiteTexts(): string[] {
  const lines = readFileSync(shared("corpus/yaml-test-suite.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line).yaml);
}
