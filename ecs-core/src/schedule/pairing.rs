//! Telling which entry of an old progress belongs to which system.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;

use crate::base::sorted::order_by;
use crate::state::progress::SystemProgress;

/// What two entries must agree in.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    types: Option<[TypeId; 2]>,
    stage: Option<u8>,
    name: String,
    /// Its queues, and the components that it watches.
    reads: [Vec<usize>; 2],
}

/// The best comes first.
const EVIDENCE: [fn(&SystemProgress) -> Option<Evidence>; 7] = [
    |entry| Some(Evidence { types: Some(entry.types?), stage: Some(entry.stage), ..Evidence::default() }),
    |entry| Some(Evidence { types: Some(entry.types?), ..Evidence::default() }),
    |entry| Some(named(entry, entry.name.clone())),
    |entry| Some(Evidence { stage: None, ..named(entry, entry.name.clone()) }),
    // The closures of a function share their name, so that alone says too little.
    |entry| (!entry.name.contains("{{closure}}")).then(|| Evidence { name: entry.name.clone(), ..Evidence::default() }),
    |entry| Some(named(entry, without_modules(&entry.name))),
    |entry| Some(named(entry, without_arguments(&entry.name))),
];

fn named(entry: &SystemProgress, name: String) -> Evidence {
    let queues = entry.cursors.iter().map(|cursor| cursor.queue).collect();
    let watched = entry.missed.iter().map(|missed| missed.component).collect();
    Evidence { types: None, stage: Some(entry.stage), name, reads: [queues, watched] }
}

/// Finds the old entry of each wanted one. The best evidence counts first, and equals pair up in order.
pub fn pair(wanted: &[SystemProgress], old: Vec<SystemProgress>) -> Vec<Option<SystemProgress>> {
    // The old entries are numbered first, and then the wanted ones.
    let mut partners = vec![None; old.len() + wanted.len()];
    for evidence in EVIDENCE.iter().filter(|_| !old.is_empty()) {
        let mut single = Vec::new();
        for (number, entry) in old.iter().chain(wanted).enumerate() {
            if let Some(evidence) = partners[number].is_none().then_some(entry).and_then(evidence) {
                single.push((number, evidence));
            }
        }
        let order = order_by(single.len(), &|a, b| single[a].1.cmp(&single[b].1));
        for equals in order.chunk_by(|&a, &b| single[a].1 == single[b].1) {
            let (olds, news) = equals.split_at(equals.partition_point(|&at| single[at].0 < old.len()));
            for (old, new) in olds.iter().zip(news).map(|(&old, &new)| (single[old].0, single[new].0)) {
                (partners[old], partners[new]) = (Some(new), Some(old));
            }
        }
    }
    let mut old = Vec::from_iter(old.into_iter().map(Some));
    partners[old.len()..].iter().map(|&partner| old[partner?].take()).collect()
}

/// What stays of a system's name when its code moves: `heal<World>` of `game::heal<game::World>`.
fn without_modules(name: &str) -> String {
    let mut pieces = name.split("::");
    let mut short = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        // A closure goes by the function that it is in.
        if !piece.starts_with('{') {
            short.truncate(short.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len());
        }
        short.push_str(piece);
    }
    short
}

/// What stays of a generic system's name under another registry: `heal` of `game::heal<game::World>`.
fn without_arguments(name: &str) -> String {
    let mut depth = 0_usize;
    let mut short = without_modules(name);
    short.retain(|letter| {
        depth += usize::from(letter == '<');
        let is_outside = depth == 0;
        depth = depth.saturating_sub(usize::from(letter == '>'));
        is_outside
    });
    short
}
