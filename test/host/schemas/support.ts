/** Checks a folder in this process, with schemas on the disk or on loopback. */
import { realpathSync } from "node:fs";
import { createServer } from "node:http";
import { join, relative } from "node:path";
import { lazyRemote } from "../../../host/remote/lazy.ts";
import { RENDERERS } from "../../../host/renderers/index.ts";
import { findSchemas } from "../../../host/schemas/finder.ts";
import { Disk } from "../../../host/system/disk.ts";
import { folderWith } from "../../support/cli.ts";
import { listen } from "../../support/loopback.ts";
import { pipelineOver } from "../../support/pipeline.ts";
import { LOOPBACK } from "../../support/servers.ts";

export const CATALOGUE = "https://raw.githubusercontent.com/datreeio/CRDs-catalog/main";
export const LAYOUT = "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";
export const WIDGET_FILE = "example.com/widget_v1.json";

export const closed = (properties, more = {}) => ({ type: "object", properties, additionalProperties: false, ...more });

/** A schema as kubeconform's converter writes it. */
export function converted(spec) {
  const text = { type: "string" };
  return { type: "object", properties: { apiVersion: text, kind: text, metadata: { type: "object" }, spec } };
}

export const SIZED = converted(closed({ size: { type: "integer" } }));

const textOf = (contents) =>
  typeof contents === "string" || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents);

export function repositoryWith(files) {
  const texts = Object.entries({ ".git/HEAD": "", ...files }).map(([path, contents]) => [path, textOf(contents)]);
  return realpathSync(folderWith(Object.fromEntries(texts)));
}

/** A number stands for an answer with that status. */
export async function serve(files) {
  const [requests, logins] = [[], []];
  const server = createServer(({ url, headers }, response) => {
    const file = files[url.slice(1)] ?? 404;
    requests.push(url.slice(1));
    logins.push(headers.authorization);
    if (typeof file === "number") response.writeHead(file).end();
    else response.end(textOf(file));
  });
  return { url: `http://${LOOPBACK}:${await listen(server)}`, requests, logins };
}

/** The manifests lie in `app/`. Only servers on loopback are ever asked, whatever the code under test does. */
export async function check(
  files,
  { locations = [], allowsRemote = false, select = ["schema-violation"], path = "app" } = {},
) {
  const folder = typeof files === "string" ? files : repositoryWith(files);
  const real = lazyRemote({ allowsRemote });
  const offline = lazyRemote({ allowsRemote: false });
  const fetch = (address, config) => {
    const isOwn =
      address.url.includes(LOOPBACK) || [...config.repositories.keys()].some((url) => address.url.startsWith(url));
    return isOwn ? real.fetch(address, config) : offline.fetch({ ...address, lookup: address.lookup && {} }, config);
  };
  const jsonSchemas = {
    find: findSchemas,
    locations: locations.map((template) => ({ template, folder, isFromFlag: true })),
  };
  const services = { jsonSchemas, remote: { ...real, fetch }, renderers: RENDERERS };
  const results = await pipelineOver(new Disk(), { select }, services).check({ paths: [join(folder, path)] });
  return Object.assign(results, {
    said: results.findings.map(({ severity, path }) => `${severity} ${path}`),
    places: results.findings.map(({ file, line }) => `${relative(folder, file)}:${line}`),
  });
}
