/** Shows a local page in headless Chromium, through the DevTools protocol. */
import { join } from "@std/path/posix";
import { readText, statOf } from "../../lib/base/files.ts";
import { inScratch } from "./scratch.ts";

const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

const FLAGS = [
  ...["--headless", "--remote-debugging-port=0", "--no-first-run", "--disable-gpu", "--use-mock-keychain"],
  // Chromium's sandbox does not start for root, as in a container.
  ...["--no-sandbox", "--disable-dev-shm-usage"],
  ...["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"],
];

function chromium() {
  const folders = Deno.env.get("PATH")!.split(":");
  const paths = ["google-chrome", "chromium"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = [...paths, MAC_CHROME].find(statOf);
  if (!found) throw new Error("The tests need Chromium or Chrome: put `chromium` on the PATH.");
  return found;
}

export class Page {
  /** Every address that the page asked for. */
  requests: string[] = [];
  /** What the browser complained of, such as a breach of the page's policy. */
  complaints: string[] = [];
  #waiting = new Map();
  #lastId = 0;

  constructor(readonly socket: WebSocket) {
    socket.onmessage = ({ data }) => {
      const { id, method, params, result, error } = JSON.parse(data);
      if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
      if (method === "Log.entryAdded") this.complaints.push(params.entry.text);
      const waiter = this.#waiting.get(id ?? method);
      if (error) waiter?.reject(new Error(error.message));
      else waiter?.resolve(result);
    };
    socket.onclose = () => this.#waiting.forEach(({ reject }) => reject(new Error("The browser has gone.")));
  }

  send(method: string, params = {}) {
    this.socket.send(JSON.stringify({ id: ++this.#lastId, method, params }));
    return this.#next(this.#lastId);
  }

  async open(path: string) {
    for (const domain of ["Page", "Network", "Log"]) await this.send(`${domain}.enable`);
    await Promise.all([this.#next("Page.loadEventFired"), this.send("Page.navigate", { url: `file://${path}` })]);
  }

  async imitate({ width, scheme, height = 800, scale = 1 }) {
    await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: scale, mobile: false });
    await this.send("Emulation.setEmulatedMedia", { features: [{ name: "prefers-color-scheme", value: scheme }] });
  }

  async evaluate(expression: string) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  #next(key: string | number) {
    return new Promise((resolve, reject) => this.#waiting.set(key, { resolve, reject }));
  }
}

export function inBrowser(body: (page: Page) => unknown) {
  return inScratch(async (folder) => {
    const args = [...FLAGS, `--user-data-dir=${folder}`, "about:blank"];
    const env = { HOME: folder, PATH: Deno.env.get("PATH")! };
    const browser = new Deno.Command(chromium(), { args, env, clearEnv: true, stdout: "null", stderr: "null" }).spawn();
    let page: Page | undefined;
    try {
      const socket = new WebSocket(await addressOfTab(folder));
      await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
      page = new Page(socket);
      await body(page);
    } finally {
      // Asked to close, the browser also ends its helpers, which would go on writing to the folder.
      if (page) await page.send("Browser.close").catch(() => {});
      else browser.kill();
      await browser.status;
      page?.socket.close();
    }
  });
}

async function addressOfTab(profile: string) {
  for (let attempt = 0; attempt < 1200; attempt++) {
    const port = /^(\d+)\n/.exec(readText(join(profile, "DevToolsActivePort")) ?? "")?.[1];
    const tabs = port ? await (await fetch(`http://127.0.0.1:${port}/json/list`)).json() : [];
    const tab = tabs.find(({ type }) => type === "page");
    if (tab) return tab.webSocketDebuggerUrl;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error("Chromium did not start.");
}
