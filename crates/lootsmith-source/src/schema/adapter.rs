//! Lets jsonschema validate a [`Document`](crate::json::Document) in place.

use std::borrow::Cow;

use jsonschema::JsonType;
use jsonschema::json::{self as api, NodeIdentity};
use serde_json::{Number, Value};

use crate::json::{Elements, JsonValue, Kind, Member, Members};

pub(super) struct Spanned;

#[derive(Clone, Copy)]
pub(super) enum Instance<'a> {
    Node(JsonValue<'a>),
    Name(&'a str),
}

#[derive(Clone, Copy)]
pub(super) struct Typed<'a>(JsonValue<'a>);

impl api::Json for Spanned {
    type Node<'a> = Instance<'a>;
    type PreparedKey = String;
    type StringBuffer = ();

    const KEYS_PER_LOOKUP: usize = 1000;
    const ACYCLIC: bool = true;

    fn prepare_key(key: &str) -> String {
        key.to_owned()
    }

    fn with_string_node<T>((): &mut (), string: &str, with: impl FnOnce(Instance<'_>) -> T) -> T {
        with(Instance::Name(string))
    }
}

impl<'a> Instance<'a> {
    #[inline]
    fn of_kind(&self, kind: Kind) -> Option<Typed<'a>> {
        match self {
            Self::Node(node) if node.kind() == kind => Some(Typed(*node)),
            _ => None,
        }
    }
}

impl<'a> api::Node<'a, Spanned> for Instance<'a> {
    type Object = Typed<'a>;
    type Array = Typed<'a>;
    type Number = Typed<'a>;

    fn as_object(&self) -> Option<Typed<'a>> {
        self.of_kind(Kind::Object)
    }

    fn as_array(&self) -> Option<Typed<'a>> {
        self.of_kind(Kind::Array)
    }

    fn as_number(&self) -> Option<Typed<'a>> {
        self.of_kind(Kind::Number)
    }

    fn as_string(&self) -> Option<Cow<'a, str>> {
        match self {
            Self::Node(node) => node.str().map(Cow::Borrowed),
            Self::Name(name) => Some(Cow::Borrowed(name)),
        }
    }

    fn as_boolean(&self) -> Option<bool> {
        if let Self::Node(node) = self { node.bool() } else { None }
    }

    fn is_null(&self) -> bool {
        self.json_type() == JsonType::Null
    }

    fn json_type(&self) -> JsonType {
        let Self::Node(node) = self else { return JsonType::String };
        match node.kind() {
            Kind::Null | Kind::Invalid => JsonType::Null,
            Kind::True | Kind::False => JsonType::Boolean,
            Kind::Number => JsonType::Number,
            Kind::String => JsonType::String,
            Kind::Array => JsonType::Array,
            Kind::Object => JsonType::Object,
        }
    }

    fn equals_value(&self, expected: &Value) -> bool {
        match self {
            Self::Node(node) if node.kind() == Kind::Number => node.number() == expected.as_f64(),
            _ => {
                self.as_string().is_some_and(|text| expected.as_str() == Some(&text))
                    || self.as_boolean().is_some_and(|flag| expected.as_bool() == Some(flag))
            }
        }
    }

    /// Errors hold on to this. Ours are written from the document, so a container need not be copied.
    fn to_value(&self) -> Cow<'a, Value> {
        Cow::Owned(match self {
            Self::Name(name) => (*name).into(),
            Self::Node(node) if node.is_object() => Value::Object(serde_json::Map::new()),
            Self::Node(node) if node.is_array() => Value::Array(Vec::new()),
            Self::Node(node) => node.to_value(),
        })
    }

    /// A document is a tree, so there is no cycle to detect and nothing worth remembering.
    fn identity(&self) -> Option<NodeIdentity> {
        None
    }
}

impl<'a> api::Object<'a, Spanned> for Typed<'a> {
    type Node = Instance<'a>;
    type MemberName = &'a str;
    type MembersIter = std::iter::Map<Members<'a>, fn(Member<'a>) -> (&'a str, Instance<'a>)>;

    fn len(&self) -> usize {
        self.0.count()
    }

    fn get(&self, key: &String) -> Option<Instance<'a>> {
        self.0.get(key).map(Instance::Node)
    }

    fn members(&self) -> Self::MembersIter {
        self.0.members().map(|member| (member.name, Instance::Node(member.value)))
    }
}

impl<'a> api::Array<'a, Spanned> for Typed<'a> {
    type Node = Instance<'a>;
    type ElementsIter = std::iter::Map<Elements<'a>, fn(JsonValue<'a>) -> Instance<'a>>;

    fn len(&self) -> usize {
        self.0.count()
    }

    fn elements(&self) -> Self::ElementsIter {
        self.0.elements().map(Instance::Node)
    }
}

impl api::JsonNumber for Typed<'_> {
    fn as_u64(&self) -> Option<u64> {
        self.0.raw().parse().ok()
    }

    fn as_i64(&self) -> Option<i64> {
        self.0.raw().parse().ok()
    }

    fn as_f64(&self) -> Option<f64> {
        self.0.number()
    }

    fn as_str(&self) -> Cow<'_, str> {
        self.0.raw().into()
    }

    fn to_number(&self) -> Cow<'_, Number> {
        Cow::Owned(self.0.raw().parse().unwrap_or_else(|_| 0.into()))
    }

    fn is_integer(&self) -> bool {
        self.0.number().is_some_and(|number| number.fract() == 0.0)
    }
}
