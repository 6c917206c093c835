/** Answers a registry's challenges, and keeps what it answered with out of messages. */

import type { HttpReply } from "../../net/client.ts";
import { UserError } from "../../util/errors.ts";
import { jsonMapIn, textAt } from "../../util/values.ts";
import { type Challenge, parseChallenges } from "./challenge.ts";
import { type Credentials, dockerConfigFile } from "./credentials.ts";
import { explanationIn, isDenial, Refusal, statusOf } from "./refusal.ts";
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
  #search: Promise<Credentials | undefined> | undefined;
  #lookup: { credentials: Credentials | undefined } | undefined;
  #trouble: string | undefined;
  readonly #tokens: string[] = [];

  constructor(
    private readonly host: string,
    private readonly transport: Transport,
    readonly action: "push" | "pull",
    private readonly findCredentials: () => Promise<Credentials | undefined>,
  ) {}

  /** Returns the Authorization header that a 401 asks for, if there is one to give. */
  async answer(reply: HttpReply, repository: string): Promise<string | undefined> {
    const challenges = parseChallenges(reply.headers["www-authenticate"] ?? "");
    this.#search ??= this.findCredentials().catch((error) => {
      // Settings that are broken should not keep anyone from what is public.
      if (this.action === "push" || !(error instanceof UserError)) throw error;
      this.#trouble = error.message;
      return undefined;
    });
    this.#lookup = { credentials: await this.#search };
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
  refusal(reply: HttpReply, what: string): Refusal {
    const credentials = this.#lookup?.credentials;
    const secrets = [...this.#tokens, ...(credentials ? [basicProof(credentials), credentials.secret] : [])];
    const cause = [statusOf(reply), explanationIn(reply, secrets)].filter(Boolean).join(": ");
    return new Refusal(reply, `${reply.url.host} would not ${what}: ${cause}${this.#advice(reply)}`);
  }

  #advice(reply: HttpReply): string {
    if (!this.#lookup || !isDenial(reply)) return "";
    if (this.#trouble) return `\n${this.#trouble}`;
    const source = this.#lookup.credentials?.source;
    return source
      ? `\nthe credentials for ${this.host} came from ${source}; check that they are current and may ${this.action} there`
      : `\n${dockerConfigFile(process.env)} gives no credentials for ${this.host}; run "docker login ${this.host}"`;
  }

  async #fetchToken(challenger: HttpReply, { parameters }: Challenge, repository: string): Promise<string> {
    const realm = urlFrom(challenger, parameters.get("realm"), "its token service");
    const service = parameters.get("service");
    const scope = `repository:${repository}:${this.action === "push" ? "pull,push" : "pull"}`;
    const query = { ...(service && { service }), scope };
    const credentials = this.#lookup?.credentials;
    let reply = await this.transport.send(tokenRequest(realm, query, credentials));
    // A login that has expired should not keep anyone from what is public.
    if (credentials && this.action === "pull" && isDenial(reply))
      reply = await this.transport.send(tokenRequest(realm, query));
    if (reply.status !== 200) throw this.refusal(reply, `give a token for ${repository}`);
    const granted = jsonMapIn(reply.body.toString());
    const token = textAt(granted, "token") ?? textAt(granted, "access_token");
    if (!token || !/^[!-~]+$/.test(token)) throw new UserError(`the token service at ${realm.host} gave no token`);
    this.#tokens.push(token);
    return token;
  }
}
