/** Words what keeps a part of a kustomization from being built. */

import { SourceNode } from "../../document/node.ts";
import type { Omission } from "../../model/deployment.ts";
import type { InputError, SourceLocation } from "../../model/results.ts";
import type { Obstacle } from "./kustomization.ts";

export function fault(at: Obstacle["at"], detail: string, remedy: string, entry?: SourceNode): Obstacle {
  return { kind: "absent", at, entry, cause: "its kustomization is broken", detail, remedy, isFault: true };
}

export function unreadable({ message, ...at }: InputError, entry?: SourceNode): Obstacle {
  return { ...fault(at, message, "mend the file", entry), cause: "one of its files cannot be read" };
}

export function unfetched(at: SourceNode, omission: Omission, entry?: SourceNode): Obstacle {
  return { ...omission, kind: "absent", at, entry };
}

/** Only Kustomize itself could fetch this. */
export function remote(at: SourceNode, detail: string, entry?: SourceNode): Obstacle {
  const [cause, remedy] = ["Kustomize would use the network for it", "add --allow-remote to let it"];
  return { kind: "remote", at, entry, cause, detail, remedy, outside: "remote" };
}

export function plugin(config: SourceNode, entry: SourceNode): Obstacle {
  const kind = config.get("kind").text;
  return {
    ...{ kind: "plugin", at: config, entry, cause: "it needs a plugin", detail: `"${kind}" is a plugin` },
    remedy: 'add --allow-plugins to run it, if you trust it, or accept it under "unrendered"',
    unseen: /sops/i.test(kind) ? [{ kinds: ["Secret"] }] : undefined,
    outside: "plugin",
  };
}

export async function placeOfObstacle({ at }: Obstacle): Promise<SourceLocation> {
  return at instanceof SourceNode ? (await import("../../render/location.ts")).placeOf(at) : at;
}
