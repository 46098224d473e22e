//! Numbers the stocks that do not meet the goal. Stocks with the same future get the same number.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::twins::Twins;
use crate::odds::budget::{Budget, Budgeted, TooLarge};
use crate::odds::until::crafting::{Checker, ENDLESS, Network};
use crate::odds::until::drops::DropChain;
use crate::odds::until::kinds::Kind;

pub(super) type StockId = usize;

pub(super) struct Stocks<'a> {
    network: &'a Network,
    drops: &'a DropChain,
    twins: &'a Twins,
    budget: &'a Budget,
    checker: Checker<'a>,
    /// The checker's steps that the budget has been charged for.
    charged_steps: u64,
    stocks: IndexSet<Box<[u64]>, FxBuildHasher>,
    /// `None` for a stock that meets the goal.
    numbers: FxHashMap<Box<[u64]>, Option<StockId>>,
    /// By stock, and by future of the drop chain.
    lacking: FxHashMap<(StockId, usize), Rc<[Kind]>>,
}

impl<'a> Stocks<'a> {
    pub fn new(network: &'a Network, drops: &'a DropChain, twins: &'a Twins, budget: &'a Budget) -> Self {
        Self {
            network,
            drops,
            twins,
            budget,
            checker: Checker::new(network),
            charged_steps: 0,
            stocks: IndexSet::default(),
            numbers: FxHashMap::default(),
            lacking: FxHashMap::default(),
        }
    }

    /// By kind.
    pub fn counts(&self, stock: StockId) -> &[u64] {
        &self.stocks[stock]
    }

    /// `None` if the counts meet the goal. None of them may be above its ceiling.
    pub fn number(&mut self, counts: &[u64]) -> Budgeted<Option<StockId>> {
        if let Some(known) = self.numbers.get(counts) {
            return Ok(*known);
        }
        let mut stock: Box<[u64]> = counts.into();
        let mut is_met = true;
        for (index, part) in self.network.parts.iter().enumerate() {
            if self.checker.is_part_met(index, counts)? {
                // It no longer matters how the part was met.
                for &kind in &part.kinds {
                    stock[kind] = self.network.ceiling(kind);
                }
            } else {
                is_met = false;
                if part.has_loop {
                    self.check_ceilings(index, counts)?;
                }
            }
        }
        self.twins.sort(&mut stock);
        self.charge()?;
        self.budget.spend_memory(4 + counts.len())?;
        let number = (!is_met).then(|| self.stocks.insert_full(stock).0);
        self.numbers.insert(counts.into(), number);
        Ok(number)
    }

    /// As [`Checker::lacking`].
    pub fn lacking(&mut self, stock: StockId, future: usize) -> Budgeted<Rc<[Kind]>> {
        if let Some(known) = self.lacking.get(&(stock, future)) {
            return Ok(known.clone());
        }
        let lacking: Rc<[Kind]> = self
            .checker
            .lacking(&self.stocks[stock], &self.drops.futures[future], self.drops.given_kinds())?
            .into();
        self.charge()?;
        self.budget.spend_memory(3)?;
        self.lacking.insert((stock, future), lacking.clone());
        Ok(lacking)
    }

    /// As [`Checker::decisive_kinds`].
    pub fn decisive_kinds(&mut self, before: &[u64], after: &[u64]) -> Budgeted<Vec<Kind>> {
        let kinds = self.checker.decisive_kinds(before, after)?;
        self.charge()?;
        Ok(kinds)
    }

    /// A count at its ceiling stands for any higher count too. With a loop, it must be shown that those fail as well.
    fn check_ceilings(&mut self, part: usize, counts: &[u64]) -> Budgeted<()> {
        let mut highest = counts.to_vec();
        for &kind in &self.network.parts[part].kinds {
            if counts[kind] == self.network.ceiling(kind) {
                highest[kind] = ENDLESS;
            }
        }
        if self.checker.is_part_met(part, &highest)? { Err(TooLarge) } else { Ok(()) }
    }

    fn charge(&mut self) -> Budgeted<()> {
        let steps = self.checker.steps();
        self.budget.spend((steps - std::mem::replace(&mut self.charged_steps, steps)) as usize)
    }
}
