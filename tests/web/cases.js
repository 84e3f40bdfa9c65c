// Usage: SYSTOLE=program node cases.js NAME. test_page.c runs each case in a scratch folder.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Tab, launch, systole } from "./browser.js";

const size = "100x30";
// What a command prints comes before the frame.
const frame = (scene, ...words) =>
  systole("frame", scene, "--size", size, ...words)
    .split("\n")
    .slice(-31)
    .join("\n");

async function downloaded(tab, action) {
  const [file] = await Promise.all([tab.page.waitForEvent("download"), action()]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

/** The worker gets a job only when the test calls the result. */
async function gateWorker(tab) {
  await tab.page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...message) {
      window.letThrough = () => post.apply(this, message);
    };
  });
  return () => tab.page.evaluate(() => window.letThrough());
}

const cases = {
  async lessons(tab) {
    systole("share", "-o", "all.html");
    assert.ok(readFileSync("all.html").length <= 4 << 20);
    await tab.open("all.html", { size });
    for (const { name } of JSON.parse(systole("list", "--json"))) {
      await tab.page.goto(Tab.address("all.html", { scene: name, at: 37, size }));
      await tab.shows(frame(name, "--at", 37));
    }
  },

  async commands(tab) {
    systole("share", "ripple", "latency", "mandelbrot", "-o", "p.html");
    const lines = [
      ["ripple", "set array.dataflow=os; set array.a=[[1, 2, 3, 4]]; goto 4; view pe"],
      ["ripple", "goto end; why c[1][2]"],
      ["ripple", "sweep array.rows=2..5"],
      ["latency", "compare dispatch.pixel.gprs=16; goto 400; back 7"],
      ["mandelbrot", "goto end"],
    ];
    for (const [scene, x] of lines) {
      await tab.open("p.html", { scene, size, x });
      await tab.shows(frame(scene, "-x", x));
    }
    await tab.page.goto(Tab.address("p.html", { scene: "ripple", size }) + "&x=print 2+3");
    await tab.says(/\b5\b/, "caption");
    await tab.open("p.html", { scene: "ripple", x: "goto 3; save c c.csv" });
    await tab.says(/may not write files/);
    await tab.says(/cycle 0\//);
    await tab.open("p.html", { scene: "<b>nothing" });
    await tab.says(/no scene called `<b>nothing`/, "notice");
  },

  async input(tab) {
    systole("share", "ripple", "latency", "-o", "p.html");
    await tab.open("p.html", { scene: "ripple", size });
    for (const key of ["End", "ArrowLeft", "Control+ArrowLeft", "Alt+v"])
      await tab.page.keyboard.press(key);
    await tab.button("Step back");
    await tab.shows(frame("ripple", "--at", 14));
    const rows = (await tab.text()).split("\n");
    await tab.clickCell(rows[1].indexOf("matrices"), 1, 100, 30);
    await tab.shows(frame("ripple", "--at", 14, "-x", "view matrices"));
    const prevented = (key) =>
      tab.page.evaluate(
        (init) =>
          !document.body.dispatchEvent(
            new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }),
          ),
        key,
      );
    for (const key of [
      { key: "r", ctrlKey: true },
      { key: "l", metaKey: true },
      { key: "F5" },
      { key: "Tab" },
    ])
      assert.equal(await prevented(key), false);

    await tab.command("goto end");
    await tab.says(/cycle 16\//);
    systole("run", "ripple", "--save", "c=c.csv");
    assert.deepEqual(await downloaded(tab, () => tab.command("save c c.csv")), [
      "c.csv",
      readFileSync("c.csv", "utf8"),
    ]);
    await tab.page.keyboard.press("S");
    await tab.says(/this page cannot/);

    await tab.button("Lessons");
    await tab.page.keyboard.press("ArrowDown");
    await tab.button("Start");
    await tab.says(/^ systole .*SIMD|R600/);
    assert.ok((await tab.text("caption")).length > 20);
  },

  async phone(_, browser) {
    writeFileSync(
      "quiz.yaml",
      "array: {a: [[2]], b: [[3]]}\nscript:\n  - ask How many cycles? [one | few]\n  - answer 1; That was it.\n",
    );
    systole("share", "quiz.yaml", "-o", "p.html");
    const tab = await Tab.create(browser, {
      viewport: { width: 390, height: 750 },
      deviceScaleFactor: 3,
      isMobile: true,
      hasTouch: true,
      colorScheme: "light",
    });
    const paper = () =>
      tab.page.evaluate(
        () => document.getElementById("canvas").getContext("2d").getImageData(0, 300, 1, 1).data[0],
      );
    const width = async () =>
      Math.max(...(await tab.text()).split("\n").map((line) => line.length));
    await tab.open("p.html");
    assert.ok((await width()) >= 58 && (await width()) < 80 && (await paper()) > 200);
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 390);
    await tab.button("Next");
    await tab.says(/How many cycles\? 1: one\. 2: few\./, "caption");
    await tab.button("Type");
    await tab.page.keyboard.insertText("2");
    await tab.says(/\[2\] few/);
    const lines = (await tab.text()).split("\n");
    const y = lines.findIndex((line) => line.includes("[2] few"));
    await tab.clickCell(lines[y].indexOf("one"), y, (await width()) + 1, lines.length - 1);
    await tab.says(/\[1\] one/);
    await tab.button("Next");
    await tab.says(/Yes: one. That was it/, "caption");
    await tab.page.emulateMedia({ colorScheme: "dark" });
    await tab.page.setViewportSize({ width: 900, height: 500 });
    await tab.says(/^.{100}/m);
    assert.ok((await paper()) < 60);

    systole("share", "-o", "all.html");
    await tab.page.setViewportSize({ width: 390, height: 750 });
    await tab.open("all.html");
    const device = await tab.context.newCDPSession(tab.page);
    const touch = (type, ...touchPoints) =>
      device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: 100, y: 300 });
    for (const top of [260, 220, 175]) await touch("touchMove", { x: 100, y: top });
    await touch("touchEnd");
    await tab.says(/Gallery +11 of/);
    await tab.page.touchscreen.tap(200, 400);
    await tab.says(/^ systole .* cycle \d/);
    assert.deepEqual(tab.troubles, []);
  },

  async editing(tab) {
    systole("share", "ripple", "-o", "p.html");
    await tab.context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await tab.open("p.html", { at: 7, size });
    const changes = "set array.rows=3; goto 4; poke pe[0][0].b 9; goto 7; view matrices";
    await tab.command(changes);
    await tab.says(/\[matrices\]/); // Esc would stop the commands that are left
    await tab.page.keyboard.press("Escape");
    const linked = frame("ripple", "-x", changes);
    await tab.shows(linked);
    await tab.button("Link");
    await tab.says(/copied/, "notice");
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());
    await tab.page.goto("about:blank");
    await tab.page.goto(`${link}&size=${size}`);
    await tab.says(/\[matrices\]/);
    await tab.page.keyboard.press("Escape");
    await tab.shows(linked);

    await tab.open("p.html", { at: 7, size });
    await tab.button("Edit");
    const field = tab.page.locator("#yaml");
    const good =
      "title: Mine\narray:\n  a: &m\n    - [1, 2]\n    - [3, 4]\n  <<: {b: *m}\nscript: |\n  say 'One'\n";
    for (const [text, problem] of [
      [good.replace("  a:", "  rosw: 2\n  a:"), /^Line 3: .*rosw/],
      [good.replace("[3, 4]", '[3, "4]'), /^Line \d+: this is not valid YAML/],
      [`${good}  sya Two\n`, /^Line 9: .*sya/],
    ]) {
      await field.fill(text);
      await tab.button("Run");
      await tab.says(problem, "problem");
    }
    await field.fill(good);
    await tab.button("Run");
    writeFileSync("mine.yaml", good);
    await tab.shows(frame("mine.yaml", "--at", 7));
    assert.deepEqual(await downloaded(tab, () => tab.button("Download")), ["ripple.yaml", good]);
    await tab.page.reload();
    await tab.shows(frame("mine.yaml", "--at", 7));
    await tab.button("Edit");
    await tab.button("Undo all edits");
    await tab.says(/The ripple/);
  },

  async files(tab) {
    mkdirSync("week/data", { recursive: true });
    writeFileSync("week/data/a.csv", "1,2\n3,4\n");
    writeFileSync("b.csv", "5,6\n7,8\n");
    const title = "</script><img src=x onerror=window.ran=1>";
    writeFileSync(
      "week/own.yaml",
      `title: ${title}\narray:\n  a: data/a.csv\n  b: ${resolve("b.csv")}\n`,
    );
    systole("new", "blur", "-o", "week/shader.yaml");
    systole("trace", "ripple", "-x", "fault stuck pe[1][2].psum 3 1", "-o", "d.vcd");
    const wanted = {
      own: frame("week/own.yaml", "--at", "end"),
      shader: frame("week/shader.yaml", "--at", "end"),
      d: frame("d.vcd", "--at", "end"),
    };
    systole(
      "share",
      resolve("week/own.yaml"),
      resolve("week/shader.yaml"),
      "d.vcd",
      "-o",
      "p.html",
    );
    rmSync("week", { recursive: true });
    const page = readFileSync("p.html", "utf8");
    const packed = Buffer.from(/id="handout"[^>]*>([^<]*)/.exec(page)[1], "base64");
    assert.ok(
      packed.includes("5,6") && !packed.includes(process.cwd()) && !page.includes(process.cwd()),
    );
    for (const [scene, text] of Object.entries(wanted)) {
      await tab.open("p.html", { scene, at: "end", size });
      await tab.shows(text);
    }
    await tab.open("p.html", { scene: "own" });
    assert.equal(await tab.page.title(), `${title} · systole`);
    assert.equal(await tab.page.evaluate(() => window.ran), undefined);
    await tab.open("p.html", { scene: "shader" });
    await tab.command("set dispatch.chip=cypress");
    await tab.says(/this page cannot run a compiler/);
  },

  async dropping(tab) {
    const files = {
      "s.yaml": "title: Dropped\narray: {a: x.csv, b: [[2], [3]]}\n",
      "x.csv": "1;2\r\n",
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(name, text);
    systole("share", "ripple", "-o", "p.html");
    systole("trace", "ripple", "-x", "fault stuck pe[1][2].psum 3 1", "-o", "d.vcd");
    await tab.open("p.html", { size });
    await tab.drop({ "s.yaml": files["s.yaml"] });
    await tab.says(/^Line 2: cannot open x.csv/, "problem");
    await tab.drop(files);
    await tab.shows(frame("s.yaml"));
    await tab.button("Close");
    writeFileSync("x.csv", "7,8\n");
    await tab.drop({ "x.csv": "7,8\n" });
    await tab.shows(frame("s.yaml"));
    await tab.drop({ "d.vcd": readFileSync("d.vcd", "utf8") });
    await tab.shows(frame("d.vcd"));
    await tab.drop({ "b.csv": "3\n4\n", "a's.csv": "1,2\n" });
    await tab.says(/a's.csv × b.csv · 2×1/);
    await tab.drop({ "b.csv": "1,0\n0,1\n", "C.csv": "1,2\n3,4\n" });
    await tab.says(/b.csv × C.csv/);
    await tab.drop({ ...files, "spare.csv": "1\n" });
    await tab.says(/spare.csv is not used/, "notice");
    await tab.drop({ "k.cl": "kernel void k() {}" });
    await tab.says(/this page cannot compile/, "notice");
    await tab.drop({ "empty.vcd": "" });
    await tab.says(/^empty.vcd/, "notice");
  },

  async replacing(tab) {
    writeFileSync("w.csv", "3\n");
    writeFileSync("w2.csv", "5\n");
    const text = (title) => `title: ${title}\narray: {a: [[2]], b: w.csv}\n`;
    writeFileSync("one.yaml", text("One"));
    writeFileSync("two.yaml", `${text("Two")}script: |\n  let k = 2\n  set array.b w{=k}.csv\n`);
    systole("share", "one.yaml", "two.yaml", "-o", "p.html");
    const product = async (wanted) => {
      await tab.command("goto end; print c[0][0]");
      await tab.says(new RegExp(`= ${wanted}$`), "caption");
    };
    await tab.open("p.html", { scene: "one" });
    await tab.drop({ "w.csv": "9\n" });
    await tab.says(/^$/, "notice");
    await product(18);
    await tab.drop({ "w.csv": "1,2\n3\n" });
    await tab.says(/w.csv/, "problem");
    await tab.button("Close");
    await tab.page.goto(Tab.address("p.html", { scene: "two" }));
    await tab.says(/systole +Two/);
    await product(6);
    await tab.command("set array.b w2.csv");
    await product(10);
    await tab.drop({ "one.yaml": text("Mine") });
    await tab.says(/systole +Mine/);
    await product(18);
    await tab.button("Edit");
    await tab.button("Undo all edits");
    await tab.says(/systole +One/);
    await tab.button("Close");
    await product(6);
    await tab.page.reload();
    await tab.says(/systole +One/);
  },

  async patience(tab) {
    writeFileSync(
      "long.yaml",
      "array: {rows: 256, cols: 256, keep_results: false, a: {random: [4000, 2048]}, b: {random: [2048, 4096]}}\n",
    );
    systole("share", "long.yaml", "-o", "p.html");
    await tab.open("p.html", { x: "sweep array.rows=200..256" });
    await tab.page.keyboard.press("?");
    await tab.says(/Keys/);
    await tab.open("p.html", { x: "break pe[0][0].a == 1000; continue" });
    await tab.page.keyboard.press("x");
    await tab.says(/The search was stopped/);
  },

  async beatLink(tab) {
    systole("share", "ripple", "-o", "p.html");
    await tab.context.grantPermissions(["clipboard-read", "clipboard-write"]);
    const link = async () => {
      await tab.button("Link");
      await tab.says(/copied/, "notice");
      return tab.page.evaluate(() => navigator.clipboard.readText());
    };
    await tab.open("p.html", { beat: 4, size });
    await tab.shows(frame("ripple", "-x", "beat 4"));
    assert.match(await link(), /#scene=ripple&beat=4$/);
    await tab.command("view pe");
    await tab.says(/\[pe\]/);
    assert.match(await link(), /#scene=ripple&x=.*view%20pe/);
    for (const x of ["goto 6; select pe 1 2; view pe", "step; sweep array.rows=1..8 cycles"]) {
      await tab.open("p.html", { size, x });
      await tab.shows(frame("ripple", "-x", x));
      const copied = await link();
      await tab.page.goto("about:blank");
      await tab.page.goto(`${copied}&size=${size}`);
      await tab.shows(frame("ripple", "-x", x));
    }
    await tab.open("p.html", { beat: 4, size, x: "step" });
    await tab.shows(frame("ripple", "-x", "beat 4; step"));
    for (const [fragment, problem, id] of [
      [{ beat: "2; save c c.csv" }, /`beat` cannot be/, "notice"],
      [{ beat: 2, at: 3 }, /both `at` and `beat`/, "notice"],
      [{ beat: 999 }, /there is no beat 999/, "caption"],
    ]) {
      await tab.open("p.html", fragment);
      await tab.says(problem, id);
    }
  },

  async sweeping(tab) {
    systole("share", "ripple", "latency", "-o", "p.html");
    const [bad, good] = ["sweep array.rows=2,0,3", "sweep array.rows=2..5"];
    const letThrough = await gateWorker(tab);
    const finish = async () => {
      await tab.page.waitForFunction(() => window.letThrough);
      await letThrough();
      await tab.page.evaluate(() => delete window.letThrough);
    };
    await tab.open("p.html", { scene: "ripple", size });
    await tab.command(bad);
    await tab.says(/0 of 4…/);
    await tab.page.keyboard.press("S"); // a still must not wait for the worker
    await tab.says(/cannot draw a PNG/);
    await finish();
    await tab.page.keyboard.press("Escape");
    await tab.shows(frame("ripple", "-x", bad));

    await tab.command("sweep array.cols=2..9");
    await tab.page.waitForFunction(() => window.letThrough);
    await tab.page.evaluate(() => {
      window.outdated = window.letThrough;
      delete window.letThrough;
    });
    await tab.command(good);
    await tab.says(/0 of 5…/);
    await tab.page.evaluate(() => window.outdated());
    await finish();
    await tab.shows(frame("ripple", "-x", good));

    await tab.open("p.html", { scene: "latency", size, x: "view sweep" });
    await finish(); // each of the two plots
    await finish();
    await tab.shows(frame("latency", "-x", "view sweep"));
  },

  async noWorkers(tab) {
    systole("share", "ripple", "-o", "p.html");
    const rule = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">`;
    writeFileSync("p.html", readFileSync("p.html", "utf8").replace("<title>", `${rule}<title>`));
    const x = "set array.cols=2; sweep array.rows=2..5";
    await tab.open("p.html", { size, x });
    await tab.shows(frame("ripple", "-x", x));
    await tab.drop({ "a.csv": "1,2\n3,4\n" });
    await tab.says(/a.csv × a.csv/);
  },

  async lostPoint() {
    writeFileSync(
      "s.yaml",
      "simt: {threads: 32, data: {A: {random: 32}}, program: 'load a = A[id]'}\n",
    );
    systole("share", "s.yaml", "-o", "p.html");
    const small = await launch("--js-flags=--wasm-max-mem-pages=2048"); // 128 MiB
    try {
      const tab = await Tab.create(small);
      await tab.open("p.html", { size, x: "sweep simt.data.A.random=32,30000000,64" });
      await tab.says(/^1 point failed. simt.data.A.random=30000000: this run stopped/, "caption");
      assert.deepEqual(tab.troubles, []);
    } finally {
      await small.close();
    }
  },

  async loading(tab) {
    systole("share", "ripple", "-o", "p.html");
    await tab.open("p.html", { size });
    // A read that never ends stands for a slow load.
    await tab.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = () => {};
      window.mend = () => (Worker.prototype.postMessage = post);
    });
    await tab.drop({ "a.csv": "1,2\n3,4\n" });
    await tab.says(/Opening a.csv… Esc stops/, "notice");
    await tab.page.keyboard.press("ArrowRight");
    await tab.shows(frame("ripple", "--at", 1));
    await tab.page.keyboard.press("Escape");
    await tab.says(/Nothing was opened/, "notice");
    await tab.page.evaluate(() => window.mend());
    await tab.drop({ "a.csv": "1,2\n3,4\n" });
    await tab.says(/a.csv × a.csv/);
  },

  async slowSet(tab) {
    writeFileSync("a.csv", "1,2,3,4\n".repeat(140000));
    writeFileSync("big.yaml", "array: {rows: 4, cols: 4, a: a.csv, b: {random: [4, 4]}}\n");
    systole("share", "big.yaml", "-o", "p.html");
    const letThrough = await gateWorker(tab);
    await tab.open("p.html", { scene: "big", size });
    await tab.says(/Opening big… Esc stops/, "notice");
    await letThrough();
    await tab.shows(frame("big.yaml"));
    await tab.command("set array.rows=2; goto 3");
    await tab.says(/Opening the scene for `set array.rows=2`/, "notice");
    await tab.page.keyboard.press("Escape");
    await tab.page.keyboard.press("ArrowRight");
    await tab.shows(frame("big.yaml", "--at", 1));
    await tab.command("set array.rows=2; goto 3");
    await tab.says(/Opening the scene for/, "notice");
    await letThrough();
    await tab.shows(frame("big.yaml", "-x", "set array.rows=2; goto 3"));
    assert.equal(await tab.text("notice"), "");
    await tab.command("set array.cols=3");
    await tab.says(/Opening the scene for `set array.cols=3`/, "notice");
    await tab.page.keyboard.press("ArrowRight");
    await tab.command("view pe");
    await letThrough();
    await tab.shows(frame("big.yaml", "-x", "set array.rows=2; set array.cols=3; goto 4; view pe"));
  },

  async slowLesson(tab) {
    writeFileSync(
      "l.yaml",
      "array: {a: [[1, 2]], b: [[3], [4]]}\nscript:\n  - say One\n  - set array.rows=1\n  - say Two\n" +
        "  - 'set array.a={random: [900000, 2]}'\n  - say Three\n",
    );
    systole("share", "l.yaml", "-o", "p.html");
    const letThrough = await gateWorker(tab);
    const next = () => tab.page.keyboard.press("PageDown");
    const waits = () => tab.says(/Opening the scene for `set array.a=/, "notice");
    await tab.open("p.html", { size });
    await next();
    await next();
    await tab.says(/Two/); // a quick `set` does not go to the worker
    await next();
    await waits();
    await tab.page.keyboard.press("Escape");
    await tab.says(/Nothing was opened/, "notice");
    await tab.command("beat 3");
    await waits();
    await tab.page.keyboard.press("ArrowRight");
    await tab.says(/^$/, "notice"); // leaving the lesson stops its load
    await tab.command("beat 3");
    await waits();
    await tab.page.keyboard.type(":view gr"); // the worker's copy knows nothing of this
    await letThrough();
    await tab.says(/Three/, "caption");
    await tab.page.keyboard.type("id\n");
    await tab.shows(frame("l.yaml", "-x", "beat 3; view grid"));

    await tab.open("p.html", { size });
    await tab.command("beat 3");
    await waits();
    await tab.drop({ "mine.yaml": "title: Mine\narray: {a: [[5]], b: [[6]]}\n" });
    await tab.says(/Opening mine.yaml/, "notice"); // which the lesson's load must not stop
    await letThrough();
    await tab.says(/Mine/);
  },

  async framed(tab) {
    systole("share", "ripple", "-o", "p.html");
    writeFileSync(
      "site.html",
      '<iframe sandbox="allow-scripts" width="1000" height="600" src="p.html#at=5"></iframe>',
    );
    await tab.page.goto(Tab.address("site.html"));
    const inner = tab.page.frameLocator("iframe");
    await inner.getByRole("button", { name: "Step on" }).click();
    await inner.locator("#screen", { hasText: "cycle 6/" }).waitFor();
    await inner.getByRole("button", { name: "Edit" }).click();
    await inner.locator("#yaml").fill("title: Framed\narray: {a: [[1]], b: [[2]]}\n");
    await inner.getByRole("button", { name: "Run" }).click();
    await inner.locator("#screen", { hasText: "Framed" }).waitFor();
  },
};

const browser = await launch();
try {
  const tab = await Tab.create(browser);
  await cases[process.argv[2]](tab, browser);
  assert.deepEqual(tab.troubles, []);
} finally {
  await browser.close();
}
