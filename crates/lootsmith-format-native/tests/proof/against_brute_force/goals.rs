//! How long a player needs for some items, against the brute force.

use std::collections::BTreeMap;

use lootsmith_core::model::Quantifier;
use lootsmith_core::odds::until::SHARES;

use super::{Case, count};
use crate::event::ITEM_COUNT;

/// How many events a player is followed for.
const EVENTS: usize = 25;

type Counts = [u64; ITEM_COUNT];

impl Case<'_> {
    pub(super) fn goals(&self) {
        self.compare_goal(&[(Quantifier::Any, "a=2"), (Quantifier::Any, "c")], [2, 0, 1, 0], |held| {
            held[0] >= 2 && held[2] >= 1
        });
        self.compare_goal(&[(Quantifier::Each, "*")], [1; ITEM_COUNT], |held| !held.contains(&0));
        let is_met = |held: Counts| held[1] >= 1 && held.iter().sum::<u64>() >= 3;
        self.compare_goal(&[(Quantifier::Any, "*=2"), (Quantifier::Any, "b")], [3; ITEM_COUNT], is_met);
    }

    /// More than `ceilings` makes no difference to `is_met`.
    fn compare_goal(&self, goal: &[(Quantifier, &str)], ceilings: Counts, is_met: impl Fn(Counts) -> bool) {
        let Some(answer) =
            self.loaded.until(goal, &["main"]).ok().filter(|answer| answer.value.sampled_players.is_none())
        else {
            return;
        };
        let (done, mean_so_far) = self.done_by_events(ceilings, is_met);
        let completion = &answer.value;
        for point in completion.curve.iter().filter(|point| point.events as usize <= EVENTS) {
            self.agree(
                &answer,
                point.done,
                done[point.events as usize],
                &format!("{goal:?} by {}", point.events),
            );
        }
        for (share, figure) in SHARES.into_iter().zip(completion.events.by_share) {
            let events = figure.value.map_or(usize::MAX, |events| events as usize);
            assert!(
                done.get(events).is_none_or(|done| *done > share - 1e-7),
                "{goal:?}: {share} by {events}: {done:?}"
            );
            assert!(
                events == 0 || done[(events - 1).min(EVENTS)] < share + 1e-7,
                "{goal:?}: {share} by {events}: {done:?}"
            );
        }
        assert!(
            completion.reachable > done[EVENTS] - 1e-7,
            "{goal:?}: {} is reachable",
            completion.reachable
        );
        if let Some(mean) = completion.events.mean.value.filter(|_| done[EVENTS] > 1.0 - 1e-13) {
            self.agree(&answer, mean, mean_so_far, &format!("{goal:?} mean"));
        }
    }

    /// The chance of being done after no event, after one, and so on. Then the mean of the events, cut off at the last.
    fn done_by_events(&self, ceilings: Counts, is_met: impl Fn(Counts) -> bool) -> (Vec<f64>, f64) {
        let start: Counts = std::array::from_fn(|item| u64::from(self.pack.start.owned == Some(item)));
        let mut waiting = BTreeMap::from([((0, start), 1.0)]);
        let mut done = vec![0.0];
        for event in 0..EVENTS {
            done.push(done[event]);
            for ((state, held), chance) in std::mem::take(&mut waiting) {
                for step in &self.lifetime.transitions[state] {
                    let held = std::array::from_fn(|item| {
                        (held[item] + count(step.stacks.as_deref(), item)).min(ceilings[item])
                    });
                    let place = if is_met(held) {
                        &mut done[event + 1]
                    } else {
                        waiting.entry((step.to, held)).or_default()
                    };
                    *place += chance * step.chance;
                }
            }
        }
        let mean = done[..EVENTS].iter().map(|done| 1.0 - done).sum();
        (done, mean)
    }
}
