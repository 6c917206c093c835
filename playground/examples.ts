export interface Example {
  manifests: string;
  /** The text of a wardpack.yaml. */
  settings: string;
}

export interface RulePage {
  name: string;
  category: string;
  severity: string;
  summary: string;
  markdown: string;
  /** By the heading of their section. A case that needs a checkout has none. */
  examples: Record<string, Example | undefined>;
}

export interface PageData {
  starters: (Example & { title: string })[];
  rules: RulePage[];
  /** Newest first. */
  kubernetesVersions: string[];
}
