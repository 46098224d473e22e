//! A player's events by brute force, one second apart: every state that can be reached, and every way out of it.

use std::collections::BTreeMap;

use crate::catalogue::MOST_OWNED;
use crate::event::{Drops, Event, Granted, ID_COUNT, ITEM_COUNT, Player, Stop};
use crate::reference::each_way;
use crate::spec::Pack;
use crate::stack::Stack;

const MOST_WAYS: usize = 6000;
const MOST_STATES: usize = 40;
/// Every generated pity is certain by then.
const MOST_MISSES: u64 = 5;

/// What an event dropped, or `None` if it failed.
pub type Dropped<'a> = Option<&'a [Stack]>;

/// The total count of the stacks that pass a test.
pub fn count_if(dropped: Dropped<'_>, test: impl Fn(&Stack) -> bool) -> u64 {
    dropped.into_iter().flatten().filter(|stack| test(stack)).map(|stack| stack.count).sum()
}

/// One outcome of an event, which takes the player to another state.
pub struct Transition {
    pub to: usize,
    pub stacks: Option<Drops>,
    pub chance: f64,
}

pub struct Lifetime {
    /// By state, the start first. Unless `is_complete`, only some states have theirs.
    pub transitions: Vec<Vec<Transition>>,
    pub is_complete: bool,
    /// The most probability that was given up on in one event.
    pub given_up: f64,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    player: Player,
    stacks: Option<Drops>,
}

/// What the pack's formulas and scripts ask about items.
#[derive(Clone, Copy)]
struct Asks {
    owned: bool,
    gained: bool,
}

impl Lifetime {
    /// `None` if even the first event has too many ways.
    pub fn of(pack: &Pack) -> Option<Self> {
        let text = format!("{pack:?}");
        let asks = Asks { owned: text.contains("owned("), gained: text.contains("gained(") };
        let mut states = vec![first_player(pack)];
        let mut ways = 0;
        let mut lifetime = Self { transitions: Vec::new(), is_complete: false, given_up: 0.0 };
        while let Some(&player) = states.get(lifetime.transitions.len()) {
            let mut outcomes = BTreeMap::<Outcome, f64>::new();
            let mut given_up = 0.0;
            each_way(pack, player, |event, drops| {
                match drops {
                    Ok(drops) => {
                        let mut player = after_event(pack, event, &drops);
                        forget_what_nothing_asks(pack, &mut player, asks);
                        *outcomes.entry(Outcome { player, stacks: Some(merged(drops)) }).or_default() +=
                            event.likelihood;
                    }
                    Err(Stop::Failed) => {
                        *outcomes.entry(Outcome { player, stacks: None }).or_default() += event.likelihood
                    }
                    Err(Stop::GivenUp) => given_up += event.likelihood,
                }
                ways += 1;
                ways <= MOST_WAYS
            });
            if ways > MOST_WAYS || states.len() > MOST_STATES {
                return (!lifetime.transitions.is_empty()).then_some(lifetime);
            }
            let mut transitions = Vec::new();
            for (outcome, chance) in outcomes {
                let to = find_or_add(&mut states, a_second_later(outcome.player));
                transitions.push(Transition { to, stacks: outcome.stacks, chance });
            }
            lifetime.transitions.push(transitions);
            lifetime.given_up = lifetime.given_up.max(given_up);
        }
        lifetime.is_complete = true;
        Some(lifetime)
    }

    /// The distribution of a number that starts at 0 and that each event updates.
    pub fn fold(&self, events: u64, update: impl Fn(u64, Dropped<'_>) -> u64) -> BTreeMap<u64, f64> {
        let mut by_state_and_value = BTreeMap::from([((0, 0), 1.0)]);
        for _ in 0..events {
            for ((state, value), chance) in std::mem::take(&mut by_state_and_value) {
                for step in &self.transitions[state] {
                    *by_state_and_value
                        .entry((step.to, update(value, step.stacks.as_deref())))
                        .or_default() += chance * step.chance;
                }
            }
        }
        let mut by_value = BTreeMap::new();
        for ((_, value), chance) in by_state_and_value {
            *by_value.entry(value).or_default() += chance;
        }
        by_value
    }

    /// The chance that the test has held for some event: after one event, after two, and so on.
    pub fn ever(&self, events: usize, test: impl Fn(Dropped<'_>) -> bool) -> Vec<f64> {
        let state_count = self.transitions.len();
        // By state: the chance of being there while the test has never held.
        let mut waiting = vec![0.0; state_count];
        waiting[0] = 1.0;
        let mut has_held = 0.0;
        let mut chances = Vec::new();
        for _ in 0..events {
            let before = std::mem::replace(&mut waiting, vec![0.0; state_count]);
            for (transitions, share) in self.transitions.iter().zip(before) {
                for step in transitions {
                    if test(step.stacks.as_deref()) {
                        has_held += share * step.chance;
                    } else {
                        waiting[step.to] += share * step.chance;
                    }
                }
            }
            chances.push(has_held);
        }
        chances
    }

    /// The share of the time spent in each state: the first row of ((I + P) / 2)^(2^50), where P holds the chances of
    /// the transitions. Adding I changes no share, and makes the powers converge even if the states repeat in a cycle.
    pub fn long_run(&self) -> Vec<f64> {
        let count = self.transitions.len();
        let mut matrix = vec![vec![0.0; count]; count];
        for (from, transitions) in self.transitions.iter().enumerate() {
            matrix[from][from] = 1.0;
            for step in transitions {
                matrix[from][step.to] += step.chance;
            }
        }
        for _ in 0..50 {
            for row in &mut matrix {
                let sum: f64 = row.iter().sum();
                for chance in row {
                    *chance /= sum;
                }
            }
            matrix = matrix.iter().map(|row| times_matrix(row, &matrix)).collect();
        }
        matrix.swap_remove(0)
    }
}

fn times_matrix(row: &[f64], matrix: &[Vec<f64>]) -> Vec<f64> {
    let mut result = vec![0.0; row.len()];
    for (chance, onward) in row.iter().zip(matrix).filter(|(chance, _)| **chance > 0.0) {
        for (sum, next) in result.iter_mut().zip(onward) {
            *sum += chance * next;
        }
    }
    result
}

fn find_or_add(states: &mut Vec<Player>, player: Player) -> usize {
    if let Some(index) = states.iter().position(|state| *state == player) {
        return index;
    }
    states.push(player);
    states.len() - 1
}

/// Sorts the stacks, and adds up those that differ only in their counts.
fn merged(mut drops: Drops) -> Drops {
    drops.sort_unstable();
    drops.dedup_by(|later, kept| {
        let is_alike = later.item == kept.item && later.properties == kept.properties;
        if is_alike {
            kept.count += later.count;
        }
        is_alike
    });
    drops
}

pub fn first_player(pack: &Pack) -> Player {
    let mut player = Player::default();
    player.misses[0] = pack.start.misses;
    if let Some(item) = pack.start.owned {
        player.owned[item] = 1;
    }
    player.gained = player.owned;
    if let Some(item) = pack.start.spent {
        player.gained[item] += 1;
    }
    player.cards_drawn[0] = pack.start.cards_drawn;
    if let Some(status) = pack.start.status {
        grant(pack, &mut player, status);
    }
    player
}

fn grant(pack: &Pack, player: &mut Player, status: usize) {
    let rule = &pack.statuses[status];
    let stacks = (player.granted[status].map_or(0, |granted| granted.stacks) + 1).min(rule.max_stacks);
    player.granted[status] = Some(Granted { stacks, seconds: rule.seconds, uses: rule.uses });
}

pub fn after_event(pack: &Pack, event: &Event<'_>, drops: &[Stack]) -> Player {
    let mut totals = [0; ITEM_COUNT];
    for stack in drops {
        totals[stack.item] += stack.count;
    }
    let mut player = event.player;
    for id in 0..ID_COUNT {
        player.chosen[id] &= pack.ids[id].once == Some("player");
        player.misses[id] = player.misses[id].min(MOST_MISSES);
    }
    for (slot, status) in player.granted.iter_mut().zip(&pack.statuses) {
        if !status.skips_main
            && let Some(Granted { uses: Some(uses), .. }) = slot
        {
            *uses -= 1;
            if *uses == 0 {
                *slot = None;
            }
        }
    }
    for (index, item) in pack.items.iter().enumerate() {
        player.owned[index] += totals[index];
        player.gained[index] += totals[index];
        if totals[index] > 0
            && let Some(status) = item.grants
        {
            grant(pack, &mut player, status);
        }
    }
    for status in &event.grants {
        grant(pack, &mut player, *status);
    }
    player
}

/// Lowers each count to the highest that can still matter, so that there are few states.
fn forget_what_nothing_asks(pack: &Pack, player: &mut Player, asks: Asks) {
    for (index, item) in pack.items.iter().enumerate() {
        // The catalogue asks only about the first two items.
        let most = if asks.owned && index < 2 { MOST_OWNED } else { item.while_held.is_some().into() };
        player.owned[index] = player.owned[index].min(most);
        let most_gained = if asks.gained && index < 2 { MOST_OWNED } else { 0 };
        player.gained[index] = player.gained[index].min(most_gained);
    }
}

pub fn a_second_later(mut player: Player) -> Player {
    for slot in &mut player.granted {
        if let Some(Granted { seconds: Some(seconds), .. }) = slot {
            *seconds -= 1;
            if *seconds == 0 {
                *slot = None;
            }
        }
    }
    player
}
