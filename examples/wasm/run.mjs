// Prints what src/main.rs prints, from the module whose path is the first argument.

import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));

for (const seed of [1, 2, 3]) {
  // A u64 arrives as a signed BigInt.
  const checksum = BigInt.asUintN(64, instance.exports.simulate(seed, 600));
  console.log(`seed ${seed}: ${checksum.toString(16).padStart(16, "0")}`);
}
