// Usage: node run.mjs [--time] FILE.wasm...
// With --time it also prints milliseconds to sign and to verify: medians, with the files interleaved.
import { strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ options: { time: { type: "boolean" } }, allowPositionals: true });
const modules = await Promise.all(positionals.map((path) => WebAssembly.instantiate(readFileSync(path))));

const REPEAT_COUNT = 8;

function measureMilliseconds(run, signCount, verifyCount) {
  const start = performance.now();
  run(7, 7, signCount, verifyCount);
  return performance.now() - start;
}

function formatMedian(samples) {
  return samples.toSorted((a, b) => a - b)[samples.length >> 1].toFixed(2);
}

for (const set of ["aimer128f", "faest_128f", "mqom3_cat1_gf16_fast_ct"]) {
  const runs = modules.map(({ instance }) => instance.exports[set]);
  for (const run of runs) {
    strictEqual(run(7, 7, 1, 1), 1);
    strictEqual(run(7, 8, 1, 1), 0);
  }
  console.log(`${set} signs, verifies and rejects`);
  if (!values.time) continue;

  const samples = runs.map(() => ({ sign: [], verify: [] }));
  for (let round = 0; round < 9; round++) {
    for (const [index, run] of runs.entries()) {
      const overhead = measureMilliseconds(run, 1, 0);
      samples[index].sign.push((measureMilliseconds(run, 1 + REPEAT_COUNT, 0) - overhead) / REPEAT_COUNT);
      samples[index].verify.push((measureMilliseconds(run, 1, REPEAT_COUNT) - overhead) / REPEAT_COUNT);
    }
  }
  for (const [index, { sign, verify }] of samples.entries()) {
    console.log(`  ${positionals[index]}: ${formatMedian(sign)} / ${formatMedian(verify)}`);
  }
}
