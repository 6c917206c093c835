/** Nothing here opens a connection. */
import { describe, expect, it } from "vitest";
import { guardedLookup, isForbidden } from "../../../host/remote/address/guard.ts";
import { gitUrl, pinnedAddresses } from "../../../host/remote/git/run.ts";
import { webUrl } from "../../../host/remote/http/web.ts";

const resolving =
  (...addresses) =>
  async () =>
    addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));

describe("a link-local or metadata address", () => {
  it.each([
    "169.254.169.254",
    "2852039166",
    "0xa9.254.1.1",
    "[::ffff:169.254.0.1]",
    "[fe80::1]",
    "[fd00:ec2::254]",
    "100.100.100.200",
    "Metadata.Google.Internal.",
  ])("is known as %s", async (host) => {
    expect(isForbidden(webUrl(`http://${host}/`).hostname)).toBe(true);
    await expect(pinnedAddresses(gitUrl(`http://${host}/a`), resolving())).rejects.toThrow("link-local");
  });

  it.each(["10.0.0.1", "127.0.0.1", "[fd00::1]", "169.255.0.1", "metadata.example"])("is not %s", (host) => {
    expect(isForbidden(host)).toBe(false);
  });

  it("is refused behind a name", async () => {
    const errorFor = (found) =>
      new Promise((resolve) => guardedLookup((_name, _options, done) => done(null, found))("a.test", {}, resolve));
    expect(await errorFor(await resolving("10.0.0.1", "169.254.169.254")())).toBeInstanceOf(Error);
    expect(await errorFor("fe80::1%eth0")).toBeInstanceOf(Error);
    expect(await errorFor("10.0.0.1")).toBeNull();
    for (const url of ["https://a.test/shop", "git@a.test:shop", "a.test:80/shop"])
      await expect(pinnedAddresses(url, resolving("169.254.169.254"))).rejects.toThrow("link-local");
  });

  it("cannot take the place of what Git's host was found to be", async () => {
    const options = await pinnedAddresses("https://a.test/shop", resolving("10.0.0.1", "fd00::1"));
    expect(options).toEqual(["-c", "http.curloptResolve=a.test:443:10.0.0.1,[fd00::1]"]);
  });
});
