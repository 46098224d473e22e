//! A format needs only its entry in the list, and does not disturb the others.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use lootsmith_core::Scenario;
use lootsmith_core::odds::Question;
use lootsmith_diagnostics::Code;
use lootsmith_source::File;
use tempfile::TempDir;

use crate::{Loaded, Loader, layer_in_memory, pack_around};

const PACK: [(&str, &str); 2] = [("example.ini", ""), ("drops/chest.txt", "gem 1\ncoal 3\n")];

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().expect("a temporary folder");
    for (path, content) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a new folder");
        fs::write(path, content).expect("a new file");
    }
    folder
}

fn load(path: &Path) -> Arc<Loaded> {
    Loader::new(vec![path.to_owned()]).load().expect("the pack can be read")
}

fn assert_is_the_example(pack: &Loaded) {
    assert_eq!(pack.format.name(), "example packs");
    assert_eq!(pack.diagnostics, []);
    assert_eq!(pack.model.inputs.names().collect::<Vec<_>>(), ["luck"]);
    let chest = pack.model.tables.find("chest").expect("the table");
    let gem = pack.model.items.find("gem").expect("the item");
    let odds =
        Question::new(pack.calculator(), chest, &Scenario::new(&pack.model)).odds().expect("an answer");
    assert_eq!(odds.value.rate(gem).chance, 1.0 / (1.0 + 3.0));
}

#[test]
fn it_loads_from_a_folder_from_memory_and_from_its_stored_layers() {
    let from_folder = load(folder_with(&PACK).path());
    assert_is_the_example(&from_folder);
    assert_is_the_example(&Loaded::new(from_folder.layers.clone()));

    let layer = layer_in_memory(PACK.map(|(path, content)| File::new(path, content))).expect("a layer");
    assert_is_the_example(&Loaded::new(vec![layer]));
}

#[test]
fn its_diagnostics_point_into_its_files_and_the_lints_run() {
    let pack = load(folder_with(&[PACK[0], ("drops/chest.txt", "gem 1\ncoal many\ngem 2\n")]).path());
    let found: Vec<_> =
        pack.diagnostics.iter().map(|found| (found.code, pack.sources.slice(found.span))).collect();
    assert_eq!(found, [(Code::WrongType, "many"), (Code::RepeatedRow, "gem 2")]);
}

#[test]
fn its_content_folder_marks_a_pack_only_next_to_its_manifest() {
    let example = folder_with(&PACK);
    assert_eq!(pack_around(&example.path().join("drops/chest.txt")), example.path());

    let native = folder_with(&[("data/drops/chest.json", "{}")]);
    assert_eq!(pack_around(&native.path().join("data/drops/chest.json")), native.path());
}

#[cfg(feature = "archives")]
#[test]
fn an_archive_with_its_extension_goes_to_no_other_format() {
    use std::io::Write;

    let folder = folder_with(&[]);
    let zip = |name: &str, files: &[(&str, &str)]| {
        let path = folder.path().join(name);
        let mut archive = zip::ZipWriter::new(fs::File::create(&path).expect("a new file"));
        for (name, content) in files {
            archive.start_file(*name, zip::write::SimpleFileOptions::default()).expect("a new entry");
            archive.write_all(content.as_bytes()).expect("its content");
        }
        archive.finish().expect("a whole archive");
        path
    };
    assert_is_the_example(&load(&zip("good.example", &PACK)));

    let without_manifest = Loader::new(vec![zip("bad.example", &PACK[1..])]).load();
    assert_eq!(without_manifest.err().expect("an error").reason(), "it holds no pack of a known format");
}
