//! A declaration's own words, so that the block to paste loses nothing but comments.

use core::fmt;

use crate::base::strategy::StrategyName;

/// One line under `components`, whether or not its `cfg` holds.
pub struct Written {
    /// The name before the colon.
    pub name: &'static str,
    /// The type, which is the name unless the line has a `=`.
    pub path: &'static str,
    /// The strategy.
    pub strategy: &'static str,
    /// Its conditions, as `all(a, b,)`.
    pub cfg: &'static str,
    /// Whether they hold.
    pub declared: bool,
    /// Older names that saves may use.
    pub aliases: &'static [&'static str],
    /// Whether snapshots, saves and checksums leave it out.
    pub transient: bool,
    /// Its other attributes, each with a space after it.
    pub attributes: &'static str,
}

impl Written {
    /// Writes the line again, with another strategy if one is given.
    pub(crate) fn write(&self, out: &mut impl fmt::Write, strategy: Option<StrategyName>) -> fmt::Result {
        write!(out, "    ")?;
        let conditions = self.cfg.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or_default();
        match conditions.trim().trim_end_matches(',') {
            "" => {}
            one if !one.contains(',') => write!(out, "#[cfg({one})] ")?,
            several => write!(out, "#[cfg(all({several}))] ")?,
        }
        if self.transient {
            write!(out, "#[transient] ")?;
        }
        for alias in self.aliases {
            write!(out, "#[alias = {alias:?}] ")?;
        }
        write!(out, "{}{}", self.attributes, self.name)?;
        if self.path != self.name {
            write!(out, " = {}", self.path)?;
        }
        match strategy {
            Some(strategy) => writeln!(out, ": {strategy},"),
            None => writeln!(out, ": {},", self.strategy),
        }
    }
}
