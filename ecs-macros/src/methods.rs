//! The struct's own methods: named accessors, and twins of the `Registry` methods with the bounds that let
//! `cargo check` find a clash.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_methods {
    ($World:ident $(($cfg:meta) $name:ident $Type:ty,)*) => {
        use $crate::__ as __ecs;

        const __ANY_SPLIT: __ecs::bool = __ecs::validate::any_split(__STRATEGIES);
        type __Splits = __ecs::Flag<__ANY_SPLIT>;

        impl $World {
            /// The most entities alive at once.
            pub const CAPACITY: __ecs::usize = __CAPACITY;

            $crate::__registry_twins! {
                view_mut[__Q: __ecs::Query<Self> + __ecs::Checked<Self>]() -> __ecs::View<'_, Self, __Q, (), __ecs::FromRegistry>;
                retain[__Q: __ecs::Query<Self> + __ecs::Checked<Self>](__keep: impl __ecs::FnMut(__Q::Item<'_>) -> __ecs::bool) -> ();
            }

            $crate::__registry_returning! {
                [__T: __ecs::Query<Self> + __ecs::Checked<Self>] __T:
                fetch_mut[&mut Self](__entity: __ecs::Entity) -> __ecs::Option<__T::Item<'_>>;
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

        pub struct __HasSplit<const __ANY: __ecs::bool>;
        pub trait __Holds {}
        impl __Holds for __HasSplit<true> {}

        // With no `Split` component these do not exist, and a game may use their names.
        #[doc(hidden)]
        impl $World
        where
            for<'a> __HasSplit<__ANY_SPLIT>: __Holds,
        {
            $crate::__registry_returning! {
                [__T: __ecs::ComponentOf<Self>] &'static __T:
                get[&Self](__entity: __ecs::Entity) -> __ecs::Option<&__T>;
                get_mut[&mut Self](__entity: __ecs::Entity) -> __ecs::Option<&mut __T>;
                add[&mut Self](__entity: __ecs::Entity, __value: __T) -> &mut __T;
                try_add[&mut Self](__entity: __ecs::Entity, __value: __T) -> __ecs::Result<&mut __T, __ecs::Rejected<__T>>;
                get_or_insert_with[&mut Self](__entity: __ecs::Entity, __make: impl __ecs::FnOnce() -> __T) -> &mut __T;
                try_get_or_insert_with[&mut Self](__entity: __ecs::Entity, __make: impl __ecs::FnOnce() -> __T)
                    -> __ecs::Result<&mut __T, __ecs::Error>;
            }
            $crate::__registry_returning! {
                [__T: __ecs::ComponentOf<Self> + __ecs::Default] &'static __T:
                get_or_default[&mut Self](__entity: __ecs::Entity) -> &mut __T;
                try_get_or_default[&mut Self](__entity: __ecs::Entity) -> __ecs::Result<&mut __T, __ecs::Error>;
            }
            $crate::__registry_returning! {
                [__T: __ecs::Query<Self> + __ecs::ReadOnly] __T:
                fetch[&Self](__entity: __ecs::Entity) -> __ecs::Option<__T::Item<'_>>;
            }
        }

        __ecs::paste! {
            impl $World {$(
                /// `add` for this component.
                #[cfg($cfg)]
                #[inline]
                #[track_caller]
                pub fn [<add_ $name:snake>](&mut self, __entity: __ecs::Entity, __value: $Type) -> &mut $Type
                where
                    for<'a> __Splits: __ecs::Returns<Self, &'a $Type>,
                {
                    <Self as __ecs::Registry>::add(self, __entity, __value)
                }

                /// `get` for this component.
                #[cfg($cfg)]
                #[inline]
                pub fn [<get_ $name:snake>](&self, __entity: __ecs::Entity) -> __ecs::Option<&$Type>
                where
                    for<'a> __Splits: __ecs::Returns<Self, &'a $Type>,
                {
                    <Self as __ecs::Registry>::get(self, __entity)
                }

                /// `get_mut` for this component.
                #[cfg($cfg)]
                #[inline]
                pub fn [<get_ $name:snake _mut>](&mut self, __entity: __ecs::Entity) -> __ecs::Option<&mut $Type>
                where
                    for<'a> __Splits: __ecs::Returns<Self, &'a $Type>,
                {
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

/// The same for methods that return the references of a query, which must name no `Split` component.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_returning {
    ($generics:tt $Query:ty: $($method:ident[$Receiver:ty] $arguments:tt -> $Output:ty;)*) => {
        $($crate::__registry_returning! { $generics $Query, $method $Receiver, $arguments $Output })*
    };
    ([$Param:ident: $($bound:tt)+] $Query:ty, $method:ident $Receiver:ty, ($($arg:ident: $Arg:ty),*) $Output:ty) => {
        #[doc = $crate::__::concat!("`Registry::", $crate::__::stringify!($method), "`, with a mistake reported by `cargo check`.")]
        #[inline(always)]
        #[track_caller]
        pub fn $method<$Param: $($bound)+>(self: $Receiver $(, $arg: $Arg)*) -> $Output
        where
            __Splits: $crate::__::Returns<Self, $Query>,
        {
            <Self as $crate::__::Registry>::$method::<$Param>(self $(, $arg)*)
        }
    };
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
