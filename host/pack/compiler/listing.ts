/** Writes the files in build/<policy>/, which describe a module to people, kwctl and Artifact Hub. */
import { artifactHubPackage, portableYaml } from "./artifact-hub.ts";
import { kubewardenMetadata } from "./metadata.ts";
import type { PolicyDefinition } from "./pack.ts";
import type { PackInfo } from "./pack-info.ts";
import { policyReadme } from "./policy-readme.ts";

export const LISTING_FILES = ["metadata.yml", "README.md", "artifacthub-pkg.yml"] as const;

export function listingOf(policy: PolicyDefinition, pack: PackInfo): Record<(typeof LISTING_FILES)[number], string> {
  const metadata = kubewardenMetadata(policy, pack);
  return {
    // kwctl asks the module itself for the protocol's version.
    "metadata.yml": portableYaml({ ...metadata, protocolVersion: undefined }),
    "README.md": policyReadme(policy, metadata, pack),
    "artifacthub-pkg.yml": artifactHubPackage(policy.name, metadata, pack),
  };
}
