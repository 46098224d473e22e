//! The values at which a table is compiled, and how the game tests each input.

mod axis;
mod doubts;
mod table_types;
mod test;

use lootsmith_core::Scenario;
use lootsmith_core::model::{InputId, Model, Reach, TableId};
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::Options;
use table_types::table_type;

pub(crate) use axis::{Axis, value_of};
pub(crate) use table_types::{GENERIC, container_slots};
pub use test::Test;

/// The most combinations of values for one table.
const MOST_POINTS: usize = 20_000;

/// All the combinations of values for one table. Each is a **point**, and the points are numbered.
pub(crate) struct Grid {
    pub table_type: String,
    pub axes: Vec<Axis>,
    /// With the inputs that are fixed.
    start: Scenario,
}

impl Grid {
    /// `None` after a refusal.
    pub fn new(
        model: &Model,
        table: TableId,
        reach: &Reach,
        options: &Options,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut grid =
            Self { table_type: table_type(model, table), axes: Vec::new(), start: Scenario::new(model) };
        grid.start.at = options.at;
        for (input, value) in &options.fixed {
            grid.start.inputs.set(*input, value.clone());
        }
        let mut is_refused = false;
        for (input, name, _) in model.inputs.iter() {
            if !reach.reads.contains(name) || options.fixed.contains_key(&input) {
                continue;
            }
            let test = Test::of_input(name, &grid.table_type);
            let lack = test.lack(&grid.table_type, options.game.pack_format());
            match (Axis::new(model, input, test.clone()), lack) {
                (Ok(axis), None) => grid.axes.push(axis),
                (Err(refusal), None) => {
                    found.push(Diagnostic::from(&*refusal));
                    is_refused = true;
                }
                (axis, Some(lack)) => {
                    if let Ok(axis) = axis
                        && !matches!(test, Test::Score { .. })
                    {
                        grid.start.inputs.set(input, axis.value(model, axis.absent));
                    }
                    found.push(grid.missing_context(model, table, input, lack));
                }
            }
        }
        // The first axis is tested first, and the tests of the others are repeated for each of its cases.
        grid.axes.sort_by_key(|axis| axis.steps.len());
        if grid.point_count() > MOST_POINTS {
            found.push(grid.too_many_points(model, table));
            return None;
        }
        grid.find_doubts(model, table, reach, found);
        (!is_refused).then_some(grid)
    }

    pub fn point_count(&self) -> usize {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.steps.len()))
    }

    /// The step of each axis at a point. The last axis changes fastest.
    pub fn steps_at(&self, mut point: usize) -> Vec<usize> {
        let mut steps = vec![0; self.axes.len()];
        for (step, axis) in steps.iter_mut().zip(&self.axes).rev() {
            *step = point % axis.steps.len();
            point /= axis.steps.len();
        }
        steps
    }

    /// The point of another grid that has the same values. `None` unless this grid has all its axes.
    pub fn same_point_in(&self, other: &Self, point: usize) -> Option<usize> {
        let steps = self.steps_at(point);
        let mut other_point = 0;
        for axis in &other.axes {
            let position = self.axes.iter().position(|own| own == axis)?;
            other_point = other_point * axis.steps.len() + steps[position];
        }
        Some(other_point)
    }

    pub fn scenario_at(&self, model: &Model, point: usize) -> Scenario {
        let mut scenario = self.start.clone();
        for (axis, step) in self.axes.iter().zip(self.steps_at(point)) {
            scenario.inputs.set(axis.input, axis.value(model, step));
        }
        scenario
    }

    /// Such as ` (at luck = 2, depth = 5)`. It is empty if there are no axes.
    pub fn describe(&self, model: &Model, point: usize) -> String {
        let describe = |(axis, step): (&Axis, usize)| {
            format!("{} = {}", model.inputs.name(axis.input), axis.value(model, step))
        };
        let values: Vec<_> = self.axes.iter().zip(self.steps_at(point)).map(describe).collect();
        if values.is_empty() { String::new() } else { format!(" (at {})", values.join(", ")) }
    }

    /// A mob that no player killed has no killer, and so none of a killer's luck or scores.
    pub fn can_happen(&self, point: usize) -> bool {
        let steps = || self.axes.iter().zip(self.steps_at(point));
        let has_no_killer =
            steps().any(|(axis, step)| axis.test == Test::KilledByPlayer && axis.steps[step] == 0);
        let needs_killer = |axis: &Axis| matches!(axis.test, Test::Luck | Test::Score { .. });
        let uses_killer = steps().any(|(axis, step)| needs_killer(axis) && step != axis.absent);
        !(self.table_type == "entity" && has_no_killer && uses_killer)
    }

    fn missing_context(&self, model: &Model, table: TableId, input: InputId, lack: &str) -> Diagnostic {
        let name = model.inputs.name(input);
        let value = self.start.inputs.get(input);
        let message = format!(
            "the table {} reads {name}, but the game rolls a table of type \"{}\" with no {lack}, so {name} is always {value}",
            quoted(model.tables.name(table)),
            self.table_type,
        );
        let declared_type = model.counterparts.table_types.get(&table);
        let origin = declared_type.map_or(model.tables[table].origin, |declared| declared.span);
        Diagnostic::warning(Code::MissingContext, origin, message).help(format!(
            "read something that this event has, change the type, or choose a value with --set {name}=…"
        ))
    }

    fn too_many_points(&self, model: &Model, table: TableId) -> Diagnostic {
        let describe = |axis: &Axis| {
            format!("{} of {}", grouped(axis.steps.len() as u64), model.inputs.name(axis.input))
        };
        let sizes: Vec<_> = self.axes.iter().map(describe).collect();
        let message = format!(
            "the table {} reads more than {} combinations of values: {}",
            quoted(model.tables.name(table)),
            grouped(MOST_POINTS as u64),
            sizes.join(" × ")
        );
        Diagnostic::error(Code::NotExportable, model.tables[table].origin, message)
            .help("give some inputs one value with --set NAME=VALUE, or narrow their \"min\" and \"max\"")
    }
}
