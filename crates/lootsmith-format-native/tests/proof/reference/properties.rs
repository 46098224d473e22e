//! The rules of `properties` and `with`.

use super::Interpreter;
use crate::draws::DrawStream;
use crate::event::{Action, Run};
use crate::spec::{Row, Source};
use crate::stack::{Properties, Stack};

impl Interpreter<'_> {
    pub(super) fn give_properties(&mut self, row: &Row, drops: &mut [Stack]) -> Run<()> {
        self.event.stream = DrawStream::Properties;
        for stack in drops {
            stack.properties = stack.properties.then(self.own_properties(row)?);
        }
        self.event.stream = DrawStream::Items;
        Ok(())
    }

    /// Tests a row under `with`, and runs it if it is open.
    pub(super) fn affixes_of(&mut self, row: &Row) -> Run<Properties> {
        let chosen = self.first_open(std::slice::from_ref(row))?;
        self.run_affix(chosen)
    }

    fn own_properties(&mut self, row: &Row) -> Run<Properties> {
        let mut given = Properties::NONE;
        for assignment in &row.properties {
            given = given.then((assignment.in_rust)(&mut self.event)?);
        }
        if let Some(with) = &row.with {
            given = given.then(self.affixes_of(with)?);
        }
        Ok(given)
    }

    fn run_affix(&mut self, chosen: Option<&Row>) -> Run<Properties> {
        let Some(row) = chosen else { return Ok(Properties::NONE) };
        self.mark_chosen(row);
        let mut given = Properties::NONE;
        let mut taken = Vec::new();
        for _ in 0..self.number(row.rolls, 1.0)? as u64 {
            given = given.then(self.roll_affix(row, &mut taken)?);
        }
        let repeat = self.number(row.repeat_chance, 0.0)?;
        while repeat > 0.0 && self.event.again(repeat)? {
            given = given.then(self.roll_affix(row, &mut taken)?);
        }
        match &row.fallback {
            Some(fallback) if given == Properties::NONE => self.affixes_of(fallback),
            _ => Ok(given),
        }
    }

    fn roll_affix(&mut self, row: &Row, taken: &mut Vec<usize>) -> Run<Properties> {
        let tables = &self.pack.tables;
        let mut given = Properties::NONE;
        match &row.source {
            Source::Nothing | Source::Properties => {}
            Source::Table(table) => given = self.affixes_of(&tables[*table])?,
            Source::Script(script) => {
                for action in (script.in_rust)(&mut self.event, Vec::new())? {
                    let Action::Roll(table) = action else { unreachable!("such a script only rolls") };
                    given = given.then(self.affixes_of(&tables[table])?);
                }
            }
            Source::Each(rows) => {
                for child in rows {
                    given = given.then(self.affixes_of(child)?);
                }
            }
            Source::First(rows) => {
                let chosen = self.first_open(rows)?;
                given = self.run_affix(chosen)?;
            }
            Source::Weighted { .. } => {
                let chosen = self.choose_row(&row.source, taken)?;
                given = self.run_affix(chosen)?;
            }
            Source::Item(_) | Source::Deck { .. } => unreachable!("these cannot be under `with`"),
        }
        Ok(given.then(self.own_properties(row)?))
    }
}
