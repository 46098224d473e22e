//! Numbers the stocks that do not meet the goal. Stocks with the same future get the same number.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::twins::Twins;
use crate::odds::budget::{Budget, Budgeted, TooLarge};
use crate::odds::until::answer::Cause;
use crate::odds::until::crafting::{Checker, ENDLESS, Network};
use crate::odds::until::drops::DropChain;
use crate::odds::until::kinds::Kind;

pub(super) type StockId = usize;

/// Why a chain cannot be built.
pub(super) enum Stop {
    TooLarge,
    /// More of these kinds would be of use.
    LowCeilings(Vec<Kind>),
}

impl From<TooLarge> for Stop {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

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
    pub fn number(&mut self, counts: &[u64]) -> Result<Option<StockId>, Stop> {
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
        let highest = self.highest(&self.stocks[stock]);
        let lacking: Rc<[Kind]> =
            self.checker.lacking(&highest, &self.drops.futures[future], self.drops.given_kinds())?.into();
        self.charge()?;
        self.budget.spend_memory(3)?;
        self.lacking.insert((stock, future), lacking.clone());
        Ok(lacking)
    }

    /// As [`Checker::causes`].
    pub fn causes(&mut self, before: &[u64], after: &[u64]) -> Budgeted<Vec<Cause>> {
        let causes = self.checker.causes(before, after)?;
        self.charge()?;
        Ok(causes)
    }

    /// A count at its ceiling stands for any higher count too.
    fn highest(&self, counts: &[u64]) -> Vec<u64> {
        let highest = |(kind, &count)| if count == self.network.ceiling(kind) { ENDLESS } else { count };
        counts.iter().enumerate().map(highest).collect()
    }

    /// With a loop, it must be shown that the higher counts fail as well.
    fn check_ceilings(&mut self, part: usize, counts: &[u64]) -> Result<(), Stop> {
        let mut highest = self.highest(counts);
        if highest == counts || !self.checker.is_part_met(part, &highest)? {
            return Ok(());
        }
        let mut too_low = Vec::new();
        for &kind in &self.network.parts[part].kinds {
            if std::mem::replace(&mut highest[kind], counts[kind]) == ENDLESS
                && !self.checker.is_part_met(part, &highest)?
            {
                highest[kind] = ENDLESS;
                too_low.push(kind);
            }
        }
        self.charge()?;
        Err(if too_low.is_empty() { Stop::TooLarge } else { Stop::LowCeilings(too_low) })
    }

    fn charge(&mut self) -> Budgeted<()> {
        let steps = self.checker.steps();
        self.budget.spend((steps - std::mem::replace(&mut self.charged_steps, steps)) as usize)
    }
}
