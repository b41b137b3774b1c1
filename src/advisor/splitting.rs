//! Whether a component is worth trying as `Split`.
//!
//! The gain depends on which fields a loop uses and on what is inlined, and a game's code may have to change. No count
//! shows those, so this is a hint, and never goes into the block to paste.

use core::ops::RangeInclusive;

use ecs_core::tools::piece_size_for;

use super::memory::Extent;
use super::work::Work;

/// One piece is `Dense` already, and beyond 16 every piece is copied, whether or not it is used.
const PIECES: RangeInclusive<usize> = 2..=16;
/// Words with fewer matches than this gain little, and lose if the loop does not vectorise.
const CROWDED: f64 = 48.0;
/// A lookup or an edit touches a cache line for each piece, and about this many visits win each back.
const VISITS_PER_PIECE: f64 = 2.0;
/// Below this share of the time of all components, a change is not worth making.
const HOT: f64 = 0.02;

/// For a `Copy` component that does best in an array, and takes this `share` of the time.
pub fn is_worth_trying(extent: &Extent, work: &Work, share: f64) -> bool {
    let pieces = extent.size / piece_size_for(extent.align);
    let crowded = if work.loose_matches >= CROWDED * work.broken_words { work.loose_visits } else { 0.0 };
    let (vectorised, single) = (work.run_visits + crowded, work.gets + work.edits);
    PIECES.contains(&pieces) && share >= HOT && vectorised > VISITS_PER_PIECE * pieces as f64 * single
}
