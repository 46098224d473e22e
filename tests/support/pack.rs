//! A pack in a temporary folder.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use super::{Run, Session, command, entries, read, root};

/// Its folder is called `pack` and has a parent of its own, so `../base` is free for another pack.
pub struct Pack {
    parent: TempDir,
}

impl Pack {
    pub fn empty() -> Self {
        let pack = Self { parent: TempDir::new().expect("a temporary folder") };
        fs::create_dir(pack.folder()).expect("the temporary folder is writable");
        pack
    }

    /// The items `gem`, `coal` and `stone`, and `data` as the text of `data/loot.json`.
    pub fn with_data(data: &str) -> Self {
        Self::empty()
            .with("data/items.json", r#"{"items": [{"id": "gem"}, {"id": "coal"}, {"id": "stone"}]}"#)
            .with("data/loot.json", data)
    }

    /// As [`Pack::with_data`], with this row as the table `chest`.
    pub fn with_chest(row: &str) -> Self {
        Self::with_data(&format!(r#"{{"loot_tables": {{"chest": {row}}}}}"#))
    }

    /// As [`Pack::with_chest`], where `chest` is the function of that name in `scripts/rules.rhai`.
    pub fn with_script(script: &str) -> Self {
        Self::with_chest(r#"{"script": "chest"}"#).with("scripts/rules.rhai", script)
    }

    /// A copy of a folder of the repository.
    pub fn copy_of(folder: impl AsRef<Path>) -> Self {
        let pack = Self::empty();
        pack.copy_in(&root().join(folder), Path::new(""));
        pack
    }

    fn copy_in(&self, from: &Path, to: &Path) {
        for entry in entries(from) {
            let target = to.join(entry.file_name().expect("an entry has a name"));
            if entry.is_dir() {
                self.copy_in(&entry, &target);
            } else {
                self.write(target, fs::read(entry).expect("the file is readable"));
            }
        }
    }

    pub fn with(self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Self {
        self.write(file, content);
        self
    }

    pub fn folder(&self) -> PathBuf {
        self.parent.path().join("pack")
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        match file.as_ref().strip_prefix("..") {
            Ok(beside) => self.parent.path().join(beside),
            Err(_) => self.folder().join(file),
        }
    }

    /// Writes in place, and makes the folders on the way.
    pub fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().expect("a file has a folder")).expect("the folder can be made");
        fs::write(path, content).expect("the file can be written");
    }

    /// Writes through a hidden file and a rename, as many editors do, so that no reader sees half of it.
    pub fn save(&self, file: &str, content: impl AsRef<[u8]>) {
        let temporary = Path::new(file).with_file_name(".saving");
        self.write(&temporary, content);
        fs::rename(self.path(temporary), self.path(file)).expect("the file can be replaced");
    }

    /// Replaces text that the file holds exactly once.
    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let content = read(self.path(file));
        assert_eq!(content.matches(old).count(), 1, "{old:?} in {file}");
        self.save(file, content.replace(old, new));
    }

    pub fn bytes(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).expect("the file exists")
    }

    /// Runs the binary in the pack's folder.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(command(&self.folder(), arguments))
    }

    /// What a run prints with `--format json`. It must succeed.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --format json")).succeeds().json()
    }

    /// What a run prints with `--format json`. It must end with status 1.
    #[track_caller]
    pub fn failure(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --format json")).exits(1).json()
    }

    /// Starts a command that keeps running. It gets `--pack`, and runs outside the folder, so that can be deleted.
    pub fn start(&self, arguments: &str) -> Session {
        Session::start(command(self.parent.path(), &format!("{arguments} --pack pack")))
    }
}
