/** One HTTP request and its reply, with the network's failures in plain words. */
import { request as httpRequest, type IncomingHttpHeaders } from "node:http";
import { request as httpsRequest } from "node:https";
import { version } from "../../../package.json";
import { causeOf, errorCode, UserError } from "../../errors.ts";
import { counted } from "../../report/terminal.ts";

export interface HttpRequest {
  method: "GET" | "HEAD" | "POST" | "PUT";
  url: URL;
  headers?: Record<string, string>;
  body?: Uint8Array;
}

export interface HttpReply {
  /** Who answered, after any redirects. */
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** The other side does not speak TLS. */
export class NotTlsError extends UserError {}

/** Only tokens and errors are ever read. */
const LARGEST_REPLY_MIB = 1;

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was cut",
  EPIPE: "the connection was cut",
  ENOTFOUND: "no such host",
  EAI_AGAIN: "its name could not be looked up",
  EHOSTUNREACH: "there is no route to it",
  ENETUNREACH: "there is no route to it",
  ETIMEDOUT: "the connection timed out",
};

function failure({ host }: URL, error: unknown): UserError {
  const [code, cause] = [errorCode(error) ?? "", causeOf(error)];
  if (/wrong version number|packet length too long/.test(cause))
    return new NotTlsError(`${host} does not speak TLS; --plain-http sends everything unencrypted, credentials too`);
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code))
    return new UserError(
      `the TLS certificate of ${host} is not trusted (${cause}); set NODE_EXTRA_CA_CERTS to its authority's PEM file`,
    );
  if (code.includes("CERT_")) return new UserError(`the TLS certificate of ${host} is not valid: ${cause}`);
  if (/^EPROTO$|^ERR_SSL_/.test(code))
    return new UserError(`TLS with ${host} failed: ${/SSL routines:[^:]*:([^:]+)/.exec(cause)?.[1] ?? cause}`);
  if (code.startsWith("HPE_")) return new UserError(`${host} does not answer in HTTP`);
  return new UserError(`cannot reach ${host}: ${NETWORK_CAUSES[code] ?? cause}`);
}

export function exchange({ method, url, headers, body }: HttpRequest, timeoutSeconds: number): Promise<HttpReply> {
  const signal = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  const send = url.protocol === "https:" ? httpsRequest : httpRequest;
  const options = { method, signal, headers: { "user-agent": `wardpack/${version}`, ...headers } };
  return new Promise((resolve, reject) => {
    const late = `${url.host} did not answer in ${counted(timeoutSeconds, "second")}; --timeout allows longer`;
    const fail = (error: unknown): void => reject(signal.aborted ? new UserError(late) : failure(url, error));
    const request = send(url, options, (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      response.on("error", fail);
      response.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size <= LARGEST_REPLY_MIB * 2 ** 20) return;
        reject(new UserError(`${url.host} sent a reply of over ${LARGEST_REPLY_MIB} MiB; is it a registry?`));
        request.destroy();
      });
      response.on("end", () => {
        const text = Buffer.concat(chunks).toString();
        resolve({ url, status: response.statusCode ?? 0, headers: response.headers, text });
      });
    });
    request.on("error", fail).end(body);
  });
}
