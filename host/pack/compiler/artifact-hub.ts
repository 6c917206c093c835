/** Writes a policy's artifacthub-pkg.yml. */
import { stringify } from "yaml";
import { imageOf, type KubewardenMetadata } from "./metadata.ts";
import type { PackInfo } from "./pack-info.ts";

const CONTROLLER_CHART = "https://artifacthub.io/packages/helm/kubewarden/kubewarden-controller";

/** Quotes what Go's and Rust's readers might take for a date or a boolean. */
export function portableYaml(value: unknown): string {
  return stringify(value, { version: "1.1", lineWidth: 0, aliasDuplicateObjects: false });
}

function heading({ registry, released }: PackInfo): string {
  const lacking = [!registry && "wardpack.registry", !released && "wardpack.released"].filter(Boolean);
  return lacking.length > 0 ? `# Artifact Hub will refuse this until package.json has ${lacking.join(" and ")}.\n` : "";
}

export function artifactHubPackage(policy: string, metadata: KubewardenMetadata, pack: PackInfo): string {
  const { annotations, rules, mutating, contextAwareResources } = metadata;
  const image = imageOf(policy, pack);
  const listing = {
    version: pack.version,
    name: annotations["io.kubewarden.policy.title"],
    displayName: annotations["io.artifacthub.displayName"],
    createdAt: pack.released,
    description: annotations["io.kubewarden.policy.description"],
    license: pack.license,
    homeURL: pack.homepage,
    containersImages: image && [{ name: "policy", image }],
    keywords: annotations["io.artifacthub.keywords"]?.split(", "),
    links: pack.source && [{ name: "source", url: pack.source }],
    install: image && `\`\`\`sh\nkwctl scaffold manifest --type ClusterAdmissionPolicy registry://${image}\n\`\`\`\n`,
    maintainers: pack.maintainer && [pack.maintainer],
    recommendations: [{ url: CONTROLLER_CHART }],
    annotations: {
      "kubewarden/contextAwareResources":
        contextAwareResources.length > 0 ? portableYaml(contextAwareResources) : undefined,
      "kubewarden/mutation": String(mutating),
      "kubewarden/resources": annotations["io.artifacthub.resources"],
      "kubewarden/rules": portableYaml(rules),
    },
  };
  return heading(pack) + portableYaml(listing);
}
