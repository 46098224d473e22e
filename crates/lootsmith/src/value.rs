//! The value of an input.

/// The value of an input. Numbers, `bool` and text convert into it.
#[derive(Clone, Debug, PartialEq)]
pub struct Value(pub(crate) lootsmith_core::Value);

macro_rules! convert {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self(lootsmith_core::Value::$variant(value.into()))
            }
        }
    )*};
}

convert!(bool => Bool, i32 => Int, u32 => Int, i64 => Int, f32 => Float, f64 => Float, &str => Text, String => Text);
