//! The value of an input or a property.

/// The value of an input or a property. Numbers, `bool` and text convert into it.
#[derive(Clone, Debug, PartialEq)]
pub struct Value(pub(crate) lootsmith_core::Value);

impl Value {
    /// `None` unless it is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        if let lootsmith_core::Value::Bool(flag) = self.0 { Some(flag) } else { None }
    }

    /// `None` unless it is an integer. A property of the type `float` never is.
    pub fn as_i64(&self) -> Option<i64> {
        if let lootsmith_core::Value::Int(number) = self.0 { Some(number) } else { None }
    }

    /// `None` unless it is a number of either type.
    pub fn as_f64(&self) -> Option<f64> {
        self.0.number()
    }

    /// `None` unless it is a text.
    pub fn as_str(&self) -> Option<&str> {
        self.0.text()
    }
}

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
