/** Sets the input beside an earlier state: a Git revision, a cluster, or both. */

import { isDeepStrictEqual } from "node:util";
import type { Reader } from "../model/checker.ts";
import { isUndeployed } from "../model/deployment.ts";
import { type Input, isAskedAbout } from "../model/input.ts";
import { maskedName, maskOf } from "../model/rendered-secrets.ts";
import { compareText, Results } from "../model/results.ts";
import { type ChangedObject, type Changes, type Past, previousVersions, writtenKey } from "../model/update.ts";
import { groupedBy } from "../util/lists.ts";
import type { Revision } from "../workspace/revision.ts";
import { errorsOnlyIn, unrenderedOnlyIn } from "./base.ts";
import type { ClusterSource } from "./cluster-rounds.ts";
import type { Collected } from "./collect.ts";
import { areRivals, type Inventory, inventoryOf, type Version } from "./inventory.ts";
import { pairsOf } from "./pairing.ts";
import { type Removal, removalsOf } from "./removals.ts";

function isSame(now: Version, old: Version): boolean {
  return now.json === old.json || isDeepStrictEqual(JSON.parse(now.json), JSON.parse(old.json));
}

function upgradeOf(now: Version, old: Version): Past["upgrade"] {
  const [own, other] = [now.input.rendered?.upstream, old.input.rendered?.upstream];
  if (!own || !other || !isDeepStrictEqual(own.given, other.given)) return undefined;
  return own.versions.find(({ value }, index) => value !== undefined && value !== other.versions[index]?.value);
}

function byInput(versions: Version[]): Map<Input, Version[]> {
  return groupedBy(versions, ({ input }) => input);
}

/** Tells the modules what each object of the input would update. `true` stands for the object itself. */
function givePrevious(input: Input, own: Version[], previousOf: (version: Version) => unknown): void {
  const pairs = own.flatMap((version) => {
    const previous = previousOf(version);
    return previous ? [[version.name, previous] as const] : [];
  });
  if (pairs.length > 0) input.delivery = { ...input.delivery, previous: previousVersions(pairs) };
}

function givePast(input: Input, own: Version[], pastOf: (version: Version) => Past | undefined): void {
  input.past = new Map(own.map((version) => [writtenKey(version.name), pastOf(version)]));
}

function changesOf(
  base: Revision,
  lists: Record<"added" | "changed" | "removed", Version[]>,
  all: Version[][],
): Changes {
  const shared = new Set(
    all.flatMap((versions) =>
      [...groupedBy(versions, ({ key }) => key)].flatMap(([key, { length }]) => (length > 1 ? key : [])),
    ),
  );
  const listed = (versions: Version[]): ChangedObject[] =>
    versions
      .filter(({ input }) => isAskedAbout(input) && !isUndeployed(input.delivery))
      .map(({ name, key, input, unit }) => {
        const mask = maskOf(input.rendered?.secrets);
        const object = { ...name, namespace: name.namespace || undefined };
        const target = shared.has(key) && unit.name !== input.file ? unit.name : undefined;
        return { object: mask ? maskedName(object, mask) : object, file: input.file, target: mask?.(target) ?? target };
      })
      .sort((a, b) => compareText(a.file, b.file));
  const { revision, commit } = base;
  const [added, changed, removed] = [listed(lists.added), listed(lists.changed), listed(lists.removed)];
  return { base: { revision, commit }, added, changed, removed };
}

export class Comparison {
  private constructor(
    private readonly now: Collected,
    private readonly present: Inventory,
    private readonly reading: Results,
    private readonly reader: Reader,
  ) {}

  static async of(now: Collected, reader: Reader): Promise<Comparison> {
    const reading = new Results();
    return new Comparison(now, await inventoryOf(now.sets, reader, () => reading), reading, reader);
  }

  /** What cannot be seen of the revision joins what cannot be seen of the input. */
  async withBase(
    base: Revision,
    before: Collected,
    givesPrevious: boolean,
  ): Promise<{ removals: Removal[]; changes: Changes }> {
    const { now, present } = this;
    // Git does not know what an ignored file held, but a fetched chart is taken to be the same.
    const isKnown = ({ file, rendered }: Input): boolean => rendered?.isTemplated === true || !base.isIgnored(file);
    const reading = new Results();
    const sets = before.sets.map((set) => set.filter(isKnown));
    const earlier = await inventoryOf(sets, this.reader, (input) => (isAskedAbout(input) ? reading : new Results()));
    const pairs = pairsOf(present, earlier);
    const changed = new Set([...pairs].flatMap(([version, old]) => (isSame(version, old) ? [] : version)));
    for (const [input, own] of byInput(earlier.versions)) givePast(input, own, (old) => ({ old, isChanged: false }));
    for (const [input, own] of byInput(present.versions.filter(({ input }) => !input.isContext))) {
      const olds = own.flatMap((version) => pairs.get(version) ?? []);
      givePast(input, own, (version) => {
        const [old, isChanged] = [pairs.get(version), changed.has(version)];
        return old && { old, isChanged, upgrade: isChanged ? upgradeOf(version, old) : undefined };
      });
      // A message may quote an old value.
      input.oldSecrets = olds.flatMap((old) => old.input.rendered?.secrets ?? []);
      const previousOf = (version: Version): unknown =>
        changed.has(version) ? JSON.parse(pairs.get(version)?.json ?? "") : pairs.has(version);
      if (givesPrevious) givePrevious(input, own, previousOf);
    }

    const errors = [...now.errors, ...this.reading.errors];
    const removals = removalsOf(earlier, present, pairs, { errors, unrendered: now.unrendered });
    now.errors = now.errors.concat(errorsOnlyIn(base, [...before.errors, ...reading.errors], errors));
    now.unrendered = now.unrendered.concat(unrenderedOnlyIn(base, before, now));
    now.mayBeEmpty ||= removals.length > 0;
    const isAdded = (version: Version): boolean => !pairs.has(version);
    const lists = {
      added: present.versions.filter(isAdded),
      changed: [...changed],
      removed: removals.map(({ old }) => old),
    };
    return { removals, changes: changesOf(base, lists, [present.versions, earlier.versions]) };
  }

  /** Gives notes on what could not be compared. */
  async withCluster(cluster: ClusterSource): Promise<string[]> {
    const asked = this.present.versions.filter(({ input }) => !input.isContext && !isUndeployed(input.delivery));
    const byKey = groupedBy(asked, ({ key }) => key);
    const isOfManyClusters = ({ key, unit }: Version): boolean =>
      unit.cluster !== undefined &&
      (byKey.get(key) ?? []).some((other) => other.unit.cluster && areRivals(other.unit, unit));
    const [unclear, clear] = [asked.filter(isOfManyClusters), asked.filter((each) => !isOfManyClusters(each))];
    const stored = new Map(
      await Promise.all(clear.map(async (each) => [each, await cluster.stored(each.name)] as const)),
    );
    for (const [input, own] of byInput(clear)) {
      givePrevious(input, own, (version) => stored.get(version));
      if (input.delivery?.previous) input.delivery.isPreviousLive = true;
    }
    const note = "objects that several clusters get are not compared with this one's; name one cluster's folder";
    return unclear.length > 0 ? [note] : [];
  }
}
