import { parseJson } from "../document/json-reader";
import { Node } from "../document/node";
import { repeatedKeys } from "../document/repeated";
import { Rule, RuleSet, SEVERITY_NAMES, Severity } from "../findings/rule";
import { PodPaths } from "../kubernetes/pod-search";
import { LATEST_MINOR, Level, levelNamed, minorOf, Standard } from "../kubernetes/pod-security";
import { minorOfRelease, NEWEST_MINOR, OLDEST_MINOR } from "../kubernetes/version";
import { DEFAULT_CONTROLLERS, isController } from "./controllers";
import { Elsewhere } from "./elsewhere";
import { Exemption } from "./exemption";
import { listsRunningRule, unmetNeed } from "./inert";
import { Only } from "./only";
import { Problems } from "./problems";
import { RuleNames } from "./rule-names";

/** This is the severity of a rule that the settings give none. */
export const UNSET = -1;
/** This is a `failOn` that no finding reaches. */
export const NEVER = Severity.Error + 1;

/** The user's settings are laid over a policy's defaults. They are unusable unless `problems` is empty. */
export class Settings {
  readonly rules: Rule[];
  readonly problems: Problems = new Problems();
  readonly exemptions: Exemption[] = [];
  readonly elsewhere: Elsewhere[] = [];
  /** This says whether what the input lacks does not exist. */
  isComplete: bool = false;
  /** This says whether to ask the cluster about other objects. */
  isContextAware: bool = false;
  /** This says which fixes to apply at admission: "off", "safe" or "unsafe". */
  mutate: string = "off";
  /** This says whether to leave the findings that need no other object to another policy. */
  isContextOnly: bool = false;
  /** This says whether an object's ignore annotations count at admission too. */
  allowsIgnoreAnnotations: bool = false;
  only: Only | null = null;
  failOn: i32 = Severity.Error;
  hasStandard: bool = false;
  standard: Standard = new Standard(Level.Privileged, LATEST_MINOR);
  podPaths: PodPaths[] | null = null;
  /** This is the minor of `kubernetesVersion`, if it is given. */
  private targetMinor: i32 = LATEST_MINOR;
  /** These are globs for user names. */
  controllers: string[] = [DEFAULT_CONTROLLERS];
  private readonly names: RuleNames;
  private readonly severities: StaticArray<i32>;
  private readonly parameters: StaticArray<Node | null>;

  constructor(policy: RuleSet, given: Node) {
    this.rules = policy.rules;
    this.names = new RuleNames(policy.rules);
    this.severities = new StaticArray<i32>(policy.rules.length).fill(UNSET);
    this.parameters = new StaticArray<Node | null>(policy.rules.length);
    this.apply(parseJson(policy.defaultSettings));
    this.apply(given);
    this.standard = this.standardAt(this.standard.level, this.standard.minor);
    const repeated = repeatedKeys(given);
    for (let i = 0; i < repeated.length; i++) this.problems.add(repeated[i], "the key is repeated; keep one");
    // A mistyped parameter would be reported as missing too.
    if (this.problems.found.length == 0) this.refuseInert(given);
  }

  get kubernetesMinor(): i32 {
    return this.targetMinor == LATEST_MINOR ? NEWEST_MINOR : this.targetMinor;
  }

  /** A cluster takes `latest` for its own version. */
  standardAt(level: Level, minor: i32): Standard {
    return new Standard(level, minor == LATEST_MINOR ? this.targetMinor : minor);
  }

  severityOf(ruleIndex: i32): i32 {
    return this.severities[ruleIndex];
  }

  isController(user: string): bool {
    return isController(this.controllers, user);
  }

  hasParameters(ruleIndex: i32): bool {
    return this.parameters[ruleIndex] !== null;
  }

  parameter(ruleIndex: i32, name: string): Node {
    const given = this.parameters[ruleIndex];
    if (given !== null && given.has(name)) return given.get(name);
    const declared = this.rules[ruleIndex].parameters;
    for (let i = 0; declared !== null && i < declared.length; i++) {
      if (declared[i].name == name && declared[i].defaultValue != "") return parseJson(declared[i].defaultValue);
    }
    return Node.missing();
  }

  private apply(settings: Node): void {
    // This is all that pod-security's defaults, and most of its users, set. Each request reads both anew.
    if (settings.size == 1 && settings.has("podSecurity")) {
      this.applyPodSecurity(settings.get("podSecurity"));
      return;
    }
    this.problems.expectKeys(
      settings,
      "failOn kubernetesVersion podSecurity rules exemptions podSpecs elsewhere complete contextAware controllers mutate only allowIgnoreAnnotations",
    );
    if (!settings.isMap() || settings.size == 0) return;

    const failOn = settings.get("failOn");
    if (this.problems.expect(failOn, "error|warning|info|never") && failOn.exists()) {
      this.failOn = failOn.is("never") ? NEVER : SEVERITY_NAMES.indexOf(failOn.text);
    }
    if (settings.has("kubernetesVersion")) this.applyTarget(settings.get("kubernetesVersion"));
    if (settings.has("podSecurity")) this.applyPodSecurity(settings.get("podSecurity"));

    const rules = settings.get("rules");
    if (rules.exists() && !rules.isMap()) this.problems.mistyped(rules, "a map from rule names to severities");
    const entries = rules.entries();
    // Aliases come first, so that a rule's own name wins whatever the order of the keys.
    for (let i = 0; i < entries.length; i++) this.applyRule(entries[i], false);
    for (let i = 0; i < entries.length; i++) this.applyRule(entries[i], true);

    const exemptions = this.listAt(settings.get("exemptions"));
    for (let i = 0; i < exemptions.length; i++)
      this.exemptions.push(new Exemption(exemptions[i], this.names, this.problems));
    const elsewhere = this.listAt(settings.get("elsewhere"));
    for (let i = 0; i < elsewhere.length; i++) this.elsewhere.push(new Elsewhere(elsewhere[i], this.problems));
    this.isComplete = this.switchAt(settings.get("complete"), this.isComplete);
    this.allowsIgnoreAnnotations = this.switchAt(settings.get("allowIgnoreAnnotations"), this.allowsIgnoreAnnotations);
    const mutate = settings.get("mutate");
    if (mutate.exists() && !mutate.isFalse() && this.problems.expect(mutate, "off|safe|unsafe"))
      this.mutate = mutate.text;
    const controllers = settings.get("controllers");
    if (this.problems.expect(controllers, "string[]") && controllers.exists()) this.controllers = controllers.strings();
    if (settings.has("contextAware")) this.applyContextAware(settings.get("contextAware"));
    if (settings.has("only")) this.only = new Only(settings.get("only"), this.names, this.problems);
    const podSpecs = this.listAt(settings.get("podSpecs"));
    for (let i = 0; i < podSpecs.length; i++) this.applyPodPaths(podSpecs[i]);
  }

  private refuseInert(given: Node): void {
    const entries = given.get("rules").entries();
    for (let i = 0; TAKES_PARAMETERS && i < entries.length; i++) {
      // An alias of several rules may be meant for the others.
      const indexes = this.names.resolve(entries[i].key);
      const need =
        indexes.length == 1 && this.severities[indexes[0]] != Severity.Off ? unmetNeed(this, indexes[0]) : "";
      if (need != "") this.problems.add(entries[i], `the rule ${need}; give one, or turn the rule off`);
    }
    const only = this.only;
    if (only !== null && !listsRunningRule(only, this))
      this.problems.add(given.get("only"), "all of these rules are off; turn one on under rules");
  }

  private applyContextAware(node: Node): void {
    this.isContextOnly = node.is("only");
    this.isContextAware = this.isContextOnly || node.isTrue();
    if (!this.isContextOnly && !node.isBool()) this.problems.mistyped(node, "true, false or only");
  }

  private switchAt(node: Node, otherwise: bool): bool {
    this.problems.expect(node, "boolean");
    return node.isBool() ? node.isTrue() : otherwise;
  }

  private listAt(node: Node): Node[] {
    if (node.exists() && !node.isList()) this.problems.mistyped(node, "a list");
    return node.items();
  }

  private applyTarget(node: Node): void {
    const minor = minorOfRelease(node.scalar);
    if (minor >= OLDEST_MINOR) this.targetMinor = minor;
    else if (minor < 0) this.problems.mistyped(node, "a version such as 1.34");
    else if (node.isNumber() && minor < 10)
      this.problems.add(node, `YAML reads 1.${minor}0 as 1.${minor}; put it in quotes`);
    else this.problems.add(node, `1.${minor} is too old; the oldest known version is 1.${OLDEST_MINOR}`);
  }

  private applyPodSecurity(node: Node): void {
    this.problems.expectKeys(node, "level version");
    if (!node.isMap()) return;
    const level = node.get("level");
    const version = node.get("version");
    const minor = version.exists() ? minorOf(version.text) : LATEST_MINOR;
    if (minor < 0) this.problems.mistyped(version, "latest or a version such as v1.34");
    if (!level.exists()) this.problems.add(node, "level is missing; set it to privileged, baseline or restricted");
    this.problems.expect(level, "privileged|baseline|restricted");
    this.hasStandard = true;
    this.standard = new Standard(levelNamed(level.text), minor);
  }

  private applyRule(entry: Node, byOwnName: bool): void {
    const typed = entry.key;
    if (byOwnName != this.names.indexOf(typed) >= 0) return;
    const indexes = this.names.resolve(typed);
    if (indexes.length == 0) this.names.reportUnknown(this.problems, entry, typed);
    const severity = this.readSeverity(entry.isMap() ? entry.get("severity") : entry);
    for (let i = 0; i < indexes.length; i++) {
      if (severity != UNSET) this.severities[indexes[i]] = severity;
      if (entry.isMap()) this.applyParameters(indexes[i], entry);
    }
  }

  private readSeverity(node: Node): i32 {
    // YAML reads a bare `off` as false.
    if (node.isFalse()) return Severity.Off;
    const severity = SEVERITY_NAMES.indexOf(node.text);
    if (severity >= 0) return severity;
    this.problems.expect(node, "off|info|warning|error");
    return UNSET;
  }

  private applyParameters(ruleIndex: i32, entry: Node): void {
    const declared = this.rules[ruleIndex].parameters;
    let keys = "severity";
    for (let i = 0; TAKES_PARAMETERS && declared !== null && i < declared.length; i++) {
      keys += ` ${declared[i].name}`;
      this.problems.expect(entry.get(declared[i].name), declared[i].type);
    }
    this.problems.expectKeys(entry, keys);
    this.parameters[ruleIndex] = entry;
  }

  private applyPodPaths(node: Node): void {
    this.problems.expectKeys(node, "kinds add exclude");
    const kinds = node.get("kinds");
    const add = node.get("add");
    const exclude = node.get("exclude");
    this.problems.expect(kinds, "string[]");
    this.problems.expect(add, "string[]");
    this.problems.expect(exclude, "string[]");
    if (kinds.isEmpty() || (add.isEmpty() && exclude.isEmpty()))
      this.problems.add(node, "give kinds, and paths to add or exclude");
    const known = this.podPaths;
    const entry = [new PodPaths(kinds.strings(), add.strings(), exclude.strings())];
    this.podPaths = known !== null ? known.concat(entry) : entry;
  }
}
