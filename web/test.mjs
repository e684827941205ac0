// Opens a built site in headless Chromium: it is small, it draws the route, and D changes that.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, readdir, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const site = process.argv[2];
const sizes = await Promise.all((await readdir(site)).map(async (name) => (await stat(join(site, name))).size));
const bytes = sizes.reduce((sum, size) => sum + size);
assert(bytes < 12e6, `the site has ${bytes} bytes`);

const types = { ".html": "text/html", ".js": "text/javascript" };
const server = createServer(async (request, response) => {
  const name = basename(request.url) || "index.html";
  const body = await readFile(join(site, name)).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": types[extname(name)] ?? "application/gzip" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.setDefaultTimeout(180_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));

  /** Waits until more than `least` pixels of the level have a colour. */
  async function shows(what, least, color) {
    for (const began = Date.now(); Date.now() - began < 180_000; ) {
      assert.deepEqual(errors, []);
      const { data, width } = PNG.sync.read(await page.screenshot());
      const isIt = (at) => (at / 4) % width < 1000 && color.every((part, i) => Math.abs(data[at + i] - part) < 4);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += isIt(at);
      if (count > least) return;
    }
    assert.fail(`the page never showed ${what}`);
  }

  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.waitForSelector("#loading", { state: "detached" });
  await shows("the route", 1000, [255, 40, 40]);
  await page.keyboard.press("d");
  // The route from before is drawn only where the new one differs.
  await shows("the old route beside a new one", 100, [190, 215, 255]);
  console.log(`Passed. The site has ${bytes} bytes.`);
} finally {
  await browser.close();
  server.close();
}
