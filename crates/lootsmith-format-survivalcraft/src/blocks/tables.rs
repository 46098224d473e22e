//! The table of each block, and the cells of a mod that do not change it.

use std::sync::Arc;

use lootsmith_core::model::{Amount, ItemId, Mode, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic, Span};

use super::columns::Field;
use super::drop_rules::{self, DropRule};
use super::{Block, Blocks};
use crate::builder::{BlockValue, Builder, Condition, NewTable, group, unknown, unknown_class, with_chance};
use crate::context::Context;
use crate::syntax::{Piece, numbers};

const AIR: &str = "AirBlock";
const MOST_COUNT: f64 = i32::MAX as f64;

/// What `DefaultDropContent` says.
enum Content<'a> {
    Nothing,
    Class(Piece<'a>),
    Unknown(Arc<Row>),
}

struct TableOf<'a, 'b> {
    class: &'a str,
    block: &'b Block<'a>,
    blocks: &'b Blocks<'a>,
    builder: &'b mut Builder,
}

impl Blocks<'_> {
    pub fn add_tables(&self, builder: &mut Builder, context: &mut Context) {
        for (class, block) in &self.by_class {
            // Without the game's data, any class may be one of its own.
            let may_be_vanilla = block.is_vanilla || !self.has_base;
            let rule = if may_be_vanilla {
                drop_rules::of_vanilla_class(class, context.game)
            } else {
                DropRule::Columns
            };
            let mut table = TableOf { class, block, blocks: self, builder };
            if self.has_base {
                table.check_cells(rule, context);
            }
            let assumption = match rule {
                DropRule::ColumnsUnlessPainted => Some("the block is not painted"),
                DropRule::TallGrass => Some("the grass is grown; small grass drops nothing"),
                _ if !may_be_vanilla => Some("the block's class in the DLL does not set its own drops"),
                _ => None,
            };
            let rows = table.rows(rule);
            builder.add_table(NewTable {
                name: format!("block/{class}"),
                origin: block.origin,
                rows,
                assumption,
            });
        }
    }
}

impl<'a> TableOf<'a, '_> {
    fn rows(&mut self, rule: DropRule) -> Vec<Arc<Row>> {
        let origin = self.block.origin;
        if self.block.is_doubtful {
            return vec![unknown_class(origin, self.class)];
        }
        let mut rows = match rule {
            DropRule::Columns | DropRule::ColumnsUnlessPainted => self.by_columns(),
            DropRule::StickOrColumns(chance) => {
                let otherwise = self.by_columns();
                self.stick_or(chance, otherwise)
            }
            DropRule::StickOrOne(chance) => {
                let otherwise = self.content_rows(None);
                self.stick_or(chance, otherwise)
            }
            DropRule::TallGrass => {
                vec![Arc::new(Row::new(origin, Source::Item(self.item(self.class, origin))))]
            }
            DropRule::InCode => {
                vec![unknown(origin, format!("the drops of {}, which are in the game's code", self.class))]
            }
        };
        if !self.blocks.has_base {
            rows.push(unknown(origin, "the game's own row for this block, if it has one"));
        } else if !self.block.is_vanilla && self.block.get(Field::DropContent).is_none() {
            rows.push(unknown(origin, format!("the drops that the DLL may give {}", self.class)));
        }
        rows.extend(
            self.block
                .doubt
                .map(|doubt| unknown(doubt, "whether the game reads the cells after this unknown name")),
        );
        rows
    }

    fn by_columns(&mut self) -> Vec<Arc<Row>> {
        let mut rows = self.content_rows(self.block.get(Field::DropCount));
        if let Some(count) = self.block.get(Field::ExperienceCount) {
            let experience = self.item("ExperienceBlock", count.span);
            self.builder.editable.add_block_count(count.span, count);
            rows.extend(count_rows(experience, count, count.span));
        }
        let Some(level) = self.block.get(Field::RequiredToolLevel).filter(|_| !rows.is_empty()) else {
            return rows;
        };
        match numbers::int(level.text) {
            Some(..=0) => rows,
            Some(required) => {
                vec![self.builder.when(Condition::ToolLevelAtLeast(required), level.span, rows)]
            }
            None => vec![index_in_code(level)],
        }
    }

    /// Without a count, one drops.
    fn content_rows(&mut self, count: Option<Piece<'_>>) -> Vec<Arc<Row>> {
        match self.content() {
            Content::Nothing => Vec::new(),
            Content::Unknown(row) => vec![row],
            Content::Class(class) => {
                let item = self.item(class.text, class.span);
                let Some(count) = count else {
                    return count_rows(item, Piece { text: "1", span: class.span }, class.span);
                };
                // The later cell is the one that a mod changed.
                let origin = if count.span.file > class.span.file { count.span } else { class.span };
                self.builder.editable.add_block_count(origin, count);
                count_rows(item, count, origin)
            }
        }
    }

    fn content(&self) -> Content<'a> {
        let Some(cell) = self.block.get(Field::DropContent) else { return Content::Nothing };
        let class = match cell.text.strip_prefix('#') {
            Some("") => Piece { text: self.class, span: cell.span },
            Some(_) => cell.rest(1),
            None if numbers::int(cell.text) == Some(0) => return Content::Nothing,
            None => return Content::Unknown(index_in_code(cell)),
        };
        if class.text == AIR {
            Content::Nothing
        } else if self
            .blocks
            .by_class
            .get(class.text)
            .map_or(!self.blocks.has_base, |block| !block.is_doubtful)
        {
            Content::Class(class)
        } else {
            Content::Unknown(unknown_class(class.span, class.text))
        }
    }

    fn stick_or(&mut self, chance: f64, otherwise: Vec<Arc<Row>>) -> Vec<Arc<Row>> {
        let origin = self.block.origin;
        let stick = with_chance(Row::new(origin, Source::Item(self.item("StickBlock", origin))), chance);
        vec![Arc::new(group(
            Mode::First,
            origin,
            vec![stick, Arc::new(group(Mode::Each, origin, otherwise))],
        ))]
    }

    fn item(&mut self, class: &str, origin: Span) -> ItemId {
        self.builder.item(BlockValue { class, data: 0 }, origin)
    }

    fn check_cells(&self, rule: DropRule, context: &mut Context) {
        let of_mod = |field| self.block.get(field).filter(|cell| context.is_in_mod(cell.span));
        let ignored_fields: &[Field] = match rule {
            DropRule::InCode | DropRule::TallGrass => {
                &[Field::DropContent, Field::DropCount, Field::ExperienceCount, Field::RequiredToolLevel]
            }
            DropRule::StickOrOne(_) => &[Field::DropCount, Field::ExperienceCount, Field::RequiredToolLevel],
            _ => &[],
        };
        // Many rows have a count of 1 only because they were copied.
        let is_meant =
            |count: &Piece<'_>| numbers::float(count.text).is_some_and(|count| count > 0.0 && count != 1.0);
        let is_unusable = |count: &Piece<'_>| {
            numbers::float(count.text).is_some_and(|count| !(0.0..=MOST_COUNT).contains(&count))
        };
        if let Some(count) =
            [Field::DropCount, Field::ExperienceCount].into_iter().filter_map(of_mod).find(is_unusable)
        {
            let warning =
                Diagnostic::warning(Code::OutOfRange, count.span, "the game cannot drop this count");
            context.report(warning.help("write a number from 0, such as 1 or 2.5"));
        } else if let Some(cell) = ignored_fields.iter().find_map(|field| of_mod(*field)) {
            let verb = if rule == DropRule::InCode { "may do" } else { "does" };
            let message =
                format!("the drops of {} are in the game's code, so this cell {verb} nothing", self.class);
            context.report(
                Diagnostic::warning(Code::IgnoredDrop, cell.span, message)
                    .help("only a DLL can be sure to change them"),
            );
        } else if let Some(count) = of_mod(Field::DropCount).filter(is_meant)
            && matches!(self.content(), Content::Nothing)
        {
            let unless = if self.block.is_vanilla { "" } else { "unless its class reads it, " };
            let message = format!(
                "{} has no DefaultDropContent to drop, so {unless}this count does nothing",
                self.class
            );
            let help = "set DefaultDropContent to \"#\" for the block itself, or to \"#\" and a class name";
            context.report(Diagnostic::warning(Code::IgnoredDrop, count.span, message).help(help));
        }
    }
}

/// The whole part of the count, and one more with the chance of its fraction.
fn count_rows(item: ItemId, count: Piece<'_>, origin: Span) -> Vec<Arc<Row>> {
    let Some(number) = numbers::float(count.text) else { return vec![index_in_code(count)] };
    if number.is_nan() || number > MOST_COUNT {
        return vec![unknown(count.span, "what the game does with a count that is too large for it")];
    }
    let mut rows = Vec::new();
    if number >= 1.0 {
        let mut row = Row::new(origin, Source::Item(item));
        row.count = Amount::Range(number as u64, number as u64);
        rows.push(Arc::new(row));
    }
    if number.fract() > 0.0 {
        rows.push(with_chance(Row::new(origin, Source::Item(item)), number.fract()));
    }
    rows
}

fn index_in_code(cell: Piece<'_>) -> Arc<Row> {
    unknown(
        cell.span,
        format!("what {} stands for, since the indices of blocks are in the game's code", cell.quoted()),
    )
}
