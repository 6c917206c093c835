/** Vitest loads this file as a global setup, so that no test runs a stale build. */
import { execFileSync } from "node:child_process";
import type { TestProject } from "vitest/node";

export function setup(project: TestProject) {
  const build = () => {
    execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts"], {
      cwd: project.config.root,
      // Standard output may be taken by a report.
      stdio: ["ignore", 2, 2],
    });
  };
  build();
  project.onTestsRerun(build);
}
