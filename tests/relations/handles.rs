//! Handles inside values.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use ecs_registry::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Threats(HashMap<Entity, f32>);

impl MapEntities for Threats {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0.map_entities(map);
    }
}

registry! {
    struct Unmarked { capacity: 64, components: { Threats: Packed } }
}

#[test]
fn a_component_is_mapped_without_the_attribute() {
    let (mut world, mut level) = (Unmarked::new(), Unmarked::new());
    world.create();
    let guard = level.create();
    level.add(guard, Threats([(guard, 2.0)].into()));

    let moved = world.append(&mut level).unwrap().get(guard).unwrap();
    assert_ne!(moved, guard);
    assert_eq!(world.get(moved), Some(&Threats([(moved, 2.0)].into())));
    let twin = world.duplicate(moved);
    assert_eq!(world.get(twin), Some(&Threats([(twin, 2.0)].into())));
}

#[test]
fn keys_that_swap_places_keep_their_values() {
    let [a, b] = ["0v1", "5v2"].map(|text| text.parse::<Entity>().unwrap());
    let containers = |a, b| {
        let maps = (BTreeMap::from([(a, 1_u8), (b, 2)]), HashMap::from([(a, b), (b, a)]), HashMap::from([("aim", a)]));
        (maps, BTreeSet::from([a]), HashSet::from([b]), VecDeque::from([a, b]))
    };
    let mut all = containers(a, b);
    all.map_entities(&mut |entity| if entity == a { b } else { a });
    assert_eq!(all, containers(b, a));
}

#[test]
fn the_value_left_of_keys_that_become_equal_is_the_same_in_every_table() {
    let survivors: BTreeSet<u32> = (0..20)
        .map(|_| {
            let mut table: HashMap<Entity, u32> = (0..50).map(|n| (format!("{n}v1").parse().unwrap(), n)).collect();
            table.map_entities(&mut |_| Entity::DANGLING);
            table[&Entity::DANGLING]
        })
        .collect();
    assert_eq!(survivors.len(), 1);
}
