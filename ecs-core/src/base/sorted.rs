//! Order for code that is seldom run. Each kind of `BTreeMap` and of sort is much code, which every game would build.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// The numbers below `len` as `compare` orders them, with equals ascending.
pub fn order_by(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

/// The item with a key, in a list that is sorted by it. If there is none, `new` is put in its place. That moves those
/// after it, so the keys are few: ids, or types.
pub fn find_or_insert<T, K: Ord>(list: &mut Vec<T>, key_of: fn(&T) -> K, new: T) -> &mut T {
    let place = list.binary_search_by_key(&key_of(&new), key_of).unwrap_or_else(|place| {
        list.insert(place, new);
        place
    });
    &mut list[place]
}
