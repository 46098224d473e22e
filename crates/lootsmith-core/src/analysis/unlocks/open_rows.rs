//! The rows and items that an event can reach, judged without computing odds. It may find too many.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::model::{ItemId, Mode, Row, TableId};
use crate::odds::Branches;
use crate::plan::{Gate, NodeId, Plan, SiteId, Work};
use crate::script::Action;

#[derive(Default)]
pub(super) struct OpenRows {
    /// The rows whose gates an event tests, whether they are open or not.
    pub tested_rows: Vec<Arc<Row>>,
    pub items: BTreeSet<ItemId>,
}

impl OpenRows {
    pub fn of(plan: &Plan, branches: &Branches<'_>) -> Self {
        let mut walk =
            Walk { plan, branches, is_visited: vec![false; plan.nodes.len()], found: Self::default() };
        walk.visit(plan.root, None);
        for hook in &plan.status_hooks {
            walk.visit_named(hook.site);
        }
        walk.found
    }
}

struct Walk<'a> {
    plan: &'a Plan,
    branches: &'a Branches<'a>,
    is_visited: Vec<bool>,
    found: OpenRows,
}

impl Walk<'_> {
    /// `group_mode` is that of the group which has the row.
    fn visit(&mut self, id: NodeId, group_mode: Option<Mode>) {
        if std::mem::replace(&mut self.is_visited[id], true) {
            return;
        }
        let node = &self.plan.nodes[id];
        if node.row.minecraft_rules().is_some() {
            // Binding merges Minecraft's rows, so some of them have no node.
            self.add_inner_rows(&node.row);
        }
        self.found.tested_rows.push(node.row.clone());

        let lacks_weight = matches!(group_mode, Some(Mode::Weighted | Mode::Deck)) && node.weight <= 0.0;
        let is_never_chosen = node.pity.is_none() && (node.chance <= 0.0 || lacks_weight);
        if !matches!(node.gate, Gate::Open) || is_never_chosen {
            return;
        }
        self.visit_work(&node.work);
        if let Some(fallback) = node.fallback {
            self.visit(fallback, None);
        }
        if let Some(hook) = node.hook {
            self.visit_named(hook);
        }
    }

    fn add_inner_rows(&mut self, row: &Row) {
        for inner in row.inner_rows() {
            self.found.tested_rows.push(inner.clone());
            self.add_inner_rows(inner);
        }
    }

    fn visit_work(&mut self, work: &Work) {
        match work {
            Work::Nothing | Work::Fail(_) => {}
            Work::Item(item) => {
                self.found.items.insert(*item);
            }
            Work::Stacks(stacks) => {
                let dropped = stacks.stacks.iter().filter(|stack| stack.count > 0);
                self.found.items.extend(dropped.map(|stack| stack.item));
            }
            Work::Table { root, .. } => self.visit(*root, None),
            Work::Script(site) => self.visit_script(*site),
            Work::Group(group) => {
                for &child in &group.children {
                    self.visit(child, Some(group.mode));
                    if group.mode == Mode::First && self.plan.nodes[child].is_always_open() {
                        break;
                    }
                }
            }
        }
    }

    fn visit_script(&mut self, site: SiteId) {
        // `Branches` knows only a player who has nothing.
        if self.plan.sites[site].effects().asks() {
            return self.visit_named(site);
        }
        let exploration = self.branches.of_site(self.plan, site, &[]);
        for action in exploration.endings.iter().flat_map(|ending| &ending.ending.actions) {
            match &action.value {
                Action::Drop(stack) => {
                    self.found.items.insert(stack.item);
                }
                Action::Roll(table) => self.visit_table(*table),
                Action::Grant(_) => {}
            }
        }
    }

    /// Takes all that the code names to be in reach.
    fn visit_named(&mut self, site: SiteId) {
        let effects = self.plan.sites[site].effects();
        self.found.items.extend(effects.drops.ids());
        for table in effects.rolls.ids() {
            self.visit_table(table);
        }
    }

    fn visit_table(&mut self, table: TableId) {
        if let Some(&root) = self.plan.tables.get(&table) {
            self.visit(root, None);
        }
    }
}
