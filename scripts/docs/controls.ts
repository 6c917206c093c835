import { CONTROLS, type Control, FRAMEWORKS } from "../../host/model/frameworks.ts";

function row({ id, rules, misses, isLaxer, field }: Control): string {
  const notes = [
    rules.length === 0 && "Manifests cannot show it",
    misses && `It never passes, since no rule sees ${misses}`,
    isLaxer && "It never fails, since its rules ask for more than it does",
    field && `Only findings at \`${field}\` count`,
  ];
  const links = rules.map((rule) => `[${rule}](rules/${rule}.md)`);
  return `| ${id} | ${links.join(", ")} | ${notes.filter(Boolean).join(". ")} |\n`;
}

export function controlsPage(): string {
  const sections = [...FRAMEWORKS].map(([name, { title }]) => {
    const rows = CONTROLS.filter(({ framework }) => framework === name).map(row);
    return `## ${name}\n\n${title}.\n\n| Control | Rules | Notes |\n|---|---|---|\n${rows.join("")}`;
  });
  const opening =
    "# Controls\n\nThese rules answer for each control of a [framework](frameworks.md). The mapping is model-labelled.\n";
  return [opening, ...sections].join("\n");
}
