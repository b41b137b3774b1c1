//! From costs to ratios.

use work::{A_FIELD_EACH, OURS};

use crate::outcome::{Entry, Goal, Outcome, Score};

/// The names of the two cases that a frame or a kernel has.
pub const DENSE: &str = "Dense";
pub const SPLIT: &str = "Split";

/// Whose cheapest case ours is compared with.
#[derive(Clone, Copy)]
pub enum Against {
    Peers,
    Library(&'static str),
    Baseline,
}

/// A score for each of our cases, or none if the reference was filtered out.
pub fn scores(entries: &[Entry], against: Against, goal: Goal, split: Goal) -> Vec<Score> {
    let references = || {
        entries.iter().filter(move |entry| match against {
            Against::Peers => entry.is_peer(),
            Against::Library(name) => entry.library == name,
            Against::Baseline => entry.baseline,
        })
    };
    let score = |ours: &Entry| {
        let variant = ours.variant.clone();
        let goal = if variant == SPLIT { split } else { goal };
        if let Goal::AtMost(_) = goal {
            return Some(Score { variant, against: String::new(), value: ours.min, median: ours.median, goal });
        }
        let best = references().min_by(|a, b| a.min.total_cmp(&b.min))?;
        let best_median = references().map(|entry| entry.median).reduce(f64::min)?;
        let (value, median) = match goal {
            Goal::Cost(_) => (ours.min / best.min, ours.median / best_median),
            _ => (best.min / ours.min, best_median / ours.median),
        };
        let against = if best.baseline { best.variant.clone() } else { best.label() };
        Some(Score { variant, against, value, median, goal })
    };
    entries.iter().filter(|entry| entry.library == OURS && !entry.baseline).filter_map(score).collect()
}

/// A row that is worked out from other rows.
pub struct Summary {
    pub name: &'static str,
    pub about: &'static str,
    pub of: &'static [&'static str],
    pub score: fn(&[&Outcome]) -> Vec<Score>,
}

impl Summary {
    /// `None` unless all of its rows were measured, and the last of them just now.
    pub fn after(&self, done: &[Outcome]) -> Option<Outcome> {
        if done.last()?.name != *self.of.last()? {
            return None;
        }
        let rows = self.of.iter().map(|name| done.iter().find(|row| row.name == *name));
        let scores = Some((self.score)(&rows.collect::<Option<Vec<_>>>()?)).filter(|scores| !scores.is_empty())?;
        let (name, about) = (self.name.into(), self.about.into());
        Some(Outcome { name, about, unit: String::new(), entries: Vec::new(), scores })
    }
}

/// One for each of our variants that has a score in every row.
pub fn geometric_means(rows: &[&Outcome], dense: Goal, split: Goal) -> Vec<Score> {
    [(DENSE, dense), (SPLIT, split)].into_iter().filter_map(|(name, goal)| geometric_mean(rows, name, goal)).collect()
}

/// The cost of `Split` over that of the arrays that have a field each.
pub fn over_fields(row: &Outcome, goal: Goal) -> Vec<Score> {
    let both = row.entries.iter().filter(|entry| [SPLIT, A_FIELD_EACH].contains(&entry.variant.as_str()));
    scores(&Vec::from_iter(both.cloned()), Against::Library(work::ARRAYS), goal, goal)
}

fn geometric_mean(rows: &[&Outcome], variant: &str, goal: Goal) -> Option<Score> {
    let scores = rows.iter().map(|row| row.scores.iter().find(|score| score.variant == variant));
    let scores: Vec<_> = scores.collect::<Option<_>>()?;
    let mean =
        |of: fn(&Score) -> f64| scores.iter().map(|score| of(score)).product::<f64>().powf(1.0 / rows.len() as f64);
    let (value, median) = (mean(|score| score.value), mean(|score| score.median));
    Some(Score { variant: scores[0].variant.clone(), against: "the fastest in each".into(), value, median, goal })
}

/// Our cost per unit in the second row over that in the first.
pub fn growth(rows: &[&Outcome], goal: Goal) -> Option<Score> {
    let ours = |row: usize| rows[row].entries.iter().find(|entry| entry.library == OURS);
    let (small, large) = (ours(0)?, ours(1)?);
    let (value, median) = (large.min / small.min, large.median / small.median);
    Some(Score { variant: large.variant.clone(), against: rows[0].name.clone(), value, median, goal })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entries() -> [Entry; 4] {
        [(OURS, 2.0), ("slow", 8.0), ("fast", 3.0), (work::ARRAYS, 1.0)]
            .map(|(name, ns)| Entry::new(name, "", vec![ns]))
    }

    #[test]
    fn a_lead_is_over_the_fastest_peer_and_never_the_arrays() {
        let score = &scores(&entries(), Against::Peers, Goal::Lead(2.0), Goal::Lead(1.0))[0];
        assert_eq!((score.against.as_str(), score.value, score.is_met()), ("fast", 1.5, false));
    }

    #[test]
    fn a_cost_is_met_below_its_ceiling() {
        let score = &scores(&entries(), Against::Library(work::ARRAYS), Goal::Cost(2.5), Goal::Cost(1.0))[0];
        assert_eq!((score.value, score.is_met()), (2.0, true));
    }

    #[test]
    fn split_has_a_goal_of_its_own() {
        let entries = [(OURS, DENSE, 2.0), (OURS, SPLIT, 2.0), ("peer", "", 3.0)];
        let entries = entries.map(|(library, variant, ns)| Entry::new(library, variant, vec![ns]));
        let scores = scores(&entries, Against::Peers, Goal::Lead(1.0), Goal::Lead(2.0));
        assert_eq!(Vec::from_iter(scores.iter().map(Score::is_met)), [true, false]);
    }

    #[test]
    fn there_is_no_score_without_the_reference() {
        assert!(scores(&entries(), Against::Library("absent"), Goal::Lead(1.0), Goal::Lead(1.0)).is_empty());
    }
}
