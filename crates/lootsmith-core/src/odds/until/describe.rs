//! Turns findings into an answer: kinds get their names, events their hours, and shortages their reasons.

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;

use super::Problem;
use super::answer::{Bottleneck, Cause, Completion, CurvePoint, Findings, Shortage, Spread};
use super::crafting::Network;
use super::kinds::Kind;
use crate::odds::answer::Estimate;

/// Shares that differ by less than this fraction are equal.
const ROUNDING: f64 = 1e-9;

impl Problem<'_> {
    /// `given` has the kinds that can drop at all, if those are known.
    pub(super) fn describe(
        &self,
        network: &Network,
        findings: Findings,
        given: Option<&FixedBitSet>,
    ) -> Estimate<Completion> {
        let schedule = self.until.schedule;
        let hours = Spread {
            mean: findings.mean_hours,
            by_share: findings
                .events
                .by_share
                .map(|figure| figure.map(|events| schedule.hours_for(events as u64))),
        };
        let point = |(&events, &done)| CurvePoint { events, hours: schedule.hours_for(events), done };

        let mut shortages = Vec::new();
        for (&kind, &share) in &findings.lacking {
            let name = network.kinds.name(self.until.model(), kind);
            let reason = self.why_lacking(network, kind, &name, given);
            shortages.push(Shortage { name, reason, share: share.min(1.0) });
        }
        shortages.sort_by(|a, b| b.share.total_cmp(&a.share));

        let completion = Completion {
            reachable: findings.reachable,
            events: findings.events,
            hours: schedule.has_rates().then_some(hours),
            curve: findings.curve.iter().map(point).collect(),
            bottleneck: self.bottleneck(network, &findings),
            shortages,
            sampled_players: findings.sampled_players,
            caveats: findings.caveats,
        };
        Estimate { value: completion, error: findings.error }
    }

    fn bottleneck(&self, network: &Network, findings: &Findings) -> Option<Bottleneck> {
        let lacking = findings.lacking.iter().map(|(kind, share)| (Cause::Kind(*kind), *share));
        let mut shares = IndexMap::<String, f64>::new();
        for (cause, share) in findings.last.clone().into_iter().chain(lacking) {
            *shares.entry(self.name(network, cause)).or_default() += share;
        }
        let highest = shares.values().copied().reduce(f64::max)?;
        // In a sample, equal shares differ by chance. Their standard error is below √(share / players).
        let noise = findings.sampled_players.map_or(0.0, |players| 5.0 * (highest / players as f64).sqrt());
        let equals =
            shares.values().filter(|share| **share >= highest * (1.0 - ROUNDING) - noise).count() - 1;
        let (name, _) = shares.into_iter().find(|(_, share)| *share >= highest * (1.0 - ROUNDING))?;
        Some(Bottleneck { name, share: highest.min(1.0), equals })
    }

    fn name(&self, network: &Network, cause: Cause) -> String {
        match cause {
            Cause::Kind(kind) => network.kinds.name(self.until.model(), kind),
            Cause::Need(need) => self.until.goal.needs()[need].pattern.to_string(),
            Cause::Gate(gate) => self.recipes.changing_gates[gate].name.clone(),
        }
    }

    fn why_lacking(&self, network: &Network, kind: Kind, name: &str, given: Option<&FixedBitSet>) -> String {
        if !network.droppable.contains(kind) {
            return self.recipes.why_missing(name, network.kinds.items(kind));
        }
        match given {
            Some(given) if !given.contains(kind) => {
                format!("{name} does not drop at these inputs")
            }
            _ => format!("{name} stops dropping before the player has enough"),
        }
    }
}
