//! Scripts remembered as decision trees. A branch is added when a run first reaches it.
//!
//! Walking a tree takes the same draws as running the script, so it gives the same drops.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entry::{Ending, Returned};
use super::fact::Fact;
use super::run_state::Step;
use crate::dice::Choice;
use crate::model::Instance;

/// Past about this many 8-byte words of memory, new branches are run but not remembered.
const SIZE_LIMIT: usize = 4_000_000;
/// A choice with more outcomes than this keeps only the branches that were reached.
const DENSE_OUTCOMES: u64 = 256;

/// The trees of all scripts, hooks and drawing formulas of one plan.
#[derive(Default)]
pub(crate) struct Trees {
    /// By site, which is the plan's number for a script or formula.
    roots: Vec<Link>,
    /// By site. A hook has one tree for each list of drops that it is given.
    hook_roots: Vec<FxHashMap<Box<[Instance]>, Link>>,
    nodes: Vec<TreeNode>,
    /// The branches of draws with few outcomes, one for each outcome.
    dense: Vec<Link>,
    /// All other branches.
    sparse: FxHashMap<Branch, Link>,
    /// An estimate of the memory in use, in words.
    size: usize,
}

enum TreeNode {
    Draw {
        choice: Choice,
        /// Where its branches start in `dense`, if they are there.
        dense_start: Option<u32>,
    },
    Ask(Fact),
    Leaf(Arc<Ending>),
}

/// An index into `nodes`, or [`Link::MISSING`].
///
/// An `Option` would double the size of `dense`. `MISSING` lies past the end of `nodes`, so the bounds check
/// in [`Trees::walk`] also finds a missing branch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Link(u32);

impl Link {
    const MISSING: Self = Self(u32::MAX);

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// One way out of a node: an outcome of its draw, or an answer to its question.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Branch {
    node: Link,
    answer: u64,
}

impl Trees {
    /// `input` is the drops that a hook is given. The result is `None` at a branch that is not grown yet.
    #[inline]
    pub fn walk(
        &self,
        site: usize,
        input: Option<&[Instance]>,
        mut choose: impl FnMut(&Choice) -> u64,
        ask: impl Fn(Fact) -> u64,
    ) -> Option<&Arc<Ending>> {
        let mut node = self.root(site, input)?;
        loop {
            node = match self.nodes.get(node.index())? {
                TreeNode::Draw { choice, .. } => self.follow(Branch { node, answer: choose(choice) }),
                TreeNode::Ask(fact) => self.follow(Branch { node, answer: ask(*fact) }),
                TreeNode::Leaf(ending) => return Some(ending),
            };
        }
    }

    /// Adds the nodes of one run that the tree does not have yet.
    pub fn grow(&mut self, site: usize, input: Option<&[Instance]>, steps: Vec<Step>, ending: &Arc<Ending>) {
        if self.size > SIZE_LIMIT {
            return;
        }
        let mut node = self.root(site, input).unwrap_or(Link::MISSING);
        let mut parent = None;
        for step in steps {
            let answer = match step {
                Step::Draw { outcome, .. } => outcome,
                Step::Ask(asked) => asked.answer,
            };
            if node == Link::MISSING {
                node = match step {
                    Step::Draw { choice, .. } => self.add_draw(choice),
                    Step::Ask(asked) => self.add(TreeNode::Ask(asked.fact)),
                };
                self.attach(site, input, parent, node);
            }
            let branch = Branch { node, answer };
            parent = Some(branch);
            node = self.follow(branch);
        }
        if node == Link::MISSING {
            let leaf = self.add_leaf(ending);
            self.attach(site, input, parent, leaf);
        }
    }

    #[inline]
    fn root(&self, site: usize, input: Option<&[Instance]>) -> Option<Link> {
        match input {
            None => self.roots.get(site).copied(),
            Some(stacks) => self.hook_roots.get(site)?.get(stacks).copied(),
        }
    }

    #[inline]
    fn follow(&self, branch: Branch) -> Link {
        match self.dense_index(branch) {
            Some(index) => self.dense[index],
            None => self.sparse.get(&branch).copied().unwrap_or(Link::MISSING),
        }
    }

    #[inline]
    fn dense_index(&self, branch: Branch) -> Option<usize> {
        match self.nodes[branch.node.index()] {
            TreeNode::Draw { dense_start: Some(start), .. } => Some(start as usize + branch.answer as usize),
            _ => None,
        }
    }

    /// A node without a parent becomes the root.
    fn attach(&mut self, site: usize, input: Option<&[Instance]>, parent: Option<Branch>, node: Link) {
        let Some(branch) = parent else { return self.set_root(site, input, node) };
        if let Some(index) = self.dense_index(branch) {
            self.dense[index] = node;
        } else {
            self.sparse.insert(branch, node);
        }
    }

    fn set_root(&mut self, site: usize, input: Option<&[Instance]>, root: Link) {
        if let Some(stacks) = input {
            self.hook_roots.resize_with(self.hook_roots.len().max(site + 1), FxHashMap::default);
            self.hook_roots[site].insert(stacks.into(), root);
            self.size += 4 + words_in(stacks);
        } else {
            self.roots.resize(self.roots.len().max(site + 1), Link::MISSING);
            self.roots[site] = root;
        }
    }

    fn add_draw(&mut self, choice: Choice) -> Link {
        let outcomes = choice.outcomes();
        if matches!(choice, Choice::Weighted(_)) {
            self.size += 16 + 4 * outcomes as usize;
        }
        let mut dense_start = None;
        if outcomes <= DENSE_OUTCOMES {
            dense_start = Some(self.dense.len() as u32);
            self.dense.resize(self.dense.len() + outcomes as usize, Link::MISSING);
            self.size += outcomes as usize / 2;
        }
        self.add(TreeNode::Draw { choice, dense_start })
    }

    fn add_leaf(&mut self, ending: &Arc<Ending>) -> Link {
        self.size += 12 + 5 * ending.actions.capacity();
        if let Ok(Returned::Stacks(stacks)) = &ending.result {
            self.size += words_in(stacks);
        }
        self.add(TreeNode::Leaf(ending.clone()))
    }

    fn add(&mut self, node: TreeNode) -> Link {
        self.size += 6;
        self.nodes.push(node);
        Link(self.nodes.len() as u32 - 1)
    }
}

fn words_in(stacks: &[Instance]) -> usize {
    stacks.iter().map(|stack| 3 + 8 * stack.properties.iter().len()).sum()
}
