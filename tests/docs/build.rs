//! Joins the Rust blocks of each page that reads as one program, so that the page needs no hidden lines.

use std::path::Path;
use std::{env, fs};

const PAGES: [&str; 3] = ["tutorial", "entities", "views"];

fn main() {
    let paths = PAGES.map(|name| format!("docs/{name}.md"));
    let mut doctests = format!("/// Their paths.\npub const PAGES: &[&str] = &{paths:?};\n");
    for (name, path) in PAGES.into_iter().zip(paths) {
        let path = format!("../../{path}");
        println!("cargo::rerun-if-changed={path}");
        let page = fs::read_to_string(path).unwrap();
        let code: String = page.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        doctests += &format!("#[cfg(doctest)] #[doc = {:?}] mod {name} {{}}\n", format!("```{code}```"));
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("joined.rs"), doctests).unwrap();
}
