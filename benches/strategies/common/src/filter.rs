//! Narrowing a run by words on the command line.

use std::fmt::Display;

use anyhow::{Result, bail};

/// Words of one axis are alternatives, and an axis that no word names is run whole.
pub struct Filter {
    words: Vec<String>,
    /// The names on each axis so far.
    known: Vec<Vec<String>>,
}

impl Filter {
    pub fn new(words: impl Iterator<Item = String>) -> Self {
        Self { words: words.collect(), known: Vec::new() }
    }

    /// The values of an axis that are to be run.
    pub fn pick<T: Display>(&mut self, axis: impl IntoIterator<Item = T>) -> Vec<T> {
        let axis: Vec<T> = axis.into_iter().collect();
        self.known.push(axis.iter().map(T::to_string).collect());
        let named = |value: &T| self.words.iter().any(|word| word.eq_ignore_ascii_case(&value.to_string()));
        if axis.iter().any(named) { axis.into_iter().filter(named).collect() } else { axis }
    }

    /// Refuses a word that is on no axis.
    pub fn finish(self) -> Result<()> {
        let is_known = |word: &String| self.known.iter().flatten().any(|name| name.eq_ignore_ascii_case(word));
        if let Some(word) = self.words.iter().find(|word| !is_known(word)) {
            let axes: Vec<_> = self.known.iter().map(|axis| axis.join(" ")).collect();
            bail!("`{word}` is not a filter; choose from\n  {}", axes.join("\n  "));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Filter;

    #[test]
    fn words_narrow_only_their_own_axis() {
        let mut filter = Filter::new(["GET".into(), "join".into()].into_iter());
        assert_eq!(filter.pick(["join", "miss", "get"]), ["join", "get"]);
        assert_eq!(filter.pick([4, 64]), [4, 64]);
        assert!(filter.finish().is_ok());
    }

    #[test]
    fn an_unknown_word_is_refused_with_the_right_ones() {
        let mut filter = Filter::new(["jion".into()].into_iter());
        filter.pick(["join", "get"]);
        assert_eq!(filter.finish().unwrap_err().to_string(), "`jion` is not a filter; choose from\n  join get");
    }
}
