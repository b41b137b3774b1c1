//! A great many entities on a small stack: recursion would overflow it, and quadratic work would never end.

use ecs_registry::Relations;

use crate::*;

const COUNT: usize = if cfg!(miri) {
    100
} else if cfg!(debug_assertions) {
    100_000
} else {
    1_000_000
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Root(Entity);

impl MapEntities for Root {
    fn map_entities(&mut self, map: &mut dyn FnMut(Entity) -> Entity) {
        self.0.map_entities(map);
    }
}

registry! {
    struct Large { capacity: 2 * COUNT, components: { #[entities] Root: Dense }, relations: { ChildOf: Cascade } }
}

fn exercise(link: fn(&mut Large, &[Entity])) {
    let work = move || {
        let mut world = Box::new(Large::new());
        let root = world.create();
        world.add(root, Root(root));
        world.spawn_batch((1..COUNT).map(|_| (Root(root),)));
        let all = Vec::from_iter(world.entities());
        link(&mut world, &all);
        assert!(world.try_link::<ChildOf>(root, all[COUNT - 1]).is_err());

        let save = postcard::to_allocvec(&*world).unwrap();
        world.load(&mut postcard::Deserializer::from_bytes(&save), LoadOptions::default()).unwrap();
        let copy = world.duplicate(root);
        world.destroy(root);
        assert_eq!(world.len(), COUNT);
        let mut under_the_copy = 0;
        world.view::<&Root>().each_down::<ChildOf>(|parent, own| {
            under_the_copy += usize::from(parent.is_some() && own.0 == copy);
        });
        assert_eq!(under_the_copy, COUNT - 1);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_long_chain_built_from_both_ends() {
    exercise(|world, all| {
        let order = (1..COUNT / 2).chain((COUNT / 2..COUNT).rev());
        order.for_each(|at| world.link::<ChildOf>(all[at], all[at - 1]));
    });
}

#[test]
fn a_parent_of_them_all() {
    exercise(|world, all| all[1..].iter().for_each(|&child| world.link::<ChildOf>(child, all[0])));
}
