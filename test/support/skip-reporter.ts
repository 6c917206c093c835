import type { Reporter, TestModule } from "vitest/node";

/**
 * Says why tests skipped, since the default reporter only counts them.
 * Where MAY_SKIP holds a regular expression, a reason that it does not match fails the run.
 */
export class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    const allowed = new RegExp(process.env.MAY_SKIP ?? "");
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      const result = test.result();
      // A test that a filter has left out has no note.
      if (result.state !== "skipped" || !result.note) continue;
      const isAllowed = result.note.split("; ").every((reason) => allowed.test(reason));
      if (!isAllowed) process.exitCode = 1;
      const label = isAllowed ? "skipped" : "error: MAY_SKIP does not allow skipping";
      console.error(`${label} ${test.module.relativeModuleId} > ${test.fullName}: ${result.note}`);
    }
  }
}
