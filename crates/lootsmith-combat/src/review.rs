//! The review: a list of checks that are run on a solved model.

use crate::amounts::Amount::{self, Health, WeaponDps};
use crate::amounts::Amounts;
use crate::level::Level;
use crate::parameters::{Parameters, RollModel};
use crate::solve::Solution;
use crate::stacking;
use crate::swing::Swing;

pub struct Check {
    pub name: &'static str,
    pub claim: &'static str,
    pub passed: bool,
}

pub fn review(solution: &Solution) -> Vec<Check> {
    let mut checks = invariants(solution);
    checks.push(Check {
        name: "stacking",
        claim: "no attribute gains value by being stacked",
        passed: stacking::find(solution).is_empty(),
    });
    checks
}

/// The checks that only a pin or extreme numbers can fail.
pub(crate) fn invariants(solution: &Solution) -> Vec<Check> {
    let parameters = &solution.parameters;
    let top = solution.at(parameters.max_level());
    vec![
        Check {
            name: "pace",
            claim: "the fight takes the stated time at every level",
            passed: (1..=parameters.max_level()).all(|level| takes_stated_time(&solution.at(level))),
        },
        Check {
            name: "roll_model",
            claim: "a swing's outcomes sum to 1, with room for normal hits",
            passed: has_valid_swing(parameters),
        },
        Check {
            name: "attributes",
            claim: "all seven are priced, and composites resolve to them",
            passed: prices_everything(parameters),
        },
        Check {
            name: "parameters",
            claim: "the curve is positive and never falls, and every figure is finite",
            passed: parameters.growth[0] > 0.0 && parameters.growth.is_sorted() && is_computable(solution),
        },
        Check {
            name: "separation",
            claim: "each attribute moves exactly one of EHP and EDPS",
            passed: Amount::ATTRIBUTES.into_iter().all(|attribute| moves_only_one(&top, attribute)),
        },
        Check {
            name: "linearity",
            claim: "EHP and EDPS are straight lines in each attribute",
            passed: Amount::ATTRIBUTES.into_iter().all(|attribute| is_linear(&top, attribute)),
        },
        Check {
            name: "values",
            claim: "a standard point is worth its stated value",
            passed: has_stated_values(&top),
        },
        Check {
            name: "expected_attributes",
            claim: "they convert back to the rates, and the systems sum to them",
            passed: has_stated_rates(&top) && systems_sum_to_one(parameters),
        },
        Check {
            name: "scaling",
            claim: "doubling health or fight time moves only what it should",
            passed: scales_with_health(parameters) && scales_with_fight_time(parameters),
        },
        Check {
            name: "independence",
            claim: "another growth curve changes no coefficient, rate or time",
            passed: ignores_growth(parameters),
        },
    ]
}

/// Whether no coefficient and no standard figure is infinite, or extremely large or small.
pub(crate) fn is_computable(solution: &Solution) -> bool {
    solution.coefficients.named().iter().all(|(_, value)| is_ordinary(*value))
        && has_ordinary_figures(&solution.at(1))
        && has_ordinary_figures(&solution.at(solution.parameters.max_level()))
}

fn is_ordinary(value: f64) -> bool {
    (1e-100..1e100).contains(&value)
}

fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}

fn has_ordinary_figures(level: &Level<'_>) -> bool {
    let standard = level.evaluate(&level.standard);
    let is_ordinary_amount = |amount: Amount| {
        let points = level.standard[amount];
        (points == 0.0 || is_ordinary(points)) && standard.marginal_values[amount].is_some()
    };
    standard.ehp.is_some_and(is_ordinary)
        && is_ordinary(standard.edps)
        && standard.kill_seconds.is_some()
        && Amount::ALL.into_iter().all(is_ordinary_amount)
}

/// EHP / EDPS = T
fn takes_stated_time(level: &Level<'_>) -> bool {
    let standard = level.evaluate(&level.standard);
    standard.ehp.is_some_and(|ehp| is_close(ehp / standard.edps, level.solution.parameters.fight_seconds))
}

fn has_valid_swing(parameters: &Parameters) -> bool {
    let swing = Swing::standard(parameters);
    let has_room = parameters.roll_model == RollModel::Independent || swing.room_for_hits() > 0.0;
    let total_chance: f64 = swing.outcomes().iter().map(|outcome| outcome.chance).sum();
    has_room && is_close(total_chance, 1.0)
}

fn prices_everything(parameters: &Parameters) -> bool {
    let prices_attributes =
        Amount::ATTRIBUTES.into_iter().all(|attribute| parameters.values[attribute] > 0.0);
    let prices_composites = parameters
        .composites
        .values()
        .all(|grants| grants[WeaponDps] == 0.0 && parameters.composite_value(grants).is_finite());
    prices_attributes && prices_composites
}

fn has_stated_values(level: &Level<'_>) -> bool {
    let stated = &level.solution.parameters.values;
    let actual = level.evaluate(&level.standard).marginal_values;
    Amount::ATTRIBUTES
        .into_iter()
        .all(|attribute| actual[attribute].is_some_and(|value| is_close(value, stated[attribute])))
}

fn has_stated_rates(level: &Level<'_>) -> bool {
    let stated = &level.solution.parameters.total_rates;
    let actual = level.rates(&level.standard);
    Amount::RATINGS.into_iter().all(|rating| is_close(actual[rating], stated[rating]))
}

fn systems_sum_to_one(parameters: &Parameters) -> bool {
    let total_share = |amount: Amount| parameters.systems.values().map(|shares| shares[amount]).sum();
    parameters.systems.is_empty() || Amount::ALL.into_iter().all(|amount| is_close(total_share(amount), 1.0))
}

/// The standard build, and two more with evenly rising points of one attribute. The step is halved until the
/// last build is below the caps and does not overflow the attack table.
fn evenly_spaced_builds(level: &Level<'_>, attribute: Amount) -> [Amounts; 3] {
    let standard = level.standard;
    let mut step = standard[Health] / level.solution.parameters.values[attribute] / 4.0;
    for _ in 0..60 {
        let builds =
            [0.0, 1.0, 2.0].map(|steps| standard.with(attribute, standard[attribute] + steps * step));
        if level.evaluate(&builds[2]).has_room_for(attribute) {
            return builds;
        }
        step /= 2.0;
    }
    [standard; 3]
}

fn moves_only_one(level: &Level<'_>, attribute: Amount) -> bool {
    let [lowest, _, highest] = evenly_spaced_builds(level, attribute);
    let before = level.evaluate(&lowest);
    let after = level.evaluate(&highest);
    if attribute.defends() {
        after.ehp > before.ehp && after.edps == before.edps
    } else {
        after.edps > before.edps && after.ehp == before.ehp
    }
}

/// On a straight line, the middle of three evenly spaced points is the mean of the other two.
fn is_linear(level: &Level<'_>, attribute: Amount) -> bool {
    match evenly_spaced_builds(level, attribute).map(|build| level.power(attribute, &build)) {
        [Some(low), Some(middle), Some(high)] => is_close(low + high, 2.0 * middle),
        _ => false,
    }
}

/// The factors by which a change of parameters should multiply the solution. C should never change.
struct Scaling {
    a: f64,
    dps_per_attack_power: f64,
    standard: Amounts,
}

fn scales_with_health(parameters: &Parameters) -> bool {
    let doubled = Parameters { health_per_growth: parameters.health_per_growth * 2.0, ..parameters.clone() };
    let expected = Scaling { a: 2.0, dps_per_attack_power: 1.0, standard: Amounts::from_fn(|_| 2.0) };
    scales(parameters, doubled, &expected)
}

fn scales_with_fight_time(parameters: &Parameters) -> bool {
    let doubled = Parameters { fight_seconds: parameters.fight_seconds * 2.0, ..parameters.clone() };
    let standard = Amounts::from_fn(|_| 1.0).with(WeaponDps, 0.5);
    scales(parameters, doubled, &Scaling { a: 1.0, dps_per_attack_power: 0.5, standard })
}

fn scales(parameters: &Parameters, changed: Parameters, expected: &Scaling) -> bool {
    let old = Solution::new(parameters.clone());
    let new = Solution::new(changed);
    let old_standard = old.at(1).standard;
    let new_standard = new.at(1).standard;
    let amount_scales = |amount: Amount| {
        is_close(new.coefficients.a[amount], old.coefficients.a[amount] * expected.a)
            && is_close(new.coefficients.c[amount], old.coefficients.c[amount])
            && is_close(new_standard[amount], old_standard[amount] * expected.standard[amount])
    };
    let expected_per_point = old.coefficients.dps_per_attack_power * expected.dps_per_attack_power;
    is_close(new.coefficients.dps_per_attack_power, expected_per_point)
        && Amount::ALL.into_iter().all(amount_scales)
}

fn ignores_growth(parameters: &Parameters) -> bool {
    let old = Solution::new(parameters.clone());
    let new =
        Solution::new(Parameters { growth: vec![parameters.growth[0] * 3.0 + 1.0], ..parameters.clone() });
    let before = old.at(1).evaluate(&old.at(1).standard);
    let after = new.at(1).evaluate(&new.at(1).standard);
    let same_time = before.kill_seconds.zip(after.kill_seconds).is_some_and(|(a, b)| is_close(a, b));
    let same_rates =
        Amount::RATINGS.into_iter().all(|rating| is_close(before.rates[rating], after.rates[rating]));
    old.coefficients == new.coefficients && same_time && same_rates
}
