//! The recorded files, and a temporary copy of `packs/` that a test may change.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct Folder(TempDir);

impl Folder {
    pub fn with_packs() -> Self {
        let folder = Self(TempDir::new().expect("a temporary folder"));
        let packs = release_folder().join("packs");
        for file in files_in(&packs) {
            folder.save(&file, &fs::read(packs.join(&file)).expect("the file is readable"));
        }
        folder
    }

    /// The binary, to be run in this folder. `arguments` is split at white space.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lootsmith"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    /// Writes through a rename, so that a running command never sees half of the file.
    pub fn save(&self, file: &str, content: &[u8]) {
        let path = self.0.path().join(file);
        let temporary = self.0.path().join(".saving");
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder can be made");
        fs::write(&temporary, content).expect("the file can be written");
        fs::rename(temporary, path).expect("the file can be replaced");
    }

    /// Writes the files of the folder `name` to `name.zip`.
    pub fn zip(&self, name: &str) {
        let source = self.0.path().join(name);
        let mut archive = ZipWriter::new(File::create(source.with_extension("zip")).expect("a new file"));
        for file in files_in(&source) {
            let content = fs::read(source.join(&file)).expect("the file is readable");
            archive.start_file(file.as_str(), SimpleFileOptions::default()).expect("a new entry");
            archive.write_all(&content).expect("the archive can be written");
        }
        archive.finish().expect("a whole archive");
    }
}

/// The entries of `answers/NAME.json`.
pub fn answers(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(release_folder().join(format!("answers/{name}.json")));
    serde_json::from_str(&text.expect("the answers are readable")).expect("the answers are a JSON list")
}

fn release_folder() -> PathBuf {
    let mut candidates = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().map(|up| up.join("tests/release"));
    candidates.find(|folder| folder.join("answers").is_dir()).expect("the crate lies in the repository")
}

/// The files at any depth, as sorted relative paths with `/`.
fn files_in(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).expect("the folder exists") {
        let entry = entry.expect("the folder is readable");
        let name = entry.file_name().into_string().expect("the name is UTF-8");
        if entry.path().is_dir() {
            for file in files_in(&entry.path()) {
                files.push(format!("{name}/{file}"));
            }
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}
