//! Scripts remembered as decision trees, grown as branches are first reached.
//!
//! Walking a tree takes the same draws as running the script, so it gives the same drops.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Ending, Fact, Step};
use crate::dice::Choice;
use crate::model::Stack;

/// Past about this many words of memory, new branches are run but not remembered.
const SIZE_LIMIT: usize = 4_000_000;
/// A choice with more outcomes than this keeps only the branches that were reached.
const DENSE_OUTCOMES: u64 = 256;
const MISSING: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Trees {
    /// By the plan's number for the script or formula.
    roots: Vec<u32>,
    /// A hook has one tree for each input.
    hook_roots: Vec<FxHashMap<Box<[Stack]>, u32>>,
    nodes: Vec<TreeNode>,
    dense: Vec<u32>,
    sparse: FxHashMap<(u32, u64), u32>,
    size: usize,
}

enum TreeNode {
    /// With the start of its branches in `dense`, if they are there.
    Draw(Choice, Option<u32>),
    Ask(Fact),
    Leaf(Arc<Ending>),
}

impl Trees {
    /// `None` at a branch that is not grown yet.
    #[inline]
    pub fn walk(
        &self,
        site: usize,
        input: Option<&[Stack]>,
        mut choose: impl FnMut(&Choice) -> u64,
        ask: impl Fn(Fact) -> u64,
    ) -> Option<&Arc<Ending>> {
        let mut at = self.root(site, input)?;
        loop {
            at = match self.nodes.get(at as usize)? {
                TreeNode::Draw(choice, _) => self.branch(at, choose(choice)),
                TreeNode::Ask(fact) => self.branch(at, ask(*fact)),
                TreeNode::Leaf(ending) => return Some(ending),
            };
        }
    }

    pub fn grow(&mut self, site: usize, input: Option<&[Stack]>, steps: Vec<Step>, ending: &Arc<Ending>) {
        if self.size > SIZE_LIMIT {
            return;
        }
        let mut at = self.root(site, input).unwrap_or(MISSING);
        let mut from = None;
        for step in steps.into_iter().map(Some).chain([None]) {
            let answer = match step {
                Some(Step::Draw(_, answer) | Step::Ask(_, answer)) => answer,
                None => 0,
            };
            if at == MISSING {
                at = self.add(step, ending);
                match from {
                    Some((parent, answer)) => self.link(parent, answer, at),
                    None => self.plant(site, input, at),
                }
            }
            from = Some((at, answer));
            at = self.branch(at, answer);
        }
    }

    #[inline]
    fn root(&self, site: usize, input: Option<&[Stack]>) -> Option<u32> {
        match input {
            None => self.roots.get(site).copied(),
            Some(stacks) => self.hook_roots.get(site)?.get(stacks).copied(),
        }
    }

    fn plant(&mut self, site: usize, input: Option<&[Stack]>, root: u32) {
        if let Some(stacks) = input {
            self.hook_roots.resize_with(self.hook_roots.len().max(site + 1), FxHashMap::default);
            self.hook_roots[site].insert(stacks.into(), root);
            self.size += 4 + 2 * stacks.len();
        } else {
            self.roots.resize(self.roots.len().max(site + 1), MISSING);
            self.roots[site] = root;
        }
    }

    fn add(&mut self, step: Option<Step>, ending: &Arc<Ending>) -> u32 {
        let node = match step {
            Some(Step::Draw(choice, _)) => {
                let outcomes = choice.outcomes();
                if matches!(choice, Choice::Weighted(_)) {
                    self.size += 16 + 4 * outcomes as usize;
                }
                let start = (outcomes <= DENSE_OUTCOMES).then_some(self.dense.len() as u32);
                if start.is_some() {
                    self.dense.extend((0..outcomes).map(|_| MISSING));
                    self.size += outcomes as usize / 2;
                }
                TreeNode::Draw(choice, start)
            }
            Some(Step::Ask(fact, _)) => TreeNode::Ask(fact),
            None => {
                let returned =
                    if let Ok(super::Returned::Stacks(stacks)) = &ending.result { stacks.len() } else { 0 };
                self.size += 12 + 5 * ending.actions.capacity() + 2 * returned;
                TreeNode::Leaf(ending.clone())
            }
        };
        self.size += 6;
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    #[inline]
    fn branch(&self, node: u32, answer: u64) -> u32 {
        match self.nodes[node as usize] {
            TreeNode::Draw(_, Some(start)) => self.dense[start as usize + answer as usize],
            _ => self.sparse.get(&(node, answer)).copied().unwrap_or(MISSING),
        }
    }

    fn link(&mut self, node: u32, answer: u64, child: u32) {
        match self.nodes[node as usize] {
            TreeNode::Draw(_, Some(start)) => self.dense[start as usize + answer as usize] = child,
            _ => drop(self.sparse.insert((node, answer), child)),
        }
    }
}
