//! The searches against the plain rule, and what the public API would need two billion calls to reach.

extern crate std;

use std::boxed::Box;
use std::vec::Vec;

use super::kinds::NOBODY;
use super::*;
use crate::base::entity::Entity;
use crate::base::memory::{Blank, Owner};
use crate::base::memory::{Inline, Shape, kinds_for, pages_for, words_for};

const OWNER: &Owner = &Owner { registry: "Test", item: None };

macro_rules! shape {
    ($capacity:expr, $by_kind:expr) => {
        Shape<
            Inline,
            { $capacity },
            { words_for($capacity) },
            { words_for(words_for($capacity)) },
            0,
            1,
            { pages_for($capacity) },
            { kinds_for($capacity, 64) * $by_kind as usize },
            { pages_for($capacity) * $by_kind as usize },
            { words_for($capacity) + words_for(words_for($capacity)) * $by_kind as usize },
        >
    };
}

struct Slots<L: Layout> {
    entities: Allocator<L>,
    vacancies: Vacancies<L>,
}

impl<L: Layout<Signature = [usize; 1]>> Slots<L> {
    fn new() -> Box<Self> {
        Box::new(Self { entities: Blank::blank_for(OWNER), vacancies: Blank::blank_for(OWNER) })
    }

    fn reserve(&mut self, kind: usize) -> Option<usize> {
        self.vacancies.find(Kind([kind])).inspect(|_| self.vacancies.promise(Kind([kind])))
    }

    fn spawn(&mut self, kind: usize) -> Option<usize> {
        if kind.is_multiple_of(2) {
            return self.reserve(kind).inspect(|&index| self.fulfil(index));
        }
        self.vacancies.take(Kind([kind])).inspect(|&index| _ = self.entities.occupy(index))
    }

    fn fulfil(&mut self, index: usize) {
        self.vacancies.fulfil();
        self.entities.occupy(index);
    }

    fn destroy(&mut self, index: usize) {
        if self.entities.release(index) {
            self.vacancies.free(index);
        }
    }

    fn clear(&mut self) {
        self.vacancies.free_all(&self.entities);
        self.entities.release_all();
        self.vacancies.settle(&self.entities);
    }

    /// The rule at the top of the module, by brute force.
    fn expected(&self, kind: usize) -> Option<usize> {
        let Vacancies { owners, kinds, .. } = &self.vacancies;
        let first_in = |page: usize| {
            let offset = self.entities.held_in_page(page).trailing_ones() as usize;
            Some(page * PAGE + offset).filter(|&index| offset < PAGE && index < L::CAPACITY)
        };
        let first = |wanted: &dyn Fn(usize) -> bool| (0..L::PAGES).filter(|&page| wanted(page)).find_map(first_in);
        let owned_by = |id| first(&|page| owners[page] == id);
        let id = L::BY_KIND.then(|| kinds.owner_for(Kind([kind])));
        let elsewhere = || match self.vacancies.must_collect(Kind([kind])) {
            true => first(&|page| self.entities.held_in_page(page) == 0),
            false => owned_by(NOBODY),
        };
        id.and_then(|id| owned_by(id).filter(|_| id != NOBODY).or_else(elsewhere)).or_else(|| first(&|_| true))
    }
}

/// The population rises to the capacity and falls to nothing, again and again.
fn follows_the_rule<L: Layout<Signature = [usize; 1]>>(kinds: usize) {
    let (mut slots, mut alive, mut state) = (Slots::<L>::new(), Vec::new(), 1u64);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    for step in 0..(8 * L::CAPACITY).clamp(2_000, 30_000) {
        if (below(8) == 0) == (step / (2 * L::CAPACITY)).is_multiple_of(2) {
            if !alive.is_empty() {
                slots.destroy(alive.swap_remove(below(alive.len())));
            }
        } else {
            let kind = below(kinds).min(below(kinds));
            let expected = slots.expected(kind);
            assert_eq!(slots.spawn(kind), expected, "step {step}");
            assert_eq!(expected.is_none(), alive.len() == L::CAPACITY);
            alive.extend(expected);
        }
        if below(500) == 0 {
            let mut copy = Slots::<L>::new();
            (0..below(300)).for_each(|kind| _ = copy.spawn(kind));
            copy.entities.copy_from(&slots.entities);
            copy.vacancies.copy_from(&slots.vacancies, &slots.entities);
            slots = copy;
        }
    }
    alive.into_iter().for_each(|index| slots.destroy(index));
    if L::BY_KIND {
        assert_eq!((slots.vacancies.used_count, slots.vacancies.kinds.living()), (0, 0));
        slots.vacancies.collect();
    }
    assert!(slots.vacancies.owners.iter().all(|&owner| owner == NOBODY) && slots.vacancies.owned == 0);
}

#[test]
fn every_search_ends_where_the_rule_says() {
    follows_the_rule::<shape!(4_200, false)>(1);
    follows_the_rule::<shape!(5, true)>(3);
    follows_the_rule::<shape!(200, true)>(9);
    follows_the_rule::<shape!(4_200, true)>(4);
    follows_the_rule::<shape!(20_000, true)>(400);
}

fn retires<L: Layout<Signature = [usize; 1]>>() {
    let ends: [fn(&mut Slots<L>); 2] = [|slots| slots.destroy(0), Slots::clear];
    for end in ends {
        let mut slots = Slots::<L>::new();
        slots.entities.wear_out(0);
        assert_eq!(slots.spawn(1), Some(0));
        let last = slots.entities.entity_at(0);
        assert_eq!(last, Entity::at(0, i32::MAX));
        end(&mut slots);
        assert_eq!((slots.entities.index_of(last), slots.vacancies.room(&slots.entities)), (None, 2));
        assert_eq!(slots.vacancies.find_word(Kind([2])), Some((0, 0b110)));
        assert_eq!([1, 2, 3].map(|kind| slots.spawn(kind)), [Some(1), Some(2), None]);
        slots.clear();
        let mut copy = Vacancies::<L>::blank_for(OWNER);
        copy.copy_from(&slots.vacancies, &slots.entities);
        assert_eq!((slots.spawn(4), copy.find(Kind([4]))), (Some(1), Some(1)));
    }
}

#[test]
fn a_slot_whose_generation_runs_out_is_never_issued_again() {
    retires::<shape!(3, false)>();
    retires::<shape!(3, true)>();
}

fn tried_by_reservations<L: Layout<Signature = [usize; 1]>>() -> usize {
    let mut slots = Slots::<L>::new();
    let reserved: Vec<_> = (0..19_000).filter_map(|_| slots.reserve(1)).collect();
    reserved.into_iter().for_each(|index| slots.fulfil(index));
    slots.vacancies.tried = 0;
    (0..640).for_each(|_| _ = slots.spawn(1));
    slots.vacancies.tried
}

#[test]
fn a_spawn_does_not_search_the_pages_that_commands_filled() {
    // Ten pages fill up, and each is tried once full and once or twice empty.
    assert!((10..=30).contains(&tried_by_reservations::<shape!(20_000, false)>()));
    assert!((10..=30).contains(&tried_by_reservations::<shape!(20_000, true)>()));
}

#[test]
fn a_promised_slot_outlasts_a_clear_and_is_free_in_a_copy() {
    let mut slots = Slots::<shape!(256, true)>::new();
    assert_eq!((slots.spawn(1), slots.reserve(2)), (Some(0), Some(64)));
    let mut copy = Vacancies::blank_for(OWNER);
    copy.copy_from(&slots.vacancies, &slots.entities);
    assert_eq!(copy.find(Kind([2])), Some(64));
    slots.clear();
    assert_eq!([2, 3, 4].map(|kind| slots.spawn(kind)), [Some(65), Some(0), Some(128)]);
}

#[test]
fn a_generation_that_looks_like_a_dead_slot_is_dead() {
    let mut slots = Slots::<shape!(3, false)>::new();
    slots.spawn(0);
    slots.destroy(0);
    assert_eq!(slots.entities.index_of(Entity::at(0, -1)), None);
}

#[test]
fn views_stop_at_the_last_word_with_a_live_entity() {
    fn check<L: Layout<Signature = [usize; 1]>>() {
        let mut slots = Slots::<L>::new();
        while slots.spawn(0).is_some() {}
        assert_eq!(slots.entities.words(), 200);
        (3 * BITS + 1..200 * BITS).for_each(|index| slots.destroy(index));
        assert_eq!(slots.entities.words(), 4);
        (0..=3 * BITS).for_each(|index| slots.destroy(index));
        assert_eq!(slots.entities.words(), 1);
    }
    check::<shape!(200 * BITS, false)>();
    check::<shape!(200 * BITS, true)>();
}

#[test]
fn a_large_kind_lies_in_few_runs() {
    let mut slots = Slots::<shape!(20_000, true)>::new();
    let indices: Vec<_> = (0..6_000).map(|turn| slots.spawn(turn % 2).unwrap()).step_by(2).collect();
    assert!(indices.chunk_by(|a, b| a + 1 == *b).count() <= 5);
}

#[test]
fn many_small_kinds_leave_pages_for_each_other() {
    let mut slots = Slots::<shape!(30_720, true)>::new();
    let mut kind_in = [None; pages_for(30_720)];
    for kind in (0..200).cycle().take(200 * 100) {
        assert_eq!(*kind_in[slots.spawn(kind).unwrap() / PAGE].get_or_insert(kind), kind);
    }
}

#[test]
fn coming_and_going_at_a_page_edge_changes_no_owner() {
    for beside in [1, 64, 64 * 16, 64 * 48] {
        let mut slots = Slots::<shape!(64_000, true)>::new();
        (0..3 * beside).for_each(|turn| _ = slots.spawn(turn % 3));
        let mut come_and_go = |kind| {
            let index = slots.spawn(kind).unwrap();
            slots.destroy(index);
            (index, slots.vacancies.owners.to_vec())
        };
        let [(a, _), (b, _), (c, owners)] = [0, 1, 2].map(&mut come_and_go);
        assert_eq!([0, 1, 2].map(come_and_go), [a, b, c].map(|index| (index, owners.clone())), "beside {beside}");
    }
}

#[test]
fn a_kind_that_shrinks_to_a_few_survivors_grows_back_into_its_runs() {
    let mut slots = Slots::<shape!(64_000, true)>::new();
    let first: Vec<_> = (0..4_000).map(|turn| slots.spawn(turn % 2).unwrap()).step_by(2).collect();
    let mortal: Vec<_> = first.into_iter().filter(|index| !index.is_multiple_of(200)).collect();
    mortal.iter().for_each(|&index| slots.destroy(index));
    (0..4_000).for_each(|turn| _ = slots.spawn(1 + turn % 3));
    assert!(mortal.into_iter().all(|index| slots.spawn(0) == Some(index)));
}

#[test]
fn kinds_that_follow_one_another_reuse_the_same_pages() {
    let mut slots = Slots::<shape!(64_000, true)>::new();
    for kind in 0..40 {
        let wave: Vec<_> = (0..3_000).map(|_| slots.spawn(kind).unwrap()).collect();
        wave[1..].iter().for_each(|&index| slots.destroy(index));
        if kind % 8 != 0 {
            slots.destroy(wave[0]);
        }
    }
    assert!(slots.entities.pages() < 400, "{} pages", slots.entities.pages());
}

#[test]
fn a_word_of_entities_ends_as_they_do_one_by_one() {
    let [mut singly, mut together] = [(); 2].map(|()| Slots::<shape!(1_000, true)>::new());
    for slots in [&mut singly, &mut together] {
        slots.entities.wear_out(1);
        (0..3 * BITS).for_each(|_| _ = slots.spawn(1));
        slots.entities.set_enabled(2, false);
    }
    for (word, bits) in [(0, 0b1110), (1, 0), (2, Word::MAX)] {
        ones(word, bits).for_each(|index| singly.destroy(index));
        let reusable = together.entities.release_word(word, bits);
        together.vacancies.free_word(word, reusable);
    }
    assert!(together.entities.same_entities(&singly.entities) && together.entities.words() == 2);
    assert!(!together.entities.any_disabled());
    assert!((0..1_000).all(|turn| together.spawn(turn % 3) == singly.spawn(turn % 3)));
}
