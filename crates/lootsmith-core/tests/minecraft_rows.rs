//! Binding Minecraft rows that are built by hand, as a front end would build them.

use std::sync::Arc;

use lootsmith_core::model::minecraft::{Condition, MinecraftRules, Predicate, Provider, Role};
use lootsmith_core::model::{Amount, Group, Input, Item, ItemId, Model, Number, Row, Source, Table};
use lootsmith_core::plan::{Plan, Scenario, Work};
use lootsmith_diagnostics::Span;

const ITEM: Source = Source::Item(ItemId(0));

#[test]
fn a_random_condition_changes_the_chances_of_all_entries() {
    let half = Predicate::Chance(Provider::Constant(0.5));
    let condition = Condition { origin: Span::default(), name: "random_chance".into(), test: Arc::new(half) };
    let rules = MinecraftRules { conditions: vec![condition], ..MinecraftRules::default() };
    let mut heavy = Row::with_minecraft_rules(Span::default(), ITEM, rules);
    heavy.weight.factor = 3.0;

    let plan = bind(pool(vec![item_entry(), heavy]));
    let Work::Group(group) = &plan.nodes[plan.root].work else { panic!("a pool is a group") };
    let chances: Vec<_> = group.children.iter().map(|child| plan.nodes[*child].weight).collect();
    // Half of the time the weights are 1 and 3. Otherwise the first entry is alone.
    assert_eq!(chances, [0.5 * 0.25 + 0.5, 0.5 * 0.75]);
    assert!(plan.unknowns.is_empty());
}

#[test]
fn fields_that_minecraft_does_not_have_are_reported() {
    let changes: [fn(&mut Row); 4] = [
        |row| row.chance = Some(Number::fixed(Span::default(), 0.5)),
        |row| row.luck_scale = 1.0,
        |row| row.rolls = Amount::Range(2, 2),
        |row| row.count = Amount::Range(1, 3),
    ];
    for change in changes {
        let mut row = item_entry();
        change(&mut row);
        assert_reports_mixed_rules(&bind(row.clone()));
        assert_reports_mixed_rules(&bind(pool(vec![row])));
    }
}

#[test]
fn a_lootsmith_row_in_a_pool_is_reported() {
    assert_reports_mixed_rules(&bind(pool(vec![Row::new(Span::default(), ITEM)])));
}

fn assert_reports_mixed_rules(plan: &Plan) {
    let unknowns: Vec<_> = plan.unknowns.iter().map(|unknown| &*unknown.what).collect();
    assert_eq!(unknowns, ["a row that mixes Lootsmith's rules with Minecraft's"]);
}

fn item_entry() -> Row {
    Row::with_minecraft_rules(Span::default(), ITEM, MinecraftRules::default())
}

fn pool(entries: Vec<Row>) -> Row {
    let group = Group { rows: entries.into_iter().map(Arc::new).collect(), ..Group::default() };
    let role = Role::Pool { rolls: Provider::Constant(1.0), rolls_per_luck: Provider::Constant(0.0) };
    let rules = MinecraftRules { role, ..MinecraftRules::default() };
    Row::with_minecraft_rules(Span::default(), Source::Rows(Box::new(group)), rules)
}

fn bind(root: Row) -> Plan {
    let mut model = Model::default();
    model.inputs.insert("luck", Input::luck());
    model.items.insert("stone", Item::default());
    let table =
        Table { origin: Span::default(), root: Arc::new(root), timed: Vec::new(), removed: Vec::new() };
    let table = model.tables.insert("block", table);
    let model = Arc::new(model);
    Scenario::new(&model).bind(&model, table)
}
