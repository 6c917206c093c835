/** Reads a checkout of kubescape/regolibrary. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { objectsIn, type TestSet, textOf } from "./test-set.ts";

export function kubescapeTests(checkout: string): TestSet {
  const json = (file: string) => JSON.parse(textOf(join(checkout, file)));
  const filesIn = (folder: string, pattern: string) =>
    globSync(pattern, { cwd: join(checkout, folder) })
      .sort()
      .map((file) => join(folder, file));
  const folderOfRule = new Map<string, string>(
    filesIn("rules", "*/rule.metadata.json").map((file) => [json(file).name, dirname(file)]),
  );

  /** A test with a `data.json` has settings of its own. Kubescape's runner reads each input's first document only. */
  function testsOf(rule: string) {
    const folder = folderOfRule.get(rule);
    if (!folder) throw new Error(`no folder of ${checkout} holds the rule ${rule}`);
    return filesIn(folder, "test/*/expected.json")
      .map(dirname)
      .filter((test) => !existsSync(join(checkout, test, "data.json")))
      .map((test) => ({
        source: test,
        objects: filesIn(test, "input/*").flatMap((file) => objectsIn(textOf(join(checkout, file))).slice(0, 1)),
        flagged: [json(join(test, "expected.json")) ?? []].flat().length > 0,
      }))
      .filter(({ objects }) => objects.length > 0);
  }

  const controls: { controlID: string; rulesNames: string[] }[] = filesIn("controls", "*.json").map(json);
  return {
    checks: controls.map(({ controlID }) => controlID),
    verdicts: controls.flatMap(({ controlID, rulesNames }) =>
      rulesNames.flatMap(testsOf).map((test) => ({ check: controlID, ...test })),
    ),
  };
}
