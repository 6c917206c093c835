import type { PushedModule } from "../../deploy/registry/push.ts";
import { parseAddress } from "../../pack/registry-address.ts";
import { jsonText } from "../../report/json-text.ts";
import { standardOutput } from "../../report/streams.ts";
import { UserError } from "../../util/errors.ts";
import { type Command, Exit, FORMAT_FLAG } from "../flags/command.ts";
import { timeoutIn } from "../flags/timeout.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;

export const push: Command = {
  operands: "HOST/PATH [POLICY|FILE|DIR…]",
  summary: "Publish modules to an OCI registry, and print their digests",
  flags: {
    tag: { value: "TAG", description: "The tag (default: v and the module's version)" },
    "plain-http": { description: "Use HTTP without TLS, for credentials too. Loopback needs no flag" },
    timeout: { value: "SECONDS", description: `The limit for each request (default: ${DEFAULT_TIMEOUT_SECONDS})` },
    format: FORMAT_FLAG,
  },
  async run(given) {
    const [typed, ...wanted] = given.positionals;
    if (!typed) throw new UserError('name a registry, as in "wardpack push registry.example.com/policies"');
    const address = parseAddress(typed);
    const options = { plainHttp: given.has("plain-http"), timeoutSeconds: timeoutIn(given, DEFAULT_TIMEOUT_SECONDS) };
    const { planReleases } = await import("../../deploy/registry/releases.ts");
    const { pushReleases } = await import("../../deploy/registry/push.ts");
    const releases = await planReleases(wanted, given.get("tag"));

    const isJson = given.get("format") === "json";
    const modules: PushedModule[] = [];
    for await (const pushed of pushReleases(address, releases, options)) {
      modules.push(pushed);
      if (!isJson) standardOutput.write(`${pushed.reference}  ${pushed.digest}\n`);
    }
    if (isJson) standardOutput.write(`${jsonText({ version: 1, modules })}\n`);
    return Exit.passed;
  },
};
