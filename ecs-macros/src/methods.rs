//! The struct's own methods: named accessors, and twins of the `Registry` methods with the bounds that let
//! `cargo check` find a clash.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_methods {
    ($World:ident $(($cfg:meta) $name:ident $Type:ty,)*) => {
        use $crate::__ as __ecs;

        impl $World {
            /// The most entities alive at once.
            pub const CAPACITY: __ecs::usize = __CAPACITY;

            $crate::__registry_twins! {
                fetch_mut[__Q: __ecs::Query<Self> + __ecs::Checked<Self>](__entity: __ecs::Entity) -> __ecs::Option<__Q::Item<'_>>;
                view_mut[__Q: __ecs::Query<Self> + __ecs::Checked<Self>]() -> __ecs::View<'_, Self, __Q, (), __ecs::FromRegistry>;
                retain[__Q: __ecs::Query<Self> + __ecs::Checked<Self>](__keep: impl __ecs::FnMut(__Q::Item<'_>) -> __ecs::bool) -> ();
            }

            $crate::__registry_bounded! {
                __ecs::Walk<__ecs::OnComponents<__ecs::Duplicating>>:
                blueprint[&Self](__entity: __ecs::Entity) -> __ecs::Option<__ecs::Blueprint<Self>>;
                duplicate[&mut Self](__entity: __ecs::Entity) -> __ecs::Entity;
                try_duplicate[&mut Self](__entity: __ecs::Entity) -> __ecs::Result<__ecs::Entity, __ecs::Error>;
            }

            /// `Registry::run`, with a clash reported by `cargo check`.
            #[inline]
            #[track_caller]
            pub fn run<__P: __ecs::Compatible<Self>, __S: __ecs::System<Self, __P>>(&mut self, __system: __S) -> __S::Output {
                <Self as __ecs::Registry>::run::<__P, __S>(self, __system)
            }
        }

        __ecs::paste! {
            impl $World {$(
                /// `add` for this component.
                #[cfg($cfg)]
                #[inline]
                #[track_caller]
                pub fn [<add_ $name:snake>](&mut self, __entity: __ecs::Entity, __value: $Type) -> &mut $Type {
                    <Self as __ecs::Registry>::add(self, __entity, __value)
                }

                /// `get` for this component.
                #[cfg($cfg)]
                #[inline]
                pub fn [<get_ $name:snake>](&self, __entity: __ecs::Entity) -> __ecs::Option<&$Type> {
                    <Self as __ecs::Registry>::get(self, __entity)
                }

                /// `get_mut` for this component.
                #[cfg($cfg)]
                #[inline]
                pub fn [<get_ $name:snake _mut>](&mut self, __entity: __ecs::Entity) -> __ecs::Option<&mut $Type> {
                    <Self as __ecs::Registry>::get_mut(self, __entity)
                }

                /// `has` for this component.
                #[cfg($cfg)]
                #[inline]
                pub fn [<has_ $name:snake>](&self, __entity: __ecs::Entity) -> __ecs::bool {
                    <Self as __ecs::Registry>::has::<$Type>(self, __entity)
                }

                /// `remove` for this component.
                #[cfg($cfg)]
                #[inline]
                pub fn [<remove_ $name:snake>](&mut self, __entity: __ecs::Entity) -> __ecs::Option<$Type> {
                    <Self as __ecs::Registry>::remove(self, __entity)
                }
            )*}
        }
    };
}

/// Methods that forward to the `Registry` method of the same name.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_twins {
    ($($method:ident[$Param:ident: $($bound:tt)+]($($arg:ident: $Arg:ty),*) -> $Output:ty;)*) => {$(
        #[doc = $crate::__::concat!("`Registry::", $crate::__::stringify!($method), "`, with a clash reported by `cargo check`.")]
        #[inline(always)]
        #[track_caller]
        pub fn $method<$Param: $($bound)+>(&mut self $(, $arg: $Arg)*) -> $Output {
            <Self as $crate::__::Registry>::$method::<$Param>(self $(, $arg)*)
        }
    )*};
}

/// Under `Inline`, twins of the methods for tags whose bound never holds.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_tags {
    (Heap $World:ident) => {};
    (Inline $World:ident) => {
        $crate::__::if_alloc!({
            #[doc(hidden)]
            impl $World {
                $crate::__registry_bounded! {
                    __ecs::Taggable:
                    tag[&mut Self](__entity: __ecs::Entity, __tag: impl __ecs::Into<__ecs::Tag<'__t>>) -> ();
                    try_tag[&mut Self](__entity: __ecs::Entity, __tag: impl __ecs::Into<__ecs::Tag<'__t>>)
                        -> __ecs::Result<(), __ecs::Error>;
                    untag[&mut Self](__entity: __ecs::Entity, __tag: impl __ecs::Into<__ecs::Tag<'__t>>) -> __ecs::bool;
                    is_tagged[&Self](__entity: __ecs::Entity, __tag: impl __ecs::Into<__ecs::Tag<'__t>>) -> __ecs::bool;
                    tagged[&Self](__tag: impl __ecs::Into<__ecs::Tag<'__t>>) -> __ecs::TaggedEntities<'_>;
                    tags[&Self](__entity: __ecs::Entity) -> impl __ecs::Iterator<Item = __ecs::Tag<'_>>;
                }
            }
        } else {});
    };
}

/// Methods that forward to the `Registry` method of the same name, if the struct meets a bound. `for<'a>` puts the
/// check off until one is called.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_bounded {
    ($Bound:path: $($method:ident[$Receiver:ty]($($arg:ident: $Arg:ty),*) -> $Output:ty;)*) => {$(
        #[doc = $crate::__::concat!("`Registry::", $crate::__::stringify!($method), "`, with a mistake reported by `cargo check`.")]
        #[inline(always)]
        #[track_caller]
        pub fn $method<'__t>(self: $Receiver $(, $arg: $Arg)*) -> $Output
        where
            for<'a> Self: $Bound,
        {
            <Self as $crate::__::Registry>::$method(self $(, $arg)*)
        }
    )*};
}
