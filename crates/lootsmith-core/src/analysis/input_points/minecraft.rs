//! Finds the inputs that Minecraft's conditions, numbers and functions read.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::gather::Gathered;
use crate::model::inputs::LUCK;
use crate::model::minecraft::{
    Condition, Enchanting, MinecraftRules, Modifier, Operation, Predicate, Provider, Role,
};
use crate::model::{InputId, Value};

pub(super) fn gather(rules: &MinecraftRules, gathered: &mut Gathered<'_>) {
    let mut walk = Walk { gathered, visited: FxHashSet::default() };
    if rules.quality != 0.0 {
        walk.read(LUCK);
    }
    if let Role::Pool { rolls, rolls_per_luck } = &rules.role {
        walk.provider(rolls);
        walk.provider(rolls_per_luck);
        if !matches!(rolls_per_luck, Provider::Constant(0.0)) {
            walk.read(LUCK);
        }
    }
    if let Some(flag) = rules.context.luck_needs.filter(|_| rules.reads.contains(&LUCK)) {
        walk.read(flag);
    }
    walk.conditions(&rules.conditions);
    walk.modifiers(&rules.modifiers);
}

struct Walk<'a, 'model> {
    gathered: &'a mut Gathered<'model>,
    /// Files can refer to each other many times over, so each shared part is visited once, by its address.
    visited: FxHashSet<usize>,
}

impl Walk<'_, '_> {
    fn is_new<T: ?Sized>(&mut self, shared: &Arc<T>) -> bool {
        self.visited.insert(Arc::as_ptr(shared).addr())
    }

    fn read(&mut self, input: InputId) {
        self.gathered.read(input);
    }

    fn compare(&mut self, input: InputId, limit: f64) {
        self.gathered.compare(input, Value::Float(limit));
    }

    fn conditions(&mut self, conditions: &[Condition]) {
        for condition in conditions {
            self.predicate(&condition.test);
        }
    }

    fn predicate(&mut self, predicate: &Arc<Predicate>) {
        if !self.is_new(predicate) {
            return;
        }
        match &**predicate {
            Predicate::Has(_)
            | Predicate::IsEvent(_)
            | Predicate::IsEventOfBlock
            | Predicate::Unknown { input: None, .. } => {}
            Predicate::Chance(chance) => self.provider(chance),
            Predicate::Flag(input)
            | Predicate::IsModId(input)
            | Predicate::Unknown { input: Some(input), .. } => self.read(*input),
            Predicate::OneOf { input, options } => {
                // One option is enough to pass this test. The others only tell it from a similar test.
                let mut options = options.iter().cloned().map(Value::Text);
                let tests = self.gathered.read(*input);
                tests.limits.extend(options.next());
                tests.alternatives.extend(options);
            }
            Predicate::Range { input, min, max } => {
                for end in min.iter().chain(max) {
                    self.compare(*input, *end);
                }
            }
            Predicate::Within { value, min, max, .. } => {
                self.provider(value);
                for end in min.iter().chain(max) {
                    self.provider(end);
                    if let (Provider::Input { input, factor }, Provider::Constant(end)) = (value, end) {
                        self.compare(*input, end / factor);
                    }
                }
            }
            Predicate::Not(inner) => self.predicate(inner),
            Predicate::All(terms) | Predicate::Any(terms) => {
                for term in terms {
                    self.predicate(term);
                }
            }
        }
    }

    fn shared_provider(&mut self, provider: &Arc<Provider>) {
        if self.is_new(provider) {
            self.provider(provider);
        }
    }

    fn provider(&mut self, provider: &Provider) {
        match provider {
            Provider::Constant(_) | Provider::Unknown(_) => {}
            Provider::Uniform { min: first, max: second }
            | Provider::Binomial { trials: first, chance: second } => {
                self.shared_provider(first);
                self.shared_provider(second);
            }
            Provider::Combined { operands, .. } => {
                for operand in operands {
                    self.provider(operand);
                }
            }
            Provider::Arithmetic { operands, .. } => {
                if self.is_new(operands) {
                    for operand in operands.iter() {
                        self.provider(operand);
                    }
                }
            }
            Provider::Cases { cases, otherwise } => {
                for case in cases {
                    self.predicate(&case.test);
                    self.provider(&case.number);
                }
                self.shared_provider(otherwise);
            }
            Provider::Weighted(options) => {
                for option in options {
                    self.provider(&option.number);
                }
            }
            Provider::Input { input, .. } | Provider::Reciprocal(input) => self.read(*input),
            Provider::ByLevel { level, values, .. } => {
                let levels = (0..values.len()).map(|level| Value::Int(level as i64));
                self.gathered.read(*level).alternatives.extend(levels);
            }
        }
    }

    fn modifiers(&mut self, modifiers: &[Modifier]) {
        for modifier in modifiers {
            self.conditions(&modifier.conditions);
            if self.is_new(&modifier.operation) {
                self.operation(&modifier.operation);
            }
        }
    }

    fn operation(&mut self, operation: &Operation) {
        match operation {
            Operation::Smelt { .. }
            | Operation::Exchange { .. }
            | Operation::Become(_)
            | Operation::Change { .. }
            | Operation::Enchant { how: Enchanting::Randomly { .. }, .. }
            | Operation::Discard
            | Operation::Unknown(_) => {}
            Operation::Enchant { how: Enchanting::WithLevels { levels, .. }, .. } => self.provider(levels),
            Operation::Enchant { how: Enchanting::Levels { levels, .. }, .. } => {
                for (_, level) in levels {
                    self.provider(level);
                }
            }
            Operation::SetUpToStackSize { count: number, .. }
            | Operation::Set(number)
            | Operation::Add(number)
            | Operation::Thin(number) => self.provider(number),
            Operation::Clamp { min, max } => {
                for end in min.iter().chain(max) {
                    self.provider(end);
                }
            }
            Operation::MultiplyByLevel(level)
            | Operation::AddUpToLevel { level, .. }
            | Operation::AddTrials { level, .. } => self.read(*level),
            Operation::AddPerLevel { level, amount, .. } => {
                self.read(*level);
                self.provider(amount);
            }
            Operation::Branch { test, pass, fail, .. } => {
                self.predicate(test);
                self.modifiers(pass);
                self.modifiers(fail);
            }
            Operation::Sequence(steps) => self.modifiers(steps),
        }
    }
}
