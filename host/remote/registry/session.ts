/** Sends the requests for one repository of a registry, and logs in when it is asked to. */

import type { HttpReply, HttpRequest } from "../../net/client.ts";
import { UserError } from "../../util/errors.ts";
import type { Login } from "./login.ts";
import type { GuardedRequest, Transport } from "./transport.ts";

export class Session {
  #authorization: GuardedRequest["authorization"];

  constructor(
    readonly name: string,
    private readonly transport: Transport,
    readonly login: Login,
  ) {}

  url(path: string): URL {
    return new URL(`./${this.name}/${path}`, this.transport.registry);
  }

  /** Only the registry's own challenge is answered: another host could name any token service. */
  async send(request: HttpRequest): Promise<HttpReply> {
    const { origin } = this.transport.registry;
    const reply = await this.transport.send({ ...request, authorization: this.#authorization });
    if (reply.status !== 401) return reply;
    if (reply.url.origin !== origin) {
      if (request.method === "HEAD") return reply;
      const passing = `${origin} passes the ${this.login.action} on to ${reply.url.origin}`;
      throw new UserError(`${passing}, which wants credentials and gets none`);
    }
    const value = await this.login.answer(reply, this.name);
    // A wrong password is not tried twice, since that can lock an account.
    if (!value || value === this.#authorization?.value) throw this.login.refusal(reply, `open ${this.name}`);
    this.#authorization = { origin, value };
    const second = await this.transport.send({ ...request, authorization: this.#authorization });
    if (second.status === 401 && second.url.origin === origin) throw this.login.refusal(second, `open ${this.name}`);
    return second;
  }
}
