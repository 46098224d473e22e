//! Which classes exist. Each of the game's has a row in its data. Those of a mod are in its DLL, so a mod's row for a
//! new class is believed unless it looks like a mistake.

use lootsmith_diagnostics::{Help, is_one_typo};
use rustc_hash::FxHashSet;

use super::columns::Field;
use super::names::is_class_name;
use super::sheet::ROW_IS_SKIPPED;
use super::{Block, Blocks};
use crate::context::{Context, Dll};
use crate::syntax::{Line, Piece};

/// A row that fills one of these describes a block. Any other only changes one.
const DESCRIBING_FIELDS: [Field; 3] = [Field::CraftingId, Field::Category, Field::DisplayName];

struct NewRow<'a> {
    class: Piece<'a>,
    describes_a_block: bool,
    crafting_id: Option<&'a str>,
}

impl<'a> Blocks<'a> {
    pub(super) fn add_vanilla_classes(&mut self, lines: &[Line<'a>]) {
        for class in lines.iter().skip(1).map(|line| line.cells[0]).filter(|class| is_class_name(class.text))
        {
            self.by_class.entry(class.text).or_insert(Block {
                origin: class.span,
                is_vanilla: true,
                ..Block::default()
            });
        }
    }

    pub(super) fn add_classes_of_mods(&mut self, sheets: &[Vec<Line<'a>>], context: &mut Context) {
        let mut rows: Vec<_> = sheets.iter().flat_map(|lines| new_rows(lines)).collect();
        rows.sort_by_key(|row| !row.describes_a_block);
        let mut reported_files = FxHashSet::default();
        for row in rows {
            let class = row.class;
            if self.by_class.contains_key(class.text) {
                continue;
            }
            let warning = ROW_IS_SKIPPED.unless_dll(
                class,
                &format!("the game has no class {}", class.quoted()),
                context,
            );
            if let Some(meant) = self.mistyped_class(&row, context) {
                context.report(warning.help(Help::suggest(meant)));
                continue;
            }
            let is_believed =
                context.dll == Dll::Shown || (context.dll == Dll::Possible && row.describes_a_block);
            let is_doubtful = !is_believed && self.has_base && !context.lacks_dependency;
            // A package that lacks its DLL would get one warning for each of its rows.
            if is_doubtful && (context.dll != Dll::Absent || reported_files.insert(class.span.file)) {
                context.report(
                    warning.help("a CSV cannot make a block, and only sets the fields of a C# class"),
                );
            }
            self.has_new_classes |= row.describes_a_block;
            self.by_class.insert(class.text, Block { origin: class.span, is_doubtful, ..Block::default() });
        }
    }

    /// A row with a crafting id of its own is never taken for a typo.
    fn mistyped_class(&self, row: &NewRow<'_>, context: &Context) -> Option<&'a str> {
        let name = row.class.text;
        if row.describes_a_block {
            // A mod may number its own kinds of a block.
            if context.dll == Dll::Shown || name.contains(char::is_numeric) {
                return None;
            }
            let has_same_id = |block: &Block<'_>| {
                row.crafting_id.is_none_or(|id| block.text(Field::CraftingId) == Some(id))
            };
            let copies = self
                .by_class
                .iter()
                .take_while(|(_, block)| block.is_vanilla)
                .filter(|(_, block)| has_same_id(block));
            return context
                .suggester
                .closest(name, copies.map(|(class, _)| *class))
                .filter(|meant| is_one_typo(name, meant));
        }
        let meant = self.class_meant_by(name, context)?;
        let is_the_games = self.by_class[meant].is_vanilla;
        let lacks_suffix = meant.strip_suffix("Block").is_some_and(|stem| stem.eq_ignore_ascii_case(name));
        (is_the_games && (lacks_suffix || is_one_typo(name, meant))).then_some(meant)
    }
}

fn new_rows<'a>(lines: &[Line<'a>]) -> Vec<NewRow<'a>> {
    let Some((header, rows)) = lines.split_first() else { return Vec::new() };
    let column_of = |field| header.cells.iter().position(|name| Field::of_column(name.text) == Some(field));
    let describing_columns = DESCRIBING_FIELDS.map(column_of);
    let id_column = column_of(Field::CraftingId);
    let new_row = |line: &Line<'a>| {
        let filled =
            |column: Option<usize>| Some(line.cells.get(column?)?.text).filter(|text| !text.is_empty());
        NewRow {
            class: line.cells[0],
            describes_a_block: describing_columns.into_iter().any(|column| filled(column).is_some()),
            crafting_id: filled(id_column),
        }
    };
    rows.iter()
        .filter(|line| line.cells.len() > 1 && is_class_name(line.cells[0].text))
        .map(new_row)
        .collect()
}
