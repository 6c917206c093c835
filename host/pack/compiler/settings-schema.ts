/** Writes a JSON Schema of wardpack.yaml, for editors. The modules check settings themselves. */

import { API_VERSION, VARIABLE_NAME } from "../../config/deployment-keys.ts";
import { LONGEST_SECONDS, POLICY_NAME } from "../../config/policy-list.ts";
import { withoutPrefix } from "../../model/catalogue.ts";
import { OUTSIDE_CAUSES } from "../../model/deployment.ts";
import { spellingsOf } from "../../model/spellings.ts";
import type { RuleDefinition } from "./rule-header.ts";

export const SCHEMA_FILE = "wardpack.schema.json";

type Schema = Record<string, unknown>;
type Properties = Record<string, Schema>;

const QUANTITY = "^\\s*[+-]?(\\d+\\.?\\d*|\\.\\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\\d+)?\\s*$";

function ofType(type: string): Schema {
  if (type.endsWith("[]")) return { type: "array", items: ofType(type.slice(0, -2)) };
  if (type.startsWith("map<")) return { type: "object", additionalProperties: ofType(type.slice(4, -1)) };
  if (type.includes("|")) return { enum: type.split("|") };
  return type === "quantity" ? { type: ["string", "number"], pattern: QUANTITY } : { type };
}

function map(properties: Properties, more: Schema = {}): Schema {
  return { type: "object", properties, additionalProperties: false, ...more };
}

function described(type: string, description: string): Schema {
  return { ...ofType(type), description };
}

function globs(description: string): Schema {
  return { ...described("string[]", description), minItems: 1 };
}

function mapList(description: string, properties: Properties, oneRequired: string[], more: Schema = {}): Schema {
  const items = map(properties, { anyOf: oneRequired.map((key) => ({ required: [key] })), ...more });
  return { type: "array", description, items };
}

const SEVERITY: Schema = { $ref: "#/definitions/severity" };

function ruleSetting({ summary, parameters }: RuleDefinition): Schema {
  const named = parameters.map(({ name, type, description, defaultValue }) => [
    name,
    { ...described(type, description), default: defaultValue },
  ]);
  return { description: summary, anyOf: [SEVERITY, map({ severity: SEVERITY, ...Object.fromEntries(named) })] };
}

/** With a pattern, editors accept aliases without offering them. */
function aliasPatternOf(rules: RuleDefinition[]): string {
  const aliases = rules.flatMap((rule) =>
    rule.aliases.flatMap(spellingsOf).flatMap((alias) => [alias, withoutPrefix(alias)]),
  );
  return `^(${[...new Set(aliases)].join("|")})$`;
}

function ruleSettings(rules: RuleDefinition[]): Schema {
  return map(Object.fromEntries(rules.map((rule) => [rule.name, ruleSetting(rule)])), {
    description: "Severities and parameters, by rule.",
    additionalProperties: { anyOf: [SEVERITY, { type: "object" }] },
  });
}

const OBJECT_CONDITIONS: Properties = {
  kinds: globs("Globs for Kind or group/Kind."),
  namespaces: globs("Globs for namespaces."),
  names: globs("Globs for names."),
};

const REASON: Schema = described("string", "Why, for the next reader.");

const VALUE_SET: Schema = map({
  name: described("string", "What reports call this set."),
  values: described("string[]", "Values files."),
  set: described("string[]", "KEY=VALUE, as in Helm."),
  release: described("string", "The release's name."),
  namespace: described("string", "The release's namespace."),
});

const MODULE: Schema = described("string", "A policy of the pack, such as all, or the path of a module.");

const LISTED_POLICY: Schema = map(
  {
    module: MODULE,
    settings: { type: "object", description: "A foreign policy's own settings." },
    name: { ...described("string", "What reports and settings call a foreign policy."), pattern: POLICY_NAME.source },
    severity: SEVERITY,
    timeout: {
      ...described("number", "The seconds that one call may take."),
      exclusiveMinimum: 0,
      maximum: LONGEST_SECONDS,
    },
  },
  { required: ["module"] },
);

/** Only the command reads these keys. */
const FILE_SETTINGS: Properties = {
  policies: {
    type: "array",
    description: "The modules to run instead of all.",
    minItems: 1,
    items: { anyOf: [MODULE, LISTED_POLICY] },
  },
  exclude: described("string[]", "Paths to leave out, written as in .gitignore."),
  charts: {
    type: "object",
    description: "From a chart's folder to the value sets to render it with.",
    additionalProperties: { type: "array", minItems: 1, items: VALUE_SET },
  },
  crds: described("string[]", "Files and folders with the CRDs to check custom resources against."),
  schemaLocations: described("string[]", "Templates, folders and URLs of JSON Schemas, as kubeconform takes them."),
  baseline: described("string", "The file of known findings, which fail no check."),
  ignores: mapList(
    "Findings to hide in some files. They still count at admission.",
    {
      paths: globs("Written as in .gitignore."),
      rules: globs("Rule names, aliases or categories. The default is all."),
      reason: REASON,
      expires: described("string", "From this date or time on, such as 2030-01-31, the entry hides nothing."),
    },
    ["paths"],
  ),
  variables: {
    type: "object",
    description: "Values for Flux's substitution that the repository does not hold.",
    propertyNames: { pattern: VARIABLE_NAME.source },
    additionalProperties: { type: ["string", "number", "boolean"] },
  },
  apiVersions: {
    type: "array",
    description: "API versions to tell Helm of, as GROUP/VERSION or GROUP/VERSION/KIND.",
    items: { type: "string", pattern: API_VERSION.source },
  },
  clusters: mapList(
    "The clusters that Argo CD has, beside those whose Secrets the repository holds.",
    {
      name: { ...described("string", "The name that Argo CD knows it by."), minLength: 1 },
      server: { ...described("string", "The address of its API server, which is never contacted."), minLength: 1 },
      labels: described("map<string>", "The labels of its Secret, for selectors and templates."),
      annotations: described("map<string>", "The annotations of its Secret, for templates."),
    },
    ["name"],
    { required: ["name", "server"] },
  ),
  unrendered: mapList(
    "What may stay unrendered, and so unchecked.",
    {
      ...OBJECT_CONDITIONS,
      paths: globs("Written as in .gitignore."),
      causes: { ...globs("Why it is not rendered."), items: { enum: [...OUTSIDE_CAUSES] } },
      reason: { ...REASON, pattern: "\\S" },
    },
    [...Object.keys(OBJECT_CONDITIONS), "paths", "causes"],
    { required: ["reason"] },
  ),
  repositories: described("map<string>", "From Git, Helm or OCI addresses to the folders or mirrors that serve them."),
};

export function settingsSchema(rules: RuleDefinition[]): Schema {
  const ruleWords = [...rules.map(({ name }) => name), ...new Set(rules.map(({ category }) => category))];
  const exemptionConditions = {
    rules: { ...globs("Rule names, aliases, categories or globs."), items: { type: "string", examples: ruleWords } },
    ...OBJECT_CONDITIONS,
    containers: globs("Globs for container names."),
    images: globs("Image patterns, such as ghcr.io/acme/*."),
  };
  const podSpecPaths = {
    kinds: globs("Globs for Kind or group/Kind."),
    add: described("string[]", "Paths of pod specs, such as spec.tasks[].template.spec."),
    exclude: described("string[]", "Paths at or below which there is no pod spec."),
  };
  const podSecurity = {
    level: ofType("privileged|baseline|restricted"),
    version: { type: "string", pattern: "^(latest|v1\\.(0|[1-9]\\d*))$" },
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "wardpack.yaml",
    definitions: { severity: { enum: ["off", "info", "warning", "error", false] } },
    ...map({
      failOn: described("error|warning|info|never", "The lowest severity that fails a check or denies a request."),
      kubernetesVersion: {
        type: ["string", "number"],
        pattern: "^v?1\\.(2[5-9]|[3-9]\\d|[1-9]\\d{2,})(\\.\\d.*)?$",
        description: 'The version of the target cluster, such as "1.34". The default is the newest known.',
      },
      podSecurity: map(podSecurity, { required: ["level"], description: "The Pod Security Standard to enforce." }),
      rules: ruleSettings(rules),
      exemptions: mapList(
        "Findings to drop.",
        { ...exemptionConditions, reason: REASON },
        Object.keys(exemptionConditions),
      ),
      podSpecs: mapList("Where custom resources hold pod specs.", podSpecPaths, ["add", "exclude"], {
        required: ["kinds"],
      }),
      elsewhere: mapList(
        "Objects that exist outside the input.",
        { ...OBJECT_CONDITIONS, reason: REASON },
        Object.keys(OBJECT_CONDITIONS),
      ),
      complete: described("boolean", "Whether what the input lacks does not exist."),
      mutate: { enum: ["off", "safe", "unsafe", false], description: "Which fixes to apply at admission." },
      controllers: described("string[]", "Globs for the users whose requests are warned about, never denied."),
      contextAware: {
        enum: [true, false, "only"],
        description:
          "Whether, at admission, to ask the cluster about other objects; only also drops all other findings.",
      },
      only: globs("The only rules whose findings are reported: names or aliases."),
      allowIgnoreAnnotations: described("boolean", "Whether an object's ignore annotations count at admission too."),
      ...FILE_SETTINGS,
    }),
    // The rules of a listed module are not known here.
    if: { required: ["policies"] },
    else: {
      properties: {
        rules: {
          propertyNames: { anyOf: [{ enum: rules.map(({ name }) => name) }, { pattern: aliasPatternOf(rules) }] },
        },
      },
    },
  };
}
