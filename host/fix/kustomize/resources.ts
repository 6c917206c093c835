/** Finds, for a finding in Kustomize's output, the same one in the resource file as that is written. */
import { ruleKeyOf } from "../../model/identity.ts";
import type { InputSet } from "../../model/input.ts";
import type { Finding } from "../../model/results.ts";
import { realPath } from "../../system/disk.ts";
import { isWithin } from "../../util/paths.ts";

const NOT_AS_WRITTEN = "it arises only in Kustomize's output; edit the patch or the kustomization";
const NOT_EVERYWHERE = "only some of the overlays that use the file have it; edit the file or patch them";
const NOT_GIVEN = "the file lies outside the given paths; check a folder that holds it";

/** The indexes of items are left out, since a patch may reorder them. */
function twinKeyOf(finding: Finding): string {
  const { message, fix } = finding;
  return JSON.stringify([ruleKeyOf(finding), message, fix?.safe, fix?.patch.replace(/\/\d+\b/g, "/")]);
}

export class Resources {
  readonly #users = new Map<string, Set<string>>();
  readonly #given: string[];

  constructor(sets: InputSet[], paths: string[]) {
    this.#given = paths.map(realPath);
    for (const { file, rendered } of sets.flat()) {
      if (rendered && !rendered.isTemplated)
        this.#users.set(file, (this.#users.get(file) ?? new Set<string>()).add(JSON.stringify(rendered.by)));
    }
  }

  /** Gives each finding's twin, if it has one, and the others their obstacles. */
  async twinsOf(
    findings: Finding[],
    findAsWritten: (findings: Finding[]) => Promise<Finding[]>,
  ): Promise<Map<Finding, Finding>> {
    const candidates = findings.filter((finding) => {
      const obstacle = this.#obstacleTo(finding);
      if (finding.fix) finding.fix.obstacle = obstacle ?? NOT_AS_WRITTEN;
      return obstacle === undefined;
    });
    const twins = new Map<Finding, Finding>();
    if (candidates.length === 0) return twins;
    const written = new Map((await findAsWritten(candidates)).map((twin) => [twinKeyOf(twin), twin]));
    for (const finding of candidates) {
      const twin = written.get(twinKeyOf(finding));
      if (twin) twins.set(finding, twin);
    }
    return twins;
  }

  #obstacleTo({ file, input, writtenName, renderings = [] }: Finding): string | undefined {
    if (!writtenName || file !== input?.file) return NOT_AS_WRITTEN;
    if (renderings.length < (this.#users.get(file)?.size ?? 0)) return NOT_EVERYWHERE;
    const path = realPath(file);
    return this.#given.some((given) => isWithin(given, path)) ? undefined : NOT_GIVEN;
  }
}
