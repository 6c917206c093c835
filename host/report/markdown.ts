/** Writes the report for a pull request's comment or a job's summary. */

import { objectLabel } from "../model/identity.ts";
import type { Finding, InputError, Results } from "../model/results.ts";
import { isAccepted } from "../model/unrendered.ts";
import type { ChangedObject } from "../model/update.ts";
import { formatLocation } from "../util/words.ts";
import { controlsByFramework, describeControl } from "./controls.ts";
import { describeAccepted, type ListedError, listedErrors } from "./errors.ts";
import type { ReportContext } from "./formats.ts";
import { layOut, listing, type Section } from "./markdown-sections.ts";
import { code, prose } from "./markdown-text.ts";
import { RepositoryPaths } from "./repository.ts";
import { factsOf } from "./summary.ts";
import { collapseStaleNotices, describeHiding, notesOn } from "./wording.ts";

/** GitHub takes 65,536 characters, and no character is shorter than a byte. The rest is left for a line of the user's. */
const MOST_BYTES = 65_000;

const VERDICTS = { passed: "passed", failed: "failed", error: "could not check everything" };

/** These are the ranks of the sections, from the most important. */
enum Rank {
  Control,
  Error,
  Warning,
  Removed,
  Changed,
  Added,
  Remark,
  Info,
  Unlisted,
}

function verdictOf(results: Results, { noticesFail, isDiff }: ReportContext): string {
  const outcome = results.outcome(noticesFail);
  // With --diff, the exit status says only whether there is something to fix.
  if (isDiff && outcome !== "error") return results.fixed?.length ? VERDICTS.failed : VERDICTS.passed;
  return VERDICTS[outcome];
}

/** Each method gives the lines of one item. No line starts with users' text outside a code span. */
class Items {
  constructor(private readonly repository: RepositoryPaths) {}

  finding(finding: Finding, remark?: string): string[] {
    const { severity, rule, message, object, help } = finding;
    const [_object, ...notes] = notesOn(finding);
    const details = [...notes, ...(remark ? [remark] : [])].map((note) => `; ${prose(note)}`).join("");
    return [
      `**${severity}** ${code(rule)}: ${prose(message)}`.trimEnd(),
      `At ${this.#place(finding)}, in ${code(objectLabel(object))}${details}`,
      ...this.#help(help),
    ];
  }

  error(error: ListedError): string[] {
    return [
      ...(error.isScattered ? [`**error**: ${prose(error.message)}`] : this.remark(error)),
      ...this.#help(error.help),
    ];
  }

  remark(remark: InputError): string[] {
    return [`${this.#place(remark)}: ${prose(remark.message)}`];
  }

  change({ object, file, target }: ChangedObject): string[] {
    return [`${code(objectLabel(object))} in ${this.#place({ file })}${target ? `, for ${code(target)}` : ""}`];
  }

  #place(place: Omit<InputError, "message">): string {
    return code(formatLocation({ ...place, file: this.repository.nameOf(place.file) }));
  }

  #help(help?: string): string[] {
    return help ? [`Help: ${prose(help)}`] : [];
  }
}

function sectionsOf(results: Results, { paths, noticesFail, isVerbose, listsInfo }: ReportContext): Section[] {
  const { changes, findings } = results;
  const items = new Items(new RepositoryPaths(paths, changes));
  const ofSeverity = (wanted: Finding["severity"], title: string): Section => {
    const all = findings.filter(({ severity }) => severity === wanted);
    const failing = all.filter(({ fails }) => fails);
    const passing = wanted === "info" && !listsInfo ? [] : all.filter(({ fails }) => !fails);
    const rank = wanted === "error" ? Rank.Error : wanted === "warning" ? Rank.Warning : Rank.Info;
    return {
      title: changes ? `New ${title.toLowerCase()}` : title,
      rank: failing.length > 0 ? Math.min(rank, Rank.Warning) : rank,
      isAlwaysOpen: failing.length > 0,
      ...listing([...failing, ...passing], (finding) => items.finding(finding)),
    };
  };
  const ofChanges = (title: string, rank: Rank, objects: ChangedObject[] = []): Section => ({
    title,
    rank,
    ...listing(objects, (change) => items.change(change)),
  });
  const ofRemarks = (title: string, rank: Rank, remarks: InputError[]): Section => ({
    title,
    rank,
    ...listing(remarks, (remark) => items.remark(remark)),
  });
  const accepted = results.unrendered.filter(isAccepted).map((each) => ({ ...each, message: describeAccepted(each) }));
  const skipped = isVerbose ? results.skipped.map((skip) => ({ ...skip, message: skip.reason })) : [];
  return [
    {
      title: "Not checked",
      rank: Rank.Error,
      isAlwaysOpen: true,
      ...listing(listedErrors(results), (error) => items.error(error)),
    },
    ...[...controlsByFramework(results)].map(([title, controls]) => ({
      title,
      rank: Rank.Control,
      ...listing(controls, (control) => [
        `${code(control.id)} **${control.status}**: ${prose(describeControl(control))}`,
      ]),
    })),
    ofSeverity("error", "Errors"),
    ofSeverity("warning", "Warnings"),
    ofSeverity("info", "Info findings"),
    {
      ...ofRemarks("Notices", noticesFail ? Rank.Error : Rank.Remark, collapseStaleNotices(results.notices)),
      isAlwaysOpen: noticesFail,
    },
    ofChanges("Objects removed", Rank.Removed, changes?.removed),
    ofChanges("Objects changed", Rank.Changed, changes?.changed),
    ofChanges("Objects added", Rank.Added, changes?.added),
    ofRemarks("Left unrendered", Rank.Remark, accepted),
    {
      title: "Hidden findings",
      rank: Rank.Unlisted,
      ...listing(isVerbose ? results.hidden : [], (finding) => items.finding(finding, describeHiding(finding.hiding))),
    },
    ofRemarks("Skipped", Rank.Unlisted, skipped),
  ];
}

export function* markdownReport(results: Results, context: ReportContext): Generator<string> {
  const facts = factsOf(results, context).map(prose).join(" ");
  const opening = `## wardpack ${verdictOf(results, context)}\n${facts && `\n${facts}\n`}`;
  yield opening;
  yield layOut(sectionsOf(results, context), MOST_BYTES - Buffer.byteLength(opening));
}
