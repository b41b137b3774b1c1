//! Compiles the C++ side if EnTT's headers can be found.

use std::env;
use std::path::PathBuf;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(found)");
    println!("cargo::rerun-if-changed=cpp");
    let Some(include) = headers() else {
        println!(
            "cargo::warning=EnTT is skipped: install its headers, and set ENTT_INCLUDE to the folder that holds entt/"
        );
        return;
    };
    let mut build = cc::Build::new();
    build.cpp(true).std("c++20").include(include).files(["cpp/rows.cpp", "cpp/frames.cpp"]).define("NDEBUG", None);
    // Rust never fuses a multiplication with an addition, and the checksums must agree.
    build.flag("-ffp-contract=off");
    // Nor does its square root set `errno`.
    build.flag("-fno-math-errno");
    if env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("avx2")) {
        build.flag("-march=x86-64-v3");
    }
    build.compile("entt_rows");
    println!("cargo::rustc-cfg=found");
}

fn headers() -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed=ENTT_INCLUDE");
    println!("cargo::rerun-if-env-changed=CONDA_PREFIX");
    let holds_entt = |folder: &PathBuf| folder.join("entt/entity/registry.hpp").exists();
    if let Some(folder) = env::var_os("ENTT_INCLUDE").map(PathBuf::from) {
        assert!(holds_entt(&folder), "ENTT_INCLUDE is {}, which has no entt/entity/registry.hpp", folder.display());
        return Some(folder);
    }
    let prefixes =
        env::var_os("CONDA_PREFIX").into_iter().chain(["/usr/local", "/opt/homebrew", "/usr"].map(Into::into));
    prefixes.map(|prefix| PathBuf::from(prefix).join("include")).find(holds_entt)
}
