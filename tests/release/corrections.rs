//! Recorded figures that were wrong. The record stays as it is, and the right figure is expected in its place.

use serde_json::Value;

struct Correction {
    /// The step's command.
    run: &'static str,
    /// A JSON pointer into its answer.
    field: &'static str,
    right: f64,
}

const CORRECTIONS: [Correction; 2] = [
    // A crown takes a key and 2 ingots. An event of `draws` gives 1/4 key and 3/4 ingot, so the 4 events for the
    // key give the ingots too. The release added 0.4 events for them.
    Correction { run: "why crown --pack features --format json", field: "/routes/2/events", right: 4.0 },
    Correction {
        run: "why crown --pack features --set depth=60 --luck 3 --format json",
        field: "/routes/2/events",
        right: 4.0,
    },
];

pub fn corrected(mut step: Value) -> Value {
    for Correction { run, field, right } in CORRECTIONS {
        if step["run"] == run {
            *step["json"].pointer_mut(field).expect("the field was recorded") = right.into();
        }
    }
    step
}
