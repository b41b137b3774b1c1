//! What `stats()` reports.

use crate::worlds::*;

under_every_strategy!(counts_follow_the_components);

fn counts_follow_the_components<R: Subject>() {
    let world = populated::<R>();
    let counts = Vec::from_iter(world.stats().iter().map(|row| (row.name, row.count, row.limit)));
    let [pos, vel, frozen] = [has_pos, has_vel, frozen].map(|test| those(test).len());
    let expected =
        [("Pos", pos), ("Vel", vel), ("Probe", 0), ("Wide", 0), ("Spark", 0), ("Ghost", 0), ("Frozen", frozen)];
    assert_eq!(counts, expected.map(|(name, count)| (name, count, 200)));
}

registry! {
    struct World {
        capacity: 6400,
        components: {
            u64: Dense,
            i64: Sparse<100>,
            Frozen: Empty,
            f64: Packed<100>,
            Pair = [u32; 2]: Packed,
            Quad = [u16; 4]: Tracked<Dense>,
            Octet = [u8; 8]: Unordered,
        },
    }
}

#[test]
fn each_row_names_its_strategy_and_costs_what_the_strategy_states() {
    let bits = 6400 / 8;
    let stated = [
        ("Dense", 6400, 6400 * 8 + bits),
        ("Sparse<100>", 100, 100 * (8 + 4)),
        ("Empty", 6400, bits),
        ("Packed<100>", 100, 100 * (8 + 4) + 6400 * 4 + bits),
        ("Packed", 6400, 6400 * (8 + 4) + 6400 * 4 + bits),
    ];
    let world = World::new();
    let rows = Vec::from_iter(world.stats().iter());
    for (row, (strategy, limit, bytes)) in rows.iter().zip(stated) {
        assert_eq!((row.strategy.to_string().as_str(), row.limit), (strategy, limit));
        assert_eq!(format!("{:?}", row.strategy), strategy);
        assert!((bytes..bytes + 128).contains(&row.bytes), "{row:?} against {bytes}");
    }
    assert!(rows[5].strategy.to_string() == "Tracked<Dense>" && rows[5].bytes > rows[0].bytes);
    let per_entity = (world.stats().bytes() - rows.iter().map(|row| row.bytes).sum::<usize>()) / 6400;
    assert!((4..=8).contains(&per_entity), "{per_entity} bytes for an entity itself");
}

#[test]
fn the_total_of_an_inline_registry_is_its_size() {
    registry! {
        struct Inlined { capacity: 6400, memory: Inline, components: { u8: Tracked<Dense>, u16: Sparse<9>, u32: Packed<9> } }
    }
    let (total, size) = (Inlined::new().stats().bytes(), size_of::<Inlined>());
    // The total leaves out lengths, the clock, and the advisor's counters.
    let bookkeeping = if cfg!(feature = "profile") { 1152 } else { 512 };
    assert!((total..total + bookkeeping).contains(&size), "{total} of {size}");
}

#[test]
fn an_unordered_storage_grows_with_use() {
    let bytes = |world: &World| world.stats().iter().last().unwrap().bytes;
    let mut world = World::new();
    assert!((800..1000).contains(&bytes(&world)));
    world.spawn_batch((0..1000).map(|_| ([0_u8; 8],)));
    assert!((800 + 1000 * 12..1000 * 48).contains(&bytes(&world)), "{}", bytes(&world));
}

#[test]
fn the_table_has_a_line_for_each_component_in_even_columns() {
    let mut world = World::new();
    world.spawn_batch([(1_i64,), (2,)]);
    let table = world.stats().to_string();
    let cells = Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(cells[0], ["component", "strategy", "count", "limit", "bytes"]);
    assert_eq!(cells[2][..4], ["i64", "Sparse<100>", "2", "100"]);
    assert_eq!(cells[8][..3], ["(entities)", "2", "6400"]);
    assert_eq!(cells[9], ["total", &world.stats().bytes().to_string()]);
    assert!(table.lines().all(|line| Some(line.len()) == table.find('\n')), "{table}");
}
