/** Answers a registry's challenges, and keeps what it answered with out of messages. */

import type { HttpReply } from "../../net/client.ts";
import { UserError } from "../../util/errors.ts";
import { jsonMapIn, textAt } from "../../util/values.ts";
import { type Challenge, parseChallenges } from "./challenge.ts";
import { type Credentials, dockerConfigFile, findCredentials } from "./credentials.ts";
import { explanationIn, statusOf } from "./refusal.ts";
import { type GuardedRequest, type Transport, urlFrom } from "./transport.ts";

function basicProof({ username, secret }: Credentials): string {
  return Buffer.from(`${username}:${secret}`).toString("base64");
}

/** A password or nothing goes by GET. An identity token is OAuth's refresh token, and goes by POST. */
function tokenRequest(realm: URL, query: Record<string, string>, credentials?: Credentials): GuardedRequest {
  if (credentials && credentials.username === undefined) {
    const form = { ...query, grant_type: "refresh_token", client_id: "wardpack", refresh_token: credentials.secret };
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    const body = Buffer.from(`${new URLSearchParams(form)}`);
    return { method: "POST", url: realm, headers, body, isBodySecret: true };
  }
  const url = new URL(realm);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  const authorization = credentials && { origin: url.origin, value: `Basic ${basicProof(credentials)}` };
  return { method: "GET", url, authorization };
}

export class Login {
  /** Credentials are looked up at the first challenge, so that an open registry starts no helper. */
  #lookup: { credentials: Credentials | undefined } | undefined;
  readonly #tokens: string[] = [];

  constructor(
    private readonly host: string,
    private readonly transport: Transport,
  ) {}

  /** Returns the Authorization header that a 401 asks for, if there is one to give. */
  async answer(reply: HttpReply, repository: string): Promise<string | undefined> {
    const challenges = parseChallenges(reply.headers["www-authenticate"] ?? "");
    this.#lookup ??= { credentials: await findCredentials(this.host, process.env) };
    const { credentials } = this.#lookup;
    const bearer = challenges.find(({ scheme }) => scheme === "bearer");
    if (bearer) return `Bearer ${await this.#fetchToken(reply, bearer, repository)}`;
    if (!challenges.some(({ scheme }) => scheme === "basic"))
      throw new UserError(`${this.host} wants a login, but offers neither Basic nor Bearer`);
    if (credentials && credentials.username === undefined)
      throw new UserError(`${this.host} wants a password, but ${credentials.source} has an identity token for it`);
    return credentials && `Basic ${basicProof(credentials)}`;
  }

  /** `what` is what the server would not do, as in "give a token". */
  refusal(reply: HttpReply, what: string): UserError {
    const credentials = this.#lookup?.credentials;
    const secrets = [...this.#tokens, ...(credentials ? [basicProof(credentials), credentials.secret] : [])];
    const cause = [statusOf(reply), explanationIn(reply, secrets)].filter(Boolean).join(": ");
    return new UserError(`${reply.url.host} would not ${what}: ${cause}${this.#advice(reply)}`);
  }

  #advice({ status }: HttpReply): string {
    if (!this.#lookup || (status !== 401 && status !== 403)) return "";
    const source = this.#lookup.credentials?.source;
    return source
      ? `\nthe credentials for ${this.host} came from ${source}; check that they are current and may push there`
      : `\n${dockerConfigFile(process.env)} gives no credentials for ${this.host}; run "docker login ${this.host}"`;
  }

  async #fetchToken(challenger: HttpReply, { parameters }: Challenge, repository: string): Promise<string> {
    const realm = urlFrom(challenger, parameters.get("realm"), "its token service");
    const service = parameters.get("service");
    const query = { ...(service && { service }), scope: `repository:${repository}:pull,push` };
    const reply = await this.transport.send(tokenRequest(realm, query, this.#lookup?.credentials));
    if (reply.status !== 200) throw this.refusal(reply, `give a token for ${repository}`);
    const granted = jsonMapIn(reply.body.toString());
    const token = textAt(granted, "token") ?? textAt(granted, "access_token");
    if (!token || !/^[!-~]+$/.test(token)) throw new UserError(`the token service at ${realm.host} gave no token`);
    this.#tokens.push(token);
    return token;
  }
}
