//! What the doctests cannot see: a page that they leave out.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The README and each page in `docs`, from the root.
fn pages() -> Vec<String> {
    let names = fs::read_dir(root().join("docs")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".md")).map(|name| format!("docs/{name}")).chain(["README.md".into()]).collect()
}

fn parse(path: &Path) -> Vec<Event<'static>> {
    Parser::new_ext(&fs::read_to_string(path).unwrap(), Options::ENABLE_TABLES).map(Event::into_static).collect()
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    let is_rust = |event: &Event| match event {
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => language.starts_with("rust"),
        _ => false,
    };
    let mut missing = pages();
    missing.retain(|page| !docs::PAGES.iter().chain(docs::joined::PAGES).any(|listed| listed == page));
    missing.retain(|page| parse(&root().join(page)).iter().any(is_rust));
    assert!(missing.is_empty(), "add {missing:?} to tests/docs/src/lib.rs");
}
