//! A player's events by brute force, one second apart: every state that can be reached, and every way out of it.

use std::collections::BTreeMap;

use crate::catalogue::MOST_OWNED;
use crate::reference::{Event, Granted, Player, Stop, each_way};
use crate::spec::{IDS, ITEMS, Pack};

const MOST_WAYS: usize = 6000;
const MOST_STATES: usize = 40;
/// Every generated pity is certain by then.
const MOST_MISSES: u64 = 5;

/// The count of each item, or `None` for an event that failed.
pub type Totals = Option<[u64; ITEMS.len()]>;

pub struct Move {
    pub to: usize,
    pub totals: Totals,
    pub chance: f64,
}

pub struct Lifetime {
    /// By state, the start first. Unless `complete`, only some states have theirs.
    pub moves: Vec<Vec<Move>>,
    pub complete: bool,
    /// The most probability that was given up on in one event.
    pub given_up: f64,
}

fn grant(pack: &Pack, player: &mut Player, status: usize) {
    let rule = &pack.statuses[status];
    let stacks = (player.granted[status].map_or(0, |granted| granted.stacks) + 1).min(rule.max_stacks);
    player.granted[status] = Some(Granted { stacks, seconds: rule.seconds, uses: rule.uses });
}

fn after(pack: &Pack, event: &Event<'_>, totals: [u64; ITEMS.len()], asks: bool) -> Player {
    let mut player = event.player;
    for id in 0..IDS {
        player.chosen[id] &= pack.ids[id].once == Some("player");
        player.misses[id] = player.misses[id].min(MOST_MISSES);
    }
    for (granted, _) in player.granted.iter_mut().zip(&pack.statuses).filter(|(_, rule)| !rule.elsewhere) {
        *granted = granted.filter(|granted| granted.uses != Some(1));
        granted.iter_mut().flat_map(|granted| &mut granted.uses).for_each(|uses| *uses -= 1);
    }
    for (index, item) in pack.items.iter().enumerate().filter(|(index, _)| totals[*index] > 0) {
        // The catalogue asks only about the first two items.
        let most = if asks && index < 2 { MOST_OWNED } else { item.while_held.is_some().into() };
        player.owned[index] = (player.owned[index] + totals[index]).min(most);
        item.grants.into_iter().for_each(|status| grant(pack, &mut player, status));
    }
    event.grants.iter().for_each(|status| grant(pack, &mut player, *status));
    player
}

fn a_second_later(mut player: Player) -> Player {
    for granted in &mut player.granted {
        *granted = granted.filter(|granted| granted.seconds != Some(1));
        granted.iter_mut().flat_map(|granted| &mut granted.seconds).for_each(|seconds| *seconds -= 1);
    }
    player
}

impl Lifetime {
    /// `None` if even the first event has too many ways.
    pub fn of(pack: &Pack) -> Option<Self> {
        let mut start = Player::default();
        start.misses[0] = pack.start.misses;
        pack.start.owned.into_iter().for_each(|item| start.owned[item] = 1);
        pack.start.status.into_iter().for_each(|status| grant(pack, &mut start, status));
        let asks = format!("{pack:?}").contains("owned(");
        let (mut states, mut ways) = (vec![start], 0);
        let mut lifetime = Self { moves: Vec::new(), complete: false, given_up: 0.0 };
        while let Some(&player) = states.get(lifetime.moves.len()) {
            let (mut ends, mut given_up) = (BTreeMap::<(Player, Totals), f64>::new(), 0.0);
            each_way(pack, player, |event, drops| {
                match drops {
                    Ok(drops) => {
                        let mut totals = [0; ITEMS.len()];
                        drops.into_iter().for_each(|(item, count)| totals[item] += count);
                        let next = after(pack, event, totals, asks);
                        *ends.entry((next, Some(totals))).or_default() += event.likelihood;
                    }
                    Err(Stop::Failed) => *ends.entry((player, None)).or_default() += event.likelihood,
                    Err(Stop::GivenUp) => given_up += event.likelihood,
                }
                ways += 1;
                ways <= MOST_WAYS
            });
            if ways > MOST_WAYS || states.len() > MOST_STATES {
                return (!lifetime.moves.is_empty()).then_some(lifetime);
            }
            let step = |((next, totals), chance)| {
                let next = a_second_later(next);
                let to = states.iter().position(|state| *state == next).unwrap_or(states.len());
                states.extend((to == states.len()).then_some(next));
                Move { to, totals, chance }
            };
            lifetime.moves.push(ends.into_iter().map(step).collect());
            lifetime.given_up = lifetime.given_up.max(given_up);
        }
        lifetime.complete = true;
        Some(lifetime)
    }

    /// The distribution of a number that starts at 0 and that each event updates.
    pub fn fold(&self, events: u64, update: impl Fn(u64, Totals) -> u64) -> BTreeMap<u64, f64> {
        let mut now = BTreeMap::from([((0, 0), 1.0)]);
        for _ in 0..events {
            for ((state, value), chance) in std::mem::take(&mut now) {
                for step in &self.moves[state] {
                    *now.entry((step.to, update(value, step.totals))).or_default() += chance * step.chance;
                }
            }
        }
        let mut values = BTreeMap::new();
        now.into_iter().for_each(|((_, value), chance)| *values.entry(value).or_default() += chance);
        values
    }

    /// The chance that the test has held for some event: after one event, after two, and so on.
    pub fn ever(&self, events: usize, test: impl Fn(Totals) -> bool) -> Vec<f64> {
        let (mut dry, mut had) = (vec![0.0; self.moves.len()], 0.0);
        dry[0] = 1.0;
        let event = |_| {
            let before = std::mem::replace(&mut dry, vec![0.0; self.moves.len()]);
            for (moves, share) in self.moves.iter().zip(before) {
                for step in moves {
                    *if test(step.totals) { &mut had } else { &mut dry[step.to] } += share * step.chance;
                }
            }
            had
        };
        (0..events).map(event).collect()
    }

    /// The share of the time spent in each state. Idling half the time changes no share, and breaks every cycle.
    pub fn long_run(&self) -> Vec<f64> {
        let count = self.moves.len();
        let mut matrix = vec![vec![0.0; count]; count];
        for (from, moves) in self.moves.iter().enumerate() {
            matrix[from][from] = 1.0;
            moves.iter().for_each(|step| matrix[from][step.to] += step.chance);
        }
        for _ in 0..50 {
            for row in &mut matrix {
                let sum: f64 = row.iter().sum();
                row.iter_mut().for_each(|chance| *chance /= sum);
            }
            let squared = |row: &Vec<f64>| {
                let mut result = vec![0.0; count];
                for (chance, onward) in row.iter().zip(&matrix).filter(|(chance, _)| **chance > 0.0) {
                    (0..count).for_each(|to| result[to] += chance * onward[to]);
                }
                result
            };
            matrix = matrix.iter().map(squared).collect();
        }
        matrix.swap_remove(0)
    }
}
