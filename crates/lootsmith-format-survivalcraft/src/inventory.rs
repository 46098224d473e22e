//! The texts that the game reads, by kind and in its order. It also reports the files that the game never reads.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_diagnostics::{Code, Diagnostic, Severity};
use lootsmith_source::{Encoding, File, Layer, Sources, Text};

use crate::context::{Context, Dll};
use crate::files::{self, ArchiveNote, Kind, Role};
use crate::mods::Mod;

#[derive(Default)]
pub(crate) struct Texts {
    pub base: Option<Arc<Text>>,
    pub of_mods: Vec<Arc<Text>>,
}

pub(crate) struct Inventory {
    /// In the order of [`Kind::ALL`].
    texts: [Texts; 3],
    /// The numbers of the files that come from the game itself.
    pub game_files: BTreeSet<u32>,
}

impl Inventory {
    pub fn new(mods: &[Mod<'_>], sources: &mut Sources, context: &mut Context) -> Self {
        let mut inventory = Self { texts: Default::default(), game_files: BTreeSet::new() };
        for kind in Kind::ALL {
            inventory.add_base(kind, mods, sources, context);
        }
        for each in mods {
            for file in in_game_order(each.layer) {
                match files::role(&file.path) {
                    Some(Role::Data(kind)) => {
                        inventory.add_data(kind, sources.add(each.layer, file), context)
                    }
                    Some(Role::Stray) => context.report(stray_file(each.layer, file, sources)),
                    _ => {}
                }
            }
        }
        context.dll = dll_of(mods);
        inventory.report_missing_base(mods, context);
        inventory
    }

    pub fn of(&self, kind: Kind) -> &Texts {
        &self.texts[kind as usize]
    }

    fn add_base(&mut self, kind: Kind, mods: &[Mod<'_>], sources: &mut Sources, context: &mut Context) {
        let mut with_file = mods.iter().filter_map(|each| Some((each, each.layer.file(kind.base_path())?)));
        let Some((owner, file)) = with_file.next_back() else { return };
        let text = sources.add(owner.layer, file);
        context.base_files.insert(text.number);
        if owner.is_the_game {
            self.game_files.insert(text.number);
        }
        self.texts[kind as usize].base = is_readable(&text, context).then_some(text);
    }

    fn add_data(&mut self, kind: Kind, text: Arc<Text>, context: &mut Context) {
        let is_readable = is_readable(&text, context);
        if kind != Kind::Database || !is_readable {
            context.survivable_files.insert(text.number);
        }
        if is_readable {
            self.texts[kind as usize].of_mods.push(text);
        }
    }

    fn report_missing_base(&self, mods: &[Mod<'_>], context: &mut Context) {
        let is_missing = |kind: &Kind| mods.iter().all(|each| each.layer.file(kind.base_path()).is_none());
        let Some((kind, last)) = Kind::ALL.into_iter().find(is_missing).zip(mods.last()) else { return };
        let lacking = if context.base_files.is_empty() { "the game's own data" } else { kind.base_path() };
        let message = format!("without {lacking}, names and GUIDs are not checked, and odds are partial");
        let help = "pass --pack with the game's Content.zip, its APK or a folder with its Assets; \
                    lootsmith explain missing-base says where to find them";
        context.report(Diagnostic::advice(Code::MissingBase, last.info.origin, message).help(help));
    }
}

fn in_game_order(layer: &Layer) -> Vec<&File> {
    let mut files: Vec<_> = layer.files.iter().collect();
    if let Some(note) = ArchiveNote::of(layer) {
        let paths: indexmap::IndexSet<_> = note.paths.into_iter().collect();
        files.sort_by_key(|file| paths.get_index_of(file.path.as_str()));
    }
    files
}

/// The game takes UTF-8 unless a byte order mark says otherwise, and replaces bad bytes.
fn is_readable(text: &Text, context: &mut Context) -> bool {
    if let Encoding::Utf16 { has_mark: false, .. } = text.encoding {
        let message =
            "this file is UTF-16 without a byte order mark; the game reads it as UTF-8, and loses it";
        context.report(Diagnostic::error(Code::Encoding, text.span(0, 0), message).help("save it as UTF-8"));
        return false;
    }
    let Some(mut fault) = text.fault() else { return true };
    let has_only_bad_bytes = fault.code == Code::Encoding && !text.content.is_empty();
    if has_only_bad_bytes {
        fault.severity = Severity::Warning;
        fault.message += ", so the game replaces some of its characters";
    }
    context.report(fault);
    has_only_bad_bytes
}

fn stray_file(layer: &Layer, file: &File, sources: &mut Sources) -> Diagnostic {
    let extension = files::extension(&file.path).to_ascii_lowercase();
    let help = if file.path.eq_ignore_ascii_case(files::MANIFEST) {
        format!("rename it to {}, in lower case", files::MANIFEST)
    } else if Kind::ALL.iter().any(|kind| kind.extension() == extension) {
        format!("let its name end with .{extension}, in lower case")
    } else {
        "the game reads blocks from .csv, recipes from XML in .cr, and the database from XML in .xdb"
            .to_owned()
    };
    let message = "the game never reads this file, and says nothing";
    Diagnostic::warning(Code::StrayFile, sources.add_path(layer, &file.path), message).help(help)
}

fn dll_of(mods: &[Mod<'_>]) -> Dll {
    let layers = || mods.iter().filter(|each| !each.is_the_game).map(|each| each.layer);
    if layers().flat_map(|layer| &layer.files).any(|file| files::role(&file.path) == Some(Role::Code)) {
        Dll::Shown
    } else if layers().all(|layer| ArchiveNote::of(layer).is_some_and(|note| note.is_package)) {
        Dll::Absent
    } else {
        Dll::Possible
    }
}
