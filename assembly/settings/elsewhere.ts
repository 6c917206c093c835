import { Node } from "../document/node";
import { mayNameWorkload } from "../known-kinds/pod-locations";
import { matchesAnyGlob } from "../text/glob";
import { isOneOf } from "../text/strings";
import { Problems } from "./problems";

const ARGO_CD_KINDS = "argoproj.io/Application argoproj.io/ApplicationSet argoproj.io/AppProject";

/** This is one entry of `elsewhere`: objects that exist although the input does not hold them. */
export class Elsewhere {
  private readonly kinds: string[];
  private readonly namespaces: string[];
  private readonly names: string[];
  private isFromChart: bool = false;

  constructor(node: Node, problems: Problems) {
    problems.expectKeys(node, "kinds namespaces names reason");
    problems.expect(node.get("reason"), "string");
    this.kinds = problems.globsAt(node.get("kinds"));
    this.namespaces = problems.globsAt(node.get("namespaces"));
    this.names = problems.globsAt(node.get("names"));
    if (!node.has("kinds") && !node.has("namespaces") && !node.has("names"))
      problems.add(node, "give kinds, namespaces or names");
  }

  /** This reads an entry of the option `unseen`. */
  static unseen(node: Node, problems: Problems): Elsewhere {
    const elsewhere = new Elsewhere(node.get("objects"), problems);
    elsewhere.isFromChart = node.get("isFromChart").isTrue();
    return elsewhere;
  }

  /** This says whether such an object could answer a question. Without a name it could, since its fields are not known. */
  mayHold(kind: string, namespace: string, name: string | null): bool {
    if (this.isFromChart && (kind.includes(".fluxcd.io/") || isOneOf(kind, ARGO_CD_KINDS))) return false;
    if (this.namespaces.length > 0 && namespace != "" && !matchesAnyGlob(this.namespaces, namespace)) return false;
    if (this.names.length > 0 && name !== null && !matchesAnyGlob(this.names, name)) return false;
    if (this.kinds.length == 0 || kind == "any") return true;
    if (kind == "workloads") return this.kinds.some((written) => mayNameWorkload(written));
    return matchesAnyGlob(this.kinds, kind) || matchesAnyGlob(this.kinds, kind.substring(kind.indexOf("/") + 1));
  }
}
