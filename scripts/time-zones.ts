/** This writes the names of the time zones and their links. Usage: npx tsx scripts/time-zones.ts /usr/share/zoneinfo/tzdata.zi */
import { readFileSync, writeFileSync } from "node:fs";

const source = readFileSync(process.argv[2] ?? "/usr/share/zoneinfo/tzdata.zi", "utf8");
const names = [...source.matchAll(/^(?:Z|L \S+) (\S+)/gm)].map(([, name = ""]) => name).sort();

const areas = new Map<string, string>();
for (const name of names) {
  const area = name.slice(0, name.lastIndexOf("/") + 1);
  areas.set(area, `${areas.get(area) ?? area} ${name.slice(area.length)}`);
}

writeFileSync(
  new URL("../assembly/rule-helpers/validity/time-zones.generated.ts", import.meta.url),
  `/** Made by scripts/time-zones.ts from tzdata ${/version (\w+)/.exec(source)?.[1]}. Each line is an area, and then the names in it. */
export const TIME_ZONES: StaticArray<string> = [
${[...areas.values()].map((line) => `  "${line}",\n`).join("")}];
`,
);
