//! The serde traits of a registry, which exist if each entry allows them.

#[doc(hidden)]
#[macro_export]
macro_rules! __registry_saves {
    ($World:ident $($Entry:ty,)*) => {
        impl $crate::__::SavesContents for $World
        where
            $(for<'__a> $Entry: $crate::__::SavedEntry<$World>,)*
        {
            fn visit_saved(_visitor: &mut impl $crate::__::SaveVisitor<Self>) {
                $(<$Entry as $crate::__::SavedEntry<$World>>::visit(_visitor);)*
            }
        }

        impl $crate::__::LoadsContents for $World
        where
            $(for<'__a> $Entry: $crate::__::LoadedEntry<'__a, $World>,)*
        {
            fn visit_loaded(_visitor: &mut impl $crate::__::LoadVisitor<Self>) {
                $(<$Entry as $crate::__::LoadedEntry<'_, $World>>::visit(_visitor);)*
            }
        }

        impl $crate::__::Serialize for $World
        where
            for<'__a> $World: $crate::__::SavesContents,
        {
            fn serialize<__S: $crate::__::Serializer>(&self, __to: __S) -> $crate::__::Result<__S::Ok, __S::Error> {
                $crate::__::serialize(self, __to)
            }
        }

        impl<'__de> $crate::__::Deserialize<'__de> for $World
        where
            $World: $crate::__::FromSave<'__de>,
        {
            fn deserialize<__D: $crate::__::Deserializer<'__de>>(__from: __D) -> $crate::__::Result<Self, __D::Error> {
                <Self as $crate::__::FromSave<'__de>>::from_save(__from)
            }
        }
    };
}

/// What a blueprint needs for its serde traits, given only the components.
#[doc(hidden)]
#[macro_export]
macro_rules! __registry_blueprint_files {
    ($World:ident $($Entry:ty,)*) => {
        impl $crate::__::SaveableComponents for $World
        where
            $(for<'__a> $Entry: $crate::__::SavedEntry<$World>,)*
        {
            fn visit_saved_components(_visitor: &mut impl $crate::__::SaveVisitor<Self>) {
                $(<$Entry as $crate::__::SavedEntry<$World>>::visit(_visitor);)*
            }
        }

        impl<'__de> $crate::__::LoadableComponents<'__de> for $World
        where
            $($Entry: $crate::__::LoadedEntry<'__de, $World>,)*
        {
            fn visit_loaded_components(_visitor: &mut impl $crate::__::LoadVisitor<Self>) {
                $(<$Entry as $crate::__::LoadedEntry<'__de, $World>>::visit(_visitor);)*
            }
        }
    };
}
