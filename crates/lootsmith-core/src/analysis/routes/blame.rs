//! Why an item cannot be had: the shortest chain of missing items that ends at a gate, a shortage or a cycle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use lootsmith_diagnostics::Span;
use lootsmith_diagnostics::wording::grouped;

use super::blocker::{Blocker, Cause};
use crate::actions::crafting::why_closed;
use crate::analysis::supply::{GateTester, Lack, Maker, Need, Role, Supply};
use crate::model::{Formula, ItemId, Model, Recipe};

/// A longer chain is shown without its middle.
const MOST_LINKS_SHOWN: usize = 6;

pub(super) struct Blame<'a> {
    model: &'a Model,
    /// For each missing item that has a cause of its own. The reason continues a sentence about the item.
    causes: BTreeMap<ItemId, Blocker>,
    /// For each other missing item, the next one on the way to a cause.
    links: BTreeMap<ItemId, Link>,
    /// For each item with a link, the last link of its chain.
    last_links: BTreeMap<ItemId, Link>,
}

#[derive(Clone)]
struct Link {
    need: Need,
    /// The recipe or the gate that has the need.
    origin: Span,
}

impl<'a> Blame<'a> {
    /// `causes` has what is known about drops. `shortage` explains a need for an item of which there are too few.
    pub fn new<'m>(
        tester: GateTester<'a>,
        supply: &Supply<'_>,
        makers: impl Iterator<Item = &'m Maker<'m>>,
        mut causes: BTreeMap<ItemId, Blocker>,
        shortage: impl Fn(&Need) -> Blocker,
    ) -> Self {
        let mut links_from = BTreeMap::<ItemId, Vec<Link>>::new();
        for maker in makers.filter(|maker| supply.of(maker.output.item) == 0) {
            let item = maker.output.item;
            for lack in supply.lacks(maker) {
                let cause = match lack {
                    Lack::Gate(gate) => closed_gate(tester, maker.recipe, &gate).after("which is blocked: "),
                    Lack::Item(need) if supply.of(need.item) > 0 => shortage(&need).after("which "),
                    Lack::Item(need) => {
                        links_from.entry(item).or_default().push(Link { need, origin: maker.origin });
                        continue;
                    }
                };
                causes.entry(item).or_insert(cause);
            }
        }
        let mut blame =
            Self { model: tester.model, causes, links: BTreeMap::new(), last_links: BTreeMap::new() };
        blame.link_to_causes(&links_from);
        blame.link_cycles(&links_from);
        blame
    }

    /// For a maker that needs an item of which there is none.
    pub fn explain(&self, maker: &Maker<'_>, need: Need) -> Blocker {
        let mut chain = vec![self.name(&need)];
        let mut seen = BTreeSet::from([maker.output.item]);
        let mut link = Link { need, origin: maker.origin };
        while seen.insert(link.need.item)
            && let Some(next) = self.links.get(&link.need.item)
        {
            if chain.len() == MOST_LINKS_SHOWN {
                link = self.last_links[&link.need.item].clone();
                chain.truncate(MOST_LINKS_SHOWN - 2);
                chain.extend(["…".to_owned(), self.name(&link.need)]);
                break;
            }
            link = next.clone();
            chain.push(self.name(&link.need));
        }

        let root = link.need.item;
        let cause = self.causes.get(&root).cloned().unwrap_or_else(|| {
            Blocker::new(Cause::Ingredient, link.origin, "so no player can get the first one")
        });
        let item = cause.item.or(Some(root));
        Blocker { item, ..cause.after(&format!("needs {}, ", chain.join(", which needs "))) }
    }

    /// Whether the chain from this item ends at a cause, and not in a cycle.
    pub fn has_cause(&self, item: ItemId) -> bool {
        let root = self.last_links.get(&item).map_or(item, |link| link.need.item);
        self.causes.contains_key(&root)
    }

    /// A search by breadth, from the causes up to the items that need them.
    fn link_to_causes(&mut self, links_from: &BTreeMap<ItemId, Vec<Link>>) {
        let mut links_to = BTreeMap::<ItemId, Vec<(ItemId, &Link)>>::new();
        for (&item, links) in links_from {
            for link in links {
                links_to.entry(link.need.item).or_default().push((item, link));
            }
        }
        let mut queue: VecDeque<_> = self.causes.keys().copied().collect();
        while let Some(needed) = queue.pop_front() {
            for &(item, link) in links_to.get(&needed).into_iter().flatten() {
                if !self.causes.contains_key(&item) && !self.links.contains_key(&item) {
                    let last = self.last_links.get(&needed).unwrap_or(link).clone();
                    self.last_links.insert(item, last);
                    self.links.insert(item, link.clone());
                    queue.push_back(item);
                }
            }
        }
    }

    /// Every other item leads only to cycles. Its chain ends with the link that closes one.
    fn link_cycles(&mut self, links_from: &BTreeMap<ItemId, Vec<Link>>) {
        for &start in links_from.keys() {
            let mut walked = Vec::new();
            let mut item = start;
            while !self.causes.contains_key(&item)
                && !self.links.contains_key(&item)
                && let Some(links) = links_from.get(&item)
            {
                self.links.insert(item, links[0].clone());
                walked.push(item);
                item = links[0].need.item;
            }
            let Some(end) = walked.last() else { continue };
            let last = self.last_links.get(&item).unwrap_or(&self.links[end]).clone();
            self.last_links.extend(walked.into_iter().map(|item| (item, last.clone())));
        }
    }

    fn name(&self, need: &Need) -> String {
        match need.role {
            Role::Ingredient { .. } => self.model.items.name(need.item).to_owned(),
            Role::Station | Role::Gate(_) => need.describe(self.model),
        }
    }
}

/// For a `when` that no items can make true.
pub(super) fn closed_gate(tester: GateTester<'_>, recipe: Option<&Recipe>, gate: &Formula) -> Blocker {
    let GateTester { model, scenario } = tester;
    let test = |recipe| why_closed(model, &scenario.inputs, &scenario.player, recipe, scenario.now());
    let reason = match recipe.map(test) {
        Some(Ok(Some(reason))) => reason,
        Some(Err(fault)) => fault.message,
        Some(Ok(None)) | None => format!("when \"{}\" is false", gate.text),
    };
    Blocker::gate(gate.origin, reason)
}

/// For a need that the whole supply of its item does not meet. `origin` is what limits that supply.
pub(super) fn too_few(model: &Model, need: &Need, most: u64, origin: Span) -> Blocker {
    let reason = format!("needs {}, but a player can get only {}", need.describe(model), grouped(most));
    Blocker { item: Some(need.item), ..Blocker::new(Cause::Ingredient, origin, reason) }
}
