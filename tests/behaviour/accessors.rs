//! The methods that `registry!` names after each component.

use crate::worlds::*;

macro_rules! accessors {
    ($($test:ident: $world:ident;)*) => {$(
        #[test]
        fn $test() {
            let mut world = $world::default();
            let entity = world.create();
            assert!(!world.has_pos(entity) && world.get_pos(entity).is_none());
            world.add_pos(entity, Pos(1)).0 += 1;
            world.get_pos_mut(entity).unwrap().0 += 1;
            assert!(world.has_pos(entity) && !world.has_vel(entity));
            assert_eq!((world.get_pos(entity), world.get::<Pos>(entity)), (Some(&Pos(3)), Some(&Pos(3))));
            assert_eq!((world.remove_pos(entity), world.remove_pos(entity)), (Some(Pos(3)), None));
            world.add_frozen(entity, Frozen);
            assert_eq!(world.remove_frozen(entity), Some(Frozen));
            let text = world.try_add(at(1), Pos(1)).unwrap_err().to_string();
            assert_eq!(panic_text(|| _ = world.add_pos(at(1), Pos(1))), text);
        }
    )*};
}

accessors! {
    heap_dense: HeapDense;
    heap_sparse: HeapSparse;
    heap_unordered: HeapUnordered;
    heap_packed: HeapPacked;
    heap_tracked: HeapTracked;
    inline_dense: InlineDense;
    inline_sparse: InlineSparse;
    inline_packed: InlinePacked;
    inline_tracked: InlineTracked;
}
