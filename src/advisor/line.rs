//! A declaration's own words, so that the block to paste loses nothing but comments.

use core::fmt;

use ecs_core::tools::Written;

use crate::StrategyName;

/// Writes the line again, with another strategy if one is given.
pub fn write_line(line: &Written, out: &mut impl fmt::Write, strategy: Option<StrategyName>) -> fmt::Result {
    write!(out, "    ")?;
    let conditions = line.cfg.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or_default();
    match conditions.trim().trim_end_matches(',') {
        "" => {}
        one if !one.contains(',') => write!(out, "#[cfg({one})] ")?,
        several => write!(out, "#[cfg(all({several}))] ")?,
    }
    if line.transient {
        write!(out, "#[transient] ")?;
    }
    for alias in line.aliases {
        write!(out, "#[alias = {alias:?}] ")?;
    }
    write!(out, "{}{}", line.attributes, line.name)?;
    if line.path != line.name {
        write!(out, " = {}", line.path)?;
    }
    match strategy {
        Some(strategy) => writeln!(out, ": {strategy},"),
        None => writeln!(out, ": {},", line.strategy),
    }
}
