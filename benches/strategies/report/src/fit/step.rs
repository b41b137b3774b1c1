//! What a registry with the feature `profile` would count for one step of each operation.

use common::axes::{Age, BATCH, Operation};
use common::results::Cell;
use common::scene::Scene;

use super::work::Work;

const WORD: u32 = usize::BITS;

/// `None` for a step that the model has no terms for.
pub fn work(cell: &Cell, scene: &Scene) -> Option<Work> {
    let (held, words, batch) =
        (scene.holders.len() as f64, scene.capacity.div_ceil(WORD as usize) as f64, BATCH as f64);
    let idle =
        Work { size: cell.size as f64, peak: held, disorder: f64::from(cell.age == Age::Aged), ..Work::default() };
    let filtering = |matches: &[u32]| {
        let by_word = || matches.chunk_by(|a, b| a / WORD == b / WORD);
        let broken = || by_word().filter(|word| word.len() < WORD as usize);
        let (broken_words, loose_matches) = (broken().count() as f64, broken().flatten().count() as f64);
        let (run_matches, skipped) = (matches.len() as f64 - loose_matches, held - matches.len() as f64);
        Work {
            passes: 1.0,
            strides: (words / f64::from(WORD)).ceil(),
            broken_words,
            run_matches,
            loose_matches,
            skipped,
            ..idle
        }
    };
    let lending = |matches: &[u32]| {
        let work = filtering(matches);
        Work { run_visits: work.run_matches, loose_visits: work.loose_matches, ..work }
    };
    Some(match cell.operation {
        Operation::Iterate => lending(&scene.holders),
        Operation::Join => Work { joined: held, ..lending(&scene.holders) },
        Operation::Narrow => {
            let marked = scene.marked.iter().copied();
            lending(&marked.filter(|index| scene.holders.binary_search(index).is_ok()).collect::<Vec<_>>())
        }
        Operation::Optional => Work { sought: scene.capacity as f64, found: held, ..idle },
        Operation::With => Work { joined: held, ..filtering(&scene.holders) },
        Operation::Without => Work { excluding_words: words, excluded: held, ..idle },
        Operation::Get => Work { gets: batch, ..idle },
        Operation::Miss => Work { checks: batch, ..idle },
        Operation::Snapshot => Work { copied_words: words, copied: held, ..idle },
        Operation::Edit => Work { edits: 2.0 * batch, shifted: batch * (held - batch / 2.0), ..idle },
        // A slice is the same under both strategies that have one, and destroying is mostly work on the entity.
        Operation::Slice | Operation::Destroy => return None,
    })
}
