//! The serde traits of a registry, which exist if each entry allows them.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_saves {
    (@pick $method:ident $World:ident $($Entry:ty,)*) => {
        fn $method<__V: $crate::__::SerdeVisitor<Self>>(_id: $crate::__::usize) -> $crate::__::Option<fn(__V) -> __V::Output> {
            $(if _id == <$Entry as $crate::__::SerdeEntry<$World, __P>>::ID {
                return $crate::__::Option::Some(<$Entry as $crate::__::SerdeEntry<$World, __P>>::visit);
            })*
            $crate::__::Option::None
        }
    };
    ($World:ident [$($Component:ty,)*] [$($Resource:ty,)*] [$($Event:ty,)*]) => {
        impl<__P> $crate::__::SerdeWalk<__P> for $World
        where
            $($Component: $crate::__::SerdeEntry<$World, __P>,)*
            $($Resource: $crate::__::SerdeEntry<$World, __P>,)*
        {
            $crate::__registry_saves! { @pick pick_component $World $($Component,)* }
            $crate::__registry_saves! { @pick pick_resource $World $($Resource,)* }
        }

        impl<__P> $crate::__::SerdeEvents<__P> for $World
        where
            $($Event: $crate::__::SerdeEntry<$World, __P>,)*
        {
            $crate::__registry_saves! { @pick pick_event $World $($Event,)* }
        }

        impl $crate::__::serde::Serialize for $World
        where
            for<'__a> $World: $crate::__::Saveable + $crate::__::SavesEvents,
        {
            fn serialize<__S: $crate::__::serde::Serializer>(&self, __to: __S) -> $crate::__::Result<__S::Ok, __S::Error> {
                $crate::__::serialize(self, __to)
            }
        }

        impl<'__de> $crate::__::serde::Deserialize<'__de> for $World
        where
            $World: $crate::__::FromSave<'__de>,
        {
            fn deserialize<__D: $crate::__::serde::Deserializer<'__de>>(__from: __D) -> $crate::__::Result<Self, __D::Error> {
                <Self as $crate::__::FromSave<'__de>>::from_save(__from)
            }
        }
    };
}
