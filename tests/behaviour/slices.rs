//! `Sparse` and `Packed` lend their values as one slice, whose order a copy keeps.

use crate::worlds::*;

macro_rules! slices {
    ($($test:ident: $world:ident, $order:expr;)*) => {$(
        #[test]
        fn $test() {
            let mut world = bare::<$world>(CAPACITY);
            assert_eq!(world.storage::<Pos>().as_slice(), []);
            for index in [130, 4, 70, 199, 9] {
                world.add(at(index), Pos(index));
            }
            world.remove::<Pos>(at(4));
            let storage = world.storage::<Pos>();
            assert_eq!(storage.as_slice(), $order.map(Pos));
            assert_eq!(Vec::from_iter(storage.entities()), $order.map(at));
            let (mut overwritten, mut restored) = (populated::<$world>(), populated::<$world>());
            overwritten.clone_from(&world);
            restored.restore(&world.snapshot());
            for copy in [world.clone(), overwritten, restored] {
                assert_eq!(copy.storage::<Pos>().as_slice(), $order.map(Pos));
            }
            for pos in world.storage_mut::<Pos>().as_mut_slice() {
                pos.0 += 1;
            }
            assert_eq!(Vec::from_iter(world.view::<&Pos>()), [10, 71, 131, 200].map(Pos).each_ref());
        }
    )*};
}

const SORTED: [u32; 4] = [9, 70, 130, 199];
const SWAP_REMOVED: [u32; 4] = [130, 9, 70, 199];

slices! {
    heap_sparse: HeapSparse, SORTED;
    inline_sparse: InlineSparse, SORTED;
    heap_packed: HeapPacked, SWAP_REMOVED;
    inline_packed: InlinePacked, SWAP_REMOVED;
    heap_tracked: HeapTracked, SWAP_REMOVED;
}
