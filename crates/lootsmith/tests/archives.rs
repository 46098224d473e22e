//! A pack in a zip.

#![cfg(feature = "zip")]

use std::fs::File;
use std::io::Write;

use lootsmith::{LivePack, Pack};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[test]
fn a_zip_loads_and_reloads_as_its_files_would() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("mod.zip");
    let save = |data: &str| {
        let mut archive = ZipWriter::new(File::create(&path).unwrap());
        archive.start_file("mod/data/items.json", SimpleFileOptions::default()).unwrap();
        archive.write_all(data.as_bytes()).unwrap();
        archive.finish().unwrap();
        Pack::from_files([("data/items.json", data)]).unwrap()
    };
    let first = save(r#"{"items": [{"id": "gem"}]}"#);
    let live = LivePack::load(&path).unwrap();
    assert_eq!(live.current().version(), first.version());

    save(r#"{"items": [{"id": "coal"}]}"#);
    assert!(live.reload().unwrap().item("coal").is_some());
}

#[test]
fn only_an_archive_is_called_one_whatever_its_name() {
    let files = [("a/b/pack.json", "{}"), ("a/b/data/items.json", r#"{"items": [{"id": "gem"}]}"#)];
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("mod.pak");
    let mut archive = ZipWriter::new(File::create(&path).unwrap());
    for (name, text) in files {
        archive.start_file(format!("top/{name}"), SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    let zipped = Pack::load(&path).unwrap_err().to_string();
    assert!(zipped.contains("this archive has no data"), "{zipped}");

    let in_folder = files.map(|(name, text)| (format!("mod.zip/{name}"), text));
    let unzipped = Pack::from_files_in(in_folder, ["mod.zip"]).unwrap_err().to_string();
    assert!(unzipped.contains("has no data") && !unzipped.contains("archive"), "{unzipped}");
}
