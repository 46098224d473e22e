// Serves the built site from a folder of a host, as GitHub Pages does.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** `requests` gets the method and the URL of each request. */
export async function serveSite() {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const name = request.url === "/lootsmith/" ? "index.html" : basename(request.url);
    const content = await readFile(new URL(`../../target/site/${name}`, import.meta.url)).catch(() => null);
    const isFound = content && request.url.startsWith("/lootsmith/");
    response
      .writeHead(isFound ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" })
      .end(content);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/lootsmith/`, requests };
}
