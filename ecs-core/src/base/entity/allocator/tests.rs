//! What the public API would need two billion calls to reach.

use super::*;
use crate::base::memory::{Inline, Shape};

type Slots = Allocator<Shape<Inline, 3, 1, 1, 0, 1>>;

fn create(slots: &mut Slots) -> Option<Entity> {
    slots.vacancy().map(|index| slots.occupy(index))
}

/// An allocator whose first slot holds the last generation.
fn at_the_limit() -> (Slots, Entity) {
    let mut slots = Slots::blank();
    slots.slots[0] = RETIRED + 1;
    let last = create(&mut slots).unwrap();
    assert_eq!((last.index(), last.generation()), (0, i32::MAX as u32));
    (slots, last)
}

#[test]
fn a_slot_whose_generation_runs_out_is_never_issued_again() {
    let frees: [fn(&mut Slots); 2] = [|slots| slots.release(0), Slots::release_all];
    for free in frees {
        let (mut slots, last) = at_the_limit();
        free(&mut slots);
        assert_eq!(slots.index_of(last), None);
        assert_eq!(slots.room(), 2);
        assert_eq!(slots.peek(0).map(Entity::index), Some(1));
        assert_eq!(slots.vacancies(), Some((0, 0b110)));
        assert_eq!([(); 3].map(|()| create(&mut slots).map(Entity::index)), [Some(1), Some(2), None]);
        slots.release_all();
        assert_eq!(create(&mut slots).map(Entity::index), Some(1));
    }
}

#[test]
fn a_generation_that_looks_like_a_dead_slot_is_dead() {
    let mut slots = Slots::blank();
    create(&mut slots);
    slots.release(0);
    let forged = Entity::from_bits(u64::from(slots.slots[0] as u32) << 32).unwrap();
    assert_eq!(slots.index_of(forged), None);
}

#[test]
fn views_stop_at_the_last_word_with_a_live_entity() {
    let mut slots = Allocator::<Shape<Inline, { 4 * BITS }, 4, 1, 0, 1>>::blank();
    while let Some(index) = slots.vacancy() {
        slots.occupy(index);
    }
    assert_eq!(slots.words(), 4);
    (1..4 * BITS).for_each(|index| slots.release(index));
    assert_eq!(slots.words(), 1);
}
