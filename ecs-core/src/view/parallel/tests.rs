//! When and where work is split, which results alone cannot show.

use std::sync::Mutex;

use super::*;

fn with_threads<T: Send>(threads: usize, run: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run)
}

#[test]
fn only_work_that_will_take_long_is_split() {
    let pace = WORTH_SPLITTING / 10;
    assert!(worth_splitting(pace * 3, 7..10, 10..20));
    assert!(!worth_splitting(pace * 3, 7..10, 10..19));
    assert!(worth_splitting(RELIABLE, 0..1, 1..1_000_000));
    assert!(!worth_splitting(RELIABLE / 2, 0..1, 1..1_000_000), "so short a time says nothing");
}

#[test]
fn slow_work_is_handed_on_after_one_word_unless_there_is_one_thread() {
    let start = |words| {
        let mut visited = Vec::new();
        let rest = start_serially(words, |words| {
            std::thread::sleep(WORTH_SPLITTING);
            visited.extend(words);
        });
        (visited, rest)
    };
    assert_eq!(with_threads(2, || start(5..9)), (Vec::from([5]), Some(6..9)));
    assert_eq!(with_threads(2, || start(5..7)), (Vec::from([5]), Some(6..7)));
    assert_eq!(with_threads(2, || start(5..6)), (Vec::from([5]), None));
    assert_eq!(with_threads(1, || start(5..9)), (Vec::from([5, 6, 7, 8]), None));
}

#[test]
fn pieces_are_even_and_never_empty() {
    assert_eq!(with_threads(3, pieces), 3 * PIECES_PER_THREAD);
    for (words, pieces, expected) in
        [(10..90, 4, &[10..30, 30..50, 50..70, 70..90][..]), (4..7, 16, &[4..5, 5..6, 6..7])]
    {
        let visited = Mutex::new(Vec::new());
        split(words.clone(), pieces, &|piece| visited.lock().unwrap().push(piece));
        let mut visited = visited.into_inner().unwrap();
        visited.sort_by_key(|piece| piece.start);
        assert_eq!(visited, expected);

        let mut slots = [const { MaybeUninit::uninit() }; 80];
        let mut output = split_collect(words, pieces, &mut slots, &Range::len, &|piece, output| output.push(piece));
        assert_eq!(output.values(), expected);
    }
}
