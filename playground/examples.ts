import type { Delivery } from "../host/model/deployment.ts";

export interface Texts {
  manifests: string;
  /** The text of a wardpack.yaml. */
  settings: string;
}

/** A rule's example is checked with that rule alone. */
export interface Trial {
  rule: string;
  /** The command learns this from a repository or a cluster, so no pasted text could say it. */
  delivery?: Delivery;
  /** This tells the reader of the delivery, in a sentence. */
  circumstance?: string;
}

export interface Example extends Texts {
  title: string;
  trial?: Trial;
}

export interface RulePage {
  name: string;
  aliases: string[];
  category: string;
  severity: string;
  summary: string;
  markdown: string;
  /** The keys are the headings of their sections. A case that needs a checkout is null. */
  examples: Record<string, Example | null>;
}

export interface PageData {
  starters: Example[];
  rules: RulePage[];
  /** Newest first. */
  kubernetesVersions: string[];
}
