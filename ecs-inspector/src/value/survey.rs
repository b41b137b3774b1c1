//! A pass over a value that writes nothing, and notes its size.

use ecs_value::Error;
use serde::ser::{self, Serialize, Serializer};

/// What a list, map or text takes besides its contents: its header, and the allocator's.
const OVERHEAD: usize = 40;

#[derive(Default)]
pub struct Survey {
    /// With each number at its size in memory.
    pub bytes: usize,
}

impl Survey {
    /// Of as much as the value's `Serialize` gets through.
    pub fn of(value: &impl Serialize) -> Self {
        let mut survey = Self::default();
        _ = value.serialize(&mut survey);
        survey
    }

    #[inline]
    fn grow(&mut self, bytes: usize) -> Result<&mut Self, Error> {
        self.bytes += bytes;
        Ok(self)
    }
}

type Name = &'static str;
type Done = Result<(), Error>;

macro_rules! leaves {
    ($($method:ident($($argument:tt: $Type:ty),*) => $bytes:expr;)*) => {$(
        #[inline]
        fn $method(self, $($argument: $Type),*) -> Done {
            self.grow($bytes).map(drop)
        }
    )*};
    ($($method:ident: $Type:ty),*) => { leaves! { $($method(_: $Type) => size_of::<$Type>();)* } };
}

macro_rules! containers {
    ($($method:ident($($Type:ty),*) => $bytes:expr;)*) => {$(
        #[inline]
        fn $method(self, $(_: $Type),*) -> Result<Self, Error> {
            self.grow($bytes)
        }
    )*};
}

impl Serializer for &mut Survey {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    leaves!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    leaves!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);
    leaves!(serialize_f32: f32, serialize_f64: f64, serialize_bool: bool, serialize_char: char);
    leaves! {
        serialize_str(text: &str) => OVERHEAD + text.len();
        serialize_bytes(bytes: &[u8]) => OVERHEAD + bytes.len();
        serialize_none() => size_of::<usize>();
        serialize_unit() => 0;
        serialize_unit_struct(_: Name) => 0;
        serialize_unit_variant(_: Name, _: u32, _: Name) => 1;
    }
    containers! {
        serialize_seq(Option<usize>) => OVERHEAD;
        serialize_map(Option<usize>) => OVERHEAD;
        serialize_tuple(usize) => 0;
        serialize_tuple_struct(Name, usize) => 0;
        serialize_struct(Name, usize) => 0;
        serialize_tuple_variant(Name, u32, Name, usize) => 1;
        serialize_struct_variant(Name, u32, Name, usize) => 1;
    }

    /// A save's binary form is the quicker to walk.
    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self.grow(1)?)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, _: Name, value: &T) -> Done {
        self.serialize_some(value)
    }
}

macro_rules! parts {
    ($($Trait:ident { $($method:ident($($Key:ty)?))+ })*) => {$(
        impl ser::$Trait for &mut Survey {
            type Ok = ();
            type Error = Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $Key,)? part: &T) -> Done {
                part.serialize(&mut **self)
            })+

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
    SerializeMap { serialize_key() serialize_value() }
}
