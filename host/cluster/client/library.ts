/** The entry of dist/cluster.cjs: the part of the Kubernetes client that is used. All of it takes half a second to load. */
export { KubeConfig } from "@kubernetes/client-node/dist/config.js";
export { OpenIDConnectAuth } from "@kubernetes/client-node/dist/oidc_auth.js";
