import { ConfigFinder } from "../../config/finder.ts";
import { asFile, inRegistry, pinnedBy } from "../../deploy/scaffold/addresses.ts";
import { ClusterKinds } from "../../deploy/scaffold/cluster-kinds.ts";
import { type DescribedModule, describeModule, requireCoverage, settingOf } from "../../deploy/scaffold/modules.ts";
import { notesOn } from "../../deploy/scaffold/notes.ts";
import { render } from "../../deploy/scaffold/output.ts";
import { planPolicies } from "../../deploy/scaffold/plan.ts";
import { DiskModules } from "../../modules/loader.ts";
import { DEFAULT_OPTIONS } from "../../pipeline/options.ts";
import { type ConfiguredPolicy, configurePolicies } from "../../pipeline/policies.ts";
import { printNote, writeAll } from "../../report/output.ts";
import { standardOutput } from "../../report/streams.ts";
import { Disk } from "../../system/disk.ts";
import { UserError } from "../../util/errors.ts";
import { type Arguments, type Command, Exit } from "../flags/command.ts";
import { INPUT_FLAGS } from "../flags/input.ts";
import { DEFAULT_KUBEWARDEN_NAMESPACE, DEFAULT_NAME, scaffoldOptionsIn } from "../flags/scaffold.ts";
import { leaveOutPolicyFiles } from "../run/policy-files.ts";

/** The modules get the very settings that `check --admission` gives them. */
async function describedModules(given: Arguments): Promise<DescribedModule[]> {
  const loader = new DiskModules();
  const config = await new ConfigFinder(new Disk(), loader.newReader, { config: given.get("config") }).inFolder(".");
  leaveOutPolicyFiles(given, config, "apply those to the cluster as they are, with bindings");
  const chosen = await loader.choose(given.all("policy"), config);
  const foreign = given.has("policy") ? [] : chosen.filter(({ module }) => module.isForeign);
  for (const { module } of foreign)
    printNote(`${module.label} is left out, as wardpack did not build it; "kwctl scaffold manifest" writes its policy`);
  const own = chosen.filter((entry) => !foreign.includes(entry));
  if (own.length === 0) throw new UserError("wardpack built none of the modules under policies in wardpack.yaml");
  for (const { module } of own) requireCoverage(module);
  // A module in a cluster has no checkouts to ask about.
  const loaded = await loader.evaluatorsOf(own, { ...config, repositories: new Map() });
  const policies = await configurePolicies(loaded, config, { ...DEFAULT_OPTIONS, admission: true });
  if (!config.document) printNote("found no wardpack.yaml, so the modules' defaults apply");
  return own.flatMap(({ module }, index) => {
    const { settings, isSilent } = policies[index] as ConfiguredPolicy;
    return isSilent ? [] : describeModule(module, settings);
  });
}

async function run(given: Arguments): Promise<number> {
  const options = scaffoldOptionsIn(given);
  const [registry, pins] = [given.get("registry"), given.get("pins")];
  const addressOf = pins ? pinnedBy(pins) : registry ? inRegistry(registry) : asFile;
  const modules = await describedModules(given);
  if (!options.namespace && !options.isStandalone)
    options.wantsContext ||= modules.some((module) => settingOf(module, "contextAware"));
  const cluster = new ClusterKinds(modules, options);
  const policies = planPolicies(modules, cluster);

  writeAll(standardOutput, [render(policies, addressOf, options, given.get("format") === "json")]);
  if (addressOf === asFile)
    printNote(
      'the modules are local files, and a cluster needs a registry: "wardpack push", then --pins or --registry',
    );
  for (const note of notesOn({ modules, policies, cluster, options })) printNote(note);
  return Exit.passed;
}

export const scaffold: Command = {
  operands: "",
  summary: "Print the Kubewarden resources that enforce wardpack.yaml in a cluster",
  flags: {
    mode: { choices: ["monitor", "protect"], description: "Whether to report or to deny (default: monitor)" },
    pins: { value: "FILE", description: 'Pin the modules by the output of "wardpack push --format json"' },
    registry: { value: "HOST/PATH", description: "Name the modules by their version in this registry" },
    operator: {
      value: "NAME[=NS/ACCOUNT]",
      repeatable: true,
      description: "Judge this operator's custom resources, and trust its service account",
    },
    kind: { value: "GROUP/VERSION/Kind", repeatable: true, description: "Judge this kind too; =PLURAL if irregular" },
    "skip-kind": { value: "A,B", description: "Leave out kinds, such as those that an older operator lacks" },
    "exclude-namespace": { value: "A,B", description: "Leave these out, as well as the system's namespaces" },
    namespace: { value: "NAME", short: "n", description: "Print AdmissionPolicies for this namespace alone" },
    standalone: { description: "Print a policies.yml, for a policy-server without the controller" },
    "per-rule": { description: "Make a policy of each rule that denies, so that audit reports are by rule" },
    context: { description: "Add the rules about other objects, on a PolicyServer of their own" },
    "context-secrets": { description: "The same, and let that server read every Secret" },
    "audit-rbac": { description: "Let Kubewarden's audit scanner read the kinds that are judged, but for Secrets" },
    name: { value: "NAME", description: `Starts the name of every resource (default: ${DEFAULT_NAME})` },
    "policy-server": { value: "NAME", description: "The PolicyServer of the policies that deny (default: default)" },
    "server-image": { value: "IMAGE", description: "The image of the PolicyServer that --context adds" },
    "server-pull-secret": { value: "NAME", description: "The Secret with which that server pulls the modules" },
    "server-insecure-source": {
      value: "HOST[:PORT]",
      repeatable: true,
      description: "Let that server pull from this registry without TLS",
    },
    "kubewarden-namespace": {
      value: "NAME",
      description: `Where Kubewarden runs (default: ${DEFAULT_KUBEWARDEN_NAMESPACE})`,
    },
    policy: {
      value: "NAME|FILE",
      repeatable: true,
      description: "A module, or a build folder, to deploy instead of all",
    },
    config: INPUT_FLAGS.config,
    format: { choices: ["yaml", "json"], description: "The form of the output (default: yaml)" },
  },
  run,
};
