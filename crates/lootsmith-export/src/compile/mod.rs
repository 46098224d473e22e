//! Compiles a plan, which is a table at one set of inputs, into loot. It follows the same rules as rolling.
//!
//! The game remembers nothing from one pool to the next, but `once` does. So a row compiles to one **outcome** for
//! each set of `once` rows that it may leave chosen: the chance of that set, and the loot given that set. The next row
//! is compiled once for each outcome. Only the sets that a later row can tell apart are kept apart, so most rows have
//! one outcome.
//!
//! - `outcomes` mixes and chains outcomes, and `slots` finds the `once` rows that each row can reach.
//! - `rows` runs a row, `rolls` repeats its source, and `groups` and `distinct` choose among rows.
//! - `scripts` lists the endings of scripts, hooks and formulas, and `properties` those of `properties` and `with`.
//! - `memory` keeps the outcomes of tables from one plan to the next.

mod distinct;
mod groups;
mod memory;
mod outcomes;
mod properties;
mod rolls;
mod rows;
mod scripts;
mod slots;

use std::rc::Rc;

use lootsmith_core::model::{Fault, TableId, WholeRange};
use lootsmith_core::odds::Branches;
use lootsmith_core::plan::{NodeId, Plan};
use lootsmith_diagnostics::{Code, Span};
use rustc_hash::FxHashMap;

use crate::loot::{LootId, Store, TooMany};
pub(crate) use memory::{InputsByTable, Memory};
use outcomes::Outcomes;
use slots::Slots;

/// An open-ended loop is cut where less than this chance is left.
pub(crate) const CUT: f64 = 1e-9;

pub(crate) struct Compiled {
    pub loot: LootId,
    /// Whether an open-ended loop was cut.
    pub is_cut: bool,
}

/// The work must end before the store has made `step_limit` steps.
pub(crate) fn compile(
    plan: &Plan,
    branches: &Branches<'_>,
    store: &mut Store,
    memory: &mut Memory<'_>,
    step_limit: u64,
) -> Result<Compiled, Box<Fault>> {
    let mut compiler = Compiler {
        plan,
        branches,
        store,
        memory,
        step_limit,
        touched: vec![None; plan.nodes.len()],
        active_tables: Vec::new(),
        runs: FxHashMap::default(),
        repeats: FxHashMap::default(),
        is_cut: false,
    };
    let origin = plan.model().tables[plan.table].origin;
    match compiler.table(plan.table, origin, &Place::default()) {
        Ok(outcomes) => Ok(Compiled { loot: outcomes[0].loot, is_cut: compiler.is_cut }),
        Err(Stop::Fault(fault)) => Err(fault),
        Err(Stop::TooMany) => Err(too_much_work(origin)),
    }
}

struct Compiler<'a, 'm> {
    plan: &'a Plan,
    branches: &'a Branches<'a>,
    store: &'a mut Store,
    memory: &'a mut Memory<'m>,
    step_limit: u64,
    /// By node, once it is known.
    touched: Vec<Option<Rc<Slots>>>,
    /// The tables being compiled, outermost first.
    active_tables: Vec<TableId>,
    runs: FxHashMap<(NodeId, Place), Outcomes>,
    repeats: FxHashMap<(NodeId, WholeRange, Place), Outcomes>,
    is_cut: bool,
}

/// All that the outcomes of a row depend on, besides the row.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Place {
    /// The `once` rows that have been chosen.
    chosen: Slots,
    /// The `once` rows that something later may test.
    live: Slots,
    usage: Usage,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Usage {
    /// Nothing sees the order of the drops.
    #[default]
    Drops,
    /// A hook or a `with` goes through the drops in order.
    OrderedDrops,
    /// The row is under `with`.
    Properties,
}

enum Stop {
    /// The nearest row that knows the cause turns this into a fault.
    TooMany,
    Fault(Box<Fault>),
}

type Attempt<T> = Result<T, Stop>;

impl Stop {
    fn explain(self, origin: Span, message: &str, help: &'static str) -> Self {
        match self {
            Self::TooMany => Fault::new(Code::NotExportable, origin, message).help(help).into(),
            fault => fault,
        }
    }
}

impl From<TooMany> for Stop {
    fn from(_: TooMany) -> Self {
        Self::TooMany
    }
}

impl From<Box<Fault>> for Stop {
    fn from(fault: Box<Fault>) -> Self {
        Self::Fault(fault)
    }
}

impl Compiler<'_, '_> {
    /// The limit is for the whole table, so no single row is blamed.
    fn spend(&mut self, steps: usize) -> Attempt<()> {
        self.store.steps += steps as u64;
        let origin = self.plan.model().tables[self.plan.table].origin;
        self.store.check_steps(self.step_limit).map_err(|TooMany| too_much_work(origin).into())
    }
}

fn too_much_work(origin: Span) -> Box<Fault> {
    Fault::new(Code::NotExportable, origin, "this table has too many branches for a data pack").help(
        "give some of its inputs one value with --set, or use fewer \"once\" rows, hooks and properties",
    )
}
