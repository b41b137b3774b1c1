//! The part of the compiler's output that a user reads first.

use crate::{Case, read};

/// Ends a line of a case that must have an error of its own, as where a case tries several entry points.
pub const MARK: &str = " // error";

/// The first error, and the first on each marked line: its message, and its labels if they are in the case's own code.
pub fn first_errors(case: &Case, output: &str) -> String {
    let output = format!("\n{output}");
    let errors: Vec<_> = output.split("\nerror").skip(1).collect();
    let mut chosen = vec![errors[0]];
    for (number, line) in (1..).zip(read(&case.file("rs")).lines()).filter(|(_, line)| line.ends_with(MARK)) {
        let error = errors.iter().find(|error| [line_in(case, error), caller_in(case, error)].contains(&Some(number)));
        chosen.push(error.unwrap_or_else(|| panic!("`{}` has no error for `{line}`", case.name)));
    }
    chosen.dedup();
    chosen.iter().map(|error| shorten(case, error)).collect::<Vec<_>>().join("\n")
}

/// The line that an error points at, if it is in the case.
fn line_in(case: &Case, error: &str) -> Option<usize> {
    let (_, position) = error.lines().nth(1)?.split_once(&format!("{}.rs:", case.name))?;
    position.split(':').next()?.parse().ok()
}

/// For a check that fails in generic code, the line of the call that the compiler's note points at, if it is in the case.
fn caller_in(case: &Case, error: &str) -> Option<usize> {
    line_in(case, error.split_once("was encountered while instantiating")?.1)
}

fn shorten(case: &Case, error: &str) -> String {
    let mut text = format!("error{}\n", error.lines().next().unwrap());
    let quoted: Vec<_> = error.lines().skip(2).map_while(without_margin).collect();
    // An error from inside a declaration quotes the whole of it, and has all that it says in its message.
    if line_in(case, error).is_some()
        && !quoted.iter().any(|line| line.ends_with("registry! {") || line.ends_with("layer! {"))
    {
        let says_something = |line: &&str| !line.trim_matches([' ', '|']).is_empty() && !line.contains("required by a");
        quoted.into_iter().filter(says_something).for_each(|line| text += &format!("{}\n", line.replace(MARK, "")));
    }
    without_paths(text)
}

/// Drops a closure's file, which differs between machines, and module paths, which depend on what other names exist.
fn without_paths(mut text: String) -> String {
    while let Some(start) = text.find("{closure@") {
        text.replace_range(start..start + text[start..].find('}').unwrap(), "{closure");
    }
    for root in ["sample::", "ecs_registry::", "ecs_core::"] {
        while let Some(start) = text.find(root) {
            let path = text[start..].split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next().unwrap();
            text.replace_range(start..start + path.rfind("::").unwrap() + 2, "");
        }
    }
    text
}

/// A line of quoted source or of labels, after its number and bar.
fn without_margin(line: &str) -> Option<&str> {
    line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).strip_prefix('|')
}
