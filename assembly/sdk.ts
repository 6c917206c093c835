/** This exports all that a rule imports. Other packs get the part that public-sdk.d.ts declares, which can only grow. */

export { parseJson } from "./document/json-reader";
export { jsonString } from "./document/json-writer";
export { Node } from "./document/node";
export { Patch } from "./document/patch";
export { dottedPath, select } from "./document/path";
export { repeatedKeys } from "./document/repeated";
export { Report } from "./engine/report";
export { Finding } from "./findings/finding";
export { literal } from "./findings/grant";
export { Severity } from "./findings/rule";
export { RayGroup } from "./known-kinds/ray";
export { Container, Role } from "./kubernetes/container";
export { apiKeyKind, couldBeSecret, holdsPrivateKey, holdsPrivateKeyBody, namesSecret } from "./kubernetes/credentials";
export { cleanHostPath, cleanPath, pathAndBelow } from "./kubernetes/host-path";
export { Image } from "./kubernetes/image";
export { matchesAnyImagePattern, matchesImagePattern, matchesImagePatternBroadly } from "./kubernetes/image-pattern";
export { isPlaceholder } from "./kubernetes/placeholder";
export { Pod } from "./kubernetes/pod";
export { matchesKind } from "./kubernetes/pod-search";
export { Level, levelNamed, Standard } from "./kubernetes/pod-security";
export { Quantity } from "./kubernetes/quantity";
export { Resource } from "./kubernetes/resource";
export { Selector } from "./kubernetes/selector";
export { holdsVariable } from "./kubernetes/variables";
export { ArgoApplication } from "./operators/argo-application";
export { CockroachCommand } from "./operators/cockroach";
export { ExternalSecret } from "./operators/external-secrets";
export { FluxReference } from "./operators/flux";
export { GATEWAY_GROUP, GatewayReference } from "./operators/gateway-api";
export { isNatsTemplate, NatsValues } from "./operators/nats";
export { isRayGroup, RayCluster } from "./operators/ray";
export { RayJob } from "./operators/ray-job";
export { RayVersion } from "./operators/ray-version";
export { Matches } from "./others/matches";
export { Others } from "./others/others";
export { ANY_NAMESPACE } from "./others/supply";
export { parseYaml } from "./readers/embedded-yaml";
export { isAlphanumeric, isDigit, isLower, isUpper, isWhitespace } from "./text/ascii";
export { decodeBase64 } from "./text/base64";
export { matchesAnyGlob, matchesGlob } from "./text/glob";
export { nearest } from "./text/nearest";
export {
  consistsOf,
  inWords,
  isOneOf,
  lowerCase,
  naturalNumber,
  quote,
  skipWhile,
  spell,
  upperCase,
  wordsOf,
} from "./text/strings";
export { checkoutLacksFolder } from "./wapc/checkouts";
export { faultInQuery } from "./wapc/promql";
