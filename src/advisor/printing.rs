//! Advice as text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{array, fmt};

use super::{Advice, ComponentAdvice};

const COLUMNS: usize = 10;
const HEADINGS: [&str; COLUMNS] =
    ["component", "current", "recommended", "peak", "gets", "adds", "removes", "visits", "memory used", "reserved"];
/// The columns before the numbers.
const WORDS: usize = 3;

fn bytes(bytes: usize) -> String {
    match bytes {
        ..1_000 => format!("{bytes} B"),
        1_000..1_000_000 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

fn change(before: usize, after: usize) -> String {
    format!("{} -> {:>8}", bytes(before), bytes(after))
}

fn cells(row: &ComponentAdvice) -> [String; COLUMNS] {
    let (used, reserved) = (change(row.used_before, row.used_after), change(row.bytes_before, row.bytes_after));
    let ComponentAdvice { name, current, recommended, peak, gets, adds, removes, visits, .. } = row;
    [name as &dyn ToString, current, recommended, peak, gets, adds, removes, visits, &used, &reserved]
        .map(ToString::to_string)
}

impl Advice {
    fn totals(&self) -> [String; COLUMNS] {
        let sum = |of: fn(&ComponentAdvice) -> usize| self.iter().map(of).fold(0, usize::saturating_add);
        let mut cells = array::from_fn(|_| String::new());
        cells[0] = "total".into();
        cells[COLUMNS - 2] = change(sum(|row| row.used_before), sum(|row| row.used_after));
        cells[COLUMNS - 1] = change(sum(|row| row.bytes_before), sum(|row| row.bytes_after));
        cells
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> =
            [HEADINGS.map(String::from)].into_iter().chain(self.iter().map(cells)).chain([self.totals()]).collect();
        let widths: [usize; COLUMNS] =
            array::from_fn(|column| lines.iter().map(|line| line[column].chars().count()).fold(0, usize::max));
        for line in &lines {
            for (column, (cell, width)) in line.iter().zip(widths).enumerate() {
                match column {
                    0 => write!(f, "{cell:width$}")?,
                    1..WORDS => write!(f, "  {cell:width$}")?,
                    _ => write!(f, "  {cell:>width$}")?,
                }
            }
            writeln!(f)?;
        }
        writeln!(f)?;
        for row in self.iter() {
            writeln!(f, "{}: {}: {}", row.name, row.recommended, row.reason)?;
        }
        for row in self.iter().filter(|row| row.try_split) {
            writeln!(f, "{}: try Split: it is small, and mostly visited in long runs; time both", row.name)?;
        }
        if self.recommends_by_kind() {
            let percent = self.sortable * 100.0;
            write!(
                f,
                "placement: ByKind: {percent:.0}% of what views met lay scattered among other kinds, and would "
            )?;
            writeln!(f, "lie in long runs; remove `placement: Lowest`, and ask again")?;
        }
        for warning in self.iter().filter_map(|row| row.warning.as_ref()) {
            writeln!(f, "warning: {warning}")?;
        }
        write!(f, "\n{}", self.declaration())
    }
}

impl fmt::Debug for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
