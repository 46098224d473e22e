//! Asks for the odds of a table.

use lootsmith::{Estimate, Method, OddsQuery};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::json::{self, Outcome, integer, to_text};
use crate::pack::Pack;
use crate::values;

/// Each method uses the query up.
#[wasm_bindgen]
pub struct Query(pub(crate) OddsQuery);

#[wasm_bindgen]
impl Query {
    #[wasm_bindgen(constructor)]
    pub fn new(pack: &Pack, table: &str) -> Self {
        Self(pack.0.current().odds(table))
    }

    pub fn input(self, name: &str, value: JsValue) -> Outcome<Self> {
        Ok(Self(self.0.input(name, values::input(name, value)?)))
    }

    pub fn status(self, id: &str) -> Self {
        Self(self.0.status(id))
    }

    pub fn at(self, unix_milliseconds: f64) -> Outcome<Self> {
        Ok(Self(self.0.at(values::time(unix_milliseconds)?)))
    }

    pub fn within(self, events: u64) -> Self {
        Self(self.0.within(events))
    }

    #[wasm_bindgen(js_name = longRun)]
    pub fn long_run(self) -> Self {
        Self(self.0.long_run())
    }

    pub fn odds(self) -> Outcome {
        let odds = self.0.compute()?;
        let mut items = Vec::new();
        for item in odds.items() {
            items.push(json!({"item": item, "chance": odds.chance(item)?, "mean": odds.mean(item)?}));
        }
        let figures =
            json!({"items": items, "empty": odds.empty(), "failure": odds.failure(), "value": odds.value()});
        Ok(with_estimate(figures, &odds))
    }

    pub fn rate(self, pattern: &str) -> Outcome {
        let rate = self.0.rate(pattern)?;
        Ok(with_estimate(json!({"chance": rate.chance(), "mean": rate.mean()}), &rate))
    }

    pub fn tries(self, pattern: &str, chance: f64) -> Outcome {
        let tries = self.0.tries(pattern, chance)?;
        let interval = tries.interval().map(|interval| {
            let high = Some(*interval.end()).filter(|high| *high < u64::MAX);
            json!({"low": integer(*interval.start()), "high": high.map(integer)})
        });
        Ok(with_estimate(json!({"tries": (*tries).map(integer), "interval": interval}), &tries))
    }
}

fn with_estimate<T>(mut answer: Value, estimate: &Estimate<T>) -> String {
    answer["method"] = json!(match estimate.method() {
        Method::Exact => "exact",
        Method::Bounded => "bounded",
        Method::Sampled => "sampled",
        _ => "partial",
    });
    answer["error"] = json!(estimate.error());
    let caveats = estimate.caveats().iter();
    answer["caveats"] =
        caveats.map(|caveat| json!({"kind": caveat.code(), "message": caveat.message()})).collect();
    answer["failures"] = json::diagnostics(estimate.failures());
    to_text(&answer)
}
