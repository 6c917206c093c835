/** Finds, for a finding in Kustomize's output, the same one in the resource file as that is written. */
import { fileInput } from "../../../input/file-input.ts";
import type { Input, InputSet } from "../../../input/inputs.ts";
import { isWithin, realPath } from "../../../input/render/scope.ts";
import type { Finding, Rendering, Results } from "../../results.ts";

const NOT_AS_WRITTEN = "it arises only in Kustomize's output; edit the patch or the kustomization";
const NOT_EVERYWHERE = "only some of the overlays that use the file have it; edit the file or patch them";
const NOT_GIVEN = "the file lies outside the given paths; check a folder that holds it";

/** Without the indexes of items, which a patch may reorder. */
function keyOf({ file, object, writtenName, rule, message, fix }: Finding): string {
  const { kind, namespace = "", name = "" } = { ...object, ...writtenName };
  return JSON.stringify([file, kind, namespace, name, rule, message, fix?.safe, fix?.patch.replace(/\/\d+\b/g, "/")]);
}

export class Resources {
  readonly inputs = new Map<string, Input>();
  readonly #users = new Map<string, Set<Rendering>>();
  readonly #given: string[];

  constructor(sets: InputSet[], paths: string[]) {
    this.#given = paths.map(realPath);
    for (const { file, rendered } of sets.flat()) {
      if (rendered) this.#users.set(file, (this.#users.get(file) ?? new Set<Rendering>()).add(rendered.by));
    }
  }

  /** Gives each finding's twin, if it has one, and the others their obstacles. */
  async twinsOf(findings: Finding[], check: (set: InputSet) => Promise<Results>): Promise<Map<Finding, Finding>> {
    const candidates = findings.filter((finding) => {
      const obstacle = this.#obstacleTo(finding);
      if (finding.fix) finding.fix.obstacle = obstacle ?? NOT_AS_WRITTEN;
      return obstacle === undefined;
    });
    const twins = new Map<Finding, Finding>();
    if (candidates.length === 0) return twins;
    const files = [...new Set(candidates.map(({ file }) => file))];
    const written = new Map(
      (await check(files.map((file) => this.#inputOf(file)))).findings.map((twin) => [keyOf(twin), twin]),
    );
    for (const finding of candidates) {
      const twin = written.get(keyOf(finding));
      if (twin) twins.set(finding, twin);
    }
    return twins;
  }

  #inputOf(file: string): Input {
    if (!this.inputs.has(file)) this.inputs.set(file, fileInput({ path: file, isNamed: true }));
    return this.inputs.get(file) as Input;
  }

  #obstacleTo({ file, input, writtenName, renderings = [] }: Finding): string | undefined {
    if (!writtenName || file !== input?.file) return NOT_AS_WRITTEN;
    if (renderings.length < (this.#users.get(file)?.size ?? 0)) return NOT_EVERYWHERE;
    const path = realPath(file);
    return this.#given.some((given) => isWithin(given, path)) ? undefined : NOT_GIVEN;
  }
}
