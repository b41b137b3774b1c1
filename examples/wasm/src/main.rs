//! The native run. `run.mjs` prints the same lines from the WebAssembly module.

fn main() {
    for seed in [1, 2, 3] {
        println!("seed {seed}: {:016x}", swarm::simulate(seed, 600));
    }
}
