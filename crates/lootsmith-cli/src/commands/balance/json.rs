use lootsmith_combat::pin::Audit;
use lootsmith_combat::{Amount, Evaluation, Level, review};
use lootsmith_core::support::statistics::interval;
use serde_json::{Map, Value, json};

use super::{Duel, Report};

fn by_amount<T: Into<Value>>(amounts: &[Amount], figure: impl Fn(Amount) -> T) -> Value {
    amounts.iter().map(|amount| (amount.name(), figure(*amount))).collect()
}

pub fn level(level: &Level<'_>) -> Value {
    let (solution, rules) = (level.solution, &level.solution.parameters);
    let (a, c) = (&solution.coefficients.a, &solution.coefficients.c);
    let mut coefficients = by_amount(&Amount::RATINGS, |rating| {
        if rating.diminishes() { json!({"a": a[rating], "c": c[rating]}) } else { json!({"a": a[rating]}) }
    });
    coefficients["dps_per_attack_power"] = json!(solution.coefficients.dps_per_attack_power);
    let composites: Map<_, _> = rules
        .composites
        .iter()
        .map(|(name, grants)| (name.clone(), json!(rules.composite_value(grants))))
        .collect();
    let systems = rules.systems.iter().map(|(name, shares)| {
        (name.clone(), by_amount(&Amount::ALL, |amount| shares[amount] * level.standard[amount]))
    });
    json!({
        "roll_model": rules.roll_model.name(), "level": level.level, "growth": level.growth, "coefficients": coefficients,
        "swing_factor": solution.swing_factor(), "standard": evaluation(&level.evaluate(&level.standard)),
        "fight_seconds": rules.fight_seconds, "fight_seconds_with_skills": rules.fight_seconds_with_skills(),
        "composite_values": composites, "systems": systems.collect::<Map<_, _>>(),
    })
}

pub fn report(report: &Report<'_>) -> Value {
    let (mut json, solution) = (level(&report.level), report.level.solution);
    json["formulas"] = json!(solution.formulas());
    json["review"] = review::review(solution)
        .iter()
        .map(|check| json!({"name": check.name, "claim": check.claim, "passed": check.passed}))
        .collect();
    let stacking = |found: &review::Stacking| json!({"attributes": names(&found.attributes), "from": found.from, "unhittable_at": found.unhittable_at});
    json["stacking"] = review::stacking(solution).iter().map(stacking).collect();
    if let Some(build) = &report.build {
        json["build"] = evaluation(build);
        json["build"]["best_next"] = json!(names(&build.best_next().0));
    }
    report.duel.iter().for_each(|fought| json["duel"] = duel(fought));
    if !report.pins.is_empty() {
        json["pins"] = report.pins.iter().map(audit).collect();
    }
    report
        .gear
        .iter()
        .for_each(|gear| (json["items"], json["tables"]) = (json!(gear.items), json!(gear.tables)));
    json
}

pub fn names(amounts: &[Amount]) -> Vec<&'static str> {
    amounts.iter().map(|amount| amount.name()).collect()
}

fn evaluation(found: &Evaluation) -> Value {
    json!({
        "attributes": by_amount(&Amount::ATTRIBUTES, |attribute| found.build[attribute]), "weapon_dps": found.build[Amount::WeaponDps],
        "dps": found.dps, "rates": by_amount(&Amount::RATINGS, |rating| found.rates[rating]), "ehp": found.ehp, "edps": found.edps,
        "kill_seconds": found.kill_seconds, "survive_seconds": found.survive_seconds, "table_overflow": found.table_overflow,
        "marginal_values": by_amount(&Amount::ATTRIBUTES, |attribute| found.marginal_values[attribute]),
    })
}

fn duel(duel: &Duel) -> Value {
    let mut json = json!({"seed": duel.seed, "duels": duel.count, "intervals": {}});
    for (name, count) in duel.outcomes() {
        let (low, high) = interval(count, duel.count);
        (json[name], json["intervals"][name]) =
            (json!(count as f64 / duel.count as f64), json!({"low": low, "high": high}));
    }
    json["mean_seconds"] = json!(duel.results.mean_seconds.map(|(mean, _)| mean));
    json["intervals"]["mean_seconds"] =
        json!(duel.results.mean_seconds.map(|(mean, half)| json!({"low": mean - half, "high": mean + half})));
    json["predicted"] = json!({"first_kill_seconds": duel.kill_seconds[0], "second_kill_seconds": duel.kill_seconds[1], "favourite": duel.favourite()});
    json
}

fn audit(audit: &Audit) -> Value {
    let drift: Vec<_> =
        audit.drift.iter().map(|(points, drift)| json!({"points": points, "drift": drift})).collect();
    let most = audit.drift.iter().map(|(_, drift)| drift.abs()).fold(0.0, f64::max);
    json!({"name": audit.coefficient, "pinned": audit.pinned, "solved": audit.solved, "value": audit.value, "drift": drift, "max_drift": most})
}
