//! Why a strategy was chosen, in one line.

use alloc::format;
use alloc::string::String;

use super::choice::{Candidate, Ranking, TIE};
use super::cost::time;
use super::work::Work;

pub const UNUSED: &str = "no entity had one, so there is nothing to go by";
const SLICED: &str = "the game takes it as a slice, whose order another strategy would change";

pub fn reason(chosen: Candidate, ranking: &Ranking, work: &Work) -> String {
    let (favourite, Some(rival)) = (ranking.favourite(), ranking.rival_of(chosen)) else { return SLICED.into() };
    if chosen.strategy != favourite.strategy {
        let (saving, slowdown) = (favourite.used / chosen.used.max(1), ratio(chosen.time, favourite.time));
        let (other, purpose) = (favourite.strategy.kind, main_use(chosen, work));
        return format!("takes {saving}x less memory than {other:?}, at {slowdown:.1}x the time for its {purpose}");
    }
    let (other, purpose) = (rival.strategy.kind, main_use(rival, work));
    match ratio(rival.time, chosen.time) {
        ..=TIE => format!("as fast as {other:?} for its {purpose}, and none is faster"),
        lead => format!("fastest for its {purpose}; {other:?} would take {lead:.1}x as long"),
    }
}

fn ratio(slow: f64, fast: f64) -> f64 {
    if fast > 0.0 { slow / fast } else { 1.0 }
}

/// What a candidate would spend the most time on.
fn main_use(candidate: Candidate, work: &Work) -> &'static str {
    let &Work { size, peak, disorder, gets, checks, edits, shifted, copied_words, copied, .. } = work;
    let idle = Work { size, peak, disorder, ..Work::default() };
    let of = |part| time(candidate.strategy.kind, &part);
    let lookups = of(Work { gets, checks, ..idle });
    let edits = of(Work { edits, shifted, ..idle });
    let copies = of(Work { copied_words, copied, ..idle });
    let views = candidate.time - lookups - edits - copies;
    let uses = [(lookups, "lookups"), (edits, "adds and removes"), (copies, "snapshots")];
    uses.into_iter().fold((views, "views"), |most, next| if next.0 > most.0 { next } else { most }).1
}
