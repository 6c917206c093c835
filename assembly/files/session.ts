import { Span } from "../document/span";
import { Engine } from "../engine/engine";
import { Finding } from "../engine/finding";
import { LATEST_MINOR, Level, levelNamed, minorOf, Standard } from "../kubernetes/pod-security";
import { Resource } from "../kubernetes/resource";
import { addSecretSpans } from "./secrets";

/** An object, and where it came from. */
export class Entry {
  constructor(
    readonly resource: Resource,
    readonly sourceId: u32,
    /** The address that offsets in its source count from. */
    readonly base: usize,
  ) {}

  /** A view of its own for each check, since what a view caches is freed with the findings. */
  view(): Resource {
    return new Resource(this.resource.root, this.resource.apiVersion, this.resource.kind);
  }
}

/** A set of objects that are checked together. All are added before the first is checked. */
export class Session {
  readonly entries: Entry[] = [];
  checked: i32 = 0;
  private readonly firstEntryOf: Map<u32, i32> = new Map<u32, i32>();
  private readonly enforced: Map<string, Standard> = new Map<string, Standard>();

  constructor(private readonly engine: Engine) {}

  add(resources: Resource[], sourceId: u32, base: usize): void {
    this.firstEntryOf.set(sourceId, this.entries.length);
    for (let i = 0; i < resources.length; i++) {
      this.entries.push(new Entry(resources[i], sourceId, base));
      if (resources[i].is("", "Namespace")) this.noteEnforcement(resources[i]);
    }
  }

  check(entry: Entry): Finding[] {
    const namespace = entry.resource.namespace;
    const isEnforced = this.enforced.size > 0 && this.enforced.has(namespace);
    return this.engine.check(entry.view(), isEnforced ? this.enforced.get(namespace) : null);
  }

  /** As offsets. */
  secretSpans(sourceId: u32): Span[] {
    const spans: Span[] = [];
    if (!this.firstEntryOf.has(sourceId)) return spans;
    const first = this.firstEntryOf.get(sourceId);
    for (let i = first; i < this.entries.length && this.entries[i].sourceId == sourceId; i++) {
      addSecretSpans(this.entries[i].resource, spans);
    }
    const base = this.entries[first].base;
    for (let i = 0; i < spans.length; i++) spans[i] = new Span(spans[i].start - base, spans[i].end - base);
    return spans;
  }

  private noteEnforcement(namespace: Resource): void {
    const level = levelNamed(namespace.labels.get("pod-security.kubernetes.io/enforce").text);
    if (level <= Level.Privileged || namespace.name == "") return;
    if (this.enforced.has(namespace.name) && this.enforced.get(namespace.name).level > level) return;
    const minor = minorOf(namespace.labels.get("pod-security.kubernetes.io/enforce-version").text);
    this.enforced.set(namespace.name, new Standard(level, minor < 0 ? LATEST_MINOR : minor));
  }
}
