/** Fetches the CRDs at a URL. Its user, password and query may be credentials, and are never shown. */
import { unescape as percentDecoded } from "node:querystring";
import { asUtf8, LARGEST_FILE } from "../../input/read.ts";
import type { DefinitionSource } from "./sources.ts";

const LIMITS = { milliseconds: 30_000, bytes: LARGEST_FILE };

/** Its message is ours, and so holds nothing of the URL. */
class Refusal extends Error {}

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was cut",
  UND_ERR_SOCKET: "the connection was cut",
  ENOTFOUND: "the host is unknown",
  EAI_AGAIN: "the host is unknown",
};

function describeFailure(error: unknown, milliseconds: number): string {
  if (error instanceof Refusal) return error.message;
  const { name, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  if (name === "TimeoutError") return `it took longer than the limit of ${milliseconds / 1000} seconds`;
  return NETWORK_CAUSES[cause?.code ?? ""] ?? `the request failed${cause?.code ? ` with ${cause.code}` : ""}`;
}

/** fetch takes no credentials in a URL, and drops this header on a redirect to another origin. */
function request(url: URL, milliseconds: number): Promise<Response> {
  const credentials = Buffer.from(percentDecoded(`${url.username}:${url.password}`)).toString("base64");
  return fetch(`${url.origin}${url.pathname}${url.search}`, {
    headers: url.username || url.password ? { authorization: `Basic ${credentials}` } : {},
    signal: AbortSignal.timeout(milliseconds),
  });
}

async function fetchBytes(url: URL, limits: typeof LIMITS): Promise<Buffer> {
  const { ok, status, headers, body } = await request(url, limits.milliseconds);
  const tooLarge = new Refusal(`it is larger than the limit of ${limits.bytes / 2 ** 20} MiB a file`);
  if (!ok || Number(headers.get("content-length")) > limits.bytes) {
    await body?.cancel();
    throw ok ? tooLarge : new Refusal(`the server answered with status ${status}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > limits.bytes) throw tooLarge;
    chunks.push(chunk);
  }
  const bytes = asUtf8(Buffer.concat(chunks));
  if (/^\s*<(!doctype|html)/i.test(bytes.toString("latin1", 0, 256)))
    throw new Refusal("it is a web page; give the address of the raw file");
  return bytes;
}

export async function download(address: string, limits = LIMITS): Promise<DefinitionSource> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const failure = (label: string, cause: string): DefinitionSource => ({
    label,
    inputs: [],
    errors: [{ file: label, message: `cannot fetch it: ${cause}` }],
  });
  if (!url) return failure("--crd", "the URL is malformed");
  if (!/^https?:$/.test(url.protocol)) return failure("--crd", "the URL starts with neither https:// nor http://");
  // A slash in a password moves the rest of it into the path.
  const label = (url.pathname + url.search + url.hash).includes("@") ? "--crd" : url.origin + url.pathname;
  try {
    const bytes = await fetchBytes(url, limits);
    return { label, inputs: [{ file: label, isExpected: true, read: () => bytes }], errors: [] };
  } catch (error) {
    return failure(label, describeFailure(error, limits.milliseconds));
  }
}
