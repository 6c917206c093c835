/** Implements the pushing half of OCI's distribution API, for one repository. */

import type { Session } from "../../remote/registry/session.ts";
import { urlFrom } from "../../remote/registry/transport.ts";
import { UserError } from "../../util/errors.ts";
import type { Artifact, Content } from "./artifact.ts";

export class Repository {
  constructor(private readonly session: Session) {}

  /** The manifest goes last, so that a tag never names half an artifact. */
  async push({ manifest, blobs }: Artifact, tag: string): Promise<void> {
    for (const blob of blobs) {
      // Some registries refuse the question where the repository is new, and an upload then says more.
      const { status } = await this.session.send({ method: "HEAD", url: this.session.url(`blobs/${blob.digest}`) });
      if (status !== 200) await this.#upload(blob);
    }
    await this.#put(
      this.session.url(`manifests/${tag}`),
      manifest,
      `store the manifest of ${this.session.name}:${tag}`,
    );
  }

  async #upload(blob: Content): Promise<void> {
    const reply = await this.session.send({ method: "POST", url: this.session.url("blobs/uploads/") });
    if (reply.status !== 202) throw this.session.login.refusal(reply, `start an upload to ${this.session.name}`);
    const url = urlFrom(reply, reply.headers.location, "the upload");
    // searchParams would encode the rest anew, which breaks a signed query.
    url.search += `${url.search ? "&" : ""}digest=${encodeURIComponent(blob.digest)}`;
    await this.#put(url, { ...blob, mediaType: "application/octet-stream" }, `store a blob of ${this.session.name}`);
  }

  async #put(url: URL, { mediaType, digest, bytes }: Content, what: string): Promise<void> {
    const reply = await this.session.send({ method: "PUT", url, headers: { "content-type": mediaType }, body: bytes });
    if (reply.status !== 201) throw this.session.login.refusal(reply, what);
    if ((reply.headers["docker-content-digest"] ?? digest) !== digest)
      throw new UserError(`${reply.url.host} altered ${this.session.name}: it reports a digest other than ${digest}`);
  }
}
