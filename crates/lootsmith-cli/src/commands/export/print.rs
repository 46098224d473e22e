//! The answer of `export`, for people.

use lootsmith_answers::check::DEFAULT_MAX_DIAGNOSTICS;
use lootsmith_diagnostics::wording::{grouped, plural};
use lootsmith_export::{Export, ExportedInput, Proof, Test};
use lootsmith_format::Checked;
use serde::Serialize;

use super::Minecraft;
use crate::failure::Outcome;
use crate::output::format::Format;
use crate::output::{Out, Style, diagnostics};

const MAX_TABLES: usize = 20;

#[derive(Serialize)]
struct ErrorAnswer<'a> {
    error: &'a str,
}

pub fn human(export: &Export, command: &Minecraft, pack: &Checked, out: &mut Out) -> Outcome {
    diagnostics::print(&export.warnings, &pack.sources, DEFAULT_MAX_DIAGNOSTICS, out)?;
    let mut content = plural(export.tables.len(), "table");
    if export.recipe_count > 0 {
        content += &format!(" and {}", plural(export.recipe_count, "recipe"));
    }
    let files = plural(export.files().len(), "file");
    let text = format!(" {content} for Minecraft {}, as {files} in {}", command.game, command.out.display());
    out.styled(&[(Style::Good, "Exported"), (Style::Plain, &text)])?;
    for (name, id) in export.tables.iter().take(MAX_TABLES) {
        out.line(format!("  {name} → {id}"))?;
    }
    if export.tables.len() > MAX_TABLES {
        out.line(format!("  … and {} more, which --format json lists", export.tables.len() - MAX_TABLES))?;
    }
    if !export.inputs.is_empty() {
        out.line("The game chooses these inputs. Other values are rounded down, or moved into the range.")?;
    }
    for input in &export.inputs {
        out.line(format!(
            "  {}, from {} to {}: {}",
            input.name,
            input.lowest,
            input.highest,
            source_of(input)
        ))?;
    }
    proof(export.proof, out)?;
    out.line("To check the item ids too, give the game's jar: lootsmith check --pack JAR --pack OUT")
}

fn source_of(input: &ExportedInput) -> String {
    match &input.test {
        Test::Luck => "the player's luck, which is 0 under /loot".to_owned(),
        Test::Fortune => "Fortune on the tool".to_owned(),
        Test::SilkTouch => "Silk Touch on the tool".to_owned(),
        Test::Looting => "Looting on the killer's weapon".to_owned(),
        Test::KilledByPlayer => "whether a player killed the mob".to_owned(),
        Test::Score { objective, of_killer } => {
            let holder = if *of_killer { "the killer" } else { "whoever causes the event" };
            format!("the score of {holder} in the objective {objective}, or {} without one", input.absent)
        }
    }
}

fn proof(proof: Proof, out: &mut Out) -> Outcome {
    let text = format!(
        " by reading it back, in {}: each item's chance and mean, and the chance of nothing, match to 1 part in {}.",
        plural(proof.comparisons, "comparison"),
        grouped(proof.tolerance.recip().round() as u64)
    );
    out.styled(&[(Style::Good, "Checked"), (Style::Plain, &text)])?;
    if proof.cut > 0.0 {
        out.line(format!("Open-ended loops are cut where a chance of under {:e} is left.", proof.cut))?;
    }
    Ok(())
}

/// After the diagnostics of a refusal.
pub fn unchanged(format: Format, out: &mut Out) -> Outcome {
    match format {
        Format::Human => out.line("Nothing was written."),
        Format::Json => Ok(()),
    }
}

/// For `--watch`, which goes on.
pub fn failure(message: &str, format: Format, out: &mut Out) -> Outcome {
    match format {
        Format::Human => out.styled(&[(Style::Bad, "Not exported"), (Style::Plain, &format!(": {message}"))]),
        Format::Json => out.json(&ErrorAnswer { error: message }),
    }
}
