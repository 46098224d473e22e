//! Checks that the manual agrees with the program.
//!
//! `LOOTSMITH_REGENERATE=1 cargo test --workspace generated` rewrites `docs/rules.md` and `schemas/`.

use std::fs;
use std::path::{Path, PathBuf};

use lootsmith_diagnostics::Code;

use crate::support::{Pack, Run, command, entries, entries_where, markdown, read, root, schemas};

const REGENERATE: &str = "LOOTSMITH_REGENERATE=1 cargo test --workspace generated";
const TUTORIAL: &str = "docs/tutorial.md";
const EXPORT_TUTORIAL: &str = "docs/export-tutorial.md";

fn pages() -> Vec<PathBuf> {
    let mut pages = vec![root().join("README.md"), root().join("scripts/README.md")];
    for example in entries_where("examples", |example| example.join("README.md").is_file()) {
        pages.push(example.join("README.md"));
    }
    pages.extend(entries_where("docs", |page| page.extension() == Some("md".as_ref())));
    pages
}

fn is_tutorial(page: &Path) -> bool {
    page.ends_with(TUTORIAL) || page.ends_with(EXPORT_TUTORIAL)
}

/// A line of only `...` stands for any number of lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim_end).collect()
}

#[test]
fn an_ellipsis_skips_lines_and_nothing_else_does() {
    assert!(matches(&["a", "...", "d", "..."], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "c"], &["a", "b", "c"]));
    assert!(!matches(&["...", "b"], &["a", "b", "c"]));
}

/// Runs a `console` block, which shows standard output but not the notes. Returns the differences.
fn replay(page: &Path, block: &str, folder: &mut PathBuf) -> Vec<String> {
    let block = lines(block);
    assert!(!block.is_empty(), "{} has an empty console block", page.display());
    let mut differences = Vec::new();
    for transcript in block.chunk_by(|_, next| !next.starts_with("$ ")) {
        if let Some(inner) = transcript[0].strip_prefix("$ cd ") {
            folder.push(inner);
            continue;
        }
        let arguments = transcript[0].strip_prefix("$ lootsmith ").expect(transcript[0]);
        let run = Run::of(command(folder, arguments));
        // A wrong command line prints nothing, unless it lists what to choose from.
        let has_answered =
            matches!(run.status, Some(0 | 1)) || (run.status == Some(2) && !run.stdout.is_empty());
        let is_as_shown = has_answered && matches(&transcript[1..], &lines(&run.stdout));
        if !is_as_shown {
            differences.push(format!("{} shows\n{}\nfor {run}", page.display(), transcript.join("\n")));
        }
    }
    differences
}

#[test]
fn every_console_block_shows_what_its_commands_print() {
    let mut replayed = 0;
    let mut differences = Vec::new();
    for page in pages().iter().filter(|page| !is_tutorial(page)) {
        for block in markdown::blocks(&read(page)) {
            if block.info == ["console"] {
                differences.extend(replay(page, &block.body, &mut root().to_owned()));
                replayed += 1;
            }
        }
    }
    assert!(replayed > 0, "no page has a console block");
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
}

/// One side of a diff: its lines without their first column, except those that start with `sign`.
fn diff_without(sign: char, diff: &str) -> String {
    let kept = diff.split_inclusive('\n').filter(|line| !line.starts_with(sign));
    kept.map(|line| &line[1..]).collect()
}

/// A `diff PATH` block is an edit to that file in `my_pack`. Other blocks, such as the game's commands, are skipped.
fn follow(tutorial: &str) -> Pack {
    let scratch = Pack::empty();
    let mut differences = Vec::new();
    let mut folder = scratch.folder();
    for block in markdown::blocks(&read(tutorial)) {
        if let [_, file] = &block.info[..] {
            let old = diff_without('+', &block.body);
            let new = diff_without('-', &block.body);
            scratch.edit(&format!("my_pack/{file}"), &old, &new);
        } else if block.info == ["console"] {
            differences.extend(replay(tutorial.as_ref(), &block.body, &mut folder));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n\n"));
    scratch
}

#[test]
fn the_tutorials_work_as_written() {
    assert!(follow(TUTORIAL).path("my_pack/guide.html").is_file());
    assert!(follow(EXPORT_TUTORIAL).path("saves/world/datapacks/mine/pack.mcmeta").is_file());
}

#[test]
fn the_files_that_a_page_shows_make_a_valid_pack() {
    let mut checked = 0;
    for page in pages().iter().filter(|page| !page.ends_with("rules.md") && !is_tutorial(page)) {
        if let Some(pack) = markdown::pack_in(&read(page)) {
            println!("{}", page.display());
            pack.run("check --deny-warnings").succeeds();
            pack.run("test").succeeds();
            checked += 1;
        }
    }
    assert!(checked > 0, "no page shows a pack");
}

#[test]
fn every_linked_file_exists() {
    let mut checked = 0;
    for page in pages() {
        for after in read(&page).split("](").skip(1) {
            let target = after.split([')', '#']).next().unwrap();
            let is_file_link = !target.is_empty() && !target.contains("://");
            if is_file_link {
                assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 0, "no page links to a file");
}

fn rules_page() -> String {
    let mut page = format!(
        "# Rules\n\n\
         <!-- Generated from crates/lootsmith-diagnostics/pages by: {REGENERATE} -->\n\n\
         Every diagnostic code, as `lootsmith explain CODE` prints it. The severity is the mildest that the code\n\
         can have. Warnings and advice can be [allowed](checking.md#allowing-a-code).\n\n\
         | Code | Severity |\n|---|---|\n"
    );
    for rule in Code::ALL {
        page += &format!("| [{0}](#{0}) | {1} |\n", rule.name(), rule.lowest_severity().name());
    }
    for rule in Code::ALL {
        page.push('\n');
        for line in rule.page().lines() {
            // Rendered Markdown hides a block's path, so it is repeated above the block.
            match line.strip_prefix("```").and_then(|info| info.split(' ').nth(1)) {
                Some(path) => page += &format!("`{path}`\n\n"),
                None if line.starts_with("# ") || line.starts_with("## ") => page.push('#'),
                None => {}
            }
            page.extend([line, "\n"]);
        }
    }
    page
}

#[test]
fn generated_files_equal_their_sources() {
    let mut files = vec![(root().join("docs/rules.md"), rules_page())];
    let schemas = schemas();
    for schema in &schemas {
        let copy = root().join("schemas").join(schema.file_name().unwrap());
        files.push((copy, read(schema)));
    }
    for (path, content) in files {
        if std::env::var_os("LOOTSMITH_REGENERATE").is_some() {
            fs::write(&path, &content).unwrap();
        }
        assert!(read(&path) == content, "{} is out of date; run: {REGENERATE}", path.display());
    }
    assert_eq!(entries("schemas").len(), schemas.len(), "schemas/ holds a file that no crate does");
}
