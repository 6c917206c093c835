/** Wraps a module as the OCI artifact that Kubewarden pulls. */
import { sha256 } from "../../system/hash.ts";

export interface Content {
  mediaType: string;
  digest: string;
  bytes: Uint8Array;
}

export interface Artifact {
  manifest: Content;
  blobs: Content[];
}

const MANIFEST_TYPE = "application/vnd.oci.image.manifest.v1+json";

function content(mediaType: string, bytes: Uint8Array): Content {
  return { mediaType, digest: `sha256:${sha256(bytes)}`, bytes };
}

function descriptor({ mediaType, digest, bytes }: Content): object {
  return { mediaType, digest, size: bytes.length };
}

/** As kwctl does, we copy the annotations of a single line, and give the source under OCI's own name too. */
function manifestAnnotations(annotations: Record<string, unknown>): Record<string, string> {
  const all = { "org.opencontainers.image.source": annotations["io.kubewarden.policy.source"], ...annotations };
  const kept = Object.entries(all).flatMap(([key, value]): [string, string][] =>
    typeof value === "string" && !value.trim().includes("\n") ? [[key, value.trim()]] : [],
  );
  return Object.fromEntries(kept.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The artifact holds no date and no name from outside the module, so the same bytes give the same digest. */
export function artifactOf(wasm: Uint8Array, annotations: Record<string, unknown>): Artifact {
  const config = content("application/vnd.wasm.config.v1+json", Buffer.from("{}"));
  const layer = content("application/vnd.wasm.content.layer.v1+wasm", wasm);
  const manifest = {
    schemaVersion: 2,
    mediaType: MANIFEST_TYPE,
    config: descriptor(config),
    // oras skips a layer that has no title.
    layers: [{ ...descriptor(layer), annotations: { "org.opencontainers.image.title": "policy.wasm" } }],
    annotations: manifestAnnotations(annotations),
  };
  return { manifest: content(MANIFEST_TYPE, Buffer.from(JSON.stringify(manifest))), blobs: [config, layer] };
}
