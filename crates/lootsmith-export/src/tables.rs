//! Compiles each table at every point of its inputs, and joins the results into one loot for the table.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::model::{Fault, ItemId, Model, Reach, TableId};
use lootsmith_core::odds::{Branches, Calculator};
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use rustc_hash::FxHashSet;

use crate::compile::{InputsByTable, Memory, compile};
use crate::inputs::Grid;
use crate::loot::{Loot, LootId, Rewritten, Store};
use crate::{Options, refusals};

/// The work for one table at all its points. It takes some seconds.
const MOST_STEPS: u64 = 30_000_000;
/// The most entries that one table may add to the data pack.
const MOST_ENTRIES: usize = 100_000;
/// The game reads a count as a 32-bit float, which holds every whole number up to here.
const MOST_COUNT: u64 = 1 << 24;

pub(crate) struct ExportedTable {
    pub id: TableId,
    pub grid: Grid,
    pub loot: LootId,
    /// Whether an open-ended loop was cut.
    pub is_cut: bool,
}

pub(crate) struct Tables {
    pub store: Store,
    pub list: Vec<ExportedTable>,
    /// Those that can drop.
    pub items: BTreeSet<ItemId>,
}

struct Draft {
    grid: Grid,
    by_point: Vec<LootId>,
    is_cut: bool,
}

/// The tables that are refused are left out.
pub(crate) fn compile_all(calculator: &Calculator, options: &Options, found: &mut Vec<Diagnostic>) -> Tables {
    let model = calculator.model();
    let mut store = Store::new();
    let mut drafts = BTreeMap::new();
    let inputs_by_table = inputs_by_table(model, options);
    for table in model.tables.ids() {
        let reach = Reach::of_form(model, table, options.at);
        if reach.gives_only_properties() {
            continue;
        }
        let grid = Grid::new(model, table, &reach, options, found);
        let Some(grid) = grid.filter(|_| !refusals::is_refused(&reach)) else { continue };
        match draft(calculator, table, grid, &mut store, Memory::new(&inputs_by_table)) {
            Ok(draft) => {
                drafts.insert(table, draft);
            }
            // The tables that roll a refused one would say the same again.
            Err(refusal) if found.iter().any(|known| known.is_error() && known.span == refusal.origin) => {}
            Err(refusal) => found.push(Diagnostic::from(&*refusal)),
        }
    }
    let loots: Vec<_> = drafts.values().map(|draft| join(draft, &drafts, &mut store)).collect();
    let mut tables = Tables { store, list: Vec::new(), items: BTreeSet::new() };
    let mut seen = FxHashSet::default();
    for ((id, draft), loot) in drafts.into_iter().zip(loots) {
        let table = ExportedTable { id, grid: draft.grid, loot, is_cut: draft.is_cut };
        found.extend(tables.inspect(model, &table, &mut seen));
        tables.list.push(table);
    }
    tables
}

fn inputs_by_table(model: &Model, options: &Options) -> InputsByTable {
    let inputs_of = |table| {
        let names = Reach::of_form(model, table, options.at).reads;
        names.iter().filter_map(|name| model.inputs.find(name)).collect()
    };
    model.tables.ids().map(|table| (table, inputs_of(table))).collect()
}

fn draft(
    calculator: &Calculator,
    table: TableId,
    grid: Grid,
    store: &mut Store,
    mut memory: Memory<'_>,
) -> Result<Draft, Box<Fault>> {
    let model = calculator.model();
    let branches = Branches::new(calculator);
    let step_limit = store.steps + MOST_STEPS;
    let mut by_point = Vec::new();
    let mut is_cut = false;
    for point in 0..grid.point_count() {
        let plan = grid.scenario_at(model, point).bind(model, table);
        store.steps += plan.nodes.len() as u64;
        let compiled = compile(&plan, &branches, store, &mut memory, step_limit).map_err(|mut fault| {
            if fault.code != Code::NotExportable {
                fault.message += &grid.describe(model, point);
            }
            fault
        })?;
        is_cut |= compiled.is_cut;
        by_point.push(match *store.get(compiled.loot) {
            Loot::Table { loot, .. } => loot,
            _ => compiled.loot,
        });
    }
    Ok(Draft { grid, by_point, is_cut })
}

fn join(draft: &Draft, drafts: &BTreeMap<TableId, Draft>, store: &mut Store) -> LootId {
    let mut by_point = Vec::new();
    for (point, loot) in draft.by_point.iter().enumerate() {
        let exported_loot = |table| {
            let other = drafts.get(&table)?;
            Some(other.by_point[draft.grid.same_point_in(&other.grid, point)?])
        };
        by_point.push(with_references(*loot, &exported_loot, &mut Rewritten::default(), store));
    }
    store.switch(&draft.grid.axes, &by_point)
}

/// A table that gives the same here as it does alone is rolled by its name. Any other is written out.
fn with_references(
    id: LootId,
    exported_loot: &impl Fn(TableId) -> Option<LootId>,
    done: &mut Rewritten,
    store: &mut Store,
) -> LootId {
    if let Some(copy) = done.get(&id) {
        return *copy;
    }
    let copy = match &*store.get(id) {
        &Loot::Table { table, loot } if exported_loot(table) == Some(loot) => {
            store.add(Loot::Reference(table))
        }
        loot => {
            let mut children = loot.children();
            for child in &mut children {
                *child = with_references(*child, exported_loot, done, store);
            }
            store.with_children(id, &children)
        }
    };
    done.insert(id, copy);
    copy
}

impl Tables {
    /// Notes the items of a table, and refuses one that is too large. `seen` has the nodes of earlier tables.
    fn inspect(
        &mut self,
        model: &Model,
        table: &ExportedTable,
        seen: &mut FxHashSet<LootId>,
    ) -> Option<Diagnostic> {
        let mut pending = vec![table.loot];
        let mut entries = 0;
        let mut largest_count = 0;
        while let Some(id) = pending.pop() {
            entries += 1;
            if !seen.insert(id) {
                continue;
            }
            let loot = self.store.get(id);
            if let Loot::Stack(stack) = &*loot {
                self.items.insert(stack.item);
                largest_count = largest_count.max(stack.count.max);
            }
            pending.extend(loot.children());
        }
        let refuse = |problem: String, help| refuse_table(model, table.id, &problem).help(help);
        if largest_count > MOST_COUNT {
            let problem = format!(
                "it can drop a stack of {}, and the game counts exactly only to {}",
                grouped(largest_count),
                grouped(MOST_COUNT)
            );
            return Some(refuse(problem, "lower its counts"));
        }
        let problem = format!("it needs more than {} entries", grouped(MOST_ENTRIES as u64));
        (entries > MOST_ENTRIES).then(|| refuse(problem, SIMPLIFY))
    }
}

pub(crate) const SIMPLIFY: &str = "give some of its inputs one value with --set, or use fewer distinct rolls, \"once\" rows, hooks and properties";

pub(crate) fn refuse_table(model: &Model, table: TableId, problem: &str) -> Diagnostic {
    let message = format!("the table {} cannot be exported: {problem}", quoted(model.tables.name(table)));
    Diagnostic::error(Code::NotExportable, model.tables[table].origin, message)
}
