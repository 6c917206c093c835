/** Tells the user what `init` found, and what to run next. */

import { countByKind } from "../report/errors.ts";
import { groupedBy } from "../util/lists.ts";
import { printable } from "../util/printable.ts";
import { counted, formatLocation } from "../util/words.ts";
import { BASELINE_FILE, bulleted } from "./config-text.ts";
import type { Migration } from "./migration/migration.ts";
import type { Survey } from "./repository/survey.ts";

const WIDTH = 80;
const MOST_ERRORS_LISTED = 10;
const TEMPLATE = /(?:^|[\\/])templates[\\/]/;
const GIVE_VALUES = 'where a chart gets its values from elsewhere, as from Terraform, give them under "charts"';

function listed(title: string, notes: string[]): string {
  return notes.length > 0 ? `\n${title}:\n${notes.map((note) => bulleted(note, "  ", WIDTH)).join("")}` : "";
}

export function migrationSummary({ rules, exclude, ignores = [], notes }: Migration, source: string): string {
  const on = [...rules.values()].filter(({ severity }) => severity !== "off").length;
  const counts = `${counted(on, "rule")} on, ${rules.size - on} off, ${counted(exclude.length, "path")} left out`;
  const ignored = ignores.length > 0 ? `, ${counted(ignores.length, "ignore")}` : "";
  return `Carried over ${printable(source)}: ${counts}${ignored}.\n${listed("What differs", notes)}`;
}

export function surveySummary({ settings, tools, deployments, accepted, remote, errors }: Survey): string {
  const { repositories = [], charts = [], failingValues = [], exclude = [] } = settings;
  const whole = `${deployments.rendered} of ${counted(deployments.total, "deployment")} can be rendered whole`;
  const found = [
    ...(tools.length > 0 ? [`${tools.join(" and ")}: ${whole} from what is at hand`] : []),
    ...Array.from(repositories, ([url]) => `this checkout stands for ${url}`),
    ...Array.from(charts, ([chart, sets]) => {
      const names = sets.map(({ name }) => name ?? "its defaults");
      return `the chart ${chart} is checked with ${names.join(", ")}`;
    }),
  ];
  const unchecked = [
    ...Array.from(
      groupedBy(accepted, (each) => each.acceptedFor),
      ([reason, all]) => `${countByKind(all)}: ${reason}`,
    ),
    ...Array.from(
      groupedBy(exclude, ([, what]) => what),
      ([what, all]) => {
        return `${all.length === 1 ? all[0]?.[0].slice(1) : `${all.length} files, each`} is ${what}`;
      },
    ),
    ...failingValues.map((file) => `${file}: Helm fails with it; mend it or add what it lies over, under "charts"`),
  ];
  const more = errors.length - MOST_ERRORS_LISTED;
  const open = [
    ...(remote.length > 0 ? [`${countByKind(remote)}: something remote is needed`] : []),
    ...errors.slice(0, MOST_ERRORS_LISTED).map((error) => `${formatLocation(error)}: ${error.message}`),
    ...(more > 0 ? [`${more} more, which "wardpack check" lists`] : []),
    ...(errors.some(({ file, unrendered }) => unrendered?.isFault && TEMPLATE.test(file)) ? [GIVE_VALUES] : []),
  ];
  return (
    listed("Found", found) + listed("Left unchecked", unchecked) + listed("Fails the run until it is seen to", open)
  );
}

export function nextSteps(survey: Survey | undefined): string {
  const isRemote = survey !== undefined && survey.remote.length > 0;
  const check = isRemote ? "wardpack check --allow-remote" : "wardpack check";
  const fails = survey?.settings.baseline ? "so that only new findings fail" : `for "baseline:" in wardpack.yaml`;
  const steps = [
    [check, isRemote ? "fetches what is remote into the cache, and shows what it finds" : "shows what it finds"],
    [`${check} --fix`, "mends what is safe to mend"],
    [`${check} --write-baseline ${BASELINE_FILE}`, `records the rest, ${fails}`],
  ];
  const offline = '\nWithout a network, "wardpack init --force --offline" accepts what is remote.\n';
  return steps.map(([command, effect]) => `  ${command}\n      ${effect}\n`).join("") + (isRemote ? offline : "");
}
