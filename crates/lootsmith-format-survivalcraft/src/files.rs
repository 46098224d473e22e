//! Tells whether a folder or an archive is a mod or the game's data, and picks the files to read from it.

use lootsmith_format::settings::SETTINGS_FILE;
use lootsmith_format::{Container, ContainerKind, Entry, ReadError};
use lootsmith_source::{File, Layer, Text};

pub(crate) const MANIFEST: &str = "modinfo.json";
pub(crate) const MOD_EXTENSION: &str = "scmod";

/// A file that is made up for an archive, since a layer keeps nothing but sorted files. Its first line is the
/// archive's extension, and the others are the paths in the archive's order.
const ARCHIVE_NOTE: &str = ".archive";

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

pub(crate) fn is_mod(container: &dyn Container) -> bool {
    if let ContainerKind::Archive { extension } = container.kind()
        && !extension.eq_ignore_ascii_case("zip")
    {
        return [MOD_EXTENSION, "apk"].iter().any(|known| known.eq_ignore_ascii_case(extension));
    }
    if container.has_file("pack.json") || container.has_file("pack.mcmeta") {
        return false;
    }
    if container.kind() == ContainerKind::Memory && container.has_file(ARCHIVE_NOTE) {
        return true;
    }
    // Lootsmith's own packs need no manifest, and may lie beside the mod that they describe.
    let has_own_data = || has_file_under(container, "data", |path| extension(path) == "json");
    let has_base_file = Kind::ALL.iter().any(|kind| container.has_file(kind.base_path()));
    (container.has_file(MANIFEST)
        || (has_base_file || has_loose_data(container)) && !has_json_at_top(container))
        && !has_own_data()
}

/// A mod whose author has not written its manifest yet.
fn has_loose_data(container: &dyn Container) -> bool {
    let is_near_top = |path: &str| !path.strip_prefix("Assets/").unwrap_or(path).contains('/');
    let is_data = |entry: &Entry| is_near_top(&entry.path) && matches!(extension(&entry.path), "xdb" | "cr");
    container
        .list(&mut |path| is_near_top(path) && (!path.contains('/') || path.contains('.')))
        .files
        .iter()
        .any(is_data)
}

fn has_json_at_top(container: &dyn Container) -> bool {
    let is_json = |path: &str| !path.contains('/') && extension(path).eq_ignore_ascii_case("json");
    let is_data = |path: &str| is_json(path) && path != SETTINGS_FILE && !path.eq_ignore_ascii_case(MANIFEST);
    container.list(&mut |path| is_data(path)).files.iter().any(|entry| is_data(&entry.path))
}

fn has_file_under(container: &dyn Container, folder: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
    let is_inside = |path: &str| path.split('/').next() == Some(folder);
    container
        .list(&mut |path| is_inside(path))
        .files
        .iter()
        .any(|entry| is_inside(&entry.path) && is_wanted(&entry.path))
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
    let has_extension_of_data =
        |path: &str| Kind::ALL.iter().any(|kind| kind.extension().eq_ignore_ascii_case(extension(path)));
    let stem = file.path.rsplit_once('.').map_or("", |(stem, _)| stem);
    if has_extension_of_data(&file.path)
        || has_extension_of_data(stem)
        || file.path.eq_ignore_ascii_case(MANIFEST)
    {
        return true;
    }
    // Notes and translations may have any words.
    let is_prose = extension(&file.path) == "txt" || file.path.contains("Lang/");
    let text = Text::new(0, &Layer::default(), file);
    !is_prose && SIGNS_OF_DATA.iter().any(|sign| text.content.contains(sign))
}

/// What [`read`] noted about the archive that a layer came from.
pub(crate) struct ArchiveNote<'a> {
    pub is_package: bool,
    pub paths: Vec<&'a str>,
}

impl<'a> ArchiveNote<'a> {
    pub fn of(layer: &'a Layer) -> Option<Self> {
        let note = layer.files.iter().find(|file| file.path == ARCHIVE_NOTE)?;
        let mut lines = str::from_utf8(note.content()).ok()?.split('\n');
        Some(Self { is_package: lines.next()?.eq_ignore_ascii_case(MOD_EXTENSION), paths: lines.collect() })
    }
}
