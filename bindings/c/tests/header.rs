//! The header in the repository is the one that the source gives.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_equals_the_generated_one() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    let generated = String::from_utf8(generated).unwrap();

    let path = folder.join("lootsmith.h");
    if env::var_os("LOOTSMITH_REGENERATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let is_current = fs::read_to_string(path).unwrap().replace("\r\n", "\n") == generated;
    assert!(is_current, "run: LOOTSMITH_REGENERATE=1 cargo test --workspace generated");
}
