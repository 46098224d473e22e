//! Whether the modifiers of Minecraft's rows can give the properties that a pattern tests.

use crate::model::minecraft::{ComponentChange, Enchanting, Label, Operation, all_operations};
use crate::model::{Model, Pattern, PropertyTest, Row, Value};
use crate::plan::{StackVariant, Stacks};

/// Whether a modifier of this row may give the tested property, for any item and at any inputs.
pub(super) fn row_may_give(model: &Model, row: &Row, test: &PropertyTest) -> bool {
    let (Some(game), Some(rules)) = (&model.minecraft, row.minecraft_rules()) else { return false };
    let is_enchantment = !game.labels.contains(&test.property);
    let change_gives = |change: &ComponentChange| match change {
        ComponentChange::Text(component, texts) => {
            game.property(component.label()) == test.property
                && texts.iter().any(|text| test.accepts(Some(&Value::Text(text.clone()))))
        }
        ComponentChange::PartOfModelData(text) => {
            game.property(Label::CustomModelData) == test.property
                && test.accepts(Some(&Value::Text(text.clone())))
        }
        ComponentChange::ReplaceData(_) | ComponentChange::MergeData(_) => {
            game.property(Label::CustomData) == test.property
        }
        _ => false,
    };
    all_operations(&rules.modifiers).into_iter().any(|operation| match operation {
        _ if operation.enchantments().contains(&test.property) => true,
        Operation::Change { changes, .. } => changes.iter().any(change_gives),
        Operation::Enchant {
            how: Enchanting::Randomly { options, .. } | Enchanting::WithLevels { options, .. },
            ..
        } => is_enchantment && options.doubt.is_some(),
        _ => false,
    })
}

/// Whether one of these stacks may match. If it says no, none does.
pub(super) fn stacks_may_match(model: &Model, stacks: &Stacks, pattern: &Pattern) -> bool {
    if stacks.variants.is_empty() {
        return pattern.tests().iter().all(|test| test.accepts(None));
    }
    let mut variants = stacks.all_variants().filter(|(stack, _)| pattern.may_match(stack.item));
    variants.any(|(_, variant)| pattern.tests().iter().all(|test| may_pass(model, variant, test)))
}

fn may_pass(model: &Model, variant: &StackVariant, test: &PropertyTest) -> bool {
    let given = variant.enchanting.iter().flat_map(|step| step.highest_levels());
    let highest = given.filter(|(property, _)| *property == test.property).map(|(_, level)| level).max();
    test.accepts(variant.labels.get(test.property).map(|value| value.value()))
        || (1..=highest.unwrap_or(0)).any(|level| test.accepts(Some(&Value::Int(level))))
        || variant.doubts.iter().any(|doubt| doubt.affects(model, test.property))
}
