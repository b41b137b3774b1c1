//! The struct, its columns, and how it is built.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_structure {
    (
        $Memory:ident [$($const:tt)?] [$build:ident] [$($blank:tt)+]
        $World:ident $placement:tt [$capacity:expr] [$version:expr $(, $no_version:expr)?] [$($commands:expr)?]
        [$($accessors:tt)*]
        [$({
            [$c_name:expr] $c:ident ($c_cfg:meta) $c_transient:tt $c_aliases:tt
            [[$($entities:ident)*] [$($on_add:path,)*] [$($on_remove:path,)*] $($layer_hooks:ident)?] [$Written:ty] [$Strategy:ty]
        })*]
        [$({ [$r_name:expr] $r:ident ($r_cfg:meta) $r_transient:tt $r_aliases:tt $tracked:tt $value:tt })*]
        [$({ [$e_name:expr] $e:ident ($e_cfg:meta) $e_transient:tt $e_aliases:tt $size:tt })*]
        [$({ [$l_name:expr] $l:ident ($l_cfg:meta) $l_transient:tt $l_aliases:tt [$Kind:ident] })*]
    ) => {
        const _: () = {
            enum __Component { $(#[cfg($c_cfg)] $c,)* }
            enum __Resource { $(#[cfg($r_cfg)] $r,)* }
            enum __Event { $(#[cfg($e_cfg)] $e,)* }
            enum __Relation { $(#[cfg($l_cfg)] $l,)* }

            // This comes first, and has this name, so that the first error for a repeated type says what to do.
            trait DeclaredTwice__WrapEachInItsOwnStruct<__Kind> {}
            $(#[cfg($c_cfg)] impl DeclaredTwice__WrapEachInItsOwnStruct<__Component> for $c {})*
            $(#[cfg($r_cfg)] impl DeclaredTwice__WrapEachInItsOwnStruct<__Resource> for $r {})*
            $(#[cfg($e_cfg)] impl DeclaredTwice__WrapEachInItsOwnStruct<__Event> for $e {})*
            $(#[cfg($l_cfg)] impl DeclaredTwice__WrapEachInItsOwnStruct<__Relation> for $l {})*

            const __CAPACITY: $crate::__::usize = $capacity;
            const __BY_KIND: $crate::__::bool = $crate::__registry_by_kind!($placement);
            const __STRATEGIES: &[$crate::__::StrategyName] = &[$(#[cfg($c_cfg)] <$Strategy as $crate::__::Strategy>::NAME),*];
            const __RESOURCES: &[()] = &[$(#[cfg($r_cfg)] ()),*];
            const __RELATIONS: &[$crate::__::OnDestroy] = &[$(#[cfg($l_cfg)] $crate::__::OnDestroy::$Kind),*];
            const __ITEMS: &[$crate::__::Info] = &[
                $(#[cfg($c_cfg)] $crate::__::Info { name: $c_name, aliases: &$c_aliases, transient: $c_transient, tracked: false },)*
                $(#[cfg($r_cfg)] $crate::__::Info { name: $r_name, aliases: &$r_aliases, transient: $r_transient, tracked: $crate::__ecs_tracked!($tracked) },)*
                $(#[cfg($e_cfg)] $crate::__::Info { name: $e_name, aliases: &$e_aliases, transient: $e_transient, tracked: false },)*
                $(#[cfg($l_cfg)] $crate::__::Info { name: $l_name, aliases: &$l_aliases, transient: $l_transient, tracked: false },)*
            ];
            const _: () = $crate::__::validate::registry($crate::__::stringify!($World), __CAPACITY, __STRATEGIES.len(), __ITEMS.len());

            type __Memory = $crate::__::$Memory;
            type __Layout = $crate::__::Shape<
                __Memory,
                __CAPACITY,
                { $crate::__::words_for(__CAPACITY) },
                { $crate::__::words_for($crate::__::words_for(__CAPACITY)) },
                { $crate::__::banded_slots(__CAPACITY, __STRATEGIES.len()) },
                { $crate::__::words_for(__STRATEGIES.len()) },
                { $crate::__::pages_for(__CAPACITY) },
                { if __BY_KIND { $crate::__::kinds_for(__CAPACITY, __STRATEGIES.len()) } else { 0 } },
                { if __BY_KIND { $crate::__::pages_for(__CAPACITY) } else { 0 } },
                { $crate::__::words_for(__CAPACITY) + if __BY_KIND { $crate::__::words_for($crate::__::words_for(__CAPACITY)) } else { 0 } },
                { if $crate::__::any_transient(__ITEMS, __STRATEGIES.len()) { __CAPACITY } else { 0 } },
            >;

            struct __Components { $(#[cfg($c_cfg)] $c: $crate::__::ColumnOf<$World, $c>,)* }
            struct __Resources { $(#[cfg($r_cfg)] $r: $crate::__::Slot<$r>,)* }
            struct __Events { $(#[cfg($e_cfg)] $e: $crate::__::RingOf<$World, $e>,)* }
            pub struct __Columns { components: __Components, resources: __Resources, events: __Events }
            pub struct __Values { $(#[cfg($c_cfg)] $c: $c,)* }

            #[inline]
            $($const)? fn __build(__resources: __Resources) -> $World {
                use $crate::__ as __ecs;
                #[inline]
                $($const)? fn __blank<__T: __ecs::Blank>(__item: &'static __ecs::str) -> __T {
                    __ecs::$($blank)+(&__ecs::Owner { registry: __ecs::stringify!($World), item: __ecs::Option::Some(__item) })
                }
                let __components = __Components { $(#[cfg($c_cfg)] $c: __blank($c_name),)* };
                let __events = __Events { $(#[cfg($e_cfg)] $e: __blank($e_name),)* };
                $World { __core: __ecs::Core::$build(__Columns { components: __components, resources: __resources, events: __events }) }
            }

            impl $World {
                /// A registry with no entities, and its resources at their initial values.
                #[inline]
                #[must_use]
                pub $($const)? fn new() -> Self {
                    __build(__Resources {
                        $(#[cfg($r_cfg)] $r: $crate::__::Slot::Full($crate::__registry_value!($Memory [$r_name] $value)),)*
                    })
                }
            }

            // SAFETY: the offset is that of the core, `validate::alignment` is called below, and each visitor names every
            // item of its kind once.
            unsafe impl $crate::__::Declared for $World {
                const DECLARATION: $crate::__::Declaration = $crate::__::Declaration {
                    name: $crate::__::stringify!($World),
                    version: $version,
                    items: __ITEMS,
                    strategies: __STRATEGIES,
                    resource_count: __RESOURCES.len(),
                    relations: __RELATIONS,
                };
                const ANY_HOOK_FNS: $crate::__::bool = $crate::__registry_hooks!(any [$($($on_add)*)*] [$($($on_remove)*)*]);
                $crate::__::if_serde! {
                    const SNAPSHOT_FN: $crate::__::Option<$crate::__::CopyFn<Self>> = {
                        use $crate::__::Lacking as _;
                        $crate::__::Probe::<$World>::COPY_FN
                    };
                    $crate::__::if_alloc! {{
                        const COMPONENT_CAPTURE_FN: $crate::__::Option<$crate::__::CaptureFn> = {
                            use $crate::__::Lacking as _;
                            $crate::__::Probe::<$World>::CAPTURE_FN
                        };
                    } else {}}
                }
                const STATE_SWITCHES: &'static [$crate::__::Option<$crate::__::Switch<Self>>] = {
                    use $crate::__::NoState as _;
                    &[$(#[cfg($r_cfg)] <$crate::__::Probe<($World, $r)>>::SWITCH),*]
                };
                const CORE_OFFSET: $crate::__::usize = $crate::__::offset_of!($World, __core);

                type Layout = __Layout;
                type Columns = __Columns;
                type Values = __Values;
                type PerRelation<__T: $crate::__::Blank + 'static> = [__T; __RELATIONS.len()];
                type ResourceStamps = [$crate::__::ResourceStamp; $crate::__::count_tracked(__ITEMS)];
                type CommandBytes = $crate::__registry_store!($crate::__::u8, [$($commands)?]);
                type Defers = $crate::__::Flag<{ $crate::__::validate::has_room::<$crate::__::u8, $crate::__registry_store!($crate::__::u8, [$($commands)?])>() }>;

                $crate::__::if_profile! {
                    type Usages = <__Memory as $crate::__::Memory>::Buffer<$crate::__::Usage, { __STRATEGIES.len() }>;

                    const WRITTEN: &'static [$crate::__::Written] = &[$($crate::__::Written {
                        name: $c_name,
                        path: $crate::__::stringify!($Written),
                        strategy: $crate::__::stringify!($Strategy),
                        cfg: $crate::__::stringify!($c_cfg),
                        declared: $crate::__::cfg!($c_cfg),
                        aliases: &$c_aliases,
                        transient: $c_transient,
                        attributes: $crate::__::concat!(
                            $("#[", $crate::__::stringify!($entities), "] ",)*
                            $("#[on_add = ", $crate::__::stringify!($on_add), "] ",)*
                            $("#[on_remove = ", $crate::__::stringify!($on_remove), "] ",)*
                        ),
                    }),*];
                }

                #[inline]
                fn initial_registry() -> Self {
                    Self::new()
                }

                #[inline]
                fn vacant_registry() -> Self {
                    __build(__Resources { $(#[cfg($r_cfg)] $r: $crate::__::Slot::Vacant,)* })
                }

                #[inline(always)]
                fn visit_components(_visitor: &mut impl $crate::__::ItemVisitor<Self>) {
                    $(#[cfg($c_cfg)] _visitor.component::<$c>();)*
                }

                #[inline(always)]
                fn visit_events(_visitor: &mut impl $crate::__::ItemVisitor<Self>) {
                    $(#[cfg($e_cfg)] _visitor.event::<$e>();)*
                }
            }

            $(#[cfg($c_cfg)] $crate::__registry_component! {
                unsafe $World $c [$c_name] $Strategy, [$($entities)*] [$($on_add,)*] [$($on_remove,)*] $($layer_hooks)?
            })*
            $(#[cfg($r_cfg)] $crate::__registry_resource! { unsafe $World $r })*
            $(#[cfg($e_cfg)] $crate::__registry_event! { unsafe $World $e [$e_name] $size })*
            $(#[cfg($l_cfg)] $crate::__registry_relation! { unsafe $World $l [$l_name] $l_transient })*

            $crate::__registry_traits! {
                $World
                $(fn(#[cfg($c_cfg)] $crate::__::entry::Component<$c, $c_transient>),)*
                $(fn(#[cfg($r_cfg)] $crate::__::entry::Resource<$r, $r_transient>),)*
                $(fn(#[cfg($e_cfg)] $crate::__::entry::Event<$e, $e_transient>),)*
            }
            $crate::__::if_serde! {
                $crate::__registry_saves! {
                    $World
                    [$(fn(#[cfg($c_cfg)] $crate::__::entry::Component<$c, $c_transient>),)*]
                    [$(fn(#[cfg($r_cfg)] $crate::__::entry::Resource<$r, $r_transient>),)*]
                    [$(fn(#[cfg($e_cfg)] $crate::__::entry::Event<$e, $e_transient>),)*]
                }
            }
            $crate::__registry_methods! { $World $($accessors)* }
            $crate::__registry_tags! { $Memory $World }

            const _: () = $crate::__::validate::alignment::<$World, $crate::__::Core<$World>>();
        };
    };
}

/// A resource's initial value.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_value {
    ($Memory:ident $name:tt [$value:expr]) => {
        $value
    };
    (Heap $name:tt []) => {
        $crate::__::Initial::initial()
    };
    (Inline [$name:expr] []) => {
        $crate::__::compile_error!($crate::__::concat!(
            "`",
            $name,
            "` has no initial value, and under `memory: Inline` it needs a constant one; write `",
            $name,
            ": value`"
        ))
    };
}

/// Room for a queue: what its layer chose, or the size given, or else room that grows if the memory can.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_store {
    ($Item:ty, [in $Choice:ident]) => { $Choice<__Memory, $Item> };
    ($Item:ty, [$size:expr]) => { <__Memory as $crate::__::Memory>::Buffer<$Item, { $size }> };
    ($Item:ty, []) => { <__Memory as $crate::__::Memory>::Open<$Item, 0> };
}
