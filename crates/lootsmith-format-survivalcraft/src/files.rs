//! Picks the files to read from a folder or an archive.

use lootsmith_format::settings::SETTINGS_FILE;
use lootsmith_format::{Container, ContainerKind, Entry, ReadError};
use lootsmith_source::{File, Layer, Text};

pub(crate) const MANIFEST: &str = "modinfo.json";
pub(crate) const MOD_EXTENSION: &str = "scmod";

/// A file that is made up for an archive, since a layer keeps nothing but sorted files. Its first line is the
/// archive's extension, and the others are the paths in the archive's order.
pub(crate) const ARCHIVE_NOTE: &str = ".archive";

/// A file with one of these words holds blocks, recipes, database objects or Lootsmith's own tables.
const SIGNS_OF_DATA: [&str; 7] = [
    "ResultCount",
    "InheritanceParent",
    "new-Value",
    "<Parameter",
    "DefaultDrop",
    "CraftingId",
    "\"loot_tables\"",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Blocks,
    Recipes,
    Database,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Blocks, Self::Recipes, Self::Database];

    /// Of a mod's files. The game takes only lower case.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Blocks => "csv",
            Self::Recipes => "cr",
            Self::Database => "xdb",
        }
    }

    /// The game's own file. A mod's file with this path replaces it.
    pub fn base_path(self) -> &'static str {
        match self {
            Self::Blocks => "Assets/BlocksData.txt",
            Self::Recipes => "Assets/CraftingRecipes.xml",
            Self::Database => "Assets/Database.xml",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// `modinfo.json` or `lootsmith.json`, at the top.
    Description,
    /// A `modinfo.json` in a folder.
    InnerManifest,
    Base,
    Data(Kind),
    /// A DLL or its source.
    Code,
    /// It may hold data that the game never reads.
    Stray,
}

pub(crate) fn role(path: &str) -> Option<Role> {
    if path == MANIFEST || path == SETTINGS_FILE {
        return Some(Role::Description);
    }
    if path.rsplit('/').next() == Some(MANIFEST) {
        return Some(Role::InnerManifest);
    }
    if Kind::ALL.iter().any(|kind| kind.base_path() == path) {
        return Some(Role::Base);
    }
    let extension = extension(path);
    if let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.extension() == extension) {
        return Some(Role::Data(kind));
    }
    match extension.to_ascii_lowercase().as_str() {
        "dll" | "cs" | "csproj" => Some(Role::Code),
        // A JSON file under `data/` would make the layer pass for Lootsmith's own.
        "json" if path.starts_with("data/") => None,
        "csv" | "cr" | "xdb" | "xml" | "json" | "txt" => Some(Role::Stray),
        _ => None,
    }
}

pub(crate) fn extension(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub(crate) fn read(container: &dyn Container) -> Result<Vec<File>, ReadError> {
    let entries = list(container)?;
    let is_the_game = Kind::ALL.iter().all(|kind| container.has_file(kind.base_path()));
    let mut files = Vec::new();
    let mut shows_code = false;
    for entry in &entries {
        match role(&entry.path) {
            Some(Role::Description | Role::Base | Role::Data(_)) => files.push(container.read(entry)?),
            Some(Role::Code) if !shows_code => {
                files.push(File::new(&entry.path, []));
                shows_code = true;
            }
            Some(Role::InnerManifest) => files.push(File::new(&entry.path, [])),
            Some(Role::Stray) if !is_the_game => files.extend(container.read(entry).ok().filter(holds_data)),
            None if entry.path == ARCHIVE_NOTE => files.push(container.read(entry)?),
            _ => {}
        }
    }
    if let ContainerKind::Archive { extension } = container.kind() {
        let paths = files.iter().map(|file| file.path.as_str());
        let note = [extension].into_iter().chain(paths).collect::<Vec<_>>().join("\n");
        files.push(File::new(ARCHIVE_NOTE, note));
    }
    Ok(files)
}

/// In the order in which the game meets them.
fn list(container: &dyn Container) -> Result<Vec<Entry>, ReadError> {
    let is_package = matches!(container.kind(), ContainerKind::Archive { extension } if extension.eq_ignore_ascii_case(MOD_EXTENSION));
    let is_source = !is_package && container.kind() != ContainerKind::Memory;
    // A build leaves copies of the data there.
    let is_copy = |path: &str| is_source && path.split('/').any(|name| matches!(name, "bin" | "obj"));
    let listing = container.list(&mut |path| !is_copy(path));
    if let Some(unreadable) =
        listing.unreadable.into_iter().find(|entry| entry.is_folder || role(&entry.path).is_some())
    {
        return Err(unreadable.error);
    }
    let mut entries = listing.files;
    entries.retain(|entry| !is_copy(&entry.path));
    if is_source && container.has_file(MANIFEST) {
        let manifests = entries.iter().filter(|entry| role(&entry.path) == Some(Role::InnerManifest));
        let other_mods: Vec<_> =
            manifests.map(|entry| entry.path.trim_end_matches(MANIFEST).to_owned()).collect();
        entries.retain(|entry| !other_mods.iter().any(|folder| entry.path.starts_with(folder)));
    }
    entries.sort_by_key(|entry| entry.number);
    Ok(entries)
}

fn holds_data(file: &File) -> bool {
    // The author keeps a copy of the game's data beside the mod's.
    if Kind::ALL.iter().any(|kind| file.path.ends_with(kind.base_path())) {
        return false;
    }
    let has_extension_of_data =
        |path: &str| Kind::ALL.iter().any(|kind| kind.extension().eq_ignore_ascii_case(extension(path)));
    let stem = file.path.rsplit_once('.').map_or("", |(stem, _)| stem);
    if has_extension_of_data(&file.path)
        || has_extension_of_data(stem)
        || file.path.eq_ignore_ascii_case(MANIFEST)
    {
        return true;
    }
    let text = Text::new(0, &Layer::default(), file);
    if extension(&file.path) == "txt" {
        return text
            .content
            .lines()
            .next()
            .is_some_and(|header| header.contains(";Default") || header.contains(";CraftingId"));
    }
    // A translation may have any words.
    !file.path.contains("Lang/") && SIGNS_OF_DATA.iter().any(|sign| text.content.contains(sign))
}

/// What [`read`] noted about the archive that a layer came from.
pub(crate) struct ArchiveNote<'a> {
    pub is_package: bool,
    pub paths: Vec<&'a str>,
}

impl<'a> ArchiveNote<'a> {
    pub fn of(layer: &'a Layer) -> Option<Self> {
        let note = layer.file(ARCHIVE_NOTE)?;
        let mut lines = str::from_utf8(note.content()).ok()?.split('\n');
        Some(Self { is_package: lines.next()?.eq_ignore_ascii_case(MOD_EXTENSION), paths: lines.collect() })
    }
}
