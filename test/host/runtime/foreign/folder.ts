import { checkJson, folderWith, wardpack } from "../../../support/cli.ts";
import { choosing, type Design, foreignPolicy, mentions, replying } from "../../../support/foreign-policy.ts";
import { manifest } from "../../../support/manifests.ts";

export type Files = Record<string, string | Buffer>;

export const configMap = (path: string, fields?: object) => manifest("v1", "ConfigMap", path, fields);

/** Does this with a request that holds the word "bad", and accepts any other. */
export function ifBad(then: Design["validate"]): Design["validate"] {
  return (text) => choosing(mentions("bad"), then(text), replying(text, { accepted: true }));
}

export const PICKY: Design = { validate: ifBad((text) => replying(text, { accepted: false, message: "not so" })) };

/** A folder with the policy as picky.wasm, which wardpack.yaml lists unless `files` has its own. */
export function withPolicy(design: Design, files: Files) {
  const cwd = folderWith({
    "picky.wasm": foreignPolicy(design),
    "wardpack.yaml": "policies: [picky.wasm]\n",
    ...files,
  });
  return {
    cwd,
    json: (...args: string[]) => checkJson(args, { cwd }),
    text: (...args: string[]) => wardpack(["check", ...args], { cwd }),
  };
}

interface Reported {
  findings: { severity: string; rule: string; object: { name: string } }[];
}

export function brief({ findings }: Reported) {
  return findings.map(({ severity, rule, object }) => `${severity} ${rule} ${object.name}`);
}
