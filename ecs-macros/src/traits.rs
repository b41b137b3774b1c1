//! The public traits of a registry. Those that depend on its contents are bound by a walk over them.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_traits {
    ($World:ident $($Entry:ty,)*) => {
        impl<__Op> $crate::__::Walk<__Op> for $World
        where
            $(__Op: $crate::__::Op<$Entry>,)*
        {
            #[inline]
            fn walk(_op: &mut __Op) {
                $(<__Op as $crate::__::Op<$Entry>>::apply(_op);)*
            }
        }

        impl $crate::__::Registry for $World {
            #[inline]
            fn new() -> Self {
                $World::new()
            }
        }

        impl $crate::__::Default for $World {
            #[inline]
            fn default() -> Self {
                $World::new()
            }
        }

        impl $crate::__::Clone for $World
        where
            for<'a> $World: $crate::__::Walk<$crate::__::Cloning<'a, $World>>,
        {
            #[inline]
            fn clone(&self) -> Self {
                $crate::__::Cloning::cloned(self)
            }

            #[inline]
            fn clone_from(&mut self, __source: &Self) {
                $crate::__::Cloning::clone_from(self, __source)
            }
        }

        impl $crate::__::PartialEq for $World
        where
            for<'a> $World: $crate::__::Walk<$crate::__::Comparing<'a, $World>>,
        {
            #[inline]
            fn eq(&self, __other: &Self) -> $crate::__::bool {
                $crate::__::Comparing::equal(self, __other)
            }
        }

        impl $crate::__::fmt::Debug for $World
        where
            for<'a> $World: $crate::__::Walk<$crate::__::Describing<'a, $World>>,
        {
            #[inline]
            fn fmt(&self, __f: &mut $crate::__::fmt::Formatter<'_>) -> $crate::__::fmt::Result {
                $crate::__::Describing::debug(self, __f)
            }
        }
    };
}
