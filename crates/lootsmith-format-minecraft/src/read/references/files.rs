//! What can go wrong when one file refers to another: a missing file, a cycle, or a chain that is too long.

use std::sync::Arc;

use lootsmith_core::model::in_another_folder;
use lootsmith_diagnostics::{Code, Help, Span, quoted};
use lootsmith_format::{Reference, Symbol};

use crate::ids::{GAME_NAMESPACE, is_valid_id, namespace};
use crate::layout::ResourceKind;
use crate::read::reader::{Reader, ResourceId};
use crate::versions::V26_3;

/// The longest chain of files that refer to each other.
pub(super) const MAX_DEPTH: usize = 32;

impl Reader<'_> {
    /// For a file that cannot be used. It reports the file if it would have to be here.
    ///
    /// The result describes it for a partial answer. It is `None` if the game is known to go on without the file.
    pub fn missing_file(&mut self, kind: ResourceKind, id: &str, span: Span) -> Option<Arc<str>> {
        let noun = kind.noun();
        if self.resources.has_file(kind, id) {
            // It has an error of its own.
            return None;
        }
        // A base may hold just the loot, without the other tags.
        let may_be_left_out =
            kind.is_tag() && kind != ResourceKind::ItemTag && !self.resources.has_files_like(kind, id);
        if is_valid_id(id) && (!self.resources.has_all_files_for(id) || may_be_left_out) {
            if !kind.is_tag() {
                self.report_missing_pack(noun, id, span);
            }
            return Some(format!("the {noun} {id}, whose pack was not given").into());
        }
        let is_in_tag = self.open_files.last().is_some_and(|file| file.kind.is_tag());
        let is_refused = is_in_tag || !is_valid_id(id) || self.version.is_at_least(V26_3);
        let mut message = format!("no {noun} is called {}", quoted(id));
        if !is_refused {
            message += what_the_game_does(kind);
        }
        let help = self.help_for_missing(kind, id);
        self.report(is_refused, code_when_missing(kind), span, message, help);
        None
    }

    pub fn help_for_missing(&self, kind: ResourceKind, id: &str) -> Help {
        if kind == ResourceKind::ItemTag && self.resources.items.contains(id) {
            return format!("{} is an item, so name it as an item and not as a tag", quoted(id)).into();
        }
        if kind == ResourceKind::Enchantment && self.resources.has_file(ResourceKind::EnchantmentTag, id) {
            return Help::suggest_because(format!("#{id}"), "That is a tag of enchantments");
        }
        let ids = self.resources.ids(kind);
        let meant = self
            .suggester
            .closest(id, ids.clone())
            .or_else(|| self.suggester.has_budget().then(|| in_another_folder(id, ids)).flatten());
        Help::suggest_or(meant, format!("add that {}, or pass the pack that has it with --pack", kind.noun()))
    }

    /// Once for each namespace. A pack is often checked without the game, so the game's own is left out.
    pub fn report_missing_pack(&mut self, noun: &str, id: &str, span: Span) {
        let namespace = namespace(id);
        if namespace != GAME_NAMESPACE && self.missing_packs.insert(namespace.to_owned()) {
            let message = format!(
                "no given pack has the namespace {}, so the {noun} {} is not checked",
                quoted(namespace),
                quoted(id)
            );
            let help = "pass that pack with --pack, or add it to \"base\" in lootsmith.json; without it, the game lacks the file too";
            self.warning(Code::MissingPack, span, message, help);
        }
    }

    /// Lets an editor go from the span to the file.
    pub(super) fn add_file_reference(&mut self, file: &ResourceId, span: Span) {
        if let Some(definition) = self.resources.definitions(file.kind, &file.id).last() {
            self.references.push(Reference { span, symbol: Symbol::File(definition.document.text.number) });
        }
    }

    /// Adds the file to `open_files`. Reports a fault and returns false for a cycle or a chain that is too long.
    pub(super) fn try_open(&mut self, file: &ResourceId, span: Span) -> bool {
        if let Some(start) = self.open_files.iter().position(|open| open == file) {
            let mut cycle: Vec<_> = self.open_files[start..].iter().map(|open| open.id.as_str()).collect();
            cycle.push(&file.id);
            let message = format!("files refer to each other in a cycle: {}", cycle.join(" → "));
            let is_refused = file.kind.is_tag() || self.version.is_at_least(V26_3);
            self.report(is_refused, Code::TableCycle, span, message, "break the cycle");
            return false;
        }
        if self.open_files.len() >= MAX_DEPTH {
            self.report_too_deep(span);
            return false;
        }
        self.open_files.push(file.clone());
        true
    }

    pub(super) fn report_too_deep(&mut self, span: Span) {
        let message = format!("files refer to each other more than {MAX_DEPTH} deep");
        self.error(Code::Limit, span, message, "shorten the chain");
    }
}

/// It follows the message about a missing file.
fn what_the_game_does(kind: ResourceKind) -> &'static str {
    match kind {
        ResourceKind::Table => ", so the game rolls nothing here",
        ResourceKind::Predicate => ", so the game lets this condition fail",
        _ if kind.is_tag() => ", so the game takes it as empty",
        _ => ", so the game goes on without it",
    }
}

fn code_when_missing(kind: ResourceKind) -> Code {
    match kind {
        ResourceKind::Table => Code::UnknownTable,
        _ if kind.is_tag() => Code::UnknownTag,
        _ => Code::UnknownName,
    }
}
