//! Writes copies of the battle's `world.rs`, each with another block pasted over `components: { .. }`.
//!
//! If `ADVICE` names a file, one copy gets the block in it.

use std::path::Path;
use std::{env, fs};

const WORLD: &str = "../../../examples/space_battle/src/world.rs";

fn main() {
    println!("cargo::rerun-if-changed={WORLD}");
    println!("cargo::rerun-if-env-changed=ADVICE");
    println!("cargo::rustc-check-cfg=cfg(advised)");

    // An included file cannot have the docs of a module.
    let source = fs::read_to_string(WORLD).expect("the battle has a declaration").replace("//!", "//");
    let start = source.find("components: {").expect("it declares components");
    let end = start + source[start..].find('}').expect("the block ends") + 1;
    let paste = |name: &str, block: &str| {
        let path = Path::new(&env::var("OUT_DIR").expect("cargo sets it")).join(name);
        fs::write(path, [&source[..start], block, &source[end..]].concat()).expect("OUT_DIR can be written");
    };

    paste("unordered.rs", &uniform(&source[start..end], "Unordered"));
    paste("dense.rs", &uniform(&source[start..end], "Dense"));
    if let Ok(advice) = env::var("ADVICE") {
        println!("cargo::rerun-if-changed={advice}");
        println!("cargo::rustc-cfg=advised");
        paste("advised.rs", &fs::read_to_string(advice).expect("ADVICE names the file that `make advise` writes"));
    }
}

/// The block with one strategy for every component. What is tracked stays so.
fn uniform(block: &str, strategy: &str) -> String {
    let line = |line: &str| match line.rsplit_once(": ").filter(|_| line.ends_with(',') && !line.contains("//")) {
        Some((name, old)) if old.starts_with("Tracked") => format!("{name}: Tracked<{strategy}>,"),
        Some((name, _)) => format!("{name}: {strategy},"),
        None => line.into(),
    };
    block.lines().map(line).collect::<Vec<_>>().join("\n")
}
