/** Has the pipeline judge files as an update of a Git revision, of a cluster, or of both. */

import { ADMISSION_POLICY_RULE, IMMUTABLE_RULE } from "../model/catalogue.ts";
import type { Remote } from "../render/remote.ts";
import { groupedBy } from "../util/lists.ts";
import { getOrSet } from "../util/once.ts";
import type { Revision } from "../workspace/revision.ts";
import { typeOf } from "../workspace/workspace.ts";
import { PinWatch, targetIn, valueSetsIn } from "./base.ts";
import { type Collected, configOf } from "./collect.ts";
import { Comparison } from "./comparison.ts";
import { markFoundInBase, markStanding } from "./old-findings.ts";
import type { FileTarget, Update, Updates } from "./options.ts";
import { Pipeline } from "./pipeline.ts";
import { judgeRemoved, removedInputs } from "./removals.ts";

export class FileUpdates implements Updates {
  /** The present input has to be fetched through this. */
  readonly remote: Remote;
  readonly #pins: PinWatch;
  /** Fixes have the input judged again, against the same base. */
  readonly #rendered = new Map<string, Promise<{ earlier: Pipeline; before: Collected }>>();

  constructor(
    private readonly base: Revision | undefined,
    remote: Remote,
  ) {
    this.#pins = new PinWatch(remote);
    this.remote = this.#pins.present;
  }

  async compare(pipeline: Pipeline, target: FileTarget, collected: Collected): Promise<Update> {
    const { base } = this;
    const { cluster, modules } = pipeline.services;
    // Naming a file that the change deletes is no mistake.
    const isDeleted = (file: string): boolean =>
      target.paths.includes(file) && !typeOf(pipeline.workspace, file) && !!base && !!typeOf(base.workspace, file);
    collected.mayBeEmpty ||= collected.errors.some(({ file }) => isDeleted(file));
    collected.errors = collected.errors.filter(({ file }) => !isDeleted(file));

    const comparison = await Comparison.of(collected, modules.newReader());
    const isCompared =
      cluster &&
      (base || pipeline.options.admission || (await pipeline.runs([IMMUTABLE_RULE, ADMISSION_POLICY_RULE], collected)));
    const notes = isCompared ? await comparison.withCluster(cluster) : [];
    if (!base) {
      // A run that asks for no update's verdict shows the findings that the cluster lives with, too.
      const markOld = pipeline.options.admission ? markStanding : () => {};
      return { notes, markerFor: () => async (results) => markOld(results) };
    }
    const { earlier, before } = await getOrSet(this.#rendered, JSON.stringify(target), () =>
      this.#render(base, pipeline, target),
    );
    const { removals, changes } = await comparison.withBase(base, before, cluster === undefined);
    const removed = pipeline.options.admission ? [] : removedInputs(removals);
    for (const [input, old] of removed) collected.configs.set(input, configOf({ input: old }, before));
    const byConfig = groupedBy(removed, ([input]) => configOf({ input }, collected));
    return {
      notes,
      changes,
      configs: [...byConfig.keys()],
      addRemovals: (setup, results) => {
        const { excerpts } = pipeline.options;
        const inputs = (byConfig.get(setup.config) ?? []).map(([input]) => input);
        return judgeRemoved(inputs, setup, { excerpts, wantsIdentities: true, reader: setup.reader }, results);
      },
      markerFor: (config) => async (results, policyIndex, options) => {
        markStanding(results);
        const judge = (sets: Collected["sets"]) =>
          earlier.evaluateAlone(config, policyIndex, sets, { ...options, unseen: before.unseen });
        await markFoundInBase(results, before.sets, judge, cluster !== undefined);
      },
    };
  }

  async #render(
    base: Revision,
    pipeline: Pipeline,
    target: FileTarget,
  ): Promise<{ earlier: Pipeline; before: Collected }> {
    const { options, services, configs, workspace } = pipeline;
    const present = pipeline.renderContext([]);
    const earlier = new Pipeline(
      base.workspace,
      { ...options, baseline: { action: "none" } },
      { ...services, updates: undefined, remote: this.#pins.of(base), programOutputs: present.cache },
      { configs, releasesOf: valueSetsIn(base, present, options, services.modules.newReader) },
    );
    return { earlier, before: await earlier.collect(targetIn(base, target, workspace)) };
  }
}
