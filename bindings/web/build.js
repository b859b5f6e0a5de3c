// Builds the page as one file, dist/index.html, with its script, its styles and the solver inside.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";

/** The first folder on the PATH whose compiler has the target. */
function findCompiler() {
  return (process.env.PATH ?? "").split(delimiter).find((folder) => {
    const rustc = join(folder, process.platform === "win32" ? "rustc.exe" : "rustc");
    const libraries = () => execFileSync(rustc, ["--print", "target-libdir", "--target", TARGET], { encoding: "utf8" });
    return existsSync(rustc) && existsSync(libraries().trim());
  });
}

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(entry, options = {}) {
  return (
    buildSync({ entryPoints: [entry], bundle: true, minify: true, write: false, ...options }).outputFiles?.[0].text ??
    ""
  );
}

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const compiler = findCompiler();
if (!compiler) {
  console.error(`No Rust compiler on the PATH has the target. Add it with: rustup target add ${TARGET}`);
  process.exit(1);
}
/** @param {string} words */
async function cargo(words) {
  const [command, ...args] = words.split(" ");
  const env = { ...process.env, PATH: compiler + delimiter + process.env.PATH };
  const child = spawn("cargo", [command, "--locked", "--target-dir", "../../target/web", ...args], { env, stdio: "inherit" });
  const [status] = await once(child, "close");
  if (status !== 0) process.exit(1);
}
// The blind player's network is several times as fast with WebAssembly's vectors, which all current browsers have.
process.env.CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS = "-C target-feature=+simd128";
// The tool runs for a second, so it is not worth optimising. It is built beside the solver, whose crates build in turn.
const TOOL = "--package winnable-bindgen --config profile.dev.opt-level=0";
await Promise.all([cargo(`build --package winnable-web --profile quick --target ${TARGET}`), cargo(`build ${TOOL}`)]);
await cargo(`run ${TOOL} -- ../../target/web/${TARGET}/quick/winnable_web.wasm generated`);

/** @type {Record<string, string>} */
const parts = {
  style: bundle("page/style.css"),
  script: bundle("page/main.ts", { format: "esm", define: { WORKER: JSON.stringify(bundle("page/worker.ts")) } }),
  // A server's gzip gains much less on base64 than this does on the bytes.
  solver: gzipSync(readFileSync("generated/solver_bg.wasm"), { level: 9 }).toString("base64"),
};
const page = readFileSync("page/index.html", "utf8").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`${join(process.cwd(), "dist", "index.html")}: ${Math.round(gzipSync(page).length / 1000)} kB compressed`);
