//! Formulas and script calls, with what is known about them before they run.

use std::any::Any;
use std::sync::Arc;

use lootsmith_diagnostics::{Span, Spanned};

use super::registry::{ItemId, StatusId, TableId};

/// An expression that the script host has compiled.
#[derive(Clone, Debug)]
pub struct Formula {
    pub origin: Span,
    pub text: Arc<str>,
    pub effects: Arc<Effects>,
    /// The compiled form, which only the script host can read.
    pub code: Arc<dyn Any + Send + Sync>,
}

/// A script function that a row or a status names.
#[derive(Clone, Debug)]
pub struct Call {
    pub origin: Span,
    pub name: Arc<str>,
    pub effects: Arc<Effects>,
}

/// What a piece of script may do, through every function that it calls.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Whether it makes a random choice.
    pub draws: bool,
    /// Whether it asks `owned` or `has_status`.
    pub asks: bool,
    pub drops: Targets<ItemId>,
    pub rolls: Targets<TableId>,
    pub grants: Targets<StatusId>,
    /// The inputs and values that it reads.
    pub reads: Vec<String>,
}

/// The items, tables or statuses that a piece of script may use.
#[derive(Clone, Debug)]
pub struct Targets<I> {
    /// Those named by a literal.
    pub named: Vec<Spanned<I>>,
    /// Whether it also computes a name, which may then be any.
    pub computed: bool,
}

impl<I: Copy> Targets<I> {
    /// Those named by a literal, without their places.
    pub fn ids(&self) -> impl Iterator<Item = I> {
        self.named.iter().map(|id| id.value)
    }
}

impl<I> Default for Targets<I> {
    fn default() -> Self {
        Self { named: Vec::new(), computed: false }
    }
}
