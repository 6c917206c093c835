/** Fetches the CRDs at a URL. Its user, password and query may be credentials, and are never shown. */

import { loadHttp } from "../net/load.ts";
import { basicAuthorization } from "../net/url.ts";
import type { DefinitionSource } from "../pipeline/definitions.ts";
import { asUtf8 } from "../workspace/text.ts";
import { LARGEST_FILE } from "../workspace/workspace.ts";

const LIMITS = { milliseconds: 30_000, bytes: LARGEST_FILE };
const MOST_REDIRECTS = 20;

/** Its message is ours, and so holds nothing of the URL. */
class DownloadError extends Error {}

/** The server is not named, since a slash in a password makes the user's name pass for the host. */
function describeFailure(error: unknown, { milliseconds, bytes }: typeof LIMITS): string {
  if (error instanceof DownloadError) return error.message;
  if (!(error instanceof loadHttp().NetworkError)) throw error;
  if (error.reason === "timeout") return `it took longer than the limit of ${milliseconds / 1000} seconds`;
  if (error.reason === "too-large") return `it is larger than the limit of ${bytes / 2 ** 20} MiB a file`;
  return error.peer?.proxy ? `${error.message} (through the proxy ${error.peer.proxy})` : error.message;
}

async function fetchBytes(url: URL, { milliseconds, bytes: largest }: typeof LIMITS): Promise<Buffer> {
  let isEncrypted = false;
  const refuseDowngrade = ({ protocol }: URL): void => {
    if (isEncrypted && protocol === "http:")
      throw new DownloadError("it redirects from https:// to http://, which is not encrypted");
    isEncrypted = protocol === "https:";
  };
  const value = basicAuthorization(url);
  const authorization = value ? { origin: url.origin, value } : undefined;
  const { status, body } = await loadHttp().sendOnce(
    { method: "GET", url, authorization, headers: { accept: "*/*", "accept-encoding": "gzip" } },
    { bytes: largest, timeoutMs: milliseconds, redirects: MOST_REDIRECTS },
    refuseDowngrade,
  );
  if (status < 200 || status > 299) throw new DownloadError(`the server answered with status ${status}`);
  const bytes = asUtf8(body);
  if (/^\s*<(!doctype|html)/i.test(bytes.toString("latin1", 0, 256)))
    throw new DownloadError("it is a web page; give the address of the raw file");
  return bytes;
}

export async function download(address: string, limits = LIMITS): Promise<DefinitionSource> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const failure = (label: string, cause: string): DefinitionSource => {
    return { label, inputs: [], errors: [{ file: label, message: `cannot fetch it: ${cause}` }] };
  };
  if (!url) return failure("--crd", "the URL is malformed");
  if (!/^https?:$/.test(url.protocol)) return failure("--crd", "the URL starts with neither https:// nor http://");
  // A slash in a password moves the rest of it into the path.
  const label = (url.pathname + url.search + url.hash).includes("@") ? "--crd" : url.origin + url.pathname;
  try {
    const bytes = await fetchBytes(url, limits);
    return { label, inputs: [{ file: label, isExpected: true, read: () => bytes }], errors: [] };
  } catch (error) {
    return failure(label, describeFailure(error, limits));
  }
}
