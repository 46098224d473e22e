//! Number providers. Inside this file, `None` is an arithmetic fault.

use std::sync::LazyLock;

use serde_json::Value;

use super::super::case::Version;
use super::super::distribution::{Distribution, binomial, coin};
use super::Interpreter;
use super::json::{list, real, type_name};
use super::span::Span;

static ZERO: LazyLock<Value> = LazyLock::new(|| Value::from(0));

impl<'a> Interpreter<'a> {
    /// A provider that is not part of another one, read as an integer.
    pub(super) fn integer(&self, provider: &'a Value) -> Distribution<i64> {
        self.integer_or_fault(provider).map(|value| value.unwrap_or(0))
    }

    /// A provider that is not part of another one, read as a real number.
    pub(super) fn real(&self, provider: &'a Value) -> Distribution<Span> {
        self.real_or_fault(provider).map(|span| span.unwrap_or(Span::point(0.0)))
    }

    fn integer_or_fault(&self, provider: &'a Value) -> Distribution<Option<i64>> {
        if let Some(literal) = provider.as_f64() {
            let value = match self.version {
                Version::V1_16 | Version::V26_3 => literal.trunc(),
                Version::V1_20 | Version::V1_21 => (literal + 0.5).floor(),
            };
            return Distribution::certain(Some(value as i64));
        }
        if let Some(branches) = self.branches(provider, "context_int_provider") {
            return choose(&branches, |branch| self.integer_or_fault(branch));
        }
        match kind(provider) {
            "uniform" if self.version == Version::V1_16 => {
                let bound = |key| real(&provider[key]).floor() as i64;
                uniform_integer(bound("min"), bound("max")).map(|value| Some(*value))
            }
            "uniform" => unless_fault(&self.operands(provider, &["min", "max"]), |bounds| {
                uniform_integer(bounds[0], bounds[1])
            }),
            "binomial" => unless_fault(&self.integer_or_fault(&provider["n"]), |trials| {
                binomial(*trials, real(&provider["p"]))
            }),
            "from_float" => unless_fault(&self.real_or_fault(&provider["input"]), |span| span.truncate()),
            operation => {
                let keys: &[&str] = match operation {
                    "add" | "mul" | "min" | "max" | "avg" => &["inputs"],
                    "abs" | "negate" => &["input"],
                    "pow" => &["base", "exponent"],
                    _ => &["left", "right"],
                };
                self.operands(provider, keys).map(|operands| calculate(operation, operands.as_ref()?))
            }
        }
    }

    fn operands(&self, provider: &'a Value, keys: &[&str]) -> Distribution<Option<Vec<i64>>> {
        let mut drawn = Distribution::certain(Some(Vec::new()));
        for key in keys {
            let operands =
                provider[key].as_array().map_or(std::slice::from_ref(&provider[key]), Vec::as_slice);
            for operand in operands {
                let next = self.integer_or_fault(operand);
                drawn =
                    drawn.then(|so_far| next.map(|next| Some([so_far.clone()?, vec![(*next)?]].concat())));
            }
        }
        drawn
    }

    fn real_or_fault(&self, provider: &'a Value) -> Distribution<Option<Span>> {
        if let Some(literal) = provider.as_f64() {
            return Distribution::certain(Some(Span::point(literal)));
        }
        if let Some(branches) = self.branches(provider, "context_float_provider") {
            return choose(&branches, |branch| self.real_or_fault(branch));
        }
        let integers = match kind(provider) {
            "uniform" => {
                let low = real(&provider["min"]);
                return Distribution::certain(Some(Span { low, high: real(&provider["max"]).max(low) }));
            }
            "binomial" => self.integer_or_fault(provider),
            "from_int" => self.integer_or_fault(&provider["input"]),
            other => panic!("unknown real provider {other}"),
        };
        integers.map(|value| value.map(|value| Span::point(value as f64)))
    }

    /// If a provider only hands over to other providers, those with the chance of each.
    fn branches(&self, provider: &'a Value, folder: &str) -> Option<Vec<Branch<'a>>> {
        if let Some(id) = provider.as_str() {
            let provider = self.files.find(folder, id).expect("the provider exists");
            return Some(vec![Branch { provider, weight: 1.0 }]);
        }
        let or_zero = |key| provider.get(key).unwrap_or(&ZERO);
        let mut branches = Vec::new();
        match kind(provider) {
            "constant" => branches.push(Branch { provider: &provider["value"], weight: 1.0 }),
            "conditional" => {
                for (passes, weight) in coin(self.chance(&provider["condition"])).iter() {
                    let provider = or_zero(if *passes { "on_true" } else { "on_false" });
                    branches.push(Branch { provider, weight });
                }
            }
            "number_dispatcher" => {
                let mut none_passed = 1.0;
                for case in list(&provider["cases"]) {
                    let chance = self.chance(&case["condition"]);
                    branches.push(Branch { provider: &case["value"], weight: none_passed * chance });
                    none_passed *= 1.0 - chance;
                }
                branches.push(Branch { provider: or_zero("default"), weight: none_passed });
            }
            "weighted_list" => {
                for row in list(&provider["distribution"]) {
                    branches.push(Branch { provider: &row["data"], weight: real(&row["weight"]) });
                }
            }
            _ => return None,
        }
        Some(branches)
    }
}

struct Branch<'a> {
    provider: &'a Value,
    weight: f64,
}

fn choose<'a, T: Ord + Clone>(
    branches: &[Branch<'a>],
    draw: impl Fn(&'a Value) -> Distribution<T>,
) -> Distribution<T> {
    let chosen = Distribution::from_weights(branches.iter().map(|branch| branch.weight).enumerate());
    chosen.then(|index| draw(branches[*index].provider))
}

fn kind(provider: &Value) -> &str {
    provider.get("type").map_or("uniform", type_name)
}

fn uniform_integer(min: i64, max: i64) -> Distribution<i64> {
    Distribution::uniform(min..=max.max(min))
}

fn unless_fault<T: Ord + Clone>(
    operand: &Distribution<Option<T>>,
    draw: impl Fn(&T) -> Distribution<i64>,
) -> Distribution<Option<i64>> {
    operand.then(|operand| match operand {
        Some(operand) => draw(operand).map(|value| Some(*value)),
        None => Distribution::certain(None),
    })
}

fn calculate(operation: &str, operands: &[i64]) -> Option<i64> {
    let floor_div = |left: i64, right: i64| (left as f64 / right as f64).floor() as i64;
    let result = match (operation, operands) {
        ("div" | "mod" | "floor_div" | "floor_mod", [_, 0]) | ("pow", [0, 0]) => return None,
        ("add", _) => operands.iter().sum(),
        ("mul", _) => operands.iter().product(),
        ("min", _) => *operands.iter().min().expect("an operand"),
        ("max", _) => *operands.iter().max().expect("an operand"),
        ("avg", _) => operands.iter().sum::<i64>() / operands.len() as i64,
        ("abs", [input]) => input.abs(),
        ("negate", [input]) => -input,
        ("sub", [left, right]) => left - right,
        ("div", [left, right]) => left / right,
        ("mod", [left, right]) => left % right,
        ("floor_div", [left, right]) => floor_div(*left, *right),
        ("floor_mod", [left, right]) => left - right * floor_div(*left, *right),
        ("pow", [base, exponent]) => base.checked_pow(u32::try_from(*exponent).expect("not negative"))?,
        _ => panic!("unknown integer provider {operation}"),
    };
    i32::try_from(result).is_ok().then_some(result)
}
