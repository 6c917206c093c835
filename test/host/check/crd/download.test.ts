/** `--crd URL`, against a server of our own on loopback. */
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll, expect, it } from "vitest";
import { download } from "../../../../host/schemas/download.ts";
import { COMMAND, folderWith } from "../../../support/cli.ts";
import { freePorts, LOOPBACK } from "../../../support/servers.ts";
import { crdOf, resourceOf, SIZED } from "./fixtures.ts";

const MEBIBYTE = 2 ** 20;
const LOGIN = `Basic ${Buffer.from("me:hunter2@").toString("base64")}`;

const server = createServer(({ url, headers }, response) => {
  if (url === "/crd.yaml?token=hunter2" && headers.authorization === LOGIN) response.end(crdOf(SIZED));
  else if (url === "/moved") response.writeHead(302, { location: "/crd.yaml?token=hunter2" }).end();
  else if (url === "/page") response.end("\n<!DOCTYPE html><title>Sign in</title>");
  else if (url === "/stalled") response.write("apiVersion: ");
  else if (url === "/large") response.write(Buffer.alloc(MEBIBYTE + 1, " "));
  else if (url === "/announced") response.writeHead(200, { "content-length": 2 * MEBIBYTE }).flushHeaders();
  else response.writeHead(404).end();
});
let host: string;

beforeAll(async () => {
  await once(server.listen(0, LOOPBACK), "listening");
  host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
});
afterAll(() => {
  server.closeAllConnections();
  server.close();
});

/** Not synchronously, since the server is in this process. */
function check(url: string): Promise<string> {
  const cwd = folderWith({ "widget.yaml": resourceOf({ siez: 1 }) });
  const args = [COMMAND, "check", "--format", "json", "--select", "schema-violation", "--crd", url];
  return new Promise((resolve) => execFile(process.execPath, args, { cwd }, (_error, out, err) => resolve(out + err)));
}

it.each(["/crd.yaml?token=hunter2", "/moved"])("fetches %s with the URL's credentials", async (path) => {
  const report = JSON.parse(await check(`http://me:hunter2%40@${host}${path}`));
  expect(report).toMatchObject({ findings: [{ path: "/spec/siez" }], errors: [], summary: { files: 1 } });
});

it("names the URL without its credentials, and checks the rest", async () => {
  const output = await check(`http://me:hunter2@${host}/absent?token=hunter2#hunter2`);
  expect(output).not.toContain("hunter2");
  expect(JSON.parse(output)).toMatchObject({
    errors: [{ file: `http://${host}/absent`, message: "cannot fetch it: the server answered with status 404" }],
    summary: { objects: 1 },
  });
});

it.each([
  ["/page", "it is a web page"],
  ["/large", "larger than the limit of 1 MiB"],
  ["/announced", "larger than the limit of 1 MiB"],
])("refuses %s", async (path, cause) => {
  const source = await download(`http://${host}${path}`, { milliseconds: 20_000, bytes: MEBIBYTE });
  expect(source).toMatchObject({ inputs: [], errors: [{ message: expect.stringContaining(cause) }] });
});

it("gives up on a server that stalls", async () => {
  const { errors } = await download(`http://${host}/stalled`, { milliseconds: 500, bytes: MEBIBYTE });
  expect(errors[0]?.message).toBe("cannot fetch it: it took longer than the limit of 0.5 seconds");
});

it("shows no credentials of an address that leads nowhere", async () => {
  const [port] = await freePorts(1);
  const causes = {
    [`http://me:hunter2@${LOOPBACK}:${port}/`]: "the connection was refused",
    [`http://me:hunter2/x@${host}/`]: "the URL is malformed",
    [`http://${host}/hunter2@${host}/`]: "the server answered with status 404",
    [`ftp://me:hunter2@${host}/`]: "the URL starts with neither https:// nor http://",
  };
  for (const [address, cause] of Object.entries(causes)) {
    const source = await download(address);
    expect(source.errors[0]?.message).toBe(`cannot fetch it: ${cause}`);
    expect(JSON.stringify(source)).not.toContain("hunter2");
  }
});
