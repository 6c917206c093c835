/** `new` writes these texts. They are not files, since npm would not pack a .gitignore. */
import { apiVersionOf, type Kind } from "../../model/kinds.ts";
import { SDK_IMPORT } from "../compiler/public-sdk.ts";

export interface RuleTexts {
  rule: string;
  cases: string;
}

export const EXAMPLE_NAME = "debug-logging";

export const EXAMPLE: RuleTexts = {
  rule: `/**
 * Finds containers that log at the debug or trace level.
 *
 * Such logs are costly to keep, and often hold requests and tokens.
 *
 * @severity error
 * @param {string[]} [variables=["LOG_LEVEL","*_LOG_LEVEL"]] Globs for the variables that set the level.
 * @fix unsafe Someone may be reading those logs.
 * @mend Set the level to \`info\`.
 * @exempt In namespaces for development, or while chasing a fault.
 */
import { Container, isOneOf, lowerCase, matchesAnyGlob, Patch, Report, spell } from "${SDK_IMPORT}";

export function check(container: Container, report: Report): void {
  const patterns = report.parameter("variables").strings();
  const variables = container.get("env").items();
  for (let i = 0; i < variables.length; i++) {
    const name = variables[i].get("name").text;
    const value = variables[i].get("value");
    if (!matchesAnyGlob(patterns, name) || !isOneOf(lowerCase(value.text), "debug trace")) continue;

    report
      .add(value, \`\${container.label} sets \${spell(name)} to \${value.shown}\`)
      .help('set it to "info"')
      .unsafeFix(Patch.setString(value, "info"));
  }
}
`,
  cases: `# Each pod spec is tried in every kind of workload, on files and at admission.
pass:
  - name: the level is info
    pod:
      containers: [{ name: app, env: [{ name: LOG_LEVEL, value: info }] }]
  - name: another variable says debug
    pod:
      containers: [{ name: app, env: [{ name: FLAVOUR, value: debug }] }]
fail:
  - name: the level is debug
    pod:
      containers: [{ name: app, env: [{ name: LOG_LEVEL, value: debug }] }]
    findings:
      - { at: /containers/0/env/0/value, message: 'container "app" sets LOG_LEVEL to "debug"' }
    fixed:
      containers: [{ name: app, env: [{ name: LOG_LEVEL, value: info }] }]
  - name: a variable that the settings name
    parameters: { variables: [RUST_LOG] }
    pod:
      containers: [{ name: app, env: [{ name: RUST_LOG, value: TRACE }] }]
    findings:
      - { at: /containers/0/env/0/value, message: 'container "app" sets RUST_LOG to "TRACE"' }
    fixed:
      containers: [{ name: app, env: [{ name: RUST_LOG, value: info }] }]
`,
};

function header(tags: string[]): string {
  const lines = [
    "Say in one sentence what the rule finds.",
    "",
    "Say why that matters.",
    "",
    "@severity warning",
    ...tags,
    "@mend Say how to mend it.",
    "@exempt Say when to exempt it.",
  ];
  return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */`;
}

/** The rule passes its cases, and finds nothing in a real manifest. */
export function containerRule(sdk: string): RuleTexts {
  return {
    rule: `${header([])}
import { Container, Report } from "${sdk}";

export function check(container: Container, report: Report): void {
  const folder = container.get("workingDir");
  if (folder.is("/replace-me")) report.add(folder, \`\${container.label} works in \${folder.shown}\`).help("say what to do");
}
`,
    cases: `pass:
  - name: say what is right
    pod:
      containers: [{ name: app }]
fail:
  - name: say what is wrong
    pod:
      containers: [{ name: app, workingDir: /replace-me }]
    findings:
      - { at: /containers/0/workingDir, message: 'container "app" works in "/replace-me"' }
`,
  };
}

/** This rule takes whole objects. `word` goes in `@kinds`, and stands for `kind` among others. */
export function objectRule(sdk: string, word: string, kind: Kind): RuleTexts {
  const object = (metadata: string): string =>
    `object:\n      apiVersion: ${apiVersionOf(kind)}\n      kind: ${kind.kind}\n      metadata: { ${metadata} }`;
  return {
    rule: `${header([`@kinds ${word}`])}
import { Report, Resource } from "${sdk}";

export function check(resource: Resource, report: Report): void {
  const label = resource.labels.get("replace-me");
  if (label.exists()) report.add(label, \`the label replace-me is \${label.shown}\`).help("say what to do");
}
`,
    cases: `pass:
  - name: say what is right
    ${object("name: example")}
fail:
  - name: say what is wrong
    ${object("name: example, labels: { replace-me: now }")}
    findings:
      - { at: /metadata/labels/replace-me, message: 'the label replace-me is "now"' }
`,
  };
}

export function policyText(name: string): string {
  return `description: The rules of ${name}.
# Rules or categories, of this pack or of wardpack. "all" is every rule of this pack, and "wardpack" every one of wardpack's.
rules: [all]
`;
}

export const GITIGNORE = "/node_modules/\n/build/\n/.wardpack/\n";

/** `command` runs wardpack. */
export function readme(name: string, command: string): string {
  return `# ${name}

Kubernetes policy rules, built with wardpack into a module that checks files and runs in Kubewarden.

\`\`\`sh
npm install     # the AssemblyScript compiler
npm test        # runs each rule's cases, and writes the editor's types to .wardpack/
npm run build   # writes build/${name}.wasm
\`\`\`

| To | Run |
|---|---|
| Add a rule | \`${command} new rule NAME\` |
| Check manifests | \`${command} check --policy build/${name}.wasm PATH\` |
| Publish the module | \`${command} push HOST/PATH build\` |
| Deploy it | \`${command} scaffold --policy build --registry HOST/PATH\` |

| Folder | Holds |
|---|---|
| \`assembly/rules/CATEGORY/\` | A file for each rule |
| \`test/rules/CATEGORY/\` | Its cases |
| \`policies/\` | What each module holds |

wardpack is on no registry, so it is not among the dependencies. Install it from its tarball or its repository, and never
by its bare name. Its package has the manual: \`docs/guides/own-rules.md\` and \`docs/writing-rules.md\`.
`;
}
