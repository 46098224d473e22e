//! Minecraft's conditions, functions and rolls in words.

use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_core::Model;
use lootsmith_core::model::InputId;
use lootsmith_core::model::minecraft::{
    ComponentChange, Condition, Enchanting, MinecraftRules, Modifier, Operation, Predicate, Provider, Role,
};
use lootsmith_diagnostics::wording::{alternatives, number, percent};

/// Files can share their predicates and functions so that a full description would have no end.
const DEEPEST: usize = 6;
const MOST_TERMS: usize = 6;

/// A phrase for the rolls, for each condition and for each function.
pub(super) fn describe(model: &Model, rules: &MinecraftRules) -> Vec<String> {
    let words = Words { model, depth: 0 };
    let mut phrases = Vec::new();
    if let Role::Pool { rolls, rolls_per_luck } = &rules.role {
        if !matches!(rolls, Provider::Constant(1.0)) {
            phrases.push(format!("rolls {}", words.number(rolls)));
        }
        if !matches!(rolls_per_luck, Provider::Constant(0.0)) {
            phrases.push(format!("{} more rolls per luck", words.number(rolls_per_luck)));
        }
    }
    phrases.extend(rules.conditions.iter().filter_map(|condition| words.condition(condition)));
    phrases.extend(rules.modifiers.iter().map(|modifier| words.modifier(modifier)));
    phrases
}

#[derive(Clone, Copy)]
struct Words<'a> {
    model: &'a Model,
    depth: usize,
}

impl Words<'_> {
    fn condition(self, condition: &Condition) -> Option<String> {
        match &*condition.test {
            Predicate::Chance(chance) if !is_explosion(chance) => {
                Some(format!("chance {}", self.chance(chance)))
            }
            test => Some(format!("if {}", self.clause(test, true)?)),
        }
    }

    /// What can follow "if" to say that the predicate has this result. `None` if that goes without saying: "the tool
    /// is shears" says already that the event has a tool.
    fn clause(self, predicate: &Predicate, holds: bool) -> Option<String> {
        let Some(inner) = self.deeper() else { return Some("other conditions hold".to_owned()) };
        let either = |yes: String| if holds { yes } else { format!("it is not so that {yes}") };
        Some(match predicate {
            Predicate::Not(test) => return self.deeper()?.clause(test, !holds),
            Predicate::All(terms) => return inner.joined(terms, holds, holds),
            Predicate::Any(terms) if holds && terms.iter().any(|term| is_not_a_block(term)) => return None,
            Predicate::Any(terms) => return inner.joined(terms, holds, !holds),
            Predicate::Has(_) if holds => return None,
            Predicate::Has(parameter) => format!("the event has no {}", parameter.noun()),
            Predicate::Chance(chance) if is_explosion(chance) => {
                either("it survives any explosion".to_owned())
            }
            Predicate::Chance(chance) => either(format!("a chance of {} comes up", inner.chance(chance))),
            Predicate::IsEvent(tables) => either(format!(
                "the event is {}",
                list(tables.iter().map(|table| self.model.tables.name(*table)))
            )),
            Predicate::IsEventOfBlock => either("a block is broken".to_owned()),
            Predicate::Flag(input) | Predicate::Unknown { input: Some(input), .. } => {
                self.flag(*input, holds)
            }
            Predicate::IsModId(input) => either(format!("{} comes from a mod", self.input(*input))),
            Predicate::OneOf { input, options } => {
                let verb = if holds { "is" } else { "is not" };
                format!("the {} {verb} {}", self.input(*input), list(options.iter().map(AsRef::as_ref)))
            }
            Predicate::Range { input, min: Some(1.0), max: None } if self.input(*input) == "silk touch" => {
                self.flag(*input, holds)
            }
            Predicate::Range { input, min, max } => {
                either(range(&self.input(*input), min.map(number), max.map(number)))
            }
            Predicate::Within { value, min, max, .. } => {
                let end = |end: &Option<Provider>| end.as_ref().map(|end| inner.number(end));
                either(range(&inner.number(value), end(min), end(max)))
            }
            Predicate::Unknown { .. } => either("a condition holds that the files do not explain".to_owned()),
        })
    }

    /// Says that all of the terms have this result, or that any has.
    fn joined(self, terms: &[Arc<Predicate>], holds: bool, needs_all: bool) -> Option<String> {
        if terms.is_empty() {
            return (!needs_all).then(|| "something impossible happens".to_owned());
        }
        // "No player kills it" covers an event without a killer.
        let is_telling = |term: &&Arc<Predicate>| terms.len() == 1 || !matches!(***term, Predicate::Has(_));
        let telling = terms.iter().filter(is_telling).take(MOST_TERMS);
        let mut clauses: IndexSet<_> = telling.filter_map(|term| self.clause(term, holds)).collect();
        if terms.len() > MOST_TERMS {
            clauses.insert("so on".to_owned());
        }
        let (link, other_link) = if needs_all { (" and ", " or ") } else { (" or ", " and ") };
        let enclosed = |clause: &String| {
            if clauses.len() > 1 && clause.contains(other_link) {
                format!("({clause})")
            } else {
                clause.clone()
            }
        };
        (!clauses.is_empty()).then(|| clauses.iter().map(enclosed).collect::<Vec<_>>().join(link))
    }

    fn flag(self, input: InputId, is_set: bool) -> String {
        let (yes, no) = match self.model.inputs.name(input) {
            "silk_touch" => ("the tool has Silk Touch", "the tool has no Silk Touch"),
            "killed_by_player" => ("a player kills it", "no player kills it"),
            "on_fire" => ("it is on fire", "it is not on fire"),
            "open_water" => ("the hook is in open water", "the hook is not in open water"),
            "has_entity" => ("an entity causes it", "no entity causes it"),
            "raining" => ("it rains", "it does not rain"),
            _ => return format!("{} is {is_set}", self.input(input)),
        };
        if is_set { yes } else { no }.to_owned()
    }

    fn input(self, input: InputId) -> String {
        self.model.inputs.name(input).replace(['_', '.'], " ").replace("entity entity", "entity")
    }

    fn chance(self, chance: &Provider) -> String {
        self.provider(chance, percent)
    }

    fn number(self, provider: &Provider) -> String {
        self.provider(provider, number)
    }

    fn provider(self, provider: &Provider, show: fn(f64) -> String) -> String {
        let computed = || "a computed number".to_owned();
        let Some(inner) = self.deeper() else { return computed() };
        match provider {
            Provider::Constant(value) => show(*value),
            Provider::Uniform { min, max } => {
                format!("{} to {}", inner.provider(min, show), inner.provider(max, show))
            }
            Provider::Binomial { trials, chance } => {
                format!("1 for each of {} tries at {}", inner.number(trials), inner.chance(chance))
            }
            Provider::Input { input, factor: 1.0 } => self.input(*input),
            Provider::Input { input, factor } => format!("{} × {}", self.input(*input), show(*factor)),
            Provider::ByLevel { level, values, step } => match values[..] {
                [first] => {
                    format!("{}, plus {} for each level of {}", show(first), show(*step), self.input(*level))
                }
                _ => {
                    let mut values: Vec<_> =
                        values.iter().take(MOST_TERMS).map(|value| show(*value)).collect();
                    if values.len() == MOST_TERMS {
                        values[MOST_TERMS - 1] = "and so on,".to_owned();
                    }
                    format!("{} by the level of {}", values.join(", "), self.input(*level))
                }
            },
            Provider::Cases { cases, otherwise } => match &cases[..] {
                [case] => {
                    let usual = inner.provider(&case.number, show);
                    match inner.clause(&case.test, true) {
                        Some(test) => {
                            format!("{usual} if {test}, or else {}", inner.provider(otherwise, show))
                        }
                        None => usual,
                    }
                }
                _ => computed(),
            },
            _ => computed(),
        }
    }

    fn modifier(self, modifier: &Modifier) -> String {
        let mut parts = vec![self.operation(modifier)];
        parts.extend(modifier.conditions.iter().filter_map(|condition| self.condition(condition)));
        parts.join(", ")
    }

    fn operation(self, modifier: &Modifier) -> String {
        let name = || modifier.name.trim_start_matches("minecraft:").replace('_', " ");
        match &*modifier.operation {
            Operation::Set(count) | Operation::SetUpToStackSize { count, adds: false } => {
                format!("count {}", self.number(count))
            }
            Operation::Add(count) | Operation::SetUpToStackSize { count, adds: true } => {
                format!("{} more", self.number(count))
            }
            Operation::Clamp { min, max } => {
                let end = |end: &Option<Provider>| end.as_ref().map(|end| self.number(end));
                range("the count", end(min), end(max))
            }
            Operation::MultiplyByLevel(level) => format!("the count times 1 to {} + 1", self.input(*level)),
            Operation::AddUpToLevel { level, factor } => {
                format!("up to {} more for each level of {}", number(*factor), self.input(*level))
            }
            Operation::AddTrials { level, extra, chance } => {
                format!(
                    "1 more for each of {} + {} tries at {}",
                    number(*extra),
                    self.input(*level),
                    percent(*chance)
                )
            }
            Operation::AddPerLevel { level, amount, .. } => {
                format!("{} more for each level of {}", self.number(amount), self.input(*level))
            }
            Operation::Thin(chance) if is_explosion(chance) => "an explosion destroys some".to_owned(),
            Operation::Thin(chance) => format!("each is kept with {}", self.chance(chance)),
            Operation::Smelt { .. } => "cooked".to_owned(),
            Operation::Exchange { to, .. } | Operation::Become(to) => {
                format!("becomes {}", plain(self.model.items.name(*to)))
            }
            Operation::Enchant { how, .. } => self.enchanting(how),
            Operation::Discard => "discarded".to_owned(),
            Operation::Change { changes, .. } => match &changes[..] {
                [ComponentChange::Text(component, texts)] if !texts.is_empty() => {
                    format!(
                        "{} {}",
                        component.label().name().replace('_', " "),
                        list(texts.iter().map(AsRef::as_ref))
                    )
                }
                _ => name(),
            },
            Operation::Sequence(steps) => match self.deeper() {
                Some(inner) if (1..=MOST_TERMS).contains(&steps.len()) => {
                    steps.iter().map(|step| inner.modifier(step)).collect::<Vec<_>>().join("; ")
                }
                _ => name(),
            },
            Operation::Branch { .. } | Operation::Unknown(_) => name(),
        }
    }

    fn enchanting(self, how: &Enchanting) -> String {
        match how {
            Enchanting::Levels { levels, .. } => {
                let describe = |(property, level): &(_, Provider)| {
                    format!("{} {}", plain(self.model.properties.name(*property)), self.number(level))
                };
                format!("with {}", levels.iter().map(describe).collect::<Vec<_>>().join(", "))
            }
            Enchanting::Randomly { .. } => "with a random enchantment".to_owned(),
            Enchanting::WithLevels { levels, .. } => format!("enchanted at level {}", self.number(levels)),
        }
    }

    fn deeper(self) -> Option<Self> {
        (self.depth < DEEPEST).then_some(Self { depth: self.depth + 1, ..self })
    }
}

/// Whether it is the chance to survive an explosion.
fn is_explosion(chance: &Provider) -> bool {
    match chance {
        Provider::Cases { cases, .. } => {
            matches!(&cases[..], [case] if matches!(case.number, Provider::Reciprocal(_)))
        }
        _ => matches!(chance, Provider::Reciprocal(_)),
    }
}

/// A test of a block's state also tests which block it is, in this way. That is nearly always the table's own.
fn is_not_a_block(term: &Predicate) -> bool {
    matches!(term, Predicate::Not(inner) if matches!(**inner, Predicate::IsEventOfBlock))
}

fn range(subject: &str, min: Option<String>, max: Option<String>) -> String {
    match (min, max) {
        (Some(min), Some(max)) if min == max => format!("{subject} is {min}"),
        (Some(min), Some(max)) => format!("{subject} is {min} to {max}"),
        (Some(min), None) => format!("{subject} is at least {min}"),
        (None, Some(max)) => format!("{subject} is at most {max}"),
        (None, None) => format!("{subject} has any value"),
    }
}

/// The model has each id in several spellings, and a tag beside its members.
fn list<'a>(ids: impl Iterator<Item = &'a str>) -> String {
    let mut names: IndexSet<_> = ids.map(plain).collect();
    if names.iter().any(|name| !name.starts_with('#')) {
        names.retain(|name| !name.starts_with('#'));
    }
    if names.len() > MOST_TERMS {
        let others = names.len() - MOST_TERMS + 1;
        names.truncate(MOST_TERMS - 1);
        names.insert(format!("{others} others"));
    }
    alternatives(names.iter().map(String::as_str))
}

fn plain(id: &str) -> String {
    id.replace("minecraft:", "").replace('_', " ")
}
