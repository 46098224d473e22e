//! What a sweep shows: a curve for each group, for the pattern that was asked about, or else for each item.

use std::collections::BTreeSet;

use lootsmith_answers::loot::display_name;
use lootsmith_answers::loot::table_odds::{OddsRequest, PointAnswers, Sweep};
use lootsmith_core::model::Pattern;
use lootsmith_core::odds::{Method, Rate};
use lootsmith_core::{Model, Value};

pub struct Curves {
    /// What the keys are, such as "item" or "rarity".
    pub heading: String,
    pub curves: Vec<Curve>,
    /// One for each point.
    pub methods: Vec<Method>,
}

pub struct Curve {
    pub key: Value,
    /// The name that players see, if there is one.
    pub name: String,
    /// One for each point.
    pub rates: Vec<Rate>,
}

impl Curves {
    pub fn new(request: &OddsRequest<'_>, sweep: &Sweep) -> Self {
        let model = request.question.model;
        let points: Vec<_> = sweep.points.iter().map(|point| &point.point.answers).collect();
        if let Some(by) = request.selection.by {
            Self::of_groups(by.name(model), &points)
        } else if let Some(pattern) = &request.selection.item {
            Self::of_pattern(pattern, &points)
        } else {
            Self::of_items(model, &points)
        }
    }

    fn of_groups(heading: &str, points: &[&PointAnswers]) -> Self {
        let answers: Vec<_> = points.iter().flat_map(|point| &point.groups).collect();
        let values: BTreeSet<_> =
            answers.iter().flat_map(|groups| &groups.value).map(|group| &group.value).collect();
        let mut curves = Vec::new();
        for value in values {
            let rates = answers.iter().map(|groups| {
                let found = groups.value.binary_search_by(|group| group.value.cmp(value));
                found.map(|index| groups.value[index].rate).unwrap_or_default()
            });
            curves.push(Curve { key: value.value().clone(), name: String::new(), rates: rates.collect() });
        }
        Self {
            heading: heading.to_owned(),
            curves,
            methods: answers.iter().map(|groups| groups.method).collect(),
        }
    }

    fn of_pattern(pattern: &Pattern, points: &[&PointAnswers]) -> Self {
        let answers: Vec<_> = points.iter().flat_map(|point| &point.item).collect();
        let curve = Curve {
            key: Value::Text(pattern.to_string().into()),
            name: String::new(),
            rates: answers.iter().map(|item| item.value).collect(),
        };
        Self {
            heading: "item".to_owned(),
            curves: vec![curve],
            methods: answers.iter().map(|item| item.method).collect(),
        }
    }

    fn of_items(model: &Model, points: &[&PointAnswers]) -> Self {
        let items: BTreeSet<_> =
            points.iter().flat_map(|point| &point.summary.value.items).map(|(item, _)| *item).collect();
        let curves = items.into_iter().map(|item| Curve {
            key: Value::Text(model.items.name(item).into()),
            name: display_name(model, item),
            rates: points.iter().map(|point| point.summary.value.rate(item)).collect(),
        });
        Self {
            heading: "item".to_owned(),
            curves: curves.collect(),
            methods: points.iter().map(|point| point.summary.method).collect(),
        }
    }
}
