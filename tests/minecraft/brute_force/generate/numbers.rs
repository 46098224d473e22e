//! Random number providers.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::super::case::Version;
use super::Generator;

impl Generator {
    /// A provider for a place that reads an integer. Its values are mostly within `range`.
    pub(super) fn integer(&mut self, range: RangeInclusive<i64>) -> Value {
        if self.version < Version::V26_3 || self.one_in(2) {
            return self.simple_integer(range);
        }
        let provider = match self.between(0..=7) {
            0 | 1 => self.branching("context_int_provider", |generator| generator.operand(1)),
            2 => {
                let input = self.simple_real();
                self.typed("type", "from_float", json!({"input": input}))
            }
            3 => self.near_overflow(),
            _ => self.arithmetic(1),
        };
        // With 2 added, a result of 0 differs from a fault, and negative results differ from each other.
        if self.one_in(2) { self.typed("type", "add", json!({"inputs": [provider, 2]})) } else { provider }
    }

    /// As [`Self::integer`], without what 26.3 adds. It is not negative unless `range` is.
    pub(super) fn simple_integer(&mut self, range: RangeInclusive<i64>) -> Value {
        match self.between(0..=7) {
            0 if self.version > Version::V1_16 => {
                let value = self.literal(range);
                self.typed("type", "constant", json!({"value": value}))
            }
            1 => {
                let trials = if self.version > Version::V1_16 && self.one_in(3) {
                    self.uniform(json!(1), json!(3))
                } else {
                    json!(self.between(0..=3))
                };
                let chance = self.fraction();
                self.typed("type", "binomial", json!({"n": trials, "p": chance}))
            }
            2 if self.version > Version::V1_16 => {
                let min = self.literal(range.clone());
                let max = self.uniform(json!(range.start()), json!(range.end()));
                self.uniform(min, max)
            }
            2..=5 => {
                let min = self.between(*range.start()..=*range.end() - 1);
                // Now and then the bounds may be reversed.
                let lowest_max = if self.one_in(8) { *range.start() } else { min + 1 };
                let min = self.literal(min..=min);
                let max = self.literal(lowest_max..=*range.end());
                self.uniform(min, max)
            }
            _ => self.literal(range),
        }
    }

    /// Each version has its own way to make an integer of a fraction.
    fn literal(&mut self, range: RangeInclusive<i64>) -> Value {
        let value = self.between(range);
        match self.between(0..=5) {
            0 => json!(value as f64 + self.pick(&[0.25, 0.5, 0.5, 0.75])),
            1 => json!(value as f64),
            _ => json!(value),
        }
    }

    fn uniform(&mut self, min: Value, max: Value) -> Value {
        let bounds = json!({"min": min, "max": max});
        if self.version < Version::V26_3 && self.one_in(2) {
            bounds
        } else {
            self.typed("type", "uniform", bounds)
        }
    }

    fn operand(&mut self, depth: u32) -> Value {
        if depth > 0 && self.one_in(3) { self.arithmetic(depth - 1) } else { self.simple_integer(-2..=3) }
    }

    fn arithmetic(&mut self, depth: u32) -> Value {
        let operation = self.pick(&[
            "add",
            "mul",
            "min",
            "max",
            "avg",
            "sub",
            "div",
            "mod",
            "floor_div",
            "floor_mod",
            "pow",
            "abs",
            "negate",
        ]);
        let keys = match operation {
            "add" | "mul" | "min" | "max" | "avg" => {
                json!({"inputs": self.several(2..=3, |generator| generator.operand(depth))})
            }
            "abs" | "negate" => json!({"input": self.operand(depth)}),
            "pow" => json!({"base": self.simple_integer(-1..=2), "exponent": self.simple_integer(0..=2)}),
            _ => json!({"left": self.operand(depth), "right": self.operand(depth)}),
        };
        self.typed("type", operation, keys)
    }

    /// Overflows for one of three draws. The minimum keeps the other two results small.
    fn near_overflow(&mut self) -> Value {
        let draw = self.uniform(json!(0), json!(2));
        let large = match self.between(0..=2) {
            0 => self.typed("type", "add", json!({"inputs": [i32::MAX - 1, draw]})),
            1 => self.typed("type", "mul", json!({"inputs": [1 << 30, draw]})),
            _ => self.typed("type", "pow", json!({"base": draw, "exponent": 31})),
        };
        self.typed("type", "min", json!({"inputs": [large, 2]}))
    }

    /// A provider of 26.3 that hands over to others, which `make` makes.
    fn branching(&mut self, folder: &str, make: fn(&mut Self) -> Value) -> Value {
        match self.between(0..=3) {
            0 => {
                let mut keys = json!({"condition": self.simple_condition(), "on_true": make(self)});
                if !self.one_in(3) {
                    keys["on_false"] = make(self);
                }
                self.typed("type", "conditional", keys)
            }
            1 => {
                let case = |generator: &mut Self| {
                    let condition = generator.simple_condition();
                    json!({"condition": condition, "value": make(generator)})
                };
                let mut keys = json!({"cases": self.several(1..=2, case)});
                if !self.one_in(3) {
                    keys["default"] = make(self);
                }
                self.typed("type", "number_dispatcher", keys)
            }
            2 => {
                let row = |generator: &mut Self| {
                    let data = make(generator);
                    json!({"data": data, "weight": generator.between(1..=3)})
                };
                let rows = self.several(1..=3, row);
                self.typed("type", "weighted_list", json!({"distribution": rows}))
            }
            _ => {
                let provider = make(self);
                self.add_file(folder, provider)
            }
        }
    }

    /// A provider for a place that reads a real number. Its values are mostly from 0 to 2.
    pub(super) fn real(&mut self) -> Value {
        match (self.version, self.between(0..=5)) {
            (Version::V1_20 | Version::V1_21, 0) => {
                let keys = json!({"n": 2, "p": self.fraction()});
                self.typed("type", "binomial", keys)
            }
            (Version::V26_3, 0) => {
                let input = self.operand(1);
                self.typed("type", "from_int", json!({"input": input}))
            }
            (Version::V26_3, 1) => self.branching("context_float_provider", Self::simple_real),
            _ => self.simple_real(),
        }
    }

    fn simple_real(&mut self) -> Value {
        let value = self.pick(&[0.25, 0.5, 0.75, 1.0, 1.0, 1.5, 2.0]);
        match self.between(0..=4) {
            0 if self.version > Version::V1_16 => self.typed("type", "constant", json!({"value": value})),
            0 | 1 => json!(value),
            _ => {
                let min = self.pick(&[-1.5, -0.5, 0.0, 0.0, 0.0, 0.25, 0.5]);
                self.uniform(json!(min), json!(value))
            }
        }
    }

    /// The range of `limit_count` or of a value check. Its `min` is never above its `max`.
    pub(super) fn integer_range(&mut self) -> Value {
        let min = self.between(0..=2);
        let max = min + self.between(0..=3);
        match self.between(0..=5) {
            0 if self.version > Version::V1_16 => json!(max),
            1 if self.version > Version::V1_16 => {
                json!({self.pick(&["min", "max"]): self.simple_integer(0..=3)})
            }
            2 => json!({"min": min}),
            3 => json!({"max": max}),
            _ => json!({"min": min, "max": max}),
        }
    }
}
