//! A storage that is full: the call fails, says why, hands the value back and changes nothing.

use crate::worlds::*;

macro_rules! limited {
    ($($test:ident: $memory:ident, $strategy:ty, $text:expr;)*) => {$(
        #[test]
        fn $test() {
            registry! {
                struct World {
                    capacity: 100,
                    memory: $memory,
                    placement: Lowest,
                    components: { Probe: Dense, Player = Pos: $strategy },
                }
            }
            a_full_storage_refuses::<World>($text);
            a_batch_stops_at_a_full_storage::<World>($text);
        }
    )*};
}

const SPARSE: &str = "`Player` is full: Sparse<4> holds 4; raise N or use Packed";
const PACKED: &str = "`Player` is full: Packed<4> holds 4; raise N or use Packed with no N";

limited! {
    heap_sparse: Heap, Sparse<4>, SPARSE;
    heap_packed: Heap, Packed<4>, PACKED;
    heap_tracked: Heap, Tracked<Sparse<4>>, SPARSE;
    inline_sparse: Inline, Sparse<4>, SPARSE;
    inline_packed: Inline, Packed<4>, PACKED;
    inline_tracked: Inline, Tracked<Packed<4>>, PACKED;
}

fn a_full_storage_refuses<R: Has<Pos> + Has<Probe> + Clone + PartialEq>(text: &str) {
    let mut world = bare::<R>(6);
    for index in [5, 1, 4, 2] {
        world.add(at(index), Pos(index));
    }
    let outsider = at(3);
    world.add(outsider, Probe::new(3));
    let before = world.clone();

    let rejected = world.try_add(outsider, Pos(9)).unwrap_err();
    assert!(matches!(rejected, Rejected { value: Pos(9), error: Error::StorageFull { .. }, .. }));
    assert_eq!((rejected.to_string(), Error::from(rejected).to_string()), (text.into(), text.into()));
    // The member that fits comes first, so it must not be written before the other is checked.
    let rejected = world.try_insert(outsider, (Probe::new(7), Pos(9))).unwrap_err();
    assert_eq!((rejected.value.0.id(), rejected.error.to_string()), (7, text.into()));
    let rejected = world.try_spawn(rejected.value).unwrap_err();
    assert_eq!((rejected.value.0.id(), rejected.error.to_string()), (7, text.into()));
    drop(rejected);
    assert_eq!(world.try_get_or_default::<Pos>(outsider).unwrap_err().to_string(), text);
    assert_eq!(world.try_get_or_insert_with(outsider, || Pos(9)).unwrap_err().to_string(), text);

    assert_eq!(panic_text(|| _ = world.add(outsider, Pos(9))), text);
    assert_eq!(panic_text(|| world.insert(outsider, (Probe::new(7), Pos(9)))), text);
    assert_eq!(panic_text(|| _ = world.spawn((Probe::new(7), Pos(9)))), text);
    assert_eq!(panic_text(|| _ = world.get_or_default::<Pos>(outsider)), text);
    assert_eq!(panic_text(|| _ = world.get_or_insert_with(outsider, || Pos(9))), text);
    assert!(world == before && probe::live() == 2);
    assert_eq!(world.create(), at(6), "a failed spawn spends no handle");

    // Replacing needs no room, and removing makes some.
    assert_eq!(world.add(at(1), Pos(10)), &Pos(10));
    world.insert(at(2), (Probe::new(2), Pos(20)));
    assert_eq!(world.get_or_default::<Pos>(at(2)), &Pos(20));
    world.destroy(at(4));
    assert_eq!(world.add(outsider, Pos(30)), &Pos(30));
}

fn a_batch_stops_at_a_full_storage<R: Has<Pos> + Has<Probe>>(text: &str) {
    let mut world = R::new();
    let batch = || (0..80).map(|id| (Probe::new(id), Pos(id)));
    let rejected = world.try_spawn_batch(batch()).unwrap_err();
    assert_eq!((rejected.value.1, Error::from(rejected).to_string()), (Pos(4), text.into()));
    assert_eq!([world.len(), world.count::<Probe>(), world.count::<Pos>(), probe::live()], [4; 4]);
    world.destroy(at(2));
    assert_eq!(panic_text(|| world.spawn_batch(batch())), text);
    assert_eq!((world.get::<Pos>(handle(2, 2)), probe::live()), (Some(&Pos(0)), 4));
    assert_eq!(world.create(), at(4));
}

#[test]
fn a_full_registry_and_a_dead_handle_name_the_cause_and_the_fix() {
    let mut world = bare::<HeapDense>(CAPACITY);
    assert_eq!(
        world.try_create().unwrap_err().to_string(),
        "`HeapDense` is full: its capacity is 200 entities; raise `capacity` or destroy some"
    );
    assert_eq!(
        world.try_add(handle(7, 2), Pos(0)).unwrap_err().to_string(),
        "entity 7v2 is dead; check it with `contains`, or use the `try_` form of this call"
    );
}

#[test]
fn failures_pass_through_the_question_mark() {
    fn plain(world: &mut HeapDense) -> Result<Pos, Error> {
        Ok(*world.try_add(at(0), Pos(1))?)
    }
    fn boxed(world: &mut HeapDense) -> Result<Pos, Box<dyn std::error::Error>> {
        Ok(*world.try_add(at(0), Pos(1))?)
    }
    let mut world = HeapDense::new();
    assert_eq!(plain(&mut world).unwrap_err().to_string(), boxed(&mut world).unwrap_err().to_string());
    world.create();
    assert_eq!(plain(&mut world), Ok(Pos(1)));
}
