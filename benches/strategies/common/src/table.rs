//! Text in columns.

use std::fmt;

pub struct Table {
    pub title: String,
    /// The headings come first.
    pub rows: Vec<Vec<String>>,
    /// How many columns hold words, before those that hold numbers.
    pub labels: usize,
}

impl Table {
    pub fn new(title: impl Into<String>, labels: &[&str], numbers: impl IntoIterator<Item: ToString>) -> Self {
        let headings = labels.iter().map(ToString::to_string).chain(numbers.into_iter().map(|name| name.to_string()));
        Self { title: title.into(), rows: vec![headings.collect()], labels: labels.len() }
    }

    pub fn push(&mut self, labels: &[&dyn ToString], numbers: impl IntoIterator<Item = String>) {
        self.rows.push(labels.iter().map(|label| label.to_string()).chain(numbers).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        writeln!(f, "{}", self.title)?;
        for row in &self.rows {
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                if column < self.labels { write!(f, "  {cell:width$}") } else { write!(f, "  {cell:>width$}") }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// A number to about three figures.
pub fn figure(number: f64) -> String {
    let decimals = [100.0, 10.0, 0.1].iter().filter(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}
