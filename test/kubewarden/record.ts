/**
 * Records recorded.json: the payloads that a real policy-server hands to a module when a real API
 * server calls it as a webhook. Run it with "npx tsx", with those programs, etcd and openssl on PATH.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "@bytecodealliance/jco";
import { withCustomSection } from "../../host/pack/compiler/wasm-sections.ts";
import { METADATA_SECTION } from "../../host/runtime/sections.ts";
import { startCluster } from "../support/cluster.ts";
import { startPolicyServer } from "../support/kubewarden.ts";
import { definitionFor } from "../support/manifests.ts";
import { container, deployment, PRIVILEGED, pod, privilegedPod, rayCluster } from "../support/objects.ts";

/** Takes any settings, and fails every other call with its payload as the error. */
const ECHO = `(module
  (import "wapc" "__guest_request" (func $request (param i32 i32)))
  (import "wapc" "__guest_response" (func $response (param i32 i32)))
  (import "wapc" "__guest_error" (func $error (param i32 i32)))
  (memory (export "memory") 4)
  (data (i32.const 0) "{\\"valid\\":true}")
  (func (export "__guest_call") (param $operation i32) (param $payload i32) (result i32)
    (call $request (i32.const 32) (i32.const 64))
    (call $response (i32.const 0) (i32.const 14))
    (if (i32.ne (local.get $operation) (i32.const 8)) (then (return (i32.const 1))))
    (call $error (i32.const 64) (local.get $payload))
    (i32.const 0)))`;

const RAY_CRD = definitionFor({ apiVersion: "ray.io/v1", kind: "RayCluster" });

const PODS = "/api/v1/namespaces/shop/pods";
const DEPLOYMENTS = "/apis/apps/v1/namespaces/shop/deployments";
const RAY_CLUSTERS = "/apis/ray.io/v1/namespaces/shop/rayclusters";
const debug = { name: "debug", image: "busybox:1.37", ...PRIVILEGED };

const REQUESTS = {
  "sound pod": ["POST", PODS, pod({}, { name: "sound" })],
  "privileged pod with a generated name": ["POST", PODS, privilegedPod({ name: undefined, generateName: "web-" })],
  "deployment on the host's network": [
    "POST",
    DEPLOYMENTS,
    deployment({ hostNetwork: true, containers: [container({ image: "nginx" })] }),
  ],
  "update to a moving tag": [
    "PATCH",
    `${PODS}/web`,
    { spec: { containers: [container({ image: "nginx:latest", imagePullPolicy: "IfNotPresent" })] } },
  ],
  "privileged ephemeral container": [
    "PATCH",
    `${PODS}/web/ephemeralcontainers`,
    { spec: { ephemeralContainers: [debug] } },
  ],
  "deletion of a privileged pod": ["DELETE", `${PODS}/old`],
  "sound RayCluster": ["POST", RAY_CLUSTERS, rayCluster("1Gi")],
  "RayCluster with too much shared memory": ["POST", RAY_CLUSTERS, rayCluster("2Gi")],
} as const;

const folder = mkdtempSync(join(tmpdir(), "wardpack-record-"));
const [module, certificate, key] = ["echo.wasm", "tls.crt", "tls.key"].map((name) => join(folder, name));
writeFileSync(
  module,
  withCustomSection(await parse(ECHO), METADATA_SECTION, { protocolVersion: "v1", rules: [], mutating: false }),
);
const subject = ["-subj", "/CN=webhook", "-addext", "subjectAltName=IP:127.0.0.1"];
execFileSync(
  "openssl",
  ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, ...subject],
  { stdio: "ignore" },
);

const cluster = await startCluster();
const server = await startPolicyServer({ echo: { module } }, [`--cert-file=${certificate}`, `--key-file=${key}`]);
try {
  await cluster.request("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", RAY_CRD);
  await cluster.request("POST", "/api/v1/namespaces", { metadata: { name: "shop" } });
  await cluster.request("POST", PODS, pod());
  await cluster.request("POST", PODS, privilegedPod({ name: "old" }));
  const webhook = {
    name: "echo.example.com",
    admissionReviewVersions: ["v1"],
    sideEffects: "None",
    clientConfig: {
      url: `https://127.0.0.1:${server.port}/validate/echo`,
      caBundle: readFileSync(certificate, "base64"),
    },
    rules: [{ apiGroups: ["*"], apiVersions: ["*"], resources: ["*/*"], operations: ["*"], scope: "Namespaced" }],
  };
  await cluster.request("POST", "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations", {
    metadata: { name: "echo" },
    webhooks: [webhook],
  });
  await sleep(5000);

  const recorded = {};
  for (const [name, [method, path, body]] of Object.entries(REQUESTS)) {
    const { message } = (await cluster.request<{ message: string }>(method, path, body)).body;
    if (!message?.includes('{"request"')) throw new Error(`${name} did not reach the module: ${message}`);
    recorded[name] = message.slice(message.indexOf('{"request"'));
  }
  writeFileSync(new URL("recorded.json", import.meta.url), `${JSON.stringify(recorded, null, 2)}\n`);
} finally {
  await Promise.all([cluster.stop(), server.stop()]);
  rmSync(folder, { recursive: true });
}
