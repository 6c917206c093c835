/** This file serves the files of one folder, and of none below it, on loopback. */
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

export async function serveFolder(folder: string, port: number): Promise<Server> {
  const server = createServer(({ url = "/" }, response) => {
    const name = url.replace(/^\/|\?.*/g, "") || "index.html";
    try {
      if (!readdirSync(folder).includes(name)) throw new Error("not in the folder");
      const contents = readFileSync(join(folder, name));
      response.writeHead(200, {
        "content-type": `${TYPES[extname(name)] ?? "text/plain"}; charset=utf-8`,
        "x-content-type-options": "nosniff",
      });
      response.end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
