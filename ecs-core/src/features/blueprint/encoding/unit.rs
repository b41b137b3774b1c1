use core::fmt;

use serde::ser::{Impossible, Serialize, Serializer};

/// Whether serde sees a value as a unit.
pub fn is_unit(value: &impl Serialize) -> bool {
    value.serialize(UnitsOnly).is_ok()
}

/// A serializer that accepts a unit, and nothing else.
struct UnitsOnly;

type Never = Impossible<(), fmt::Error>;

macro_rules! refuse {
    ($($Output:ty: $($method:ident $(<$T:ident: $Bound:path>)? ($($Arg:ty),*))*;)*) => {$($(
        fn $method $(<$T: $Bound + ?Sized>)? (self $(, _: $Arg)*) -> Result<$Output, fmt::Error> {
            Err(fmt::Error)
        }
    )*)*};
}

impl Serializer for UnitsOnly {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    fn serialize_unit(self) -> fmt::Result {
        Ok(())
    }

    fn serialize_unit_struct(self, _: &'static str) -> fmt::Result {
        Ok(())
    }

    refuse! {
        ():
            serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
            serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_f32(f32)
            serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_f64(f64)
            serialize_none() serialize_some<T: Serialize>(&T) collect_str<T: fmt::Display>(&T)
            serialize_unit_variant(&str, u32, &str)
            serialize_newtype_struct<T: Serialize>(&str, &T)
            serialize_newtype_variant<T: Serialize>(&str, u32, &str, &T);
        Never:
            serialize_seq(Option<usize>) serialize_tuple(usize) serialize_map(Option<usize>)
            serialize_tuple_struct(&str, usize) serialize_tuple_variant(&str, u32, &str, usize)
            serialize_struct(&str, usize) serialize_struct_variant(&str, u32, &str, usize);
    }
}
