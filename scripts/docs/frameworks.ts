import { CONTROLS, type Control, FRAMEWORKS } from "../../host/model/frameworks.ts";

const INTRODUCTION = `# CIS and NSA

\`--select\` takes a security framework, a section or a single control. wardpack runs [the matching rules](#controls)
and gives a verdict on each control.

\`\`\`sh
wardpack check deploy/ --select cis
wardpack check deploy/ --select cis:5.2,cis:5.1.3
wardpack audit --select nsa --output report.md   # a live cluster
wardpack rules cis:5.2.7                         # the rules of a control
\`\`\`

\`\`\`text
CIS Kubernetes Benchmark 1.10
  5.1.3   failed   3 findings of rbac-wildcard
  5.2.1   unknown  manifests cannot show it
  5.2.2   passed   no finding of privileged-container
\`\`\`

\`cis\` is section 5 of the CIS Kubernetes Benchmark, numbered as in Kubescape's \`cis-v1.10.0\`. Sections 1 to 4 cover the
control plane and nodes, and get one line each. \`nsa\` is the NSA and CISA Kubernetes Hardening Guidance, with
Kubescape's ids, such as \`nsa:C-0057\`. Neither body has certified wardpack.

## Verdicts

A control has \`failed\` if one of its rules found something, even if an ignore, a baseline, \`--base\` or an exemption
hides it. It has \`passed\` if all its rules ran, saw everything and found nothing. A verdict covers only the objects that
were checked, and does not say whether the cluster would refuse a worse one. On files, that leaves out the pods that an
operator creates without a template.

Otherwise the control is \`unknown\`, and its line says why:

| Cause | Remedy |
|---|---|
| Manifests cannot show it, or Cilium or Calico policies decide it | Check it by other means |
| One of its rules is off | Turn it on, or add \`--pod-security restricted\` |
| Some input was not read or rendered | Fix it, or add \`--allow-remote\` |
| The input lacks the relevant kinds or Namespaces | Include them |
| It depends on an operator, or on objects elsewhere | Audit the cluster, without \`--admission\` |
| The audit was partial | Audit everything. 5.7.4 also needs \`--read-secrets\` |

## Failing the run

Only visible findings decide the exit status. Most of these rules give warnings or info findings, so add
\`--fail-on info\` to fail on all of them. A rule that is off by default gives warnings when you select its framework.

## Reports

Text and Markdown reports list the controls. JSON and the library have them under \`controls\`:

\`\`\`json
{"framework": "cis", "id": "5.2.2", "status": "failed", "rules": ["privileged-container"],
 "findings": 1, "hidden": 0, "exempt": 2}
\`\`\`

The three numbers count visible, hidden and exempted findings. An unknown control also has a \`reason\`.

## Controls

The mapping of controls to rules is model-labelled.
`;

function item({ id, rules, misses, isLaxer, field }: Control): string {
  const sentences = [
    rules.map((rule) => `[${rule}](rules/${rule}.md)`).join(", "),
    misses && `It never passes, since no rule sees ${misses}`,
    isLaxer && "It never fails, since its rules ask for more than it does",
    field && `Only findings at \`${field}\` count`,
  ];
  return `- ${id}: ${sentences.filter(Boolean).join(". ")}\n`;
}

export function frameworksPage(): string {
  const sections = [...FRAMEWORKS].map(([name, { title }]) => {
    const controls = CONTROLS.filter(({ framework }) => framework === name);
    const items = controls.filter(({ rules }) => rules.length > 0).map(item);
    const unseen = controls.filter(({ rules }) => rules.length === 0).map(({ id }) => id);
    return `### ${title}\n\n${items.join("")}\nManifests cannot show the controls ${unseen.join(", ")}.\n`;
  });
  return [INTRODUCTION, ...sections].join("\n");
}
