import { checkedObjects } from "../../../../host/model/checker.ts";
import { previousVersions } from "../../../../host/model/update.ts";
import { Checker } from "../../../../host/runtime/checker.ts";
import { allModule } from "../../../support/modules.ts";

const checker = new Checker(allModule);

/** What the rules about CRDs make of an update from `old` to `object`. */
export function judgeUpdate(crd, old, object, delivery = {}) {
  const name = { apiVersion: object.apiVersion, kind: object.kind, namespace: "", ...object.metadata };
  checker.begin("{}", JSON.stringify({ select: ["schema-violation", "immutable-field-changed"] }));
  checker.define(Buffer.from(JSON.stringify(crd)));
  checker.describe(JSON.stringify({ ...delivery, previous: previousVersions([[name, old]]) }));
  checker.add(0, Buffer.from(JSON.stringify(object)));
  return { findings: [...checkedObjects(checker)].flatMap(({ findings }) => findings), gaps: checker.gaps() };
}
