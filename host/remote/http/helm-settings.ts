/** Reads what `helm repo add` and `helm registry login` stored. No error quotes the files, since they hold secrets. */

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ConnectionOptions } from "node:tls";
import { parse } from "yaml";
import type { HttpRequest } from "../../net/client.ts";
import { basicAuthorization } from "../../net/url.ts";
import { orElse, orUserError, UserError, unlessMissing } from "../../util/errors.ts";
import { once } from "../../util/once.ts";
import { listAt, textAt } from "../../util/values.ts";

interface Repository {
  url: URL;
  entry: unknown;
}

function configHome({ HELM_CONFIG_HOME, XDG_CONFIG_HOME, APPDATA }: NodeJS.ProcessEnv): string {
  const usual = join(homedir(), process.platform === "darwin" ? "Library/Preferences" : ".config");
  return HELM_CONFIG_HOME || join(XDG_CONFIG_HOME || (process.platform === "win32" && APPDATA) || usual, "helm");
}

function repositoriesIn(file: string): Repository[] {
  const text = orUserError(`cannot read ${file}`, () => unlessMissing(() => readFileSync(file, "utf8"))) ?? "";
  const settings: unknown = orElse(() => parse(text, { schema: "failsafe", logLevel: "error" }), undefined);
  if (settings === undefined) throw new UserError(`${file} is not YAML`);
  return listAt(settings, "repositories").flatMap((entry) => {
    const url = textAt(entry, "url")?.replace(/^oci:/, "https:") ?? "";
    return URL.canParse(url) ? { url: new URL(url), entry } : [];
  });
}

export class HelmSettings {
  readonly registryFile = process.env.HELM_REGISTRY_CONFIG || join(configHome(process.env), "registry/config.json");
  readonly #repositories = once(() =>
    repositoriesIn(process.env.HELM_REPOSITORY_CONFIG || join(configHome(process.env), "repositories.yaml")),
  );

  /** Gives the login of the repository that `url` lies in. It is only ever sent to that scheme, host and port. */
  authorizationFor(url: URL): HttpRequest["authorization"] {
    const logins = this.#around(url).map((repository) => {
      const [username, password] = [textAt(repository.entry, "username"), textAt(repository.entry, "password")];
      if (!username && !password) return basicAuthorization(repository.url);
      return `Basic ${Buffer.from(`${username ?? ""}:${password ?? ""}`).toString("base64")}`;
    });
    const value = logins.find(Boolean);
    return value ? { origin: url.origin, value } : undefined;
  }

  tlsFor(url: URL): ConnectionOptions {
    const { entry } = this.#around(url)[0] ?? this.#repositories().find((it) => it.url.origin === url.origin) ?? {};
    const [ca, cert, key] = ["caFile", "certFile", "keyFile"].map((field) => {
      const file = textAt(entry, field);
      return file && orUserError(`cannot read ${file}, which Helm's settings name`, () => readFileSync(file));
    });
    return {
      ca,
      cert,
      key,
      ...(textAt(entry, "insecure_skip_tls_verify") === "true" && { rejectUnauthorized: false }),
    };
  }

  /** The nearest comes first. */
  #around({ origin, pathname }: URL): Repository[] {
    return this.#repositories()
      .filter(({ url }) => url.origin === origin && `${pathname}/`.startsWith(url.pathname.replace(/\/*$/, "/")))
      .sort((a, b) => b.url.pathname.length - a.url.pathname.length);
  }
}
