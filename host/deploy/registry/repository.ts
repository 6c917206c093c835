/** Implements the pushing half of OCI's distribution API, for one repository. */

import type { HttpReply, HttpRequest } from "../../net/client.ts";
import { UserError } from "../../util/errors.ts";
import type { Artifact, Content } from "./artifact.ts";
import type { Login } from "./login.ts";
import { type GuardedRequest, type Transport, urlFrom } from "./transport.ts";

export class Repository {
  #authorization: GuardedRequest["authorization"];

  constructor(
    private readonly name: string,
    private readonly transport: Transport,
    private readonly login: Login,
  ) {}

  /** The manifest goes last, so that a tag never names half an artifact. */
  async push({ manifest, blobs }: Artifact, tag: string): Promise<void> {
    for (const blob of blobs) {
      // Some registries refuse the question where the repository is new, and an upload then says more.
      const { status } = await this.#send({ method: "HEAD", url: this.#url(`blobs/${blob.digest}`) });
      if (status !== 200) await this.#upload(blob);
    }
    await this.#put(this.#url(`manifests/${tag}`), manifest, `store the manifest of ${this.name}:${tag}`);
  }

  async #upload(blob: Content): Promise<void> {
    const reply = await this.#send({ method: "POST", url: this.#url("blobs/uploads/") });
    if (reply.status !== 202) throw this.login.refusal(reply, `start an upload to ${this.name}`);
    const url = urlFrom(reply, reply.headers.location, "the upload");
    // searchParams would encode the rest anew, which breaks a signed query.
    url.search += `${url.search ? "&" : ""}digest=${encodeURIComponent(blob.digest)}`;
    await this.#put(url, { ...blob, mediaType: "application/octet-stream" }, `store a blob of ${this.name}`);
  }

  async #put(url: URL, { mediaType, digest, bytes }: Content, what: string): Promise<void> {
    const reply = await this.#send({ method: "PUT", url, headers: { "content-type": mediaType }, body: bytes });
    if (reply.status !== 201) throw this.login.refusal(reply, what);
    if ((reply.headers["docker-content-digest"] ?? digest) !== digest)
      throw new UserError(`${reply.url.host} altered ${this.name}: it reports a digest other than ${digest}`);
  }

  #url(path: string): URL {
    return new URL(`./${this.name}/${path}`, this.transport.registry);
  }

  /** Only the registry's own challenge is answered: another host could name any token service. */
  async #send(request: HttpRequest): Promise<HttpReply> {
    const { origin } = this.transport.registry;
    const reply = await this.transport.send({ ...request, authorization: this.#authorization });
    if (reply.status !== 401) return reply;
    if (reply.url.origin !== origin) {
      if (request.method === "HEAD") return reply;
      throw new UserError(`${origin} passes the push on to ${reply.url.origin}, which wants credentials and gets none`);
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
