//! Puts the values of several inputs together, in the order in which they are worth trying.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::point::{Change, Point};
use crate::model::Value;

/// Combinations get at least one part in this many of the points, however many single changes there are.
const SHARE_OF_COMBINATIONS: usize = 3;
const FEWEST_COMBINATIONS_OF_A_GROUP: usize = 4;

/// The values of one input, the best first.
pub(super) struct Choices {
    pub input: Arc<str>,
    pub main: Vec<Value>,
    /// These are not combined with other inputs.
    pub fillers: Vec<Value>,
}

/// Single changes, then combinations, then the fillers. Each of the `groups` has some of the values of `all`.
pub(super) fn points(all: &[Choices], groups: &[Vec<Choices>], most: usize) -> Vec<Point> {
    let mut points = single_changes(all, |choices| &choices.main, most);
    let mut fillers = single_changes(all, |choices| &choices.fillers, most);

    let per_group = (most / groups.len().max(1)).max(FEWEST_COMBINATIONS_OF_A_GROUP);
    let mut lists: Vec<_> = groups.iter().map(|group| combinations(group, per_group)).collect();
    lists.push(combinations(all, most));
    let mut combined = take_turns(lists);
    let mut seen = FxHashSet::default();
    combined.retain(|point| seen.insert(point.to_string()));

    let left_over = most.saturating_sub(points.len() + fillers.len());
    combined.truncate(left_over.max(most / SHARE_OF_COMBINATIONS));
    points.truncate(most - combined.len());
    points.append(&mut combined);
    points.append(&mut fillers);
    points.truncate(most);
    points
}

fn single_changes(all: &[Choices], values: impl Fn(&Choices) -> &Vec<Value>, most: usize) -> Vec<Point> {
    let mut lists = Vec::new();
    for choices in all {
        let to_point = |value| Point { changes: vec![change(choices, value)] };
        lists.push(values(choices).iter().take(most).map(to_point).collect());
    }
    take_turns(lists)
}

/// The first of each list, then the second of each, and so on.
fn take_turns(lists: Vec<Vec<Point>>) -> Vec<Point> {
    let mut ranked: Vec<_> = lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, point)| point).collect()
}

/// Points that change two inputs or more, the cheapest first. An input's best value costs 1, its next 2, and so on.
fn combinations(all: &[Choices], most: usize) -> Vec<Point> {
    let inputs: Vec<_> = all.iter().filter(|choices| !choices.main.is_empty()).collect();
    if inputs.len() < 2 {
        return Vec::new();
    }
    let highest_cost = inputs.iter().map(|choices| choices.main.len()).sum();
    let mut search = Search { chosen: Vec::new(), found: Vec::new(), most };
    // A long row of `&&` needs all of its inputs changed, which the search would reach too late.
    if inputs.len() > 2 {
        let changes = inputs.iter().map(|choices| change(choices, &choices.main[0])).collect();
        search.found.push(Point { changes });
    }
    for cost in 2..=highest_cost {
        search.extend(&inputs, highest_cost, cost);
    }
    search.found
}

struct Search {
    chosen: Vec<Change>,
    found: Vec<Point>,
    most: usize,
}

impl Search {
    /// Adds each way to spend exactly `cost` on these inputs. `highest_cost` is the most that they can take.
    fn extend(&mut self, inputs: &[&Choices], mut highest_cost: usize, cost: usize) {
        if cost == 0 {
            if self.chosen.len() > 1 {
                self.found.push(Point { changes: self.chosen.clone() });
            }
            return;
        }
        for (index, choices) in inputs.iter().enumerate() {
            if highest_cost < cost {
                return;
            }
            highest_cost -= choices.main.len();
            for (rank, value) in choices.main.iter().enumerate().take(cost) {
                if self.found.len() >= self.most {
                    return;
                }
                self.chosen.push(change(choices, value));
                self.extend(&inputs[index + 1..], highest_cost, cost - (rank + 1));
                self.chosen.pop();
            }
        }
    }
}

fn change(choices: &Choices, value: &Value) -> Change {
    Change { input: choices.input.clone(), value: value.clone() }
}
