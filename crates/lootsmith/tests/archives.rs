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
