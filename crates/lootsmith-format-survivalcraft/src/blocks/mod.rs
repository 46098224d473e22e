//! Blocks. Every item is a block, and every block is a class in code. A CSV only sets the fields of classes.
//!
//! - `classes` decides which classes exist, and `names` finds them for recipes and loot.
//! - `sheet` applies one file, by the `columns` in its `header`.
//! - `drop_rules` says how each block drops, and `tables` turns that into rows.

mod classes;
mod columns;
mod drop_rules;
mod header;
mod names;
mod sheet;
mod tables;

use lootsmith_core::model::Item;
use lootsmith_diagnostics::{Code, Help, Span, is_one_typo};

use crate::FxIndexMap;
use crate::builder::Builder;
use crate::context::{Context, fatal};
use crate::database::Database;
use crate::inventory::Texts;
use crate::syntax::{Piece, numbers};
use columns::Field;
pub(crate) use names::{Found, Loss};

/// The most heat that a fuel of the game gives.
const USUAL_FUEL_HEAT: f64 = 2.0;

pub(crate) struct Blocks<'a> {
    by_class: FxIndexMap<&'a str, Block<'a>>,
    classes_by_crafting_id: FxIndexMap<&'a str, Vec<&'a str>>,
    /// Each of the game's crafting ids that a mod replaced, with the cell that did so.
    replaced_ids: FxIndexMap<&'a str, Span>,
    has_base: bool,
    /// Whether a mod describes a block of its own, and so must have a DLL.
    has_new_classes: bool,
}

#[derive(Default)]
struct Block<'a> {
    /// The class in its first row.
    origin: Span,
    is_vanilla: bool,
    /// Whether there is reason to think that its class does not exist. The game then skips its rows.
    is_doubtful: bool,
    /// By [`Field`], the last cell that changed it.
    cells: [Option<Piece<'a>>; Field::COUNT],
    /// A cell that ends its file unless a DLL has a name, before a row of this block.
    doubt: Option<Span>,
}

impl<'a> Block<'a> {
    fn get(&self, field: Field) -> Option<Piece<'a>> {
        self.cells[field as usize]
    }

    fn text(&self, field: Field) -> Option<&'a str> {
        self.get(field).map(|cell| cell.text)
    }
}

impl<'a> Blocks<'a> {
    pub fn read(texts: &'a Texts, context: &mut Context) -> Self {
        let base = texts.base.as_deref().map(|text| header::usable_lines(text, context));
        let of_mods: Vec<_> = texts.of_mods.iter().map(|text| header::usable_lines(text, context)).collect();
        let mut blocks = Self {
            by_class: FxIndexMap::default(),
            classes_by_crafting_id: FxIndexMap::default(),
            replaced_ids: FxIndexMap::default(),
            has_base: base.is_some(),
            has_new_classes: false,
        };
        let base = base.unwrap_or_default();
        let base_header = base.first().map_or(&[][..], |header| &header.cells);

        blocks.add_vanilla_classes(&base);
        sheet::apply(&base, base_header, &mut blocks, context);
        blocks.add_classes_of_mods(&of_mods, context);
        for lines in &of_mods {
            sheet::apply(lines, base_header, &mut blocks, context);
        }
        for (class, block) in &blocks.by_class {
            if let Some(id) = block.text(Field::CraftingId) {
                blocks.classes_by_crafting_id.entry(id).or_default().push(class);
            }
        }
        blocks
    }

    pub fn add_items(&self, builder: &mut Builder) {
        for (class, block) in &self.by_class {
            let max_stack = block.text(Field::MaxStacking).and_then(numbers::int);
            let item = Item {
                origin: block.origin,
                name: block.text(Field::DisplayName).map(str::to_owned),
                kind: block.text(Field::Category).map(str::to_owned),
                max_stack: max_stack.and_then(|size| size.try_into().ok()),
                ..Item::default()
            };
            let item = builder.model.items.insert(class, item);
            if self.has_base && !block.is_vanilla {
                builder.items_of_mods.insert(item);
            }
        }
    }

    pub fn hottest_fuel(&self) -> f64 {
        let heats = self.by_class.values().filter_map(|block| numbers::float(block.text(Field::FuelHeat)?));
        heats.fold(if self.has_base { 0.0 } else { USUAL_FUEL_HEAT }, f64::max)
    }

    pub fn check_behaviors(&self, database: &Database<'_>, context: &mut Context) {
        let Some(subsystems) = database.subsystem_names() else { return };
        let cells = self
            .by_class
            .values()
            .filter(|block| !block.is_doubtful)
            .filter_map(|block| block.get(Field::Behaviors));
        for name in
            cells.flat_map(|cell| cell.split(',')).filter(|name| !name.text.is_empty()).map(Piece::trim)
        {
            if subsystems.contains(name.text) {
                continue;
            }
            let fault = format!("the project has no subsystem {}", name.quoted());
            let meant = context.suggester.closest(name.text, subsystems.iter().copied());
            let diagnostic =
                if meant.is_some_and(|meant| is_one_typo(name.text, meant)) && !context.lacks_dependency {
                    fatal(Code::UnknownName, name.span, &fault)
                } else {
                    context.fatal_unless_newer(Code::UnknownName, name.span, &fault)
                };
            let help = "add a MemberSubsystemTemplate of this name to the ProjectTemplate, in an .xdb";
            context.report(diagnostic.help(Help::suggest_or(meant, help)));
        }
    }
}
