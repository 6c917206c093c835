import { isSecretKey, mayBeSecret } from "../../kubernetes/secrets";
import { Type } from "../../schema/table";
import { dottedPath, Finding, Node, quote, Report, Resource, Severity } from "../../sdk";
import { Applying, applyingOfUpdate, factOf, isAppliedByFlux, isAppliedByHelm } from "../validity/applying";
import { Wording } from "../validity/wording";
import { Defaults } from "./defaults";
import { Difference, differenceOf } from "./difference";
import { markOwned, merge, Record } from "./merge";
import { Shape, Value } from "./value";

const LONGEST_SHOWN = 80;

/** This holds the two objects that the API server compares in an update, and words what it refuses. */
export class Change {
  /** This is the object as it is stored. */
  readonly old: Value;
  /** This is the object once the new version has been applied to it. */
  readonly merged: Value;
  /** A cluster gave the old object, so its status and the values that were allocated for it are known. */
  readonly isLive: bool;
  /** This says how an object of the kind is changed. */
  help: string = "give it a new name, or delete it before the deployment";
  /** No finding is more severe than this. */
  ceiling: Severity = Severity.Error;
  private readonly record: Record;
  private readonly wording: Wording;

  constructor(
    readonly resource: Resource,
    previous: Resource,
    type: Type,
    readonly report: Report,
  ) {
    const old = Value.read(previous.root, type, resource.kind);
    const merged = Value.read(resource.root, type, resource.kind);
    const isLive = factOf(resource, "isPreviousLive").isTrue();
    const record = isLive ? markOwned(old) : Record.Exact;
    const defaults = new Defaults(resource.kind, isAppliedByFlux(resource));
    defaults.disowns = record == Record.Loose;
    defaults.fillIn(old);
    merge(old, merged, record);
    defaults.disowns = false;
    defaults.fillIn(merged);
    this.old = old;
    this.merged = merged;
    this.isLive = isLive;
    this.record = record;
    this.wording = new Wording(resource, report);
  }

  get minor(): i32 {
    return this.report.kubernetesMinor;
  }

  /** This is the stored status, which a manifest does not have. */
  get status(): Node {
    return this.isLive ? this.old.node.get("status") : Node.missing();
  }

  /** None of the space-separated, dotted `paths` may change. */
  mustKeep(paths: string, why: string = ""): void {
    const each = paths.split(" ");
    for (let i = 0; i < each.length; i++) this.mustEqual(this.old.at(each[i]), this.merged.at(each[i]), why);
  }

  /** This says whether it has reported a difference. `why` follows "but". */
  mustEqual(old: Value, value: Value, why: string = ""): bool {
    const difference = differenceOf(old, value);
    if (difference === null) return false;
    const field = difference.value === value ? "the field" : dottedPath(value.node);
    this.refuseChange(difference, why != "" ? why : `${field} is immutable`);
    return true;
  }

  refuseChange(difference: Difference, why: string): Finding {
    const old = difference.old;
    const value = difference.value;
    const from = this.shown(old, " from ");
    const to = shownIfHarmless(value, " to ");
    // The key of a field that is gone comes from the old version, which the masking of findings does not see.
    const node = !value.node.isWritten() && isSecretKey(old.node) ? value.node.parent! : value.node;
    if (value.shape == Shape.List && old.isSet) return this.refuse(node, "removes an item from", `, but ${why}`);
    if (!value.isSet || (value.isDefault && to == "")) return this.refuse(node, "removes", `, but ${why}`);
    if (!old.isSet) return this.refuse(node, to == "" ? "adds" : "sets", `${to}, but ${why}`);
    const values = to == "" ? "" : value.isDefault ? `${from} to the default${to.substring(3)}` : from + to;
    return this.refuse(node, "changes", `${values}, but ${why}`);
  }

  refuse(node: Node, verb: string, rest: string): Finding {
    return this.wording.add(node, verb, rest, false).help(this.help).atMost(this.ceiling);
  }

  /** This reports a value that stays in the stored object and does not go with `cause`, unless the object is replaced. */
  refuseLeftover(cause: Value, leftover: string, help: string, isServerSideOnly: bool = false): void {
    const way = applyingOfUpdate(this.resource);
    // A stored object shows how it was applied the last time.
    const isClientSide = way == Applying.ClientSide || (way == Applying.Unknown && this.record != Record.Exact);
    if (way == Applying.Whole || (isServerSideOnly && isClientSide)) return;
    const rest = `${shownIfHarmless(cause, " to ")}, which cannot go with ${leftover} that stays in the cluster's object`;
    const finding = this.refuse(cause.node, "sets", rest).help(help);
    // Helm applies on the server's side only since version 4, and a loose record cannot tell a default for certain.
    const mayBeClientSide = way == Applying.Unknown && isAppliedByHelm(this.resource);
    if ((isServerSideOnly && mayBeClientSide) || this.record == Record.Loose) finding.atMost(Severity.Warning);
  }

  /** The host masks the values of Secrets that it has put into the new version, and cannot know the earlier ones. */
  private shown(old: Value, preposition: string): string {
    const isOpen = isNaN(old.amount) && factOf(this.resource, "holdsSecrets").isTrue();
    return isOpen ? "" : shownIfHarmless(old, preposition);
  }
}

function shownIfHarmless(value: Value, preposition: string): string {
  const node = value.node;
  if (value.shape != Shape.Scalar || value.text.length > LONGEST_SHOWN) return "";
  if (node.exists() ? mayBeSecret(node) : !value.isDefault) return "";
  const isBare = node.exists() ? !node.isString() : !isNaN(value.amount) || value.is("true false");
  return preposition + (isBare ? value.text : quote(node.isString() ? node.text : value.text));
}
