//! Outcomes, and the two ways to combine them: one of several, and one after the other.

use super::slots::Slots;
use super::{Attempt, Compiler, Place, Stop};
use crate::FxIndexMap;
use crate::loot::{List, LootId, MOST_BRANCHES, NOTHING, Store, Weighted};

/// The most sets of chosen `once` rows to keep apart.
const MOST_OUTCOMES: usize = 5_000;

#[derive(Clone)]
pub(super) struct Outcome {
    /// Only the live slots.
    pub chosen: Slots,
    pub chance: f64,
    pub loot: LootId,
}

/// There is at least one. Their sets differ, and their chances add up to 1.
pub(super) type Outcomes = Vec<Outcome>;

impl Place {
    pub(super) fn certainly(&self, loot: LootId) -> Outcomes {
        vec![Outcome { chosen: self.still_chosen(), chance: 1.0, loot }]
    }
}

/// One of several things, by weight.
#[derive(Default)]
pub(super) struct Mixture(FxIndexMap<Slots, Vec<Weighted>>);

impl Mixture {
    pub fn add(&mut self, weight: f64, outcomes: Outcomes) {
        for outcome in outcomes {
            self.add_one(outcome.chosen, Weighted { weight: weight * outcome.chance, loot: outcome.loot });
        }
    }

    pub fn add_one(&mut self, chosen: Slots, option: Weighted) {
        if option.weight > 0.0 {
            self.0.entry(chosen).or_default().push(option);
        }
    }

    pub fn finish(self, store: &mut Store) -> Attempt<Outcomes> {
        let outcome = |(chosen, options): (Slots, Vec<Weighted>)| Outcome {
            chosen,
            chance: options.iter().map(|option| option.weight).sum(),
            loot: store.choice(options),
        };
        normalised(self.0.into_iter().map(outcome).collect())
    }
}

/// One way through some steps. Its parts are not joined yet, since joining after each step would take quadratic time.
#[derive(Clone)]
pub(super) struct Way {
    pub chosen: Slots,
    pub chance: f64,
    pub parts: Vec<LootId>,
}

impl Way {
    pub fn start(chosen: &Slots, chance: f64) -> Self {
        Self { chosen: chosen.clone(), chance, parts: Vec::new() }
    }

    fn then(mut self, outcome: Outcome) -> Self {
        if outcome.loot != NOTHING {
            self.parts.push(outcome.loot);
        }
        Self { chosen: outcome.chosen, chance: self.chance * outcome.chance, parts: self.parts }
    }
}

impl Compiler<'_, '_> {
    /// Takes the step at the end of each way.
    pub(super) fn extend(
        &mut self,
        ways: Vec<Way>,
        place: &Place,
        mut step: impl FnMut(&mut Self, &Place) -> Attempt<Outcomes>,
    ) -> Attempt<Vec<Way>> {
        let mut longer = Vec::with_capacity(ways.len());
        for way in ways {
            let mut outcomes = step(self, &place.after(&way.chosen))?;
            let last = outcomes.pop();
            self.spend(outcomes.len() * (1 + way.parts.len()))?;
            longer.extend(outcomes.into_iter().map(|outcome| way.clone().then(outcome)));
            longer.extend(last.map(|outcome| way.then(outcome)));
            if longer.len() > MOST_BRANCHES {
                return Err(Stop::TooMany);
            }
        }
        Ok(longer)
    }

    /// Takes a step in each place, one after the other. The step is given the index of its place.
    pub(super) fn chain(
        &mut self,
        start: &Place,
        places: &[Place],
        mut step: impl FnMut(&mut Self, usize, &Place) -> Attempt<Outcomes>,
    ) -> Attempt<Outcomes> {
        let mut ways = vec![Way::start(&start.chosen, 1.0)];
        for (index, place) in places.iter().enumerate() {
            ways = self.extend(ways, place, |compiler, place| step(compiler, index, place))?;
            if ways.len() > 1 {
                let as_way = |outcome: Outcome| Way::start(&outcome.chosen, 1.0).then(outcome);
                ways = self.mix_ways(ways, &place.live)?.into_iter().map(as_way).collect();
            }
        }
        self.mix_ways(ways, &start.live)
    }

    fn mix_ways(&mut self, ways: Vec<Way>, live: &Slots) -> Attempt<Outcomes> {
        let mut mixture = Mixture::default();
        for way in ways {
            mixture.add_one(
                &way.chosen & live,
                Weighted { weight: way.chance, loot: self.store.all(&way.parts) },
            );
        }
        mixture.finish(self.store)
    }

    /// For ways that were listed one by one, and have much in common.
    pub(super) fn condense(&mut self, ways: Vec<Way>, live: &Slots) -> Attempt<Outcomes> {
        let mut lists = FxIndexMap::<Slots, Vec<List>>::default();
        for way in ways.into_iter().filter(|way| way.chance > 0.0) {
            lists.entry(&way.chosen & live).or_default().push(List { chance: way.chance, parts: way.parts });
        }
        let outcome = |(chosen, lists): (Slots, Vec<List>)| Outcome {
            chosen,
            chance: lists.iter().map(|list| list.chance).sum(),
            loot: self.store.one_of_lists(lists),
        };
        normalised(lists.into_iter().map(outcome).collect())
    }
}

fn normalised(mut outcomes: Outcomes) -> Attempt<Outcomes> {
    if outcomes.is_empty() || outcomes.len() > MOST_OUTCOMES {
        return Err(Stop::TooMany);
    }
    let total: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
    for outcome in &mut outcomes {
        outcome.chance /= total;
    }
    Ok(outcomes)
}
