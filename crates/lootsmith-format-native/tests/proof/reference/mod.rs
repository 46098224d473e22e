//! One event by brute force: the rules of the pack format, played once for each way in which the draws can fall.
//!
//! It uses nothing from the engine and takes no shortcut.

mod properties;

use crate::catalogue::Function;
use crate::draws::{Draws, Path};
use crate::event::{Action, Drops, Event, ITEM_COUNT, MOST_ROWS, Player, Run, STATUS_COUNT};
use crate::spec::{Number, Pack, Row, Source, StateRules};
use crate::stack::{Properties, Stack};

/// Shows `visit` every way in which the event can go, until it returns false.
pub fn each_way(pack: &Pack, player: Player, mut visit: impl FnMut(&Event<'_>, Run<Drops>) -> bool) {
    let mut path = Path::default();
    loop {
        let (event, drops) = play(pack, player, &mut path);
        if !visit(&event, drops) || !path.advance() {
            return;
        }
    }
}

pub fn play<'a>(pack: &'a Pack, player: Player, draws: &'a mut dyn Draws) -> (Event<'a>, Run<Drops>) {
    play_with_luck(pack, pack.start.luck, player, draws)
}

/// `luck` takes the place of the pack's input.
pub fn play_with_luck<'a>(
    pack: &'a Pack,
    luck: f64,
    player: Player,
    draws: &'a mut dyn Draws,
) -> (Event<'a>, Run<Drops>) {
    let mut interpreter = Interpreter::new(pack, luck, player, draws);
    let drops = interpreter.play();
    (interpreter.event, drops)
}

/// Plays one `with` for one stack, as the first thing in an event.
pub fn play_with<'a>(
    pack: &'a Pack,
    player: Player,
    with: &Row,
    draws: &'a mut dyn Draws,
) -> (Event<'a>, Run<Properties>) {
    let mut interpreter = Interpreter::new(pack, pack.start.luck, player, draws);
    let properties = interpreter.affixes_of(with);
    (interpreter.event, properties)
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
    status_hooks: Vec<&'static Function>,
}

impl<'a> Interpreter<'a> {
    fn new(pack: &'a Pack, luck: f64, player: Player, draws: &'a mut dyn Draws) -> Self {
        let stacks: [u64; STATUS_COUNT] = std::array::from_fn(|status| stacks_of(pack, &player, status));
        let mut added_luck = 0.0;
        let mut status_hooks = Vec::new();
        for (status, stacks) in pack.statuses.iter().zip(stacks) {
            if stacks > 0 && !status.skips_main {
                added_luck += status.luck * stacks as f64;
                status_hooks.extend(status.hook);
            }
        }
        Self { pack, event: Event::new(luck + added_luck, stacks, player, draws), status_hooks }
    }

    fn play(&mut self) -> Run<Drops> {
        let mut drops = self.alone(&self.pack.tables[0])?;
        for hook in self.status_hooks.clone() {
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
        match self.first_open(rows)? {
            Some(row) => self.run(row),
            None => Ok(Vec::new()),
        }
    }

    fn first_open<'r>(&mut self, rows: &'r [Row]) -> Run<Option<&'r Row>> {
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
        Ok(chosen)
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

    fn draw_card(&mut self, rows: &[Row], deck: usize, taken: &[usize]) -> Run<Option<usize>> {
        let mut open_cards = [0; MOST_ROWS];
        for (index, row) in rows.iter().enumerate() {
            let chance = self.number(row.chance, 1.0)?;
            if !taken.contains(&index) && self.may_try(row)? && self.event.chance(chance) {
                open_cards[index] = self.number(row.weight, 1.0)? as u64;
            }
        }
        let drawn = &mut self.event.player.cards_drawn[deck];
        if (0..MOST_ROWS).all(|index| drawn[index] >= open_cards[index]) {
            *drawn = [0; MOST_ROWS];
        }
        let left: [u64; MOST_ROWS] =
            std::array::from_fn(|index| open_cards[index].saturating_sub(drawn[index]));
        let total: u64 = left.iter().sum();
        if total == 0 {
            return Ok(None);
        }
        let index = self.event.choose(&left.map(|cards| cards as f64 / total as f64));
        self.event.player.cards_drawn[deck][index] += 1;
        Ok(Some(index))
    }

    /// One roll of a weighted group or a deck. `taken` has the rows that `distinct` keeps out.
    fn choose_row<'r>(&mut self, source: &'r Source, taken: &mut Vec<usize>) -> Run<Option<&'r Row>> {
        let (rows, distinct, chosen) = match source {
            Source::Weighted { rows, out_of, distinct } => {
                (rows, distinct, self.weighted(rows, *out_of, taken)?)
            }
            Source::Deck { rows, deck, distinct } => (rows, distinct, self.draw_card(rows, *deck, taken)?),
            _ => unreachable!("no other source has weights"),
        };
        if *distinct {
            taken.extend(chosen);
        }
        Ok(chosen.map(|index| &rows[index]))
    }

    fn mark_chosen(&mut self, row: &Row) {
        self.event.chosen_rows.push(row.number);
        if let Some(id) = row.id {
            self.event.player.chosen[id] = self.state_rules(row).once.is_some();
            self.event.player.misses[id] = 0;
        }
    }

    fn run(&mut self, row: &Row) -> Run<Drops> {
        self.mark_chosen(row);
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
        self.give_properties(row, &mut drops)?;
        match row.hook {
            Some(hook) => self.call(hook, drops),
            None => Ok(drops),
        }
    }

    fn roll(&mut self, row: &Row, taken: &mut Vec<usize>) -> Run<Drops> {
        let drops = match &row.source {
            Source::Nothing | Source::Properties => Vec::new(),
            Source::Item(item) => vec![Stack::plain(*item, 1)],
            Source::Table(table) => self.alone(&self.pack.tables[*table])?,
            Source::Script(script) => self.call(script, Vec::new())?,
            Source::Each(rows) => rows.iter().map(|row| self.alone(row)).collect::<Run<Vec<_>>>()?.concat(),
            Source::First(rows) => self.first(rows)?,
            Source::Weighted { .. } | Source::Deck { .. } => match self.choose_row(&row.source, taken)? {
                Some(chosen) => self.run(chosen)?,
                None => Vec::new(),
            },
        };
        let factor = self.number(row.count, 1.0)? as u64;
        Ok(drops
            .into_iter()
            .map(|stack| Stack { count: stack.count * factor, ..stack })
            .filter(|stack| stack.count > 0)
            .collect())
    }

    fn call(&mut self, function: &Function, input: Drops) -> Run<Drops> {
        let mut drops = Vec::new();
        for action in (function.in_rust)(&mut self.event, input)? {
            match action {
                Action::Drop(_, 0) | Action::DropStack(Stack { count: 0, .. }) => {}
                Action::Drop(item, count) => drops.push(Stack::plain(item, count)),
                Action::DropStack(stack) => drops.push(stack),
                Action::Roll(table) => drops.extend(self.alone(&self.pack.tables[table])?),
                Action::Grant(status) => self.event.grants.push(status),
            }
        }
        Ok(drops)
    }
}
