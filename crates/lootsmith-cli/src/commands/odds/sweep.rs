//! `odds --sweep`: the odds over a range of one input.

use std::collections::BTreeSet;

use lootsmith_core::model::{Input, InputKind};
use lootsmith_core::odds::{Answer, Method, Question, Summary};
use lootsmith_core::{Fault, ItemId, Model, Value};
use lootsmith_diagnostics::wording::{number, one_in, percent};
use lootsmith_source::Sources;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::named;
use crate::output::grid::{Grid, bar};
use crate::output::{Out, figures, grid};

const MOST_POINTS: usize = 201;

pub struct Sweep {
    input: String,
    points: Vec<Point>,
}

struct Point {
    value: Value,
    odds: Answer<Summary>,
    all: Option<Answer<f64>>,
}

impl Sweep {
    pub fn compute(question: &Question<'_>, text: &str, together: &[ItemId]) -> Outcome<Self> {
        let usage = |problem: String| Failure::Usage(format!("--sweep {text}: {problem}"));
        let (name, range) = text.split_once('=').ok_or_else(|| usage("expected NAME=FROM..TO".into()))?;
        let input = named(&question.model.inputs, "input", name)?;
        let point = |value: Value| {
            let mut scenario = question.scenario.clone();
            scenario.inputs.set(input, value.clone());
            let question = Question { scenario: &scenario, ..*question };
            Ok(Point {
                value,
                odds: question.odds()?,
                all: (!together.is_empty()).then(|| question.all_of(together)).transpose()?,
            })
        };
        let values = values(&question.model.inputs[input], range)
            .map_err(|problem| usage(format!("{name} {problem}")))?;
        Ok(Self { input: name.to_owned(), points: values.into_iter().map(point).collect::<Outcome<_>>()? })
    }

    pub fn input(&self) -> &str {
        &self.input
    }

    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.points.iter().flat_map(|point| &point.odds.faults)
    }

    pub fn to_json(&self, model: &Model, sources: &Sources) -> serde_json::Value {
        let point = |point: &Point| {
            let mut json = figures::odds_to_json(model, &point.odds, sources);
            json["value"] = json!(point.value);
            point.all.iter().for_each(|all| {
                (json["all"], json["method"]) = (json!(all.value), json!(all.method.max(point.odds.method)))
            });
            json
        };
        json!({"input": self.input, "points": self.points.iter().map(point).collect::<Vec<_>>()})
    }

    fn items(&self, focus: Option<ItemId>) -> BTreeSet<ItemId> {
        focus.map_or_else(
            || self.points.iter().flat_map(|point| &point.odds.value.items).map(|(item, _)| *item).collect(),
            |item| [item].into(),
        )
    }

    pub fn print_csv(&self, model: &Model, focus: Option<ItemId>, out: &mut Out) -> Outcome {
        let row = |point: &Point, item: ItemId| {
            let rate = point.odds.value.rate(item);
            let value = if let Value::Text(text) = &point.value {
                grid::text(text)
            } else {
                grid::number(&point.value)
            };
            vec![
                value,
                grid::text(model.items.name(item)),
                grid::number(rate.chance),
                grid::number(rate.mean),
                grid::text(point.odds.method.name()),
            ]
        };
        let items = self.items(focus);
        let rows = self.points.iter().flat_map(|point| items.iter().map(|item| row(point, *item)));
        grid::csv(&[&self.input, "item", "chance", "mean", "method"], rows, out)
    }

    pub fn print(&self, model: &Model, focus: Option<ItemId>, out: &mut Out) -> Outcome {
        if self.points.iter().any(|point| point.all.is_some()) {
            return self.chart(
                "all of them in one event",
                |point| {
                    point.all.as_ref().map_or((0.0, None, Method::Exact), |all| (all.value, None, all.method))
                },
                out,
            );
        }
        if let Some(item) = focus {
            let figure = |point: &Point| {
                (
                    point.odds.value.rate(item).chance,
                    Some(point.odds.value.rate(item).mean),
                    point.odds.method,
                )
            };
            return self.chart(model.items.name(item), figure, out);
        }
        let ends = [self.points.first(), self.points.last()]
            .map(|point| point.map_or(String::new(), |point| format!(">{} = {}", self.input, point.value)));
        let mut table = Grid::new(["item", "name", &ends[0], "", &ends[1]]).indented();
        for item in self.items(None) {
            let chances: Vec<_> =
                self.points.iter().map(|point| point.odds.value.rate(item).chance).collect();
            table.row([
                model.items.name(item).to_owned(),
                figures::name_of(model, item),
                percent(chances[0]),
                sparkline(&chances),
                percent(chances[chances.len() - 1]),
            ]);
        }
        table.print(out)?;
        let method =
            self.points.iter().map(|point| point.odds.method).max().filter(|method| *method != Method::Exact);
        method.map_or(Ok(()), |method| out.line(format!("Some of these points are {}.", method.name())))?;
        out.note("add --item ID for one item's figures at every point")
    }

    fn chart(
        &self,
        title: &str,
        figure: impl Fn(&Point) -> (f64, Option<f64>, Method),
        out: &mut Out,
    ) -> Outcome {
        let figures: Vec<_> = self.points.iter().map(figure).collect();
        // Where only the count responds, as ore does to Fortune, the bars show that.
        let by_mean =
            figures.iter().all(|figure| (figure.0 - figures[0].0).abs() < 1e-12 && figure.1.is_some());
        let height = |figure: &(f64, Option<f64>, Method)| figure.1.filter(|_| by_mean).unwrap_or(figure.0);
        let tallest = figures.iter().map(height).fold(0.0, f64::max);
        let mut chart =
            Grid::new([&format!(">{}", self.input), ">chance", ">1 in", ">mean", "", title]).indented();
        for (point, figure @ (chance, mean, method)) in self.points.iter().zip(&figures) {
            let method = if *method == Method::Exact { String::new() } else { method.name().to_owned() };
            chart.row([
                point.value.to_string(),
                percent(*chance),
                one_in(*chance),
                mean.map_or(String::new(), number),
                method,
                bar(height(figure) / tallest, 40),
            ]);
        }
        chart.print(out)
    }
}

/// Each item on its own scale, from its least to its most.
fn sparkline(chances: &[f64]) -> String {
    let (least, most) = chances
        .iter()
        .fold((f64::INFINITY, 0.0_f64), |(least, most), chance| (least.min(*chance), most.max(*chance)));
    let level = |chance: &f64| {
        if most - least > 1e-9 * most {
            ((chance - least) / (most - least) * 7.0).round() as usize
        } else {
            3
        }
    };
    chances
        .iter()
        .step_by(chances.len().div_ceil(41))
        .map(|chance| ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][level(chance)])
        .collect()
}

/// Whole ends go in steps of 1 where that is not too many, and others in ten steps.
fn values(input: &Input, range: &str) -> Result<Vec<Value>, String> {
    let Some((from, rest)) = range.split_once("..") else {
        return range.split(',').map(|value| input.parse(value.trim())).collect();
    };
    let (to, step) = rest
        .trim_start_matches('=')
        .split_once(':')
        .map_or((rest.trim_start_matches('='), None), |(to, step)| (to, Some(step)));
    let parse = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| format!("needs a range of numbers, and \"{text}\" is not one"))
    };
    let (from, to) = (parse(from)?, parse(to)?);
    let whole = from.fract() == 0.0 && to.fract() == 0.0;
    let step = match step {
        Some(step) => parse(step)?,
        None if from == to || (whole && to - from <= 100.0) => 1.0,
        None if input.kind == InputKind::Int => ((to - from) / 10.0).ceil(),
        None => (to - from) / 10.0,
    };
    let steps = ((to - from) / step + 1e-9).floor();
    if from > to || step <= 0.0 || steps >= MOST_POINTS as f64 {
        return Err(format!(
            "needs a range from low to high, with a step above 0 and at most {MOST_POINTS} points"
        ));
    }
    let at = |index: usize| from + step * index as f64;
    if input.kind == InputKind::String {
        return (0..=steps as usize).map(|index| input.parse(&at(index).to_string())).collect();
    }
    (0..=steps as usize)
        .map(|index| {
            input.accept(Value::Float(if at(index).abs() < 1e3 {
                (at(index) * 1e12).round() / 1e12 + 0.0
            } else {
                at(index)
            }))
        })
        .collect()
}
