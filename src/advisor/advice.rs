//! The advice for a whole registry.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use ecs_core::tools::{Profile, Usage, Variety, Written, profiles};

use super::choice::Ranking;
use super::line::write_line;
use super::memory::Extent;
use super::reason::{UNUSED, reason};
use super::splitting::is_worth_trying;
use super::work::Work;
use crate::{ComponentStats, Registry, StrategyName};

/// One row of [`Advice`]: how a component was used, and which strategy suits that.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ComponentAdvice {
    /// The component's name in the declaration.
    pub name: &'static str,
    /// The strategy that it has.
    pub current: StrategyName,
    /// The strategy to give it. Any `N` is at least twice the peak, or the capacity.
    pub recommended: StrategyName,
    /// Why, in one line.
    pub reason: String,
    /// Whether to time it as `Split` in place of the recommended `Dense`: it is small and `Copy`, and is mostly visited
    /// in long runs.
    pub try_split: bool,
    /// Set if the storage came within a fifth of its limit.
    pub warning: Option<String>,
    /// The most entities that had it at once.
    pub peak: usize,
    /// Lookups that gave a value, through the registry or a view. Replacing a value is one.
    pub gets: u64,
    /// Values added.
    pub adds: u64,
    /// Values removed, those of destroyed entities included.
    pub removes: u64,
    /// Values that views lent. A loop that stops early counts in full, and an optional term is estimated.
    pub visits: u64,
    /// The bytes reserved for it, as in `stats()`.
    pub bytes_before: usize,
    /// The bytes that the recommended strategy would reserve; for `Unordered`, an estimate.
    pub bytes_after: usize,
    /// The part of `bytes_before` that its peak needed. On the heap, the rest costs only address space.
    pub used_before: usize,
    /// The part of `bytes_after` that its peak would need.
    pub used_after: usize,
}

/// A strategy for each component, from [`advice`](crate::Advise::advice). It prints as a table, with
/// the reasons, any warnings and a block to paste.
#[derive(Clone)]
pub struct Advice {
    rows: Vec<ComponentAdvice>,
    written: &'static [Written],
    /// The share of views' matches that `ByKind` would move into long runs.
    pub(super) sortable: f64,
}

impl Advice {
    pub(crate) fn of<R: Registry>(registry: &R) -> Self {
        Self::from_rows(registry.stats(), profiles(registry), R::CAPACITY, R::WRITTEN)
    }

    fn from_rows(
        stats: crate::Stats<'_>,
        profiles: Vec<Profile<'_>>,
        capacity: usize,
        written: &'static [Written],
    ) -> Self {
        let rows = stats.iter().zip(profiles);
        let found: Vec<_> = rows.map(|(stats, profile)| Observed::new(stats, &profile, capacity)).collect();
        let total = found.iter().map(|component| component.ranking.fastest().time).sum();
        let sum = |of: fn(&Usage) -> u64| found.iter().map(|component| of(component.usage)).sum::<u64>() as f64;
        let matches = sum(|usage| usage.run_matches.get() + usage.loose_matches.get());
        Self {
            rows: found.iter().map(|component| component.advise(total)).collect(),
            written,
            sortable: sum(|usage| usage.sortable_matches.get()) / matches.max(1.0),
        }
    }

    /// Whether to give up `placement: Lowest`, as `ByKind` would put into long runs at least a tenth of the entities
    /// that views met.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// registry! { struct World { capacity: 1000, placement: Lowest, components: { Mass = f32: Dense } } }
    ///
    /// let mut world = World::new();
    /// (0..500).for_each(|_| _ = (world.spawn((1.0_f32,)), world.create()));
    /// world.view_mut::<&mut f32>().each(|mass| *mass += 1.0);
    /// assert!(world.advice().recommends_by_kind());
    /// ```
    pub fn recommends_by_kind(&self) -> bool {
        self.sortable >= 0.1
    }

    /// A row per component, in the order declared.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// # struct Player;
    /// registry! { struct World { capacity: 100, components: { Player: Sparse<2> } } }
    ///
    /// let mut world = World::new();
    /// world.spawn_batch([(Player,), (Player,)]);
    /// assert!(world.advice().iter().any(|row| row.name == "Player" && row.warning.is_some()));
    /// ```
    pub fn iter(&self) -> impl Iterator<Item = &ComponentAdvice> {
        self.rows.iter()
    }

    /// The `components: { .. }` block to paste over the declared one. It keeps types and attributes, but not comments.
    /// A change to a layer's component is a comment in it, which shows the override.
    ///
    /// ```
    /// # use ecs_registry::prelude::*;
    /// registry! { struct World { capacity: 1000, components: { Mass = f32: Tracked<Unordered> } } }
    ///
    /// let mut world = World::new();
    /// world.spawn_batch((0..1000).map(|_| (1.0_f32,)));
    /// world.view_mut::<&mut f32>().each(|mass| *mass += 1.0);
    /// assert_eq!(world.advice().declaration(), "components: {\n    Mass = f32: Tracked<Dense>,\n}");
    /// ```
    pub fn declaration(&self) -> String {
        let (mut block, mut rows) = (String::from("components: {\n"), self.iter());
        for line in self.written {
            let row = if line.declared { rows.next() } else { None };
            let change = row.filter(|row| row.recommended != row.current).map(|row| row.recommended);
            match (line.name.split_once('.'), change) {
                (None, _) => write_line(line, &mut block, change).expect("a string takes any text"),
                (Some((layer, name)), Some(to)) => {
                    block += &format!("    // in `layers`: {layer} {{ {name}: {to} }}\n")
                }
                (Some(_), None) => {}
            }
        }
        block + "}"
    }
}

/// All that is known of one component.
struct Observed<'a> {
    stats: ComponentStats,
    /// The bytes of its record, if it is `Tracked`.
    record: usize,
    is_copy: bool,
    usage: &'a Usage,
    extent: Extent,
    work: Work,
    ranking: Ranking,
}

impl<'a> Observed<'a> {
    fn new(
        stats: ComponentStats,
        &Profile { value, is_copy, inline, by_kind, record, spread, usage }: &Profile<'a>,
        capacity: usize,
    ) -> Self {
        let (size, align) = (value.size(), value.align());
        let (count, peak, reach) = (stats.count, usage.peak.max(stats.count), usage.reach);
        let extent = Extent { size, align, capacity, inline, by_kind, peak, reach, spread, count };
        let work = Work::counted(usage, size);
        let ranking = Ranking::new(stats.strategy, &extent, &work, usage.slices.get() > 0);
        Self { stats, record, is_copy, usage, extent, work, ranking }
    }

    fn advise(&self, total: f64) -> ComponentAdvice {
        let Self { stats, record, is_copy, usage, extent, work, ranking } = self;
        let (recommended, reason) = if extent.peak == 0 {
            (stats.strategy, UNUSED.into())
        } else {
            let chosen = ranking.choose(total, extent.inline);
            (chosen.strategy, reason(chosen, ranking, work))
        };
        let bytes_after = if recommended == stats.strategy {
            stats.bytes
        } else {
            extent.reserved(recommended).saturating_add(*record)
        };
        let used = |strategy| extent.used(strategy).saturating_add(extent.used_of_record(*record));
        ComponentAdvice {
            name: stats.name,
            current: stats.strategy,
            recommended,
            reason,
            try_split: *is_copy
                && recommended.kind == Variety::Dense
                && is_worth_trying(extent, work, ranking.fastest().time / total),
            warning: self.warning(),
            peak: extent.peak,
            gets: usage.gets.get(),
            adds: usage.adds,
            removes: usage.removes + usage.cleared,
            visits: usage.run_visits.get() + usage.loose_visits.get() + usage.found.get(),
            bytes_before: stats.bytes,
            bytes_after,
            used_before: used(stats.strategy).min(stats.bytes),
            used_after: used(recommended).min(bytes_after),
        }
    }

    fn warning(&self) -> Option<String> {
        let (ComponentStats { name, strategy, limit, .. }, peak) = (self.stats, self.extent.peak);
        (peak >= limit - limit / 5).then(|| {
            if limit < self.extent.capacity {
                format!("`{name}` reached {peak} of the {limit} that {strategy} holds; raise N, or take the advice")
            } else {
                format!("`{name}` reached {peak} of the registry's {limit} entities; raise `capacity` if it may grow")
            }
        })
    }
}
