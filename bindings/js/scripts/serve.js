// Serves the package's folder to this machine alone, so that a browser can open the example.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

export async function serveExample() {
  const server = createServer(sirv(fileURLToPath(new URL("..", import.meta.url)), { dev: true }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${server.address().port}/example/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(`Open ${(await serveExample()).url}`);
