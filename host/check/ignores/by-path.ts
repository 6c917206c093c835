/** Hides the findings that `ignores` in wardpack.yaml covers. */
import { resolve } from "node:path";
import type { Config } from "../../config/config.ts";
import { IgnoreList } from "../../input/ignores.ts";
import type { Coverage } from "../coverage.ts";
import type { Results } from "../results.ts";
import type { Ignore, RuleNames } from "./ignore.ts";

/** Gives the entries' ignores, marked as used or not. */
export async function hideByPath(
  results: Results,
  config: Config,
  coverage: Coverage,
  names: RuleNames,
): Promise<Ignore[]> {
  const { text, folder } = config;
  if (!text || config.ignores.length === 0) return [];
  const { offsetOfPointer } = await import("../../input/yaml/pointer.ts");
  const mayServeElsewhere = results.errors.length > 0 || !coverage.reaches(folder);
  const entries = config.ignores.map(({ paths, rules, reason }, index) => {
    const place = { file: text.file, ...text.position(offsetOfPointer(text.bytes, `/ignores/${index}`)) };
    const ignores = rules.map(
      (name): Ignore => ({ by: "path", ...place, name, reason, isUsed: false, mayServeElsewhere }),
    );
    return { list: new IgnoreList(folder, paths), ignores };
  });
  const byFile = new Map<string, Ignore[]>();
  results.hide(({ file, rule }) => {
    if (!byFile.has(file))
      byFile.set(
        file,
        entries.flatMap(({ list, ignores }) => (list.verdict(resolve(file), false) ? ignores : [])),
      );
    const ignore = byFile.get(file)?.find(({ name }) => names.of(name).has(rule));
    if (ignore) ignore.isUsed = true;
    return ignore;
  });
  return entries.flatMap(({ ignores }) => ignores);
}
