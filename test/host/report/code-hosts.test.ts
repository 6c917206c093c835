import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/cli.ts";
import { BROKEN, check, FAULTY, SOUND } from "./support.ts";

describe("GitHub annotations", () => {
  const linesOf = (cwd: string, args: string[] = [], options = {}) =>
    check(cwd, ["--format", "github", ...args], options)
      .stdout.split("\n")
      .slice(0, -1);

  it("give the place from the repository's root, with unreadable input first", () => {
    const root = folderWith({ ".git/HEAD": "", "deploy/web.yaml": FAULTY, "deploy/z.yaml": BROKEN });
    expect(linesOf(join(root, "deploy"))).toEqual([
      expect.stringMatching(/^::error file=deploy\/z.yaml,line=\d,col=\d+,title=wardpack \(unreadable-input\)::/),
      expect.stringMatching(/^::warning file=deploy\/web.yaml,line=7,/),
      "::error file=deploy/web.yaml,line=9,endLine=9,col=21,endColumn=25,title=wardpack (privileged-container)::" +
        'deploy/web.yaml:9:21: container "app" sets privileged: true%0Anote: in Pod shop/web%0A' +
        "help: set it to false and add only the capabilities needed",
    ]);
  });

  it("take the workspace for the root where there is no .git", () => {
    const root = folderWith({ "deploy/web.yaml": FAULTY });
    expect(linesOf(join(root, "deploy"), [], { env: { GITHUB_WORKSPACE: root } })[0]).toContain(
      "file=deploy/web.yaml,",
    );
  });

  it("escape properties and data", () => {
    const [line] = linesOf(folderWith({ "a,line=1::%0A.yaml": FAULTY }));
    expect(line).toMatch(/^::warning file=a%2Cline=1%3A%3A%250A.yaml,line=7,[^:]*::a,line=1::%250A.yaml:7:14: /);
  });

  it("give no columns for a value of several lines, and no file for standard input", () => {
    const input = FAULTY.replace("app:latest", ">-\n        app:latest");
    expect(linesOf(folderWith({ "a.yaml": input }))[0]).toContain("line=7,endLine=8,title=");
    expect(linesOf(folderWith({}), ["-"], { input })[0]).toMatch(/^::warning title=[^:]*::<stdin>:7:14: /);
  });
});

describe("GitLab Code Quality", () => {
  const issuesOf = (cwd: string) => JSON.parse(check(cwd, ["--format", "gitlab"]).stdout);

  it("has an issue for each finding and each error", () => {
    const root = folderWith({ ".git/HEAD": "", "deploy/web.yaml": FAULTY, "deploy/z.yaml": BROKEN });
    expect(issuesOf(join(root, "deploy"))).toEqual([
      expect.objectContaining({ check_name: "unreadable-input", severity: "blocker" }),
      expect.objectContaining({ check_name: "image-tag-latest", severity: "minor" }),
      {
        check_name: "privileged-container",
        description:
          'container "app" sets privileged: true (Pod shop/web); set it to false and add only the capabilities needed',
        severity: "major",
        fingerprint: expect.stringMatching(/^[0-9a-f]{32}$/),
        location: { path: "deploy/web.yaml", lines: { begin: 9 } },
      },
    ]);
  });

  it("has distinct fingerprints, which outlast moved lines", () => {
    const text = [FAULTY, FAULTY, BROKEN, BROKEN].join("---\n");
    const [before, after] = [text, `# moved\n${text}`].map((manifest) =>
      issuesOf(folderWith({ "web.yaml": manifest })).map(({ fingerprint }) => fingerprint),
    );
    expect(new Set(before).size).toBe(6);
    expect(after).toEqual(before);
  });

  it("is an empty list when all is well", () => {
    expect(issuesOf(folderWith({ "a.yaml": SOUND }))).toEqual([]);
  });
});
