//! A model, with the work that the questions about it share.

use std::sync::Arc;

use super::script_cache::ScriptCache;
use crate::model::Model;

/// Keep one for as long as its model is in use. Questions that share a calculator explore each script once.
pub struct Calculator {
    model: Arc<Model>,
    pub(super) scripts: Arc<ScriptCache>,
}

impl Calculator {
    pub fn new(model: Arc<Model>) -> Self {
        Self { model, scripts: Arc::default() }
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }
}
