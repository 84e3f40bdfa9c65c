// Usage: SYSTOLE=program node bench.js. Prints the page's rows of the benchmark, in wall time.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { Tab, launch, systole } from "./browser.js";

const row = (name, text) => console.log(`${`page ${name}`.padEnd(36)} ${text}`);

/** The milliseconds until the frame shows a cycle, and the longest for which a key would have waited. */
function timeTo(tab, commands, cycle) {
  return tab.page.evaluate(
    async ([line, wanted]) => {
      const press = (key) =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      for (const key of `:${line}`) press(key);
      const start = performance.now();
      let [last, longest] = [start, 0];
      press("Enter");
      while (!document.getElementById("caption").textContent.includes(wanted)) {
        await new Promise((done) => setTimeout(done, 4));
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
      }
      return [last - start, longest];
    },
    [commands, String(cycle)],
  );
}

async function compare(tab, scene, setting) {
  const commands = "goto end; print cycle";
  const timed = (line) => {
    const start = performance.now();
    return [systole("debug", scene, "-x", line).trim(), performance.now() - start];
  };
  const [cycle, whole] = timed(`${setting}; ${commands}`);
  const native = whole - timed(setting)[1];
  await tab.open("all.html", { scene, x: `${setting}; print 12345`, size: "120x36" });
  await tab.says(/12345/, "caption");
  const [took, longest] = await timeTo(tab, commands, cycle);
  row(
    `${scene}, to its end`,
    `${took.toFixed(0).padStart(9)} ms, ${(took / native).toFixed(1)}× the native build's; a key waits up to ${longest.toFixed(0)} ms`,
  );
}

/** Counts the animation frames in which the canvas was painted. */
async function play(tab, scene, commands) {
  await tab.open("all.html", { scene, x: commands, size: "120x36" });
  const rate = await tab.page.evaluate(async () => {
    const context = document.getElementById("canvas").getContext("2d");
    let [painted, frames] = [false, 0];
    const fillRect = context.fillRect.bind(context);
    context.fillRect = (...box) => ((painted = true), fillRect(...box));
    for (const start = performance.now(); performance.now() < start + 2000; painted = false) {
      await new Promise(requestAnimationFrame);
      frames += painted;
    }
    return frames / 2;
  });
  row(`${scene}, playing`, `${rate.toFixed(0).padStart(9)} frames/s at 120×36`);
}

/** The longest that a key would wait while a dropped file is read. */
async function drop(tab) {
  await tab.open("all.html", { scene: "ripple", size: "120x36" });
  const [took, wait] = await tab.page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([`${"17,".repeat(1999)}3\n`.repeat(2000)], "m.csv"));
    const start = performance.now();
    let [last, longest] = [start, 0];
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    while (!document.title.includes("m.csv")) {
      await new Promise((done) => setTimeout(done, 4));
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    }
    return [last - start, longest];
  });
  row(
    "a dropped 12 MB matrix",
    `${took.toFixed(0).padStart(9)} ms; a key waits up to ${wait.toFixed(0)} ms`,
  );
}

/** The same during a lesson that changes a scene of two such matrices, and a sweep of it. */
async function vary(tab) {
  writeFileSync("m.csv", `${"17,".repeat(1999)}3\n`.repeat(2000));
  writeFileSync("n.csv", `${"12,".repeat(1999)}5\n`.repeat(2000));
  writeFileSync(
    "large.yaml",
    "array: {rows: 256, cols: 256, a: m.csv, b: {random: [2000, 16]}}\nscript: [say One, set array.rows=128, say Two, set array.a=n.csv, set array.type=bf16, say Three]\n",
  );
  systole("share", "large.yaml", "-o", "large.html");
  await tab.open("large.html", { x: "print 12345", size: "120x36" });
  await tab.says(/12345/, "caption");
  for (const [name, commands, wanted] of [
    ["a lesson's `set`, on 12 MB", "beat 3", "Three"],
    ["going back over it", "beat 2", "Two"],
    ["a sweep of 12 MB", "step; sweep array.type=int8,int16,bf16", "highest"],
  ]) {
    const [took, wait] = await timeTo(tab, commands, wanted);
    row(name, `${took.toFixed(0).padStart(9)} ms; a key waits up to ${wait.toFixed(0)} ms`);
  }
}

/** The same during a sweep whose every point makes a hundred million numbers. */
async function resize(tab) {
  writeFileSync(
    "grow.yaml",
    "array: {rows: 256, cols: 16, a: {random: [100, 4096]}, b: {random: [4096, 1]}}\n",
  );
  systole("share", "grow.yaml", "-o", "grow.html");
  await tab.open("grow.html", { size: "120x36" });
  const [took, wait] = await timeTo(tab, "sweep array.a.random.0=25000,25001", "highest");
  row(
    "a sweep of 100 M numbers",
    `${took.toFixed(0).padStart(9)} ms; a key waits up to ${wait.toFixed(0)} ms`,
  );
}

/** The same for the largest array of cells, of which one cycle is already long work. */
async function largest(tab) {
  const registers = "{a: {moves: right, delay: 8}, b: {moves: down, delay: 8}, c: {init: 0}}";
  writeFileSync(
    "most.yaml",
    `cells: {size: [4, 4], cycles: 400, registers: ${registers}, step: c = c + a * b}\n`,
  );
  systole("share", "most.yaml", "-o", "most.html");
  await tab.open("most.html", { size: "120x36" });
  const [took, wait] = await timeTo(
    tab,
    "set cells.size=[1024, 1024]; goto 300; print cycle + 1000",
    1300,
  );
  row(
    "a million cells, set and run",
    `${took.toFixed(0).padStart(9)} ms; a key waits up to ${wait.toFixed(0)} ms`,
  );
}

const folder = mkdtempSync(`${tmpdir()}/systole-`);
process.chdir(folder);
systole("share", "-o", "all.html");
const browser = await launch();
const tab = await Tab.create(browser);
await tab.open("all.html", { scene: "ripple" });
row(
  "first frame",
  `${(await tab.page.evaluate(() => performance.now())).toFixed(0).padStart(9)} ms`,
);
await play(tab, "big-ripple", "goto 300; speed 100; play to end");
await play(tab, "thousands", "goto 100; speed 200; play to end");
await compare(tab, "big-ripple", "set array.a={random: [40000, 256]}; break array.macs < 0");
await compare(tab, "mandelbrot", "set dispatch.pixel.size=[256, 256]");
await drop(tab);
await vary(tab);
await resize(tab);
await largest(tab);
await browser.close();
rmSync(folder, { recursive: true });
