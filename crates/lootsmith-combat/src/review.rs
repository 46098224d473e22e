//! The review checklist and the pitfalls of balancing, each run on the solved model.

use lootsmith_diagnostics::wording::percent;
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::Amount::{Dodge, Health, Parry, WeaponDps};
use crate::{Amount, Amounts, Level, Parameters, RollModel, Solution};

pub struct Check {
    pub name: &'static str,
    pub claim: &'static str,
    pub passed: bool,
}

/// An attribute, or dodge with parry, that gains in value as it is stacked.
#[derive(Debug, PartialEq)]
pub struct Stacking {
    pub attributes: Vec<Amount>,
    /// The least share of all points, moved into it, at which its value rises.
    pub from: f64,
    pub unhittable_at: Option<f64>,
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}

/// Whether every standard figure is an ordinary number.
pub(crate) fn is_computable(solution: &Solution) -> bool {
    let sane = |value: f64| (1e-100..1e100).contains(&value);
    let sound = |level: Level<'_>| {
        let standard = level.evaluate(&level.standard);
        let present = |amount: Amount| {
            (level.standard[amount] == 0.0 || sane(level.standard[amount]))
                && standard.marginal_values[amount].is_some()
        };
        standard.ehp.is_some_and(sane)
            && sane(standard.edps)
            && standard.kill_seconds.is_some()
            && Amount::ALL.into_iter().all(present)
    };
    solution.coefficients.named().iter().all(|(_, value)| sane(*value))
        && [1, solution.parameters.max_level()].into_iter().all(|level| sound(solution.at(level)))
}

/// All but the last are invariants, which only a pin or extreme numbers can break.
pub fn review(solution: &Solution) -> Vec<Check> {
    let (rules, level) = (&solution.parameters, solution.at(solution.parameters.max_level()));
    let (standard, swing) = (level.evaluate(&level.standard), rules.standard_swing());
    let attributes = |holds: &dyn Fn(Amount) -> bool| Amount::ATTRIBUTES.into_iter().all(holds);
    let keeps_pace = |level: usize| {
        let standard = solution.at(level).evaluate(&solution.at(level).standard);
        standard.ehp.is_some_and(|ehp| close(ehp / standard.edps, rules.fight_seconds))
    };
    let has_room = rules.roll_model == RollModel::Independent || swing.headroom() > 0.0;
    let resolves = |grants: &Amounts| grants[WeaponDps] == 0.0 && rules.composite_value(grants).is_finite();
    let converts_back =
        Amount::RATINGS.into_iter().all(|rating| close(standard.rates[rating], rules.total_rates[rating]));
    let split_whole = |amount| {
        rules.systems.is_empty() || close(rules.systems.iter().map(|(_, shares)| shares[amount]).sum(), 1.0)
    };
    let checks = [
        ("pace", "the fight takes the stated time at every level", (1..=rules.max_level()).all(keeps_pace)),
        (
            "roll_model",
            "a swing's outcomes sum to 1, with room for normal hits",
            has_room && close(swing.outcomes().iter().map(|outcome| outcome.0).sum(), 1.0),
        ),
        (
            "attributes",
            "all seven are priced, and composites resolve to them",
            attributes(&|attribute| rules.values[attribute] > 0.0)
                && rules.composites.iter().all(|(_, grants)| resolves(grants)),
        ),
        (
            "parameters",
            "the curve is positive and never falls, and every figure is finite",
            rules.growth[0] > 0.0 && rules.growth.is_sorted() && is_computable(solution),
        ),
        (
            "separation",
            "each attribute moves exactly one of EHP and EDPS",
            attributes(&|attribute| moves_one(&level, attribute)),
        ),
        (
            "linearity",
            "EHP and EDPS are straight lines in each attribute",
            attributes(&|attribute| is_linear(&level, attribute)),
        ),
        (
            "values",
            "a standard point is worth its stated value",
            attributes(&|attribute| {
                standard.marginal_values[attribute].is_some_and(|value| close(value, rules.values[attribute]))
            }),
        ),
        (
            "expected_attributes",
            "they convert back to the rates, and the systems sum to them",
            converts_back && Amount::ALL.into_iter().all(split_whole),
        ),
        ("scaling", "doubling health or fight time moves only what it should", scales(rules)),
        ("independence", "another growth curve changes no coefficient, rate or time", ignores_growth(rules)),
        ("stacking", "no attribute gains value by being stacked", stacking(solution).is_empty()),
    ];
    checks.map(|(name, claim, passed)| Check { name, claim, passed }).into()
}

/// Three builds, evenly spaced, that stay short of caps and overflow.
fn line_through(level: &Level<'_>, attribute: Amount) -> [Amounts; 3] {
    let (rules, standard) = (&level.solution.parameters, level.standard);
    let room = |build: &Amounts| {
        Some(level.evaluate(build)).is_some_and(|found| !found.table_overflow && found.rates[attribute] < 1.0)
    };
    let steps = std::iter::successors(Some(standard[Health] / rules.values[attribute] / 4.0), |step| {
        Some(step / 2.0)
    });
    let along =
        |step: f64| [0.0, 1.0, 2.0].map(|times| standard.with(attribute, standard[attribute] + times * step));
    steps.take(60).map(along).find(|builds| room(&builds[2])).unwrap_or([standard; 3])
}

fn moves_one(level: &Level<'_>, attribute: Amount) -> bool {
    let [before, _, after] = line_through(level, attribute).map(|build| level.evaluate(&build));
    match attribute.defends() {
        true => after.ehp > before.ehp && after.edps == before.edps,
        false => after.edps > before.edps && after.ehp == before.ehp,
    }
}

fn is_linear(level: &Level<'_>, attribute: Amount) -> bool {
    matches!(line_through(level, attribute).map(|build| level.power(attribute, &build)), [Some(a), Some(b), Some(c)] if close(a + c, 2.0 * b))
}

fn scales(rules: &Parameters) -> bool {
    let base = Solution::new(rules.clone());
    let moves = |changed: Parameters, a: f64, k: f64, amounts: &dyn Fn(Amount) -> f64| {
        let changed = Solution::new(changed);
        let (old, new) = (&base.coefficients, &changed.coefficients);
        let follows = |amount: Amount| {
            close(new.a[amount], old.a[amount] * a)
                && close(new.c[amount], old.c[amount])
                && close(changed.at(1).standard[amount], base.at(1).standard[amount] * amounts(amount))
        };
        close(new.dps_per_attack_power, old.dps_per_attack_power * k) && Amount::ALL.into_iter().all(follows)
    };
    moves(Parameters { health_per_growth: rules.health_per_growth * 2.0, ..rules.clone() }, 2.0, 1.0, &|_| {
        2.0
    }) && moves(
        Parameters { fight_seconds: rules.fight_seconds * 2.0, ..rules.clone() },
        1.0,
        0.5,
        &|amount| if amount == WeaponDps { 0.5 } else { 1.0 },
    )
}

fn ignores_growth(rules: &Parameters) -> bool {
    let (base, other) = (
        Solution::new(rules.clone()),
        Solution::new(Parameters { growth: vec![rules.growth[0] * 3.0 + 1.0], ..rules.clone() }),
    );
    let [first, second] = [&base, &other].map(|solution| solution.at(1).evaluate(&solution.at(1).standard));
    let same_time = first.kill_seconds.zip(second.kill_seconds).is_some_and(|(a, b)| close(a, b));
    base.coefficients == other.coefficients
        && same_time
        && Amount::RATINGS.into_iter().all(|rating| close(first.rates[rating], second.rates[rating]))
}

/// Moves 0%, 5%, … 50% of all standard points into one attribute, or equally into dodge and parry.
pub fn stacking(solution: &Solution) -> Vec<Stacking> {
    let level = solution.at(solution.parameters.max_level());
    let all_points: f64 = Amount::ATTRIBUTES.into_iter().map(|attribute| level.standard[attribute]).sum();
    let probe = |attributes: Vec<Amount>| {
        let at = |step: u8| {
            let share = f64::from(step) / 20.0;
            let mut build = Amounts::from_fn(|amount| {
                level.standard[amount] * if amount == WeaponDps { 1.0 } else { 1.0 - share }
            });
            attributes
                .iter()
                .for_each(|attribute| build[*attribute] += all_points * share / attributes.len() as f64);
            (share, level.evaluate(&build))
        };
        let steps: Vec<_> = (0..=10).map(at).collect();
        let rises = |pair: &&[(f64, crate::Evaluation)]| {
            let values = |attribute: &Amount| {
                pair[0].1.marginal_values[*attribute].zip(pair[1].1.marginal_values[*attribute])
            };
            attributes.iter().any(|attribute| {
                values(attribute).is_none_or(|(before, after)| after > before * (1.0 + 1e-9))
            })
        };
        let from = steps.windows(2).find(rises)?[1].0;
        Some(Stacking {
            from,
            unhittable_at: steps.iter().find(|(_, found)| found.ehp.is_none()).map(|(share, _)| *share),
            attributes,
        })
    };
    Amount::ATTRIBUTES
        .into_iter()
        .map(|attribute| vec![attribute])
        .chain([vec![Dodge, Parry]])
        .filter_map(probe)
        .collect()
}

impl Stacking {
    pub fn describe(&self) -> String {
        let names: Vec<_> = self.attributes.iter().map(|attribute| attribute.name()).collect();
        let unhittable = self.unhittable_at.map_or(String::new(), |share| {
            format!(", and at {} nothing can hurt the player", percent(share))
        });
        format!(
            "{} gains value once {} of a player's points are moved into it{unhittable}",
            names.join(" with "),
            percent(self.from)
        )
    }

    pub(crate) fn diagnostic(&self, rules: &Parameters) -> Diagnostic {
        Diagnostic::warning(Code::AttributeStacking, rules.places[self.attributes[0]], self.describe())
            .help("players will pile it up; cap the rate in the game and allow this code, or use \"roll_model\": \"independent\"")
    }
}
