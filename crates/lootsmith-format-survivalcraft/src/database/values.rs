//! The `Type` and the `Value` of a parameter. The game has no database if it cannot read one.

use lootsmith_diagnostics::{Code, Diagnostic, Help, closest};

use super::Object;
use crate::context::{Context, fatal};
use crate::syntax::Piece;
use crate::syntax::numbers::{self, ValueType};

/// The short names that mods use most.
const TYPES: [(&str, ValueType); 14] = [
    ("string", ValueType::Text),
    ("int", ValueType::Int),
    ("float", ValueType::Float),
    ("double", ValueType::Float),
    ("bool", ValueType::Bool),
    ("long", ValueType::Long),
    ("byte", ValueType::Int),
    ("Vector2", ValueType::Vector(2)),
    ("Vector3", ValueType::Vector(3)),
    ("Vector4", ValueType::Vector(4)),
    ("Quaternion", ValueType::Vector(4)),
    ("Point2", ValueType::Point(2)),
    ("Point3", ValueType::Point(3)),
    ("Color", ValueType::Color),
];
const RARE_TYPES: [&str; 9] =
    ["char", "sbyte", "short", "ushort", "uint", "ulong", "decimal", "Matrix", "Rectangle"];

pub(super) fn check(object: &Object<'_>, context: &mut Context) {
    let Some(type_name) = object.xml.get("Type").filter(|name| !name.text.is_empty()) else { return };
    let Some(value) = object.xml.get("Value") else {
        let mut error = fatal(
            Code::MissingKey,
            object.origin(),
            &format!("{} has a Type but no Value", object.describe()),
        );
        let is_edit =
            object.xml.element.attributes.iter().any(|attribute| attribute.edited_name(true).is_some());
        // It may merge into an object that is not in the given files.
        if is_edit && (context.may_lack_objects() || context.base_files.is_empty()) {
            return;
        }
        error.help = Some(
            if is_edit { "a new parameter needs Value, and not new-Value" } else { "add Value=\"…\"" }.into(),
        );
        return context.report(error);
    };
    let short_name = type_name.text.strip_prefix("Engine.").unwrap_or(type_name.text);
    let Some((_, value_type)) = TYPES.iter().find(|(name, _)| *name == short_name) else {
        return context.diagnostics.extend(unknown_type(type_name));
    };
    // Unlike a cell of a CSV, such a value may have spaces around it.
    if !value_type.accepts(value.text.trim_ascii()) {
        let fault = format!("a value of the type {} must be {}", type_name.text, value_type.describe());
        context.report(value_type.advise(value, fatal(Code::WrongType, value.span, &fault)));
    } else if *value_type == ValueType::Float {
        context.diagnostics.extend(numbers::decimal_comma(value));
    }
}

/// A name with a namespace may be any class of the game or of a DLL.
fn unknown_type(name: Piece<'_>) -> Option<Diagnostic> {
    if name.text.contains('.') || RARE_TYPES.contains(&name.text) {
        return None;
    }
    let fault = format!("the game has no type {}", name.quoted());
    let meant = match name.text.to_ascii_lowercase().as_str() {
        "integer" | "int32" => Some("int"),
        "boolean" => Some("bool"),
        "str" | "text" => Some("string"),
        "single" | "number" => Some("float"),
        _ => closest(name.text, TYPES.map(|(known, _)| known)),
    };
    Some(match meant {
        Some(meant) if meant.eq_ignore_ascii_case(name.text) => {
            name.replace_with(meant, fatal(Code::UnknownChoice, name.span, &fault))
        }
        Some(meant) => fatal(Code::UnknownChoice, name.span, &fault).help(Help::suggest(meant)),
        None => Diagnostic::warning(
            Code::UnknownChoice,
            name.span,
            format!("{fault}; unless a DLL has it, no world opens"),
        )
        .help("use a type such as string, int, float or bool, or give the class with its namespace"),
    })
}
