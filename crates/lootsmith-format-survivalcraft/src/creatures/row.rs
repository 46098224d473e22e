//! One row of loot: `Class[:data];min;max[;chance]`.

use std::sync::Arc;

use lootsmith_core::model::{Amount, Row, Source};
use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, is_one_typo};

use crate::blocks::{Blocks, Found, Loss};
use crate::builder::{Builder, unknown_class, with_chance};
use crate::context::Context;
use crate::database::Object;
use crate::syntax::Piece;
use crate::syntax::numbers::{self, ValueType};

pub(super) const CANNOT_BE_CREATED: &str = "the creature cannot be created";
const NO_DROP: Loss =
    Loss { severity: Severity::Warning, outcome: "this row drops nothing, and the game logs nothing" };

pub(super) fn looks_like_a_row(value: Piece<'_>) -> bool {
    let narrowed = value.narrowed();
    let mut fields = narrowed.split(';');
    fields.next().is_some_and(|class| class.starts_with(char::is_alphabetic))
        && fields.next().and_then(numbers::float).is_some()
}

/// `None` if it drops nothing.
pub(super) fn read_parameter(
    parameter: &Object<'_>,
    blocks: &Blocks<'_>,
    builder: &mut Builder,
    context: &mut Context,
) -> Option<Arc<Row>> {
    let type_name = parameter.xml.get("Type");
    if type_name.is_none_or(|name| !matches!(name.text, "string" | "System.String")) {
        let message = format!("a row of loot must be a Parameter of the type string; {CANNOT_BE_CREATED}");
        let error = Diagnostic::error(
            Code::WrongType,
            type_name.map_or(parameter.origin(), |name| name.span),
            message,
        );
        // A misspelt type is fatal, and has been reported.
        if type_name.is_none_or(|name| !is_one_typo(name.text, "string")) {
            context.report(error.help("write Type=\"string\""));
        }
        return None;
    }
    read(parameter.xml.get("Value")?, blocks, builder, context)
}

pub(super) fn read(
    value: Piece<'_>,
    blocks: &Blocks<'_>,
    builder: &mut Builder,
    context: &mut Context,
) -> Option<Arc<Row>> {
    let fields = value.split(';');
    if fields.len() < 3 {
        context.report(too_few_fields(value, &fields));
        return None;
    }
    if fields.iter().take(4).any(|field| field.text.contains('；')) {
        let warning = NO_DROP.certain(Code::Syntax, value.span, "the full-width \"；\" separates no fields");
        context.report(value.replace_with(&value.narrowed(), warning));
        return None;
    }
    // All the fields are read, so that each fault is reported.
    let block = blocks.find_value(fields[0], NO_DROP, context);
    let min = read_count(fields[1], context);
    let max = read_count(fields[2], context);
    let chance = fields.get(3).map_or(Some(1.0), |chance| read_chance(*chance, fields.len() == 4, context));

    let counts = counts(min?, max?, &fields[1..3], context);
    let positive_counts = counts.max - counts.min.max(1) + 1;
    let chance = chance?.min(1.0) * positive_counts as f64 / (counts.max - counts.min + 1) as f64;
    if positive_counts <= 0 || chance <= 0.0 {
        return None;
    }
    match block {
        Found::Yes(block) if block.class != "AirBlock" => {
            let mut row = Row::new(value.span, Source::Item(builder.named_item(block, fields[0].span)));
            row.count = Amount::Range(counts.min.max(1) as u64, counts.max as u64);
            builder.editable.add_creature_row(value);
            Some(with_chance(row, chance))
        }
        Found::Maybe(block) => Some(unknown_class(fields[0].span, block.class)),
        Found::Yes(_) | Found::No => None,
    }
}

fn too_few_fields(value: Piece<'_>, fields: &[Piece<'_>]) -> Diagnostic {
    let narrowed = value.narrowed();
    let is_row = |text: &str| text.split(';').skip(1).take(2).filter_map(numbers::int).count() == 2;
    let error =
        |fault: &str| Diagnostic::error(Code::Syntax, value.span, format!("{fault}; {CANNOT_BE_CREATED}"));
    if is_row(&narrowed) {
        return value.replace_with(
            &narrowed,
            error("the full-width \"；\" separates no fields, so this row has too few"),
        );
    }
    let error = error("a row of loot needs a class, a minimum and a maximum, with \";\" between");
    match fields {
        [_] if is_row(&narrowed.replace(',', ";")) => {
            error.help(format!("write \"{}\"", narrowed.replace(',', ";")))
        }
        [class, count] if numbers::int(count.text).is_some() => {
            error.help(format!("write \"{0};{1};{1}\"", class.text, count.text))
        }
        _ => error.help("write it like \"FurBlock;1;3\", or with a chance, like \"FurBlock;1;3;0.5\""),
    }
}

fn read_count(field: Piece<'_>, context: &mut Context) -> Option<i64> {
    let count = numbers::int(field.text);
    if count.is_none() {
        let warning = NO_DROP.certain(
            Code::WrongType,
            field.span,
            &format!("a count must be a whole number, and not {}", field.quoted()),
        );
        context.report(ValueType::Int.advise(field, warning));
    }
    count.map(i64::from)
}

fn read_chance(field: Piece<'_>, is_last: bool, context: &mut Context) -> Option<f64> {
    if field.text.is_empty() && is_last {
        context.report(trailing_separator(field));
        return None;
    }
    let Some(chance) = numbers::float(field.text).filter(|chance| !chance.is_nan()) else {
        let fault = format!("a chance must be a number, and not {}", field.quoted());
        context.report(ValueType::Float.advise(field, NO_DROP.certain(Code::WrongType, field.span, &fault)));
        return None;
    };
    if let Some(mut warning) = numbers::decimal_comma(field) {
        if chance >= 1.0 {
            warning.message += ", and the row always drops";
        }
        context.report(warning);
    } else if !(0.0..=1.0).contains(&chance) {
        let outcome = if chance > 1.0 { "always" } else { "never" };
        let message = format!("a chance is from 0 to 1, so with {} this row {outcome} drops", number(chance));
        let as_share = (2.0..=100.0).contains(&chance).then(|| number(chance / 100.0));
        let help = Help::suggest_or(as_share.as_deref(), "write 0.5 for one in two");
        context.report(Diagnostic::warning(Code::OutOfRange, field.trim().span, message).help(help));
    }
    Some(chance)
}

fn trailing_separator(empty_field: Piece<'_>) -> Diagnostic {
    let fault = "the \";\" at the end starts an empty chance";
    let span = empty_field.span;
    // In a value with an escape, the field has the place of the whole value.
    if span.start != span.end {
        return NO_DROP.certain(Code::WrongType, span, fault).help("remove it");
    }
    let separator = Span { start: span.start - 1, ..span };
    NO_DROP.certain(Code::WrongType, separator, fault).help("remove it").fix(separator, "")
}

/// Both ends are included, and each count between is equally likely.
struct Counts {
    min: i64,
    max: i64,
}

fn counts(min: i64, max: i64, fields: &[Piece<'_>], context: &mut Context) -> Counts {
    if min <= max {
        return Counts { min, max };
    }
    // The game adds a draw times the negative width, and rounds that toward zero.
    let counts = Counts { min: min.min(max + 2), max: min };
    let drawn =
        if counts.min == min { format!("always {min}") } else { format!("from {} to {min}", counts.min) };
    let span = Span { end: fields[1].span.end, ..fields[0].span };
    let message = format!("the minimum is above the maximum, so the game drops {drawn}");
    let both = Piece { text: &format!("{};{}", fields[0].text, fields[1].text), span };
    context.report(
        both.replace_with(&format!("{max};{min}"), Diagnostic::warning(Code::ReversedRange, span, message)),
    );
    counts
}
