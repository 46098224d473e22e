//! Looks for a way to craft one part of the goal out of a stock.
//!
//! The search works backwards, from the goal to its ingredients. It takes the goods in order, so it knows the whole
//! *demand* for a good before it meets it. It first takes what is in stock, and crafts the rest. For example, two
//! recipes that each need 2 sticks demand 4, which one craft of 4 sticks can meet.
//!
//! If a good has several recipes, the search tries each way of dividing the rest among them. An upper bound on what can
//! be had of each good rules out nearly all of those ways.
//!
//! The goods of a loop have no order. There an ingredient is provided at once, and never by crafting a good that it is
//! itself meant for. To keep that from trying many equal ways, the steps that leave no choice are taken first.

use super::network::{Craft, GoodId, Input, Network};
use crate::odds::budget::{Budgeted, TooLarge};

/// For one search. With more, no sample could finish either.
const MOST_STEPS: u64 = 30_000_000;
/// This limits the stack. A recipe takes one level for each ingredient, and two more.
const MOST_DEPTH: usize = 20_000;
const STEPS_PER_TASK: u64 = 4;

pub(super) struct Search<'a> {
    network: &'a Network,
    /// The goods of the part.
    order: &'a [GoodId],
    /// These three are by good.
    stock: Vec<u64>,
    demand: Vec<u64>,
    bounds: Vec<u64>,
    depth: usize,
    step_limit: u64,
    /// All its work so far, in the steps of a budget.
    pub steps: u64,
}

/// What is left to do. Each task leaves the search as it found it.
enum Task<'t> {
    /// Meets the demand for each of these.
    Goods(&'t [GoodId]),
    /// Provides the inputs for a number of crafts.
    Inputs { inputs: &'t [Input], times: u64, order: &'t Order<'t>, next: &'t Task<'t> },
    /// Fills the rest of an order with these recipes.
    Fill { order: &'t Order<'t>, filled: u64, crafts: &'t [Craft], next: &'t Task<'t> },
}

/// An amount of a good that is being provided.
struct Order<'t> {
    good: GoodId,
    amount: u64,
    /// The order in the same loop that it is an ingredient for.
    outer: Option<&'t Order<'t>>,
    /// By changing gate.
    closed_gates: &'t [bool],
}

impl Order<'_> {
    fn is_or_serves(&self, good: GoodId) -> bool {
        self.good == good || self.outer.is_some_and(|outer| outer.is_or_serves(good))
    }

    fn may_use(&self, craft: &Craft) -> bool {
        craft.gate.is_none_or(|gate| self.closed_gates.get(gate) != Some(&true))
    }
}

impl<'a> Search<'a> {
    pub fn new(network: &'a Network) -> Self {
        let zeros = vec![0; network.goods.len()];
        Self {
            network,
            order: &[],
            stock: zeros.clone(),
            demand: zeros.clone(),
            bounds: zeros,
            depth: 0,
            step_limit: 0,
            steps: 0,
        }
    }

    /// `stock` is by kind. A gate that `closed_gates` does not list is open.
    pub fn meets(&mut self, part: usize, stock: &[u64], closed_gates: &[bool]) -> Budgeted<bool> {
        self.order = &self.network.parts[part].order;
        self.steps += 1 + self.order.len() as u64;
        self.step_limit = self.steps + MOST_STEPS;
        self.depth = 0;
        for &good in self.order {
            self.stock[good] = stock.get(good).copied().unwrap_or(0);
            self.demand[good] = self.network.goods[good].needed;
        }
        self.run(&Task::Goods(self.order), closed_gates)
    }

    fn run(&mut self, task: &Task<'_>, closed_gates: &[bool]) -> Budgeted<bool> {
        self.steps += STEPS_PER_TASK;
        if self.steps > self.step_limit || self.depth > MOST_DEPTH {
            return Err(TooLarge);
        }
        self.depth += 1;
        let succeeds = match *task {
            Task::Goods(goods) => self.meet_demands(goods, None, closed_gates),
            Task::Inputs { inputs, times, order, next } => self.provide_inputs(inputs, times, order, next),
            Task::Fill { order, filled, crafts, next } => self.fill(order, filled, crafts, next),
        };
        self.depth -= 1;
        succeeds
    }

    /// `entered` is the first good of a loop whose sure steps have just been taken.
    fn meet_demands(
        &mut self,
        mut goods: &[GoodId],
        entered: Option<GoodId>,
        closed_gates: &[bool],
    ) -> Budgeted<bool> {
        while let [good, rest @ ..] = goods {
            let loop_range = &self.network.goods[*good].loop_range;
            let is_alone = loop_range.len() == 1;
            if !is_alone && self.order[loop_range.start] == *good && entered != Some(*good) {
                return self.enter_loop(goods, loop_range.len(), closed_gates);
            }
            let amount = self.demand[*good];
            // Outside a loop, nothing later takes from this stock.
            if amount > 0 && !(is_alone && amount <= self.stock[*good]) {
                return self
                    .provide(&Order { good: *good, amount, outer: None, closed_gates }, &Task::Goods(rest));
            }
            goods = rest;
        }
        Ok(true)
    }

    /// The loop is at the start of `goods`.
    fn enter_loop(&mut self, goods: &[GoodId], length: usize, closed_gates: &[bool]) -> Budgeted<bool> {
        let saved: Vec<_> = goods.iter().map(|good| (self.stock[*good], self.demand[*good])).collect();
        self.steps += 10 + 2 * goods.len() as u64;
        for _ in 0..length {
            self.steps += 2 * length as u64;
            let mut has_crafted = false;
            for &good in &goods[..length] {
                has_crafted |= self.take_sure_step(good);
            }
            if !has_crafted {
                break;
            }
        }
        let succeeds = self.meet_demands(goods, Some(goods[0]), closed_gates);
        for (&good, (stock, demand)) in goods.iter().zip(saved) {
            self.stock[good] = stock;
            self.demand[good] = demand;
        }
        succeeds
    }

    /// Meets the demand from the stock, and then by the only recipe if that leaves nothing over. True if it crafted.
    fn take_sure_step(&mut self, good: GoodId) -> bool {
        let crafts = &self.network.goods[good].crafts;
        // Its stock may be needed as a seed.
        if crafts.iter().any(|craft| craft.seed > 0) {
            return false;
        }
        let taken = self.demand[good].min(self.stock[good]);
        self.stock[good] -= taken;
        self.demand[good] -= taken;
        let [Craft { made: 1, gate: None, inputs, .. }] = &crafts[..] else { return false };
        let times = std::mem::take(&mut self.demand[good]);
        for input in inputs {
            self.demand[input.good] =
                self.demand[input.good].saturating_add(times.saturating_mul(input.amount));
        }
        times > 0
    }

    fn provide(&mut self, order: &Order<'_>, next: &Task<'_>) -> Budgeted<bool> {
        let is_circular = order.outer.is_some_and(|outer| outer.is_or_serves(order.good));
        let crafts = if is_circular { &[] } else { &self.network.goods[order.good].crafts[..] };
        let taken = order.amount.min(self.stock[order.good]);
        self.stock[order.good] -= taken;
        let succeeds = self.fill(order, taken, crafts, next);
        self.stock[order.good] += taken;
        succeeds
    }

    fn fill(&mut self, order: &Order<'_>, filled: u64, crafts: &[Craft], next: &Task<'_>) -> Budgeted<bool> {
        if filled >= order.amount {
            let before = self.stock[order.good];
            self.stock[order.good] = before.saturating_add(filled - order.amount);
            let succeeds = self.run(next, order.closed_gates);
            self.stock[order.good] = before;
            return succeeds;
        }
        match crafts {
            [] => Ok(false),
            [only] => self.craft(order, filled, crafts, (order.amount - filled).div_ceil(only.made), next),
            _ => self.divide(order, filled, crafts, next),
        }
    }

    /// Tries each recipe as the first one that is used, from the most crafts down to the fewest that may be enough.
    fn divide(
        &mut self,
        order: &Order<'_>,
        filled: u64,
        crafts: &[Craft],
        next: &Task<'_>,
    ) -> Budgeted<bool> {
        if !self.find_bounds(order) {
            return Ok(false);
        }
        let missing = order.amount - filled;
        let most_times: Vec<u64> = crafts
            .iter()
            .map(|craft| self.most_times(craft, order).min(missing.div_ceil(craft.made)))
            .collect();
        let most_made = |index: usize| u128::from(most_times[index]) * u128::from(crafts[index].made);
        let mut from_later: u128 = (0..crafts.len()).map(most_made).sum();
        for (index, craft) in crafts.iter().enumerate() {
            from_later -= most_made(index);
            let least_made = missing.saturating_sub(u64::try_from(from_later).unwrap_or(u64::MAX));
            for times in (least_made.div_ceil(craft.made).max(1)..=most_times[index]).rev() {
                if self.craft(order, filled, &crafts[index..], times, next)? {
                    return Ok(true);
                }
            }
            if least_made > 0 {
                break;
            }
        }
        Ok(false)
    }

    /// Uses the first of the recipes this many times, and the others for the rest.
    fn craft(
        &mut self,
        order: &Order<'_>,
        filled: u64,
        crafts: &[Craft],
        times: u64,
        next: &Task<'_>,
    ) -> Budgeted<bool> {
        let craft = &crafts[0];
        if !order.may_use(craft) || filled < craft.seed {
            self.steps += 1;
            return if self.steps > self.step_limit { Err(TooLarge) } else { Ok(false) };
        }
        let filled = filled.saturating_add(times.saturating_mul(craft.made));
        let rest = Task::Fill { order, filled, crafts: &crafts[1..], next };
        self.run(&Task::Inputs { inputs: &craft.inputs, times, order, next: &rest }, order.closed_gates)
    }

    fn provide_inputs(
        &mut self,
        inputs: &[Input],
        times: u64,
        order: &Order<'_>,
        next: &Task<'_>,
    ) -> Budgeted<bool> {
        let [input, inputs @ ..] = inputs else { return self.run(next, order.closed_gates) };
        let amount = input.amount.saturating_mul(times);
        let rest = Task::Inputs { inputs, times, order, next };
        let goods = &self.network.goods;
        if goods[input.good].loop_range == goods[order.good].loop_range {
            return self.provide(&Order { good: input.good, amount, outer: Some(order), ..*order }, &rest);
        }
        let before = self.demand[input.good];
        self.demand[input.good] = before.saturating_add(amount);
        let succeeds = self.run(&rest, order.closed_gates);
        self.demand[input.good] = before;
        succeeds
    }

    /// Sets the most that can be had of each good that may serve this order, as if no two recipes shared an ingredient.
    /// False if even that is less than the demand for one of them.
    fn find_bounds(&mut self, order: &Order<'_>) -> bool {
        let goods = &self.network.goods;
        let own_loop = &goods[order.good].loop_range;
        let mut end = self.order.len();
        while end > own_loop.start {
            let range = goods[self.order[end - 1]].loop_range.clone();
            end = range.start;
            let is_own_loop = range == *own_loop;
            let members = &self.order[range];
            for &good in members {
                self.bounds[good] = 0;
            }
            // A way to craft a good has no member of a loop twice, so one round for each member is enough.
            let mut meets_demand = false;
            for _ in 0..members.len() {
                meets_demand = true;
                let mut has_changed = false;
                for &good in members {
                    let most =
                        if order.is_or_serves(good) { self.stock[good] } else { self.most_of(good, order) };
                    let demand = if is_own_loop { 0 } else { self.demand[good] };
                    meets_demand &= most >= demand;
                    has_changed |= self.bounds[good] != most.saturating_sub(demand);
                    self.bounds[good] = most.saturating_sub(demand);
                    self.steps += 2 + 3 * goods[good].crafts.len() as u64;
                }
                if !has_changed {
                    break;
                }
            }
            if !meets_demand {
                return false;
            }
        }
        true
    }

    fn most_of(&self, good: GoodId, order: &Order<'_>) -> u64 {
        let mut most = self.stock[good];
        for craft in &self.network.goods[good].crafts {
            if most >= craft.seed {
                most = most.saturating_add(self.most_times(craft, order).saturating_mul(craft.made));
            }
        }
        most
    }

    fn most_times(&self, craft: &Craft, order: &Order<'_>) -> u64 {
        if !order.may_use(craft) {
            return 0;
        }
        craft.inputs.iter().map(|input| self.bounds[input.good] / input.amount).min().unwrap_or(u64::MAX)
    }
}
