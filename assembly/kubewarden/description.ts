/** This tells `wardpack scaffold` what settings come to at admission, once they are laid over the module's defaults. */
import { JsonReader } from "../document/json-reader";
import { JsonWriter } from "../document/json-writer";
import { Source } from "../document/source";
import { Policy } from "../engine/policy";
import { SEVERITY_NAMES, Severity } from "../findings/rule";
import { Selection } from "../settings/selection";
import { NEVER, Settings } from "../settings/settings";

export function describeSettings(policy: Policy, payload: Source): JsonWriter {
  const root = new JsonReader(payload).readAll();
  const reply = new JsonWriter().open("{");
  if (root === null) return reply.key("message").string("the settings are not valid JSON").close("}");
  const settings = new Settings(policy, root);
  if (settings.problems.found.length > 0) return reply.key("message").string(settings.problems.summary).close("}");

  reply.key("failOn").string(settings.failOn == NEVER ? "never" : SEVERITY_NAMES[settings.failOn]);
  reply.key("podSecurityLevel").raw(settings.standard.level.toString());
  reply.key("controllers").strings(settings.controllers);
  reply.key("severities").open("{");
  const severities = new Selection(true).severities(settings);
  const only = settings.only;
  for (let i = 0; i < severities.length; i++) {
    if (severities[i] == Severity.Off || (only !== null && !only.lists(i))) continue;
    reply.key(policy.rules[i].name).string(SEVERITY_NAMES[severities[i]]);
  }
  const described = reply.close("}");
  if (LOOKS_BEYOND_PODS) writeParameters(described, settings);
  return described.close("}");
}

/** The host cannot read these from the settings, where an alias or a default may give them. */
function writeParameters(reply: JsonWriter, settings: Settings): void {
  reply.key("parameters").open("{");
  for (let i = 0; i < settings.rules.length; i++) {
    const declared = settings.rules[i].parameters;
    if (declared === null) continue;
    reply.key(settings.rules[i].name).open("{");
    for (let j = 0; j < declared.length; j++) {
      const value = settings.parameter(i, declared[j].name);
      if (value.exists()) reply.key(declared[j].name).node(value);
    }
    reply.close("}");
  }
  reply.close("}");
}
