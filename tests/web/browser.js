// A page that `systole share` has written, open in headless Chromium. It works in the present folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../../.make/page/", import.meta.url))(
  "playwright-core",
);

export function systole(...words) {
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  return execFileSync(process.env.SYSTOLE, words.map(String), { encoding: "utf8", env });
}

export function launch(...flags) {
  const found = execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"]);
  return chromium.launch({
    executablePath: String(found).trim(),
    args: ["--disable-gpu", ...flags],
  });
}

export class Tab {
  static async create(browser, options = {}) {
    const tab = new Tab();
    tab.context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    tab.page = await tab.context.newPage();
    tab.page.setDefaultTimeout(30000);
    tab.troubles = [];
    tab.page.on("pageerror", (error) => tab.troubles.push(String(error)));
    tab.page.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || tab.troubles.push(request.url()),
    );
    return tab;
  }

  static address(file, fragment = {}) {
    const settings = Object.entries(fragment).map(
      ([key, value]) => `${key}=${encodeURIComponent(value)}`,
    );
    return `${pathToFileURL(resolve(file))}#${settings.join("&")}`;
  }

  async open(file, fragment) {
    await this.page.goto("about:blank");
    await this.page.goto(Tab.address(file, fragment));
    await this.page.waitForFunction(() => document.getElementById("screen").textContent);
  }

  text(id = "screen") {
    return this.page.locator(`#${id}`).textContent();
  }

  async settle(id, test) {
    const deadline = Date.now() + 30000;
    let text = await this.text(id);
    while (!test(text) && Date.now() < deadline) {
      await this.page.waitForTimeout(20);
      text = await this.text(id);
    }
    return text;
  }

  async shows(frame) {
    assert.equal(await this.settle("screen", (text) => text === frame), frame);
  }

  async says(pattern, id = "screen") {
    assert.match(await this.settle(id, (text) => pattern.test(text)), pattern);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  async command(line) {
    await this.page.keyboard.type(`:${line}`);
    await this.page.keyboard.press("Enter");
  }

  async clickCell(x, y, columns, rows) {
    const box = await this.page.locator("#canvas").boundingBox();
    await this.page.mouse.click(
      box.x + ((x + 0.5) * box.width) / columns,
      box.y + ((y + 0.5) * box.height) / rows,
    );
  }

  drop(files) {
    return this.page.evaluate((given) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(given))
        dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, files);
  }
}
