//! Imports only point down: see "Tiers" in `docs/architecture.md`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// From the bottom up.
const TIERS: &[&str] =
    &["base", "storage", "declare", "state", "query", "view", "system", "schedule", "features", "facade"];

/// The tiers whose own modules must not form a cycle either.
const ORDERED: &[&str] = &["base", "system", "schedule", "features"];

type Module = Vec<String>;

/// Each module under `folder`, with its code.
fn modules(folder: &Path, path: &[String]) -> Vec<(Module, String)> {
    let mut found = Vec::new();
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" { path.to_vec() } else { [path, &[name]].concat() };
        if file.is_dir() {
            found.extend(modules(&file, &module));
        } else if module != ["lib"] {
            found.push((module, fs::read_to_string(&file).unwrap()));
        }
    }
    found
}

/// The paths that start with `crate` or `super` in some code, made absolute. A `{..}` gives one path for each name.
fn paths(module: &[String], code: &str) -> Vec<Module> {
    let code: String = code.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let starts = code.match_indices("crate::").chain(code.match_indices("super::")).map(|(at, _)| at);
    let mut found = Vec::new();
    for at in starts.filter(|&at| !code[..at].ends_with(|letter| is_name(letter) || letter == ':')) {
        let end = code[at..].find(|letter| !is_name(letter) && letter != ':').map_or(code.len(), |length| at + length);
        let mut path = module.to_vec();
        for segment in code[at..end].split_terminator("::") {
            match segment {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                name => path.push(name.to_owned()),
            }
        }
        match code[end..].strip_prefix('{') {
            Some(list) => found.extend(list[..list.find(';').unwrap()].split(',').filter_map(|item| {
                let name = item.trim().split(|letter| !is_name(letter)).next().filter(|name| !name.is_empty())?;
                Some([&path[..], &[name.to_owned()]].concat())
            })),
            None => found.push(path),
        }
    }
    found
}

/// Each module of the crate, with each path that it names.
fn imports() -> Vec<(Module, Module)> {
    let modules = modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    modules.iter().flat_map(|(from, code)| paths(from, code).into_iter().map(|to| (from.clone(), to))).collect()
}

/// What is outside the tiers, such as the prelude, is above them all.
fn points_up(from: &[String], to: &[String]) -> bool {
    let height = |path: &[String]| TIERS.iter().position(|tier| path.first().is_some_and(|first| first == tier));
    let from = height(from).unwrap_or_else(|| panic!("`{}` is in no tier", from[0]));
    height(to).is_none_or(|to| to > from)
}

/// The arrows that are left when those that cannot be part of a cycle are taken away.
fn cycles<'a>(mut arrows: BTreeSet<(&'a str, &'a str)>) -> BTreeSet<(&'a str, &'a str)> {
    while let Some(&end) = arrows.iter().find(|(_, to)| arrows.iter().all(|(from, _)| from != to)) {
        arrows.remove(&end);
    }
    arrows
}

#[test]
fn no_tier_names_one_above_it() {
    let upward = imports().into_iter().filter(|(from, to)| points_up(from, to));
    let upward: Vec<_> = upward.map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::"))).collect();
    assert!(upward.is_empty(), "these point up the tiers: {upward:#?}");
}

#[test]
fn the_modules_of_a_tier_form_no_cycle() {
    let imports = imports();
    for tier in ORDERED {
        let arrows = imports.iter().filter_map(|(from, to)| match (&from[..], &to[..]) {
            ([a, from, ..], [b, to, ..]) if a == tier && b == tier && from != to => Some((&from[..], &to[..])),
            _ => None,
        });
        assert_eq!(cycles(arrows.collect()), BTreeSet::new(), "the modules of `{tier}` form a cycle");
    }
}

#[test]
fn every_spelling_of_an_upward_import_is_found() {
    let module = ["state".to_owned(), "parts".to_owned()];
    let is_found = |code| paths(&module, code).iter().any(|path| points_up(&module, path));
    assert!(is_found("use crate::view::View;"));
    assert!(is_found("use crate::{base::mask::Word,\n view::{Iter, View}};"));
    assert!(is_found("let tags = super::super::features::tags::Tags::new();"));
    assert!(is_found("use crate::prelude::*;"));
    assert!(!is_found("use super::Core; use crate::base::mask::{Word, ones}; // crate::view::View"));
    assert_eq!(cycles([("a", "b"), ("b", "a"), ("b", "c")].into()), [("a", "b"), ("b", "a")].into());
}
