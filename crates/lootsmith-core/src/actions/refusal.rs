//! Why an action was not done.

use crate::model::{Fault, Model, explain_unknown};

#[derive(Debug)]
pub enum Refusal {
    UnknownItem(String),
    UnknownStatus(String),
    /// The reason in words for the player, such as what is missing.
    Cannot(String),
    Fault(Box<Fault>),
}

/// Why an action was refused, in words. A script's fault also has a place, which this leaves out.
pub fn explain_refusal(refusal: &Refusal, model: &Model) -> String {
    match refusal {
        Refusal::UnknownItem(name) => explain_unknown(&model.items, "item", name),
        Refusal::UnknownStatus(name) => explain_unknown(&model.statuses, "status", name),
        Refusal::Cannot(reason) => reason.clone(),
        Refusal::Fault(fault) => fault.message.clone(),
    }
}
