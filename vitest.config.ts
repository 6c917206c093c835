import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SkipReporter } from "./test/support/skip-reporter.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/fresh-build.ts", "test/support/shared-cluster.ts", "test/support/own-cache.ts"],
    tags: [{ name: "integration", description: "The test needs a real program, a browser or ../shared." }],
    reporters: ["default", new SkipReporter()],
    // A worker loads the host's sources and the modules once, instead of once for each file.
    isolate: false,
    // Many tests wait for a program or a time limit, so more workers than cores keep the cores busy.
    maxWorkers: availableParallelism() + 1,
    // The limits are generous, since no test measures speed and many start real programs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
