//! Names in messages. Only `slips` allocates.

use core::fmt::{self, Display};

/// Displays names as a list, of at most 40.
pub struct Names<I>(pub I);

impl<'a, I: Iterator<Item = &'a str> + Clone> Display for Names<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = self.0.clone();
        let Some(first) = names.next() else { return f.write_str("none") };
        write!(f, "`{first}`")?;
        names.by_ref().take(39).try_for_each(|name| write!(f, ", `{name}`"))?;
        match names.count() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

/// Displays "; did you mean `name`?" if one of the names is near the misspelt one, and else nothing.
pub struct Suggestion<'m, I>(pub &'m str, pub I);

impl<'a, I: Iterator<Item = &'a str> + Clone> Display for Suggestion<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        nearest(self.0, self.1.clone()).map_or(Ok(()), |name| write!(f, "; did you mean `{name}`?"))
    }
}

/// The name that takes the fewest edits to reach, if it takes few. What comes before a dot may be left out.
pub fn nearest<'a>(misspelt: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let most = if misspelt.len() == 1 { 0 } else { misspelt.len().div_ceil(3) };
    let scored = names.map(|name| {
        let end = name.rsplit('.').next().unwrap_or(name);
        (distance(misspelt, name).min(distance(misspelt, end)), name)
    });
    scored.min_by_key(|&(edits, _)| edits).filter(|&(edits, _)| edits <= most).map(|best| best.1)
}

/// A name in lower case, and that with a letter dropped, swapped with the next, changed or added.
#[cfg(feature = "alloc")]
pub fn slips(name: &str) -> impl Iterator<Item = alloc::string::String> {
    let name: alloc::vec::Vec<char> = name.to_lowercase().chars().collect();
    let mut all = alloc::vec![name.iter().collect()];
    for at in 0..=name.len() {
        let mut put = |new: &[char], dropped: usize| {
            all.extend(name.get(at + dropped..).map(|rest| name[..at].iter().chain(new).chain(rest).collect()));
        };
        put(&[], 1);
        if let [first, second, ..] = name[at..] {
            put(&[second, first], 2);
        }
        for letter in ('a'..='z').chain(['_']) {
            put(&[letter], 1);
            put(&[letter], 0);
        }
    }
    all.into_iter()
}

/// How many bytes must be added, dropped, changed or swapped with a neighbour, ignoring case.
fn distance(a: &str, b: &str) -> usize {
    const LONGEST: usize = 63;
    let (a, b) = (a.as_bytes(), b.as_bytes());
    if a.len().max(b.len()) > LONGEST {
        return usize::MAX;
    }
    let same = |i: usize, j: usize| a[i].eq_ignore_ascii_case(&b[j]);
    let mut above: [u8; LONGEST + 1] = core::array::from_fn(|j| j as u8);
    let mut two_above = above;
    for i in 0..a.len() {
        let mut row = [i as u8 + 1; LONGEST + 1];
        for j in 0..b.len() {
            row[j + 1] = (above[j] + u8::from(!same(i, j))).min(above[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j) {
                row[j + 1] = row[j + 1].min(two_above[j - 1] + 1);
            }
        }
        (two_above, above) = (above, row);
    }
    above[b.len()].into()
}
