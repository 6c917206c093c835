/** Seeded pods: each starts out within its level, and most then get one edit. */
import { type Edit, type Fields, LINUX_EDITS, PORTABLE_EDITS } from "./pod-edits.ts";
import type { Standard } from "./verdicts.ts";

export interface Trial {
  standard: Standard;
  pod: Fields;
}

type Pick = <T>(choices: readonly T[]) => T;

const EDIT_COUNTS = [0, 1, 1, 1, 1, 1, 1, 1, 2, 4];
const WINDOWS_TURNS_AT = [25];

/** Park and Miller's generator, whose products stay exact in a double. */
function seededPick(seed: number): Pick {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return <T>(choices: readonly T[]) => {
    state = (state * 48271) % modulus;
    return choices[Math.floor((state / modulus) * choices.length)] as T;
  };
}

/** A pod spec that meets the restricted level if hardened, by the pod's fields or by each container's. */
function startingSpec(isHardened: boolean, isWindows: boolean, pick: Pick) {
  const inheritable = () => ({
    runAsNonRoot: true,
    seccompProfile: isWindows ? undefined : { type: "RuntimeDefault" },
  });
  const isInherited = pick([true, false]);
  const hardening = () => ({
    ...(isInherited ? {} : inheritable()),
    ...(isWindows ? {} : { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } }),
  });
  const container = (name: string): Fields => ({
    name,
    image: "app:1",
    securityContext: isHardened ? hardening() : undefined,
  });
  return {
    os: isWindows ? { name: "windows" } : pick([undefined, { name: "linux" }]),
    securityContext: isHardened && isInherited ? inheritable() : undefined,
    containers: pick([["app"], ["app", "proxy"]]).map(container),
    initContainers: pick([[], [container("setup")], [{ ...container("sidecar"), restartPolicy: "Always" }]]),
  };
}

/** Most often one on either side of a change in the standards that bears on the pod. */
function pickMinor(turnsAt: number[], newestMinor: number, pick: Pick) {
  const all = Array.from({ length: newestMinor + 1 }, (_, minor) => minor);
  const near = all.filter((minor) => turnsAt.includes(minor) || turnsAt.includes(minor + 1));
  return pick(near.length > 0 ? pick([near, near, all]) : all);
}

export function generateTrials(seed: number, count: number, newestMinor: number): Trial[] {
  const pick = seededPick(seed);
  return Array.from({ length: count }, (_, index) => {
    const level = pick(["baseline", "restricted"]);
    const isWindows = pick([true, ...Array(9).fill(false)]);
    const spec = startingSpec(level === "restricted" || pick([true, false]), isWindows, pick);
    const annotations = {};
    const edits: Edit[] = Array.from({ length: pick(EDIT_COUNTS) }, () =>
      pick(isWindows ? PORTABLE_EDITS : LINUX_EDITS),
    );
    for (const edit of edits) {
      edit.apply({ annotations, spec, container: pick([...spec.containers, ...spec.initContainers]), pick });
    }
    const turnsAt = [...edits.flatMap((edit) => edit.turnsAt ?? []), ...(isWindows ? WINDOWS_TURNS_AT : [])];
    return {
      standard: { level, version: `v1.${pickMinor(turnsAt, newestMinor, pick)}` },
      pod: { apiVersion: "v1", kind: "Pod", metadata: { name: `pod-${index}`, annotations }, spec },
    };
  });
}
