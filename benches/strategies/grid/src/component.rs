//! From one line about a type to a subject for each contender and capacity.

use common::axes::{Contender, Operation};
use common::scene::Scene;
use common::timing::Job;

/// A component under test.
pub trait Sample: Clone + 'static {
    fn first() -> Self;

    /// The work that each visit and lookup does.
    fn touch(&mut self) -> u32;
}

/// One contender, filled as a scene says.
pub trait Subject {
    /// The operation as a job, unless this contender has none like it.
    fn job<'a>(&'a mut self, operation: Operation, scene: &'a Scene) -> Option<Job<'a>>;

    /// Removes each value and adds it back, in random order.
    fn age(&mut self, scene: &Scene);

    /// The memory of a strategy.
    fn bytes(&self) -> Option<usize> {
        None
    }
}

pub type Build = fn(&Scene) -> Box<dyn Subject>;

pub struct Component {
    pub name: &'static str,
    pub size: usize,
    /// The contenders for each of `CAPACITIES`.
    pub contenders: [Vec<(Contender, Build)>; 2],
}

/// A [`Component`]. Its line ends with the strategies that not every type can have: `Split` and `Empty`.
macro_rules! component {
    ($name:literal, $Type:ty = $first:expr, |$value:ident| $touch:expr $(, $Extra:ident)*) => {{
        #[derive(Clone)]
        struct Value($Type);

        // With the binder, the bound may be false.
        impl Copy for Value where for<'a> $Type: Copy {}

        impl $crate::component::Sample for Value {
            #[inline(always)]
            fn first() -> Self {
                Self($first)
            }

            #[inline(always)]
            fn touch(&mut self) -> u32 {
                let $value = &mut self.0;
                $touch
            }
        }

        let contenders = [component!(@at 0 $($Extra)*), component!(@at 1 $($Extra)*)];
        Component { name: $name, size: size_of::<Value>(), contenders }
    }};
    (@at $which:literal $($Extra:ident)*) => {{
        const CAPACITY: usize = common::axes::CAPACITIES[$which];
        let mut contenders = vec![
            component!(@declare Dense: Dense),
            $(component!(@declare $Extra: $Extra),)*
            component!(@declare Sparse: Sparse<CAPACITY>, as_mut_slice),
            component!(@declare Packed: Packed, as_mut_slice),
            component!(@declare Unordered: Unordered),
            component!(@declare Tracked: Tracked<Dense>),
        ];
        contenders.extend($crate::plain::contenders::<Value>());
        contenders
    }};
    (@declare $Contender:ident: $Strategy:ty $(, $slice:ident)?) => {{
        use ecs_registry::prelude::*;
        use $crate::declared::{Anchor, Declared, Mark, Stage};

        registry! { struct World { capacity: CAPACITY, components: { Value: $Strategy, Anchor: Dense, Mark: Empty } } }

        impl Stage for World {
            type Value = Value;

            $(fn slice(&mut self) -> Option<&mut [Value]> {
                Some(self.storage_mut::<Value>().$slice())
            })?
        }

        (common::axes::Contender::$Contender, Declared::<World>::build as $crate::component::Build)
    }};
}
pub(crate) use component;
