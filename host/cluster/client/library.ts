/** This is the entry of dist/cluster.cjs. The whole Kubernetes client would take half a second to load. */
export { KubeConfig } from "@kubernetes/client-node/dist/config.js";
export { OpenIDConnectAuth } from "@kubernetes/client-node/dist/oidc_auth.js";
