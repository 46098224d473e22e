//! Holds the manual to the program.
//!
//! `LOOTSMITH_REGENERATE=1 cargo test --workspace generated` rewrites `docs/rules.md` and `schemas/`.

use std::fs;
use std::path::{Path, PathBuf};

use lootsmith_diagnostics::Code;

use crate::support::{Pack, Run, command, entries, markdown, read, root, schemas};

const REGENERATE: &str = "LOOTSMITH_REGENERATE=1 cargo test --workspace generated";
const TUTORIAL: &str = "docs/tutorial.md";

fn pages() -> Vec<PathBuf> {
    let examples = entries("examples").into_iter().map(|example| example.join("README.md"));
    let all = [root().join("README.md"), root().join("scripts/README.md")].into_iter().chain(examples);
    all.chain(entries("docs"))
        .filter(|page| page.is_file() && page.extension() == Some("md".as_ref()))
        .collect()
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

/// Runs a `console` block, which shows standard output but not the notes. Gives what differs.
fn replay(page: &Path, block: &str, folder: &mut PathBuf) -> Vec<String> {
    let stale = |transcript: &[&str]| {
        if let Some(inner) = transcript[0].strip_prefix("$ cd ") {
            folder.push(inner);
            return None;
        }
        let run = Run::of(command(folder, transcript[0].strip_prefix("$ lootsmith ").expect(transcript[0])));
        let fits = matches!(run.status, Some(0 | 1)) && matches(&transcript[1..], &lines(&run.stdout));
        (!fits).then(|| format!("{} shows\n{}\nfor {run}", page.display(), transcript.join("\n")))
    };
    lines(block).chunk_by(|_, next| !next.starts_with("$ ")).filter_map(stale).collect()
}

#[test]
fn every_console_block_shows_what_its_commands_print() {
    let blocks = pages()
        .into_iter()
        .filter(|page| !page.ends_with(TUTORIAL))
        .flat_map(|page| markdown::blocks(&read(&page)).into_iter().map(move |block| (page.clone(), block)));
    let blocks: Vec<_> = blocks.filter(|(_, block)| block.info == ["console"]).collect();
    let stale: Vec<_> =
        blocks.iter().flat_map(|(page, block)| replay(page, &block.body, &mut root().to_owned())).collect();
    assert!(!blocks.is_empty() && stale.is_empty(), "{}", stale.join("\n\n"));
}

/// A `diff PATH` block is an edit to that file.
#[test]
fn the_tutorial_can_be_followed_to_the_letter() {
    let scratch = Pack::empty();
    let mut stale = Vec::new();
    let mut folder = scratch.folder();
    for block in markdown::blocks(&read(root().join(TUTORIAL))) {
        let [_, file] = &block.info[..] else {
            stale.extend(replay(TUTORIAL.as_ref(), &block.body, &mut folder));
            continue;
        };
        let without = |sign| -> String {
            block
                .body
                .split_inclusive('\n')
                .filter(|line| !line.starts_with(sign))
                .map(|line| &line[1..])
                .collect()
        };
        scratch.edit(&format!("my_pack/{file}"), &without('+'), &without('-'));
    }
    assert!(stale.is_empty(), "{}", stale.join("\n\n"));
    assert!(folder.join("guide.html").is_file());
}

#[test]
fn the_files_that_a_page_shows_make_a_sound_pack() {
    for page in pages().iter().filter(|page| !page.ends_with("rules.md") && !page.ends_with(TUTORIAL)) {
        if let Some(pack) = markdown::pack_in(&read(page)) {
            println!("{}", page.display());
            pack.run("check --deny-warnings").succeeds();
            pack.run("test").succeeds();
        }
    }
}

#[test]
fn every_link_to_a_file_leads_somewhere() {
    for page in pages() {
        for after in read(&page).split("](").skip(1) {
            let target = after.split([')', '#']).next().unwrap();
            let exists = target.is_empty() || target.contains("://") || page.with_file_name(target).exists();
            assert!(exists, "{} links to {target}", page.display());
        }
    }
}

fn rules_page() -> String {
    let mut page = format!(
        "# Rules\n\n\
         <!-- Generated from crates/lootsmith-diagnostics/pages by: {REGENERATE} -->\n\n\
         Every diagnostic code, as `lootsmith explain CODE` prints it. The severity is the mildest that the code\n\
         can have. Warnings and advice can be [allowed](checking.md#allowing-a-code).\n\n\
         | Code | Severity |\n|---|---|\n"
    );
    page.extend(
        Code::ALL
            .iter()
            .map(|rule| format!("| [{0}](#{0}) | {1} |\n", rule.name(), rule.lowest_severity().name())),
    );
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
    files
        .extend(schemas.iter().map(|own| (root().join("schemas").join(own.file_name().unwrap()), read(own))));
    for (path, content) in files {
        if std::env::var_os("LOOTSMITH_REGENERATE").is_some() {
            fs::write(&path, &content).unwrap();
        }
        assert!(read(&path) == content, "{} is out of date; run: {REGENERATE}", path.display());
    }
    assert_eq!(entries("schemas").len(), schemas.len(), "schemas/ holds a file that no crate does");
}
