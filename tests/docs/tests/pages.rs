//! What the doctests cannot see: a page that they leave out, and a link that leads nowhere.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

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

/// The anchor that GitHub gives to each heading.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut text) = (Vec::new(), String::new());
    for event in parse(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::End(TagEnd::Heading(_)) => {
                text.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(text.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.parent().unwrap().join(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|heading| heading == anchor))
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

#[test]
fn every_page_is_in_the_reference() {
    let manual = fs::read_to_string(root().join("src/manual.rs")).unwrap();
    let mut missing = Vec::from_iter(pages().iter().filter_map(|page| Some(page.strip_prefix("docs/")?.to_owned())));
    missing.retain(|file| !manual.contains(&format!(" {}: {file:?},", file.trim_end_matches(".md").replace('-', "_"))));
    assert!(missing.is_empty(), "add {missing:?} to src/manual.rs");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let mut missing = pages();
    missing.retain(|page| page != "README.md" && !readme.contains(&format!("]({page})")));
    assert!(missing.is_empty(), "add {missing:?} to README.md");
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading() {
    let mut dead = Vec::new();
    for page in pages() {
        let path = root().join(&page);
        for event in parse(&path) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
                && !leads_somewhere(&path, &dest_url)
            {
                dead.push(format!("{page}: {dest_url}"));
            }
        }
    }
    assert!(dead.is_empty(), "dead links:\n{}", dead.join("\n"));
}

#[test]
fn a_missing_file_or_heading_is_a_dead_link() {
    let page = root().join("docs/views.md");
    assert!(leads_somewhere(&page, "#pairs-slices-and-threads"));
    assert!(leads_somewhere(&page, "compile-errors.md#found-by-cargo-build-only"));
    assert!(!leads_somewhere(&page, "#no-such-heading"));
    assert!(!leads_somewhere(&page, "no-such-page.md"));
}
