//! The tables that a structure file names.

use std::io::Read;

use flate2::read::GzDecoder;
use lootsmith_diagnostics::{Code, Span};
use memchr::memmem;
use valence_nbt::{Compound, List, Value};

use super::{destination, names_a_table};
use crate::ids::full_id;
use crate::read::reader::Reader;
use crate::resources::Definition;

/// In bytes, once unpacked. As values, it takes about twenty times as much memory.
const LARGEST_STRUCTURE: u64 = 32 << 20;

/// Every key that can name a table has one of these in it.
const SIGNS_OF_A_TABLE: [&str; 3] = ["LootTable", "loot_table", "items_to_drop"];

impl Reader<'_> {
    pub(super) fn read_structure(&mut self, file: &Definition) {
        let span = file.origin();
        let packed = file.binary.as_ref().map_or(&[][..], |binary| binary.content());
        let help = "save it again with a structure block";
        let mut bytes = Vec::new();
        if let Err(error) = GzDecoder::new(packed).take(LARGEST_STRUCTURE + 1).read_to_end(&mut bytes) {
            return self.error(
                Code::Syntax,
                span,
                format!("this structure is not packed with gzip: {error}"),
                help,
            );
        }
        if bytes.len() as u64 > LARGEST_STRUCTURE {
            let message =
                "this structure unpacks to more than 32 MiB, so the tables that it names are not checked";
            return self.warning(Code::Limit, span, message, "split it into smaller structures");
        }
        // The game and its mods have thousands of structures, and most name no table.
        let may_name_table =
            SIGNS_OF_A_TABLE.iter().any(|sign| memmem::find(&bytes, sign.as_bytes()).is_some());
        if !may_name_table && (self.resources.is_in_base(span) || self.resources.is_in_game(span)) {
            return;
        }
        match valence_nbt::from_binary::<String>(&mut bytes.as_slice()) {
            Ok((root, _)) => self.use_tables_in_nbt(&root, span, "structure"),
            Err(error) => self.error(Code::Syntax, span, format!("this structure is not NBT: {error}"), help),
        }
    }

    /// All of them get the same place.
    pub fn use_tables_in_nbt(&mut self, root: &Compound, span: Span, kind: &'static str) {
        let mut pending = vec![("", root)];
        while let Some((parent, compound)) = pending.pop() {
            for (key, value) in compound {
                match value {
                    Value::String(id) if names_a_table(parent, key) => {
                        self.use_table(&full_id(id), span, kind, destination(key, text(compound, "id")));
                    }
                    Value::Compound(inner) => pending.push((key, inner)),
                    Value::List(list) => pending
                        .extend(compounds_in(list).into_iter().rev().map(|inner| (key.as_str(), inner))),
                    _ => {}
                }
            }
        }
    }
}

fn text<'a>(compound: &'a Compound, key: &str) -> Option<&'a str> {
    match compound.get(key) {
        Some(Value::String(text)) => Some(text),
        _ => None,
    }
}

fn compounds_in(list: &List) -> Vec<&Compound> {
    match list {
        List::Compound(compounds) => compounds.iter().collect(),
        List::List(lists) => lists.iter().flat_map(compounds_in).collect(),
        _ => Vec::new(),
    }
}
