//! Holds the manual to the program.
//!
//! `LOOTSMITH_REGENERATE=1 cargo test --workspace generated` rewrites `docs/rules.md` and `schemas/`.

use std::fs;
use std::path::PathBuf;

use lootsmith_check::catalogue::RULES;

use crate::support::{entries, lootsmith, markdown, read, root, schemas};

const REGENERATE: &str = "LOOTSMITH_REGENERATE=1 cargo test --workspace generated";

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

/// A `console` block shows standard output. Notes on standard error are left out.
#[test]
fn every_console_block_shows_what_its_commands_print() {
    let (mut commands, mut stale) = (0, Vec::new());
    for page in pages() {
        let blocks = markdown::blocks(&read(&page));
        for block in blocks.iter().filter(|block| block.info == ["console"]) {
            for transcript in lines(&block.body).chunk_by(|_, next| !next.starts_with("$ ")) {
                let arguments = transcript[0].strip_prefix("$ lootsmith ");
                let run = lootsmith(arguments.unwrap_or_else(|| panic!("{page:?} runs {}", transcript[0])));
                let shown = transcript[1..].join("\n");
                if !matches!(run.status, Some(0 | 1)) || !matches(&lines(&shown), &lines(&run.stdout)) {
                    stale.push(format!("{} shows\n{shown}\nfor {run}", page.display()));
                }
                commands += 1;
            }
        }
    }
    assert!(stale.is_empty(), "{}", stale.join("\n\n"));
    assert!(commands > 0);
}

#[test]
fn the_files_that_a_page_shows_make_a_sound_pack() {
    for page in pages().iter().filter(|page| !page.ends_with("rules.md")) {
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
         <!-- Generated from crates/lootsmith-check/pages by: {REGENERATE} -->\n\n\
         Every diagnostic code, as `lootsmith explain CODE` prints it. The severity is the mildest that the code\n\
         can have. Warnings and advice can be [allowed](checking.md#allowing-a-code).\n\n\
         | Code | Severity |\n|---|---|\n"
    );
    page.extend(RULES.iter().map(|rule| format!("| [{0}](#{0}) | {1} |\n", rule.code, rule.severity.name())));
    for rule in RULES {
        page.push('\n');
        for line in rule.page.lines() {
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
