//! The struct, its columns, and how it is built.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_structure {
    (
        $Memory:ident [$($const:tt)?] [$build:ident] [$($blank:tt)+]
        [$($head:tt)*] $World:ident [$capacity:expr] [$version:expr $(, $no_version:expr)?] [$($commands:expr)?]
        [$({ $c:ident [$C:ty $(, $c_name:ident)?] ($c_cfg:meta) $c_transient:tt $c_aliases:tt [$Strategy:ty] })*]
        [$({ $r:ident [$R:ty $(, $r_name:ident)?] ($r_cfg:meta) $r_transient:tt $r_aliases:tt $value:tt })*]
        [$({ $e:ident [$E:ty $(, $e_name:ident)?] ($e_cfg:meta) $e_transient:tt $e_aliases:tt $size:tt })*]
    ) => {
        $($head)* $World {
            __core: $crate::__::Core<$World>,
        }

        #[allow(dead_code, non_camel_case_types, non_snake_case, private_bounds, private_interfaces, unnameable_types)]
        #[allow(clippy::type_complexity)]
        const _: () = {
            // These come first, and have these names, so that the first error for a repeated name or type says what to do.
            $crate::__::paste! {
                enum __Names {
                    $(#[cfg($c_cfg)] [<$c __is_declared_twice__keep_one>],)*
                    $(#[cfg($r_cfg)] [<$r __is_a_resource_twice__keep_one>],)*
                    $(#[cfg($e_cfg)] [<$e __is_an_event_twice__keep_one>],)*
                }
                enum __Component { $(#[cfg($c_cfg)] $c,)* }
                enum __Resource { $(#[cfg($r_cfg)] $r,)* }
                enum __Event { $(#[cfg($e_cfg)] $e,)* }
            }
            trait DeclaredTwice__WrapEachInItsOwnStruct<__Kind> {}
            $(#[cfg($c_cfg)] impl DeclaredTwice__WrapEachInItsOwnStruct<__Component> for $C {})*
            $(#[cfg($r_cfg)] impl DeclaredTwice__WrapEachInItsOwnStruct<__Resource> for $R {})*
            $(#[cfg($e_cfg)] impl DeclaredTwice__WrapEachInItsOwnStruct<__Event> for $E {})*

            const __CAPACITY: $crate::__::usize = $capacity;
            const __STRATEGIES: &[$crate::__::StrategyName] = &[$(#[cfg($c_cfg)] <$Strategy as $crate::__::Strategy>::NAME),*];
            const __RESOURCES: &[()] = &[$(#[cfg($r_cfg)] ()),*];
            const __ITEMS: &[$crate::__::Info] = &[
                $(#[cfg($c_cfg)] $crate::__::Info { name: $crate::__::stringify!($c), aliases: &$c_aliases, transient: $c_transient },)*
                $(#[cfg($r_cfg)] $crate::__::Info { name: $crate::__::stringify!($r), aliases: &$r_aliases, transient: $r_transient },)*
                $(#[cfg($e_cfg)] $crate::__::Info { name: $crate::__::stringify!($e), aliases: &$e_aliases, transient: $e_transient },)*
            ];
            const _: () = $crate::__::validate_registry($crate::__::stringify!($World), __CAPACITY, __STRATEGIES.len(), __ITEMS.len());

            type __Memory = $crate::__::$Memory;
            type __Layout = $crate::__::Shape<
                __Memory,
                __CAPACITY,
                { $crate::__::words_for(__CAPACITY) },
                { $crate::__::words_for($crate::__::words_for(__CAPACITY)) },
                { $crate::__::grouped_slots(__CAPACITY, __STRATEGIES.len()) },
                { $crate::__::words_for(__STRATEGIES.len()) },
            >;

            struct __Components { $(#[cfg($c_cfg)] $c: $crate::__::ColumnOf<$World, $C>,)* }
            struct __Resources { $(#[cfg($r_cfg)] $r: $crate::__::Slot<$R>,)* }
            struct __Events { $(#[cfg($e_cfg)] $e: $crate::__::RingOf<$World, $E>,)* }
            pub struct __Columns { components: __Components, resources: __Resources, events: __Events }
            pub struct __Values { $(#[cfg($c_cfg)] $c: $C,)* }

            #[inline]
            $($const)? fn __build(__resources: __Resources) -> $World {
                use $crate::__ as __ecs;
                #[inline]
                $($const)? fn __blank<__T: __ecs::Blank>() -> __T {
                    __ecs::$($blank)+()
                }
                let __components = __Components { $(#[cfg($c_cfg)] $c: __blank(),)* };
                let __events = __Events { $(#[cfg($e_cfg)] $e: __blank(),)* };
                $World { __core: __ecs::Core::$build(__Columns { components: __components, resources: __resources, events: __events }) }
            }

            impl $World {
                /// A registry with no entities, and its resources at their initial values.
                #[inline]
                #[must_use]
                pub $($const)? fn new() -> Self {
                    __build(__Resources {
                        $(#[cfg($r_cfg)] $r: $crate::__::Slot::new($crate::__registry_value!($Memory $r $value)),)*
                    })
                }
            }

            // SAFETY: the offset is that of the core, `validate_alignment` is called below, and each visitor names every
            // item of its kind once.
            unsafe impl $crate::__::Declared for $World {
                const DECLARATION: $crate::__::Declaration = $crate::__::Declaration {
                    name: $crate::__::stringify!($World),
                    version: $version,
                    items: __ITEMS,
                    strategies: __STRATEGIES,
                    resource_count: __RESOURCES.len(),
                };
                const CORE_OFFSET: $crate::__::usize = $crate::__::offset_of!($World, __core);

                type Layout = __Layout;
                type Columns = __Columns;
                type Values = __Values;
                type Side = $crate::__::Sides;
                type CommandBytes = $crate::__registry_store!($crate::__::u8, [$($commands)?]);
                type Defers = $crate::__::Flag<{ $crate::__::has_room::<$crate::__::u8, $crate::__registry_store!($crate::__::u8, [$($commands)?])>() }>;

                $crate::__::if_profile! {
                    type Usages = <__Memory as $crate::__::Memory>::Buffer<$crate::__::Usage, { __STRATEGIES.len() }>;

                    const WRITTEN: &'static [$crate::__::Written] = &[$($crate::__::Written {
                        name: $crate::__::stringify!($c),
                        path: $crate::__::stringify!($C),
                        strategy: $crate::__::stringify!($Strategy),
                        cfg: $crate::__::stringify!($c_cfg),
                        declared: $crate::__::cfg!($c_cfg),
                        aliases: &$c_aliases,
                        transient: $c_transient,
                    }),*];
                }

                #[inline]
                fn initial_registry() -> Self {
                    Self::new()
                }

                #[inline]
                fn vacant_registry() -> Self {
                    __build(__Resources { $(#[cfg($r_cfg)] $r: $crate::__::Slot::vacant(),)* })
                }

                #[inline(always)]
                fn visit_components(_visitor: &mut impl $crate::__::ComponentVisitor<Self>) {
                    $(#[cfg($c_cfg)] _visitor.component::<$C>();)*
                }

                #[inline(always)]
                fn visit_events(_visitor: &mut impl $crate::__::EventVisitor<Self>) {
                    $(#[cfg($e_cfg)] _visitor.event::<$E>();)*
                }
            }

            $(#[cfg($c_cfg)] $crate::__registry_component! { $World $c $C, $Strategy })*
            $(#[cfg($r_cfg)] $crate::__registry_resource! { $World $r $R })*
            $(#[cfg($e_cfg)] $crate::__registry_event! { $World $e $E, $size })*

            $crate::__registry_traits! {
                $World
                $(fn(#[cfg($c_cfg)] $crate::__::entry::Component<$C, $c_transient>),)*
                $(fn(#[cfg($r_cfg)] $crate::__::entry::Resource<$R, $r_transient>),)*
                $(fn(#[cfg($e_cfg)] $crate::__::entry::Event<$E, $e_transient>),)*
            }
            $crate::__::if_serde! {
                $crate::__registry_blueprint_files! { $World $(fn(#[cfg($c_cfg)] $crate::__::entry::Component<$C, $c_transient>),)* }
            }
            $crate::__registry_methods! { $World $(($c_cfg) $c $C,)* }
            $crate::__registry_tags! { $Memory $World }

            const _: () = $crate::__::validate_alignment::<$World, $crate::__::Core<$World>>();
        };
    };
}

/// A resource's initial value.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_value {
    ($Memory:ident $name:ident [$value:expr]) => {
        $value
    };
    (Heap $name:ident []) => {
        $crate::__::Initial::initial()
    };
    (Inline $name:ident []) => {
        $crate::__::compile_error!($crate::__::concat!(
            "`",
            $crate::__::stringify!($name),
            "` has no initial value, and under `memory: Inline` it needs a constant one; write `",
            $crate::__::stringify!($name),
            ": value`"
        ))
    };
}

/// Room for a queue: the size given, or else room that grows if the memory can.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_store {
    ($Item:ty, [$size:expr]) => { <__Memory as $crate::__::Memory>::Buffer<$Item, { $size }> };
    ($Item:ty, []) => { <__Memory as $crate::__::Memory>::Open<$Item, 0> };
}
