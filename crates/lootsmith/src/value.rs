use lootsmith_core::Model;
use lootsmith_core::model::InputId;

use crate::Error;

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

impl Value {
    /// The input of this name, and this value as that input takes it.
    pub(crate) fn for_input(
        self,
        model: &Model,
        name: &str,
    ) -> Result<(InputId, lootsmith_core::Value), Error> {
        let input = crate::pack::find(&model.inputs, "input", name)?;
        let value = model.inputs[input]
            .accept(self.0)
            .map_err(|problem| Error::argument(format!("{name} {problem}")))?;
        Ok((input, value))
    }
}
