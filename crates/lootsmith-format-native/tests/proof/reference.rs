//! One event by brute force: the rules of the pack format, played once for each way in which the draws can fall.
//!
//! It uses nothing from the engine and takes no shortcut.

use crate::catalogue::Function;
use crate::spec::{IDS, ITEMS, Kept, Number, Pack, Row, STATUSES, Source};

/// A loop that may go on for ever is given up once its way is less likely than this.
const FLOOR: f64 = 1e-10;

pub type Drops = Vec<(usize, u64)>;
pub type Run<T> = Result<T, Stop>;

pub enum Stop {
    Failed,
    GivenUp,
}

#[derive(Clone, Copy)]
pub enum Action {
    Drop(usize, u64),
    Roll(usize),
    Grant(usize),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Player {
    pub misses: [u64; IDS],
    pub chosen: [bool; IDS],
    pub owned: [u64; ITEMS.len()],
    pub granted: [Option<Granted>; STATUSES.len()],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Granted {
    pub stacks: u64,
    pub seconds: Option<u64>,
    pub uses: Option<u64>,
}

pub struct Event<'a> {
    pack: &'a Pack,
    pub luck: f64,
    stacks: [u64; STATUSES.len()],
    /// Only pity and `once` change during the event.
    pub player: Player,
    pub grants: Vec<usize>,
    /// For each draw of this way: which of the possible outcomes it takes, and how many there are.
    path: &'a mut Vec<(usize, usize)>,
    draws: usize,
    pub likelihood: f64,
}

/// Shows `visit` every way in which the event can go, until it returns false.
pub fn each_way(pack: &Pack, player: Player, mut visit: impl FnMut(&Event<'_>, Run<Drops>) -> bool) {
    let stacks: [u64; STATUSES.len()] = std::array::from_fn(|status| {
        let holds = |item: usize| player.owned[item] > 0 && pack.items[item].while_held == Some(status);
        player.granted[status].map_or((0..ITEMS.len()).any(holds).into(), |granted| granted.stacks)
    });
    let applying =
        || pack.statuses.iter().zip(stacks).filter(|(status, stacks)| *stacks > 0 && !status.elsewhere);
    let luck = pack.start.luck + applying().map(|(status, stacks)| status.luck * stacks as f64).sum::<f64>();
    let mut path = Vec::new();
    loop {
        let mut event = Event {
            pack,
            luck,
            stacks,
            player,
            grants: Vec::new(),
            path: &mut path,
            draws: 0,
            likelihood: 1.0,
        };
        let drops = event.alone(&pack.tables[0]).and_then(|drops| {
            applying()
                .filter_map(|(status, _)| status.hook)
                .try_fold(drops, |drops, hook| event.call(hook, drops))
        });
        if !visit(&event, drops) {
            return;
        }
        while path.pop_if(|(taken, count)| *taken + 1 == *count).is_some() {}
        let Some((taken, _)) = path.last_mut() else { return };
        *taken += 1;
    }
}

impl Event<'_> {
    pub fn choose(&mut self, chances: &[f64]) -> Run<usize> {
        let mut possible = (0..chances.len()).filter(|outcome| chances[*outcome] > 1e-15);
        if self.draws == self.path.len() {
            self.path.push((0, possible.clone().count()));
        }
        let outcome = possible.nth(self.path[self.draws].0).unwrap();
        self.draws += 1;
        self.likelihood *= chances[outcome];
        Ok(outcome)
    }

    pub fn chance(&mut self, chance: f64) -> Run<bool> {
        let chance = chance.clamp(0.0, 1.0);
        Ok(self.choose(&[chance, 1.0 - chance])? == 0)
    }

    pub fn again(&mut self, chance: f64) -> Run<bool> {
        let again = self.chance(chance)?;
        if again && self.likelihood < FLOOR { Err(Stop::GivenUp) } else { Ok(again) }
    }

    pub fn between(&mut self, min: u64, max: u64) -> Run<u64> {
        let count = (max - min + 1) as usize;
        Ok(min + self.choose(&vec![1.0 / count as f64; count])? as u64)
    }

    pub fn owned(&self, item: usize) -> u64 {
        self.player.owned[item]
    }

    pub fn has_status(&self, status: usize) -> bool {
        self.stacks[status] > 0
    }

    fn number(&mut self, number: Option<Number>, default: f64) -> Run<f64> {
        match number {
            None => Ok(default),
            Some(Number::Whole(value)) => Ok(value as f64),
            Some(Number::Fraction(value)) => Ok(value),
            Some(Number::Range(min, max)) => Ok(self.between(min, max)? as f64),
            Some(Number::Formula(formula)) => (formula.twin)(self),
        }
    }

    fn kept(&self, row: &Row) -> Kept {
        row.id.map(|id| self.pack.ids[id]).unwrap_or_default()
    }

    fn may_try(&mut self, row: &Row) -> Run<bool> {
        Ok(self.number(row.when.map(Number::Formula), 1.0)? > 0.0
            && row.require_luck.is_none_or(|needed| self.luck >= needed)
            && row.id.is_none_or(|id| !self.player.chosen[id]))
    }

    /// Counts a try, and gives the row's chance on it.
    fn try_with_pity(&mut self, row: &Row, plain: f64) -> f64 {
        let (Some(id), Some(pity)) = (row.id, self.kept(row).pity) else { return plain };
        self.player.misses[id] += 1;
        let (attempt, from) = (self.player.misses[id], pity.ramp_from.unwrap_or(2));
        match pity.ramp {
            _ if pity.certain_at.is_some_and(|certain| attempt >= certain) => 1.0,
            Some(ramp) if attempt >= from => (plain + ramp * (attempt - from + 1) as f64).min(1.0),
            _ => plain,
        }
    }

    fn alone(&mut self, row: &Row) -> Run<Drops> {
        self.first(std::slice::from_ref(row))
    }

    fn first(&mut self, rows: &[Row]) -> Run<Drops> {
        let mut chosen = None;
        for row in rows {
            if self.may_try(row)? {
                let plain = self.number(row.chance, 1.0)?.clamp(0.0, 1.0);
                let chance = self.try_with_pity(row, plain);
                if chosen.is_none() && self.chance(chance)? {
                    chosen = Some(row);
                }
            }
        }
        chosen.map_or(Ok(Vec::new()), |row| self.run(row))
    }

    fn weighted(&mut self, rows: &[Row], out_of: Option<f64>, taken: &[usize]) -> Run<Option<usize>> {
        // The last entry stands for no row.
        let mut weights = vec![0.0; rows.len() + 1];
        let mut with_pity = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let chance = self.number(row.chance, 1.0)?;
            if !taken.contains(&index) && self.may_try(row)? && self.chance(chance)? {
                let scale = (1.0 + row.luck_scale.unwrap_or(0.0) * self.luck).max(0.0);
                weights[index] = self.number(row.weight, 1.0)?.max(0.0) * scale;
                with_pity.extend(self.kept(row).pity.map(|_| index));
            }
        }
        let open: f64 = weights.iter().sum();
        let total = out_of.unwrap_or(if open > 0.0 { open } else { 1.0 });
        weights[rows.len()] = total - open;
        let (mut chances, mut left) = (vec![0.0; weights.len()], 1.0);
        for index in with_pity {
            let share = std::mem::take(&mut weights[index]) / total;
            chances[index] = self.try_with_pity(&rows[index], share).min(left);
            left -= chances[index];
        }
        let others: f64 = weights.iter().sum();
        for (chance, weight) in chances.iter_mut().zip(weights).filter(|(_, weight)| *weight > 0.0) {
            *chance = left * weight / others;
        }
        Ok(Some(self.choose(&chances)?).filter(|index| *index < rows.len()))
    }

    fn run(&mut self, row: &Row) -> Run<Drops> {
        if let Some(id) = row.id {
            self.player.chosen[id] = self.kept(row).once.is_some();
            self.player.misses[id] = 0;
        }
        let (mut drops, mut taken) = (Vec::new(), Vec::new());
        for _ in 0..self.number(row.rolls, 1.0)? as u64 {
            drops.extend(self.roll(row, &mut taken)?);
        }
        let repeat = self.number(row.repeat_chance, 0.0)?;
        while repeat > 0.0 && self.again(repeat)? {
            drops.extend(self.roll(row, &mut taken)?);
        }
        if let Some(fallback) = row.fallback.as_ref().filter(|_| drops.is_empty()) {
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
            Source::Weighted { rows, out_of, distinct } => {
                let chosen = self.weighted(rows, *out_of, taken)?;
                taken.extend(chosen.filter(|_| *distinct));
                chosen.map_or(Ok(Vec::new()), |index| self.run(&rows[index]))?
            }
        };
        let factor = self.number(row.count, 1.0)? as u64;
        Ok(drops
            .into_iter()
            .map(|(item, count)| (item, count * factor))
            .filter(|stack| stack.1 > 0)
            .collect())
    }

    fn call(&mut self, function: &Function, input: Drops) -> Run<Drops> {
        let mut drops = Vec::new();
        for action in (function.twin)(self, input)? {
            match action {
                Action::Drop(_, 0) => {}
                Action::Drop(item, count) => drops.push((item, count)),
                Action::Roll(table) => drops.extend(self.alone(&self.pack.tables[table])?),
                Action::Grant(status) => self.grants.push(status),
            }
        }
        Ok(drops)
    }
}
