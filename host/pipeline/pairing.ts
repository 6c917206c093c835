/** Finds the old version of each object, wherever its file has moved, and never in another cluster. */

import { isUndeployed } from "../model/deployment.ts";
import { groupedBy } from "../util/lists.ts";
import { areRivals, type Inventory, type Version } from "./inventory.ts";

function wordsOf({ unit, input }: Version): Set<string> {
  return new Set(`${unit.name}/${input.file}`.split(/[^\p{L}\p{N}]+/u));
}

/** The paths of moved files keep words such as the name of their environment. */
function likenessOf(now: Version, old: Version): number {
  const [own, other] = [wordsOf(now), wordsOf(old)];
  const shared = [...own].filter((word) => other.has(word)).length;
  return (2 * shared) / (own.size + other.size) + Number(now.json === old.json);
}

function couldBeOneCluster(now: Version, old: Version, present: Inventory, base: Inventory): boolean {
  const [own, other] = [now.unit, old.unit];
  if (own.cluster && other.cluster && own.cluster.target !== other.cluster.target) return false;
  const [otherNow, ownBefore] = [present.units.get(other.name), base.units.get(own.name)];
  return !(otherNow && areRivals(otherNow, own)) && !(ownBefore && areRivals(ownBefore, other));
}

/** Maps each present version to its old one. Only what nothing deploys shares that with another. */
export function pairsOf(present: Inventory, base: Inventory): Map<Version, Version> {
  const pairs = new Map<Version, Version>();
  const isLeftOut = ({ input }: Version): boolean => isUndeployed(input.delivery);
  const oldByKey = groupedBy(base.versions, ({ key }) => key);
  for (const [key, versions] of groupedBy(present.versions, ({ key }) => key)) {
    const olds = oldByKey.get(key) ?? [];
    const free = new Set(olds);
    const pair = (now: Version, old: Version | undefined): void => {
      if (old && !pairs.has(now) && free.delete(old)) pairs.set(now, old);
    };
    const placeOf = (version: Version): string => `${isLeftOut(version)} ${version.unit.name}`;
    for (const groupOf of [(each: Version) => `${placeOf(each)}\n${each.input.file}`, placeOf]) {
      const groups = groupedBy(free, groupOf);
      for (const now of versions) if (!pairs.has(now)) pair(now, groups.get(groupOf(now))?.shift());
    }
    const moves = (unpaired: Version[], candidates: Version[]) =>
      unpaired
        .flatMap((now) => candidates.map((old) => ({ now, old, likeness: likenessOf(now, old) })))
        .sort((a, b) => b.likeness - a.likeness);
    const unpaired = versions.filter((now) => !pairs.has(now));
    const deployed = (list: Version[]): Version[] => list.filter((each) => !isLeftOut(each));
    for (const { now, old } of moves(deployed(unpaired), deployed([...free])))
      if (couldBeOneCluster(now, old, present, base)) pair(now, old);
    // Turning an object off brings no new fault.
    for (const { now, old } of moves(unpaired.filter(isLeftOut), olds)) if (!pairs.has(now)) pairs.set(now, old);
  }
  return pairs;
}
