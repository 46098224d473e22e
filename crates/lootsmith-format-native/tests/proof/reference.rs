//! One event by brute force: the rules of the pack format, played once for each way in which the draws can fall.
//!
//! It uses nothing from the engine and takes no shortcut.

use crate::catalogue::Function;
use crate::event::{Action, Drops, Event, ITEM_COUNT, Path, Player, Run, STATUS_COUNT};
use crate::spec::{Number, Pack, Row, Source, StateRules};

/// Shows `visit` every way in which the event can go, until it returns false.
pub fn each_way(pack: &Pack, player: Player, mut visit: impl FnMut(&Event<'_>, Run<Drops>) -> bool) {
    let stacks: [u64; STATUS_COUNT] = std::array::from_fn(|status| stacks_of(pack, &player, status));
    let mut added_luck = 0.0;
    let mut hooks = Vec::new();
    for (status, stacks) in pack.statuses.iter().zip(stacks) {
        if stacks > 0 && !status.skips_main {
            added_luck += status.luck * stacks as f64;
            if let Some(hook) = status.hook {
                hooks.push(hook);
            }
        }
    }
    let mut path = Path::default();
    loop {
        let event = Event::new(pack.start.luck + added_luck, stacks, player, &mut path);
        let mut interpreter = Interpreter { pack, event };
        let drops = interpreter.play(&hooks);
        if !visit(&interpreter.event, drops) || !path.advance() {
            return;
        }
    }
}

fn stacks_of(pack: &Pack, player: &Player, status: usize) -> u64 {
    if let Some(granted) = player.granted[status] {
        return granted.stacks;
    }
    let is_held =
        (0..ITEM_COUNT).any(|item| player.owned[item] > 0 && pack.items[item].while_held == Some(status));
    u64::from(is_held)
}

struct Interpreter<'a> {
    pack: &'a Pack,
    event: Event<'a>,
}

impl Interpreter<'_> {
    fn play(&mut self, status_hooks: &[&Function]) -> Run<Drops> {
        let mut drops = self.alone(&self.pack.tables[0])?;
        for hook in status_hooks {
            drops = self.call(hook, drops)?;
        }
        Ok(drops)
    }

    fn number(&mut self, number: Option<Number>, default: f64) -> Run<f64> {
        match number {
            None => Ok(default),
            Some(Number::Whole(value)) => Ok(value as f64),
            Some(Number::Fraction(value)) => Ok(value),
            Some(Number::Range(min, max)) => Ok(self.event.between(min, max) as f64),
            Some(Number::Formula(formula)) => (formula.in_rust)(&mut self.event),
        }
    }

    fn state_rules(&self, row: &Row) -> StateRules {
        row.id.map(|id| self.pack.ids[id]).unwrap_or_default()
    }

    fn may_try(&mut self, row: &Row) -> Run<bool> {
        Ok(self.number(row.when.map(Number::Formula), 1.0)? > 0.0
            && row.require_luck.is_none_or(|needed| self.event.luck >= needed)
            && row.id.is_none_or(|id| !self.event.player.chosen[id]))
    }

    /// Counts a try, and gives the row's chance on it.
    fn try_with_pity(&mut self, row: &Row, plain: f64) -> f64 {
        let Some(id) = row.id else { return plain };
        let Some(pity) = self.pack.ids[id].pity else { return plain };
        self.event.player.misses[id] += 1;
        let attempt = self.event.player.misses[id];
        let from = pity.ramp_from.unwrap_or(2);
        match pity.ramp {
            _ if pity.certain_at.is_some_and(|certain| attempt >= certain) => 1.0,
            Some(ramp) if attempt >= from => (plain + ramp * (attempt - from + 1) as f64).min(1.0),
            _ => plain,
        }
    }

    /// Tries a row that competes with no other.
    fn alone(&mut self, row: &Row) -> Run<Drops> {
        self.first(std::slice::from_ref(row))
    }

    fn first(&mut self, rows: &[Row]) -> Run<Drops> {
        let mut chosen = None;
        for row in rows {
            if self.may_try(row)? {
                let plain = self.number(row.chance, 1.0)?.clamp(0.0, 1.0);
                let chance = self.try_with_pity(row, plain);
                if chosen.is_none() && self.event.chance(chance) {
                    chosen = Some(row);
                }
            }
        }
        match chosen {
            Some(row) => self.run(row),
            None => Ok(Vec::new()),
        }
    }

    fn weighted(&mut self, rows: &[Row], out_of: Option<f64>, taken: &[usize]) -> Run<Option<usize>> {
        // The last entry stands for no row.
        let mut weights = vec![0.0; rows.len() + 1];
        let mut with_pity = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let chance = self.number(row.chance, 1.0)?;
            if !taken.contains(&index) && self.may_try(row)? && self.event.chance(chance) {
                let scale = (1.0 + row.luck_scale.unwrap_or(0.0) * self.event.luck).max(0.0);
                weights[index] = self.number(row.weight, 1.0)?.max(0.0) * scale;
                if self.state_rules(row).pity.is_some() {
                    with_pity.push(index);
                }
            }
        }
        let open: f64 = weights.iter().sum();
        let total = out_of.unwrap_or(if open > 0.0 { open } else { 1.0 });
        weights[rows.len()] = total - open;
        // The rows with pity take their chances first, and the others share what is left by weight.
        let mut chances = vec![0.0; weights.len()];
        let mut left = 1.0;
        for index in with_pity {
            let share = std::mem::take(&mut weights[index]) / total;
            chances[index] = self.try_with_pity(&rows[index], share).min(left);
            left -= chances[index];
        }
        let others: f64 = weights.iter().sum();
        for (chance, weight) in chances.iter_mut().zip(weights).filter(|(_, weight)| *weight > 0.0) {
            *chance = left * weight / others;
        }
        let index = self.event.choose(&chances);
        Ok((index < rows.len()).then_some(index))
    }

    fn run(&mut self, row: &Row) -> Run<Drops> {
        if let Some(id) = row.id {
            self.event.player.chosen[id] = self.state_rules(row).once.is_some();
            self.event.player.misses[id] = 0;
        }
        let mut drops = Vec::new();
        let mut taken = Vec::new();
        for _ in 0..self.number(row.rolls, 1.0)? as u64 {
            drops.extend(self.roll(row, &mut taken)?);
        }
        let repeat = self.number(row.repeat_chance, 0.0)?;
        while repeat > 0.0 && self.event.again(repeat)? {
            drops.extend(self.roll(row, &mut taken)?);
        }
        if drops.is_empty()
            && let Some(fallback) = &row.fallback
        {
            drops = self.alone(fallback)?;
        }
        match row.hook {
            Some(hook) => self.call(hook, drops),
            None => Ok(drops),
        }
    }

    fn roll(&mut self, row: &Row, taken: &mut Vec<usize>) -> Run<Drops> {
        let drops = match &row.source {
            Source::Nothing => Vec::new(),
            Source::Item(item) => vec![(*item, 1)],
            Source::Table(table) => self.alone(&self.pack.tables[*table])?,
            Source::Script(script) => self.call(script, Vec::new())?,
            Source::Each(rows) => rows.iter().map(|row| self.alone(row)).collect::<Run<Vec<_>>>()?.concat(),
            Source::First(rows) => self.first(rows)?,
            Source::Weighted { rows, out_of, distinct } => match self.weighted(rows, *out_of, taken)? {
                Some(index) => {
                    if *distinct {
                        taken.push(index);
                    }
                    self.run(&rows[index])?
                }
                None => Vec::new(),
            },
        };
        let factor = self.number(row.count, 1.0)? as u64;
        Ok(drops
            .into_iter()
            .map(|(item, count)| (item, count * factor))
            .filter(|(_, count)| *count > 0)
            .collect())
    }

    fn call(&mut self, function: &Function, input: Drops) -> Run<Drops> {
        let mut drops = Vec::new();
        for action in (function.in_rust)(&mut self.event, input)? {
            match action {
                Action::Drop(_, 0) => {}
                Action::Drop(item, count) => drops.push((item, count)),
                Action::Roll(table) => drops.extend(self.alone(&self.pack.tables[table])?),
                Action::Grant(status) => self.event.grants.push(status),
            }
        }
        Ok(drops)
    }
}
