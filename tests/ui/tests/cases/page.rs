//! `docs/compile-errors.md`, from the cases.

use crate::case::TOPICS;
use crate::excerpt::MARK;
use crate::{Case, read};

const INTRODUCTION: &str = "\
# Compile errors

Each heading is the start of the first error that a mistake gives, so search this page for the text. Fix the first
error first: the others often follow from it. `cargo check`, and so an editor, reports all but the last section.

The page is written by `make ui-refresh` from the programs in [`tests/ui`](../tests/ui), where `make test` checks each
mistake and its fix. Most of them use the [sample registry](../src/sample.rs).
";

pub fn render(cases: &[Case]) -> String {
    let mut page = INTRODUCTION.to_owned();
    for (folder, topic, _) in TOPICS {
        page += &format!("\n## {topic}\n");
        // Mistakes that give the same error share its heading.
        let mut entries = Vec::from_iter(cases.iter().filter(|case| case.folder == folder).map(entry));
        while let Some((heading, _)) = entries.first().cloned() {
            page += &format!("\n### {heading}\n");
            entries.extract_if(.., |(other, _)| *other == heading).for_each(|(_, text)| page += &text);
        }
    }
    page
}

/// A heading, and the text under it.
fn entry(case: &Case) -> (String, String) {
    let (mistake, fixed, errors) = (read(&case.file("rs")), read(&case.file("fixed.rs")), read(&case.file("stderr")));
    let (comment, code) = mistake.split_once("\n\n").unwrap();
    assert!(comment.starts_with("// "), "`{}` must open with a comment on what is wrong and the fix", case.name);
    let (_, message) = errors.lines().next().unwrap().split_once(": ").unwrap();
    let heading = message.trim_start_matches("evaluation panicked: ").split("; ").next().unwrap();
    let (advice, change) = (comment.replace("// ", ""), diff(&code.replace(MARK, ""), &fixed));
    (heading.to_owned(), format!("\n{advice}\n\n```diff\n{change}```\n"))
}

/// The lines from the first that differs to the last. Lines that are only added or removed get one more on each side.
fn diff(old: &str, new: &str) -> String {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (removed, added) = (&old[start..old.len() - end], &new[start..new.len() - end]);
    let context = usize::from(removed.is_empty() || added.is_empty());
    let (before, after) = (&old[start - context..start], &old[old.len() - end..][..context]);

    let lines: Vec<_> = [(' ', before), ('-', removed), ('+', added), (' ', after)]
        .into_iter()
        .flat_map(|(sign, lines)| lines.iter().filter(|line| !line.is_empty()).map(move |line| (sign, line)))
        .collect();
    let indent = lines.iter().map(|(_, line)| line.len() - line.trim_start().len()).min().unwrap();
    lines.iter().map(|(sign, line)| format!("{sign} {}\n", &line[indent..])).collect()
}
