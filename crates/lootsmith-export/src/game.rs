//! The versions of the game that can be written for, and how their JSON differs.

use std::fmt;
use std::str::FromStr;

use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    V1_21_1,
    V26_3,
}

impl Game {
    pub(crate) fn pack_format(self) -> u32 {
        match self {
            Self::V1_21_1 => 48,
            Self::V26_3 => 121,
        }
    }

    /// The content of `pack.mcmeta`.
    pub(crate) fn manifest(self, description: &str) -> Value {
        let format = self.pack_format();
        match self {
            Self::V1_21_1 => json!({"pack": {"description": description, "pack_format": format}}),
            Self::V26_3 => {
                json!({"pack": {"description": description, "min_format": format, "max_format": format}})
            }
        }
    }

    /// The key that says which function an object is.
    pub(crate) fn function_key(self) -> &'static str {
        match self {
            Self::V1_21_1 => "function",
            Self::V26_3 => "type",
        }
    }

    /// The key of an entry's list of functions.
    pub(crate) fn functions_key(self) -> &'static str {
        match self {
            Self::V1_21_1 => "functions",
            Self::V26_3 => "modifier",
        }
    }

    /// The key that says which condition an object is.
    pub(crate) fn condition_key(self) -> &'static str {
        match self {
            Self::V1_21_1 => "condition",
            Self::V26_3 => "type",
        }
    }

    pub(crate) fn set_condition(self, entry: &mut Value, condition: Value) {
        match self {
            Self::V1_21_1 => entry["conditions"] = json!([condition]),
            Self::V26_3 => entry["condition"] = condition,
        }
    }

    pub(crate) fn ingredient(self, id: &str) -> Value {
        match self {
            Self::V1_21_1 => json!({"item": id}),
            Self::V26_3 => json!(id),
        }
    }

    /// A plain text as the value of a component such as `item_name`.
    pub(crate) fn text_in_component(self, text: &str) -> Value {
        let text = json!({"text": text});
        match self {
            Self::V1_21_1 => json!(text.to_string()),
            Self::V26_3 => text,
        }
    }
}

impl FromStr for Game {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = [Self::V1_21_1, Self::V26_3].into_iter().find(|game| game.to_string() == name);
        known.ok_or("expected 1.21.1 or 26.3")
    }
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::V1_21_1 => "1.21.1",
            Self::V26_3 => "26.3",
        })
    }
}
