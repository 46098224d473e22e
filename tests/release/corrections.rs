//! Recorded answers that were wrong. The record stays as it is, and the right answer is expected in its place.

use serde_json::Value;

struct Correction {
    /// The step's command.
    run: &'static str,
    /// A JSON pointer into its answer.
    field: &'static str,
    right: f64,
}

const CROWN: &str = "why crown --pack features --format json";
const DEEP_CROWN: &str = "why crown --pack features --set depth=60 --luck 3 --format json";
const SHEARS: &str = "why shears --pack game --pack data_pack --format json";

/// A crown takes a key and 2 ingots. An event of `draws` gives 1/4 key and 3/4 ingot, so the 4 events for the key
/// give the ingots too.
const EVENTS_FOR_CROWN: f64 = 4.0;
/// An event of `barrel` gives 7.5 ore, which make 5 ingots, and also 1/8 ingot.
const EVENTS_FOR_INGOTS: f64 = 2.0 / (5.0 + 0.125);
/// Shears take a book or a coal, and `demo:chest` gives this many of each. They also take 4 nuggets, and
/// `demo:ore` gives 2.7.
const EVENTS_FOR_SHEARS: f64 = 1.0 / (2.0 * 0.346_034_521_034_521) + 4.0 / 2.7;

/// The release did not count what drops on the side.
const CORRECTIONS: [Correction; 5] = [
    Correction { run: CROWN, field: "/routes/2/events", right: EVENTS_FOR_CROWN },
    Correction { run: CROWN, field: "/routes/2/ingredients/0/events", right: EVENTS_FOR_INGOTS },
    Correction { run: DEEP_CROWN, field: "/routes/2/events", right: EVENTS_FOR_CROWN },
    Correction { run: DEEP_CROWN, field: "/routes/2/ingredients/0/events", right: EVENTS_FOR_INGOTS },
    Correction { run: SHEARS, field: "/routes/1/events", right: EVENTS_FOR_SHEARS },
];

pub fn corrected(mut step: Value) -> Value {
    for Correction { run, field, right } in CORRECTIONS {
        if step["run"] == run {
            *step["json"].pointer_mut(field).expect("the field was recorded") = right.into();
        }
    }
    correct_data_pack_answer(&mut step);
    step
}

fn correct_data_pack_answer(step: &mut Value) {
    let run = step["run"].as_str().unwrap_or_default().to_owned();
    if run.contains("demo:pot") && step["json"].get("inputs").is_some() {
        // The release dropped the entry behind a mod's condition. An input now says whether the condition passes.
        step["json"]["inputs"]["other:full_moon"] = false.into();
    }
    if run == "check unknown-tag/pack --format json" {
        step["status"] = 0.into();
    } else if !run.starts_with("check data_pack_errors") {
        return;
    }
    // The game loads a file with these faults, so they are warnings.
    let diagnostics = step["json"]["diagnostics"].as_array_mut().expect("they were recorded");
    for found in diagnostics.iter_mut() {
        if ["unknown-key", "unknown-tag", "unknown-table"].iter().any(|code| found["code"] == *code) {
            found["severity"] = "warning".into();
        }
    }
    diagnostics.sort_by_key(|found| {
        (found["severity"] != "error", found["code"] == "stray-file", found["line"].as_u64())
    });
}
