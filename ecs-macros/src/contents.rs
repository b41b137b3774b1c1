//! The `Has` impl, and the check, of each declared item.
//!
//! Each macro trusts names that `__registry_structure!` defines round it, so its caller must write `unsafe`.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_component {
    ($unsafe:tt $World:ident $key:ident [$name:expr] $Strategy:ty, $entities:tt $($hooks:tt)*) => {
        const _: () = $crate::__::validate::component::<$key, $Strategy, __Memory>($name, <$World as $crate::__::Has<$key>>::ABILITIES.copy);

        // SAFETY: the id is a variant's position, the fields' types are the column of this storage and tracker and the
        // component itself, and the probe finds the traits that it has.
        $unsafe impl $crate::__::Has<$key> for $World {
            $crate::__registry_place!(__Component::$key as $crate::__::usize, components.$key);

            const VALUE_OFFSET: $crate::__::usize = $crate::__::offset_of!(__Values, $key);
            const ABILITIES: $crate::__::Abilities<$key> = {
                use $crate::__::Lacking as _;
                $crate::__::Abilities {
                    clone: <$crate::__::Probe<$key>>::CLONE,
                    copy: <$crate::__::Probe<$key>>::COPY,
                    send: <$crate::__::Probe<$key>>::SEND,
                    map: <$crate::__::Probe<$key>>::MAP,
                }
            };

            $crate::__registry_likeness!($key);
            $crate::__registry_hooks! { member $World $key $($hooks)* }

            type Storage = <$Strategy as $crate::__::Strategy>::Storage<
                $key,
                __Layout,
                { $crate::__::reserved_slots(<$Strategy as $crate::__::Strategy>::NAME, __CAPACITY) },
            >;
            type Tracker = <$Strategy as $crate::__::Strategy>::Tracker<__Layout>;
        }
        $crate::__registry_entities! { $key $entities }
        $crate::__registry_hooks! { check $World $key $($hooks)* }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_resource {
    ($unsafe:tt $World:ident $key:ident) => {
        // SAFETY: the id is a variant's position after the components, and the field's type is the resource's slot.
        $unsafe impl $crate::__::HasResource<$key> for $World {
            $crate::__registry_place!(__STRATEGIES.len() + __Resource::$key as $crate::__::usize, resources.$key);
            $crate::__registry_likeness!($key);

            const MAP: $crate::__::Option<$crate::__::MapFn<$key>> = {
                use $crate::__::Lacking as _;
                <$crate::__::Probe<$key>>::MAP
            };
        }
    };
}

/// Whether a resource is `#[tracked]`; or, given its registry or layer and its type, the impl that allows `is_changed`.
#[doc(hidden)]
#[macro_export]
macro_rules! __ecs_tracked {
    ([]) => {
        false
    };
    ([$($tracked:tt)+]) => {
        true
    };
    ([] $Owner:ident $key:ident) => {};
    ([$($tracked:tt)+] $Owner:ident $key:ident) => {
        impl $crate::__::TrackedIn<$Owner> for $key {}
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_event {
    ($unsafe:tt $World:ident $key:ident [$name:expr] $size:tt) => {
        const _: () = $crate::__::validate::event::<$key, $crate::__registry_store!($key, $size)>($name);

        // SAFETY: the id is a variant's position after the resources, and the field's type is a ring over this store.
        $unsafe impl $crate::__::HasEvent<$key> for $World {
            $crate::__registry_place!(
                __STRATEGIES.len() + __RESOURCES.len() + __Event::$key as $crate::__::usize,
                events.$key
            );

            type Store = $crate::__registry_store!($key, $size);
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_relation {
    ($unsafe:tt $World:ident $key:ident [$name:expr] $transient:tt) => {
        const _: () = $crate::__::validate::relation($name, $transient);

        // SAFETY: the id is a variant's position among the last items, which are the relations.
        $unsafe impl $crate::__::HasRelation<$key> for $World {
            $crate::__registry_place!(__ITEMS.len() - __RELATIONS.len() + __Relation::$key as $crate::__::usize);
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_likeness {
    ($key:ident) => {
        const LIKENESS: $crate::__::Likeness<$key> = {
            use $crate::__::Lacking as _;
            $crate::__::Likeness { eq: <$crate::__::Probe<$key>>::EQ, debug: <$crate::__::Probe<$key>>::DEBUG }
        };
    };
}

/// The members that the `Has` traits share.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_place {
    ($id:expr $(, $kind:ident.$key:ident)?) => {
        const ID: $crate::__::usize = $id;
        $(const OFFSET: $crate::__::usize = $crate::__::offset_of!(__Columns, $kind.$key);)?

        type Only = $crate::__::Only<{ $id % 16 }, { $id / 16 % 16 }, { $id / 256 }>;
    };
}
