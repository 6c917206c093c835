import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packageRoot } from "../../host/installation.ts";
import { asInPlainPod } from "../../host/pack/tester/replay.ts";
import { pageData } from "../../scripts/playground/data.ts";

const { rules } = pageData();

/** Runs the built worker on this thread, which is much quicker than a browser. */
function startWorker() {
  let listener: (event) => Promise<unknown>;
  const code = readFileSync(join(packageRoot, "dist/playground/worker.js"), "utf8");
  const addEventListener = (_, given) => {
    listener = given;
  };
  new Function("addEventListener", "postMessage", code)(addEventListener, (outcome) => outcome);
  return (data) => listener({ data });
}

const ask = startWorker();
const categories = [...new Set(rules.map(({ category }) => category))];

it.each(categories)("has examples in %s that give the verdict and the messages on their page", async (wanted) => {
  const wrong = [];
  for (const { name, markdown, examples } of rules.filter(
    ({ category, examples }) => category === wanted && examples.Fails,
  )) {
    const promised = /^```text\n([\s\S]*?)\n```\n\n## Passes/m.exec(markdown)[1].split("\n");
    const failing = await ask(examples.Fails);
    const shown = failing.entries
      .filter(({ rule }) => rule === name)
      .flatMap(({ message }) => [message, asInPlainPod(message)]);
    if (!/^Failed: [^;]*$/.test(failing.verdict) || !promised.every((message) => shown.includes(message)))
      wrong.push([examples.Fails.title, failing.verdict, shown]);
    const passing = await ask(examples.Passes);
    if (!/^Only one rule ran: no findings/.test(passing.verdict)) wrong.push([examples.Passes.title, passing.verdict]);
  }
  expect(wrong).toEqual([]);
});

it("lacks only the examples that need a checkout", () => {
  const lacking = rules.filter(({ examples }) => !examples.Fails || !examples.Passes);
  expect(lacking.map(({ name }) => name)).toEqual(["argo-path-missing"]);
});
