/** Implements the pulling half of OCI's distribution API, for charts and for Flux's artifacts. */

import { loadBundle } from "../../installation.ts";
import type { HttpReply } from "../../net/client.ts";
import type { OciRef } from "../../render/remote.ts";
import { getOrSet } from "../../util/once.ts";
import { isString, jsonMapIn, listAt, textAt, valueAt } from "../../util/values.ts";
import { FetchFailure } from "../address/failure.ts";
import { MOST_TAG_PAGES } from "../address/limits.ts";
import { isWholeVersion, namesRelease, requireNewestOf } from "../address/versions.ts";
import type { Resolved } from "../cache/cache.ts";
import { DIGEST, requireDigest, unpackChart, unpackSource } from "../cache/unpack.ts";
import { type Credentials, credentialsInFile, findCredentials } from "../registry/credentials.ts";
import { apiHostOf, isDockerHub } from "../registry/docker-hub.ts";
import { Login } from "../registry/login.ts";
import { Session } from "../registry/session.ts";
import { Transport, urlFrom } from "../registry/transport.ts";
import type { HelmSettings } from "./helm-settings.ts";
import type { Web } from "./web.ts";

const CHART_LAYER = "application/vnd.cncf.helm.chart.content.v1.tar+gzip";
const CHART_CONFIG = "application/vnd.cncf.helm.config.v1+json";
const MANIFEST_TYPES = [
  "application/vnd.oci.image.manifest.v1+json",
  "application/vnd.docker.distribution.manifest.v2+json",
  "application/vnd.oci.image.index.v1+json",
  "application/vnd.docker.distribution.manifest.list.v2+json",
].join(", ");
const ADDRESS =
  /^oci:\/\/(?:[^/]*@)?([\w.-]+(?::\d+)?|\[[\da-f:]+\](?::\d+)?)\/+([a-z\d][\w.-]*(?:\/+[a-z\d][\w.-]*)*)\/*$/i;
const TAG = /^\w[\w.-]{0,127}$/;

type Manifest = Record<string, unknown>;

async function tagsOf(session: Session): Promise<string[]> {
  const tags: string[] = [];
  let url: URL | undefined = session.url("tags/list?n=1000");
  for (let page = 0; url; page++) {
    if (page === MOST_TAG_PAGES) throw new FetchFailure("too-large", `its tags fill over ${MOST_TAG_PAGES} pages`);
    const reply: HttpReply = await session.send({ method: "GET", url });
    if (reply.status === 404) throw new FetchFailure("absent", "the registry has no such repository");
    const list = reply.status === 200 && jsonMapIn(reply.body.toString());
    if (!list) throw session.login.refusal(reply, `list the tags of ${session.name}`);
    for (const tag of listAt(list, "tags")) if (isString(tag)) tags.push(tag);
    const next = /<([^>]+)>[^,]*rel="?next/.exec(reply.headers.link ?? "")?.[1];
    url = next ? urlFrom(reply, next, "more tags") : undefined;
  }
  return tags;
}

/** A tag cannot hold "+", so Helm writes "_". */
function newestVersion(tags: string[], range: string): string {
  return requireNewestOf(tags.map((tag) => tag.replaceAll("_", "+")).filter(isWholeVersion), range);
}

/** Flux reads the filter with Go's regular expressions, which take linear time. */
function filtered(tags: string[], filter: string | undefined): string[] {
  if (!filter) return tags;
  const pattern = loadBundle<typeof import("../../cel/patterns.ts")>("patterns").compilePattern(filter);
  if (!pattern) throw new FetchFailure("bad-version", "its semverFilter is no regular expression");
  return tags.filter((tag) => pattern.test(tag));
}

async function manifestAt(session: Session, reference: string, mayBeIndex = true): Promise<Manifest | undefined> {
  const name = reference.replaceAll("+", "_");
  if (!DIGEST.test(name) && !TAG.test(name)) throw new FetchFailure("bad-version", "it is neither a tag nor a digest");
  const reply = await session.send({
    method: "GET",
    url: session.url(`manifests/${name}`),
    headers: { accept: MANIFEST_TYPES },
  });
  if (reply.status === 404) return undefined;
  if (reply.status !== 200) throw session.login.refusal(reply, `send the manifest of ${session.name}`);
  const digest = [name, reply.headers["docker-content-digest"] ?? ""].find((text) => DIGEST.test(text));
  if (digest) requireDigest(reply.body, digest);
  const manifest = jsonMapIn(reply.body.toString());
  if (!manifest) throw new FetchFailure("damaged", "its manifest is not JSON");
  const first = textAt(listAt(manifest, "manifests")[0], "digest");
  return first && mayBeIndex ? manifestAt(session, first, false) : manifest;
}

function layerOf(
  session: Session,
  manifest: Manifest | undefined,
  mediaType?: string,
): Pick<Resolved, "identity" | "fill"> {
  if (!manifest) throw new FetchFailure("absent", "the registry has no such tag or digest");
  const layers = listAt(manifest, "layers");
  const ofType = (type: string): unknown => layers.find((layer) => textAt(layer, "mediaType") === type);
  // Helm 3's first releases gave a chart's layer a general type.
  const legacy = valueAt(manifest, "config.mediaType") === CHART_CONFIG ? ofType("application/tar+gzip") : undefined;
  const chart = ofType(CHART_LAYER) ?? legacy;
  const layer = mediaType === CHART_LAYER ? chart : mediaType ? ofType(mediaType) : (chart ?? layers[0]);
  if (!layer)
    throw new FetchFailure("absent", `the artifact has no layer${mediaType ? ` of the type ${mediaType}` : ""}`);
  const digest = textAt(layer, "digest") ?? "";
  if (!DIGEST.test(digest)) throw new FetchFailure("damaged", "its layer has no digest");
  const fill = async (folder: string): Promise<void> => {
    const reply = await session.send({ method: "GET", url: session.url(`blobs/${digest}`) });
    if (reply.status !== 200) throw session.login.refusal(reply, `send a layer of ${session.name}`);
    requireDigest(reply.body, digest);
    (layer === chart ? unpackChart : unpackSource)(reply.body, folder);
  };
  return { identity: `${layer === chart ? "chart" : "source"} ${digest}`, fill };
}

export class Registries {
  readonly #hosts = new Map<string, Promise<[Transport, Login]>>();

  constructor(
    private readonly web: Web,
    private readonly helm: HelmSettings,
  ) {}

  async resolveChart(url: string, range: string, isInsecure = false): Promise<Resolved> {
    const session = await this.#sessionFor(url, isInsecure);
    const isPinned = isWholeVersion(range) || DIGEST.test(range);
    // The tag of a whole version may still differ from it, by a "v" or by build metadata.
    const exact =
      isPinned || (TAG.test(range) && !/^v?[\dxX]/.test(range)) ? await manifestAt(session, range) : undefined;
    if (exact || DIGEST.test(range)) return { ...layerOf(session, exact, CHART_LAYER), isPinned };
    const version = newestVersion(await tagsOf(session), range);
    return { ...layerOf(session, await manifestAt(session, version), CHART_LAYER), isPinned, version };
  }

  async resolveArtifact(url: string, ref: OciRef, mediaType?: string, isInsecure = false): Promise<Resolved> {
    const session = await this.#sessionFor(url, isInsecure);
    const { digest, semver, semverFilter, tag } = ref;
    if (digest && !DIGEST.test(digest)) throw new FetchFailure("bad-version", "it is not a digest");
    const matching = async (range: string): Promise<string> =>
      newestVersion(filtered(await tagsOf(session), semverFilter), range);
    const reference = digest || (semver ? await matching(semver) : tag || "latest");
    const isPinned = Boolean(digest) || (semver ? isWholeVersion(semver) : namesRelease(reference));
    return { ...layerOf(session, await manifestAt(session, reference), mediaType), isPinned };
  }

  async #sessionFor(url: string, isInsecure: boolean): Promise<Session> {
    const [, written, path] = ADDRESS.exec(url) ?? [];
    if (!written || !path || !URL.canParse(`https://${written}`))
      throw new FetchFailure("refused", "it is not of the form oci://HOST/NAME");
    const host = written.toLowerCase();
    const [transport, login] = await getOrSet(
      this.#hosts,
      `${host} ${isInsecure}`,
      async (): Promise<[Transport, Login]> => {
        const plainHttp = isInsecure ? "without-tls" : undefined;
        const transport = await Transport.to(apiHostOf(host), {
          send: this.web.send,
          plainHttp,
          plainHttpSwitch: "`insecure`",
        });
        return [transport, new Login(host, transport, "pull", () => this.#credentialsFor(host))];
      },
    );
    const name = path.replace(/\/+/g, "/");
    return new Session(isDockerHub(host) && !name.includes("/") ? `library/${name}` : name, transport, login);
  }

  async #credentialsFor(host: string): Promise<Credentials | undefined> {
    return (await credentialsInFile(this.helm.registryFile, host, process.env)) ?? findCredentials(host, process.env);
  }
}
