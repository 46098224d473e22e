//! The list of all lints.

use lootsmith_diagnostics::Code;

use crate::lint::Lint;
use crate::lint::Needs::{AnyPack, NoErrors};
use crate::lint::Scope::{Model, Row, Table};
use crate::lints::*;

/// The lints run in this order. One that can report an error comes before those that need a pack without errors.
pub(crate) const LINTS: &[Lint] = &[
    Lint::new("table_cycle", Code::TableCycle, AnyPack, Model(table_cycle::check))
        .also_reports(&[Code::Limit]),
    Lint::new("conflicting_state", Code::ConflictingState, AnyPack, Model(conflicting_state::check))
        .also_reports(&[Code::MissingId]),
    Lint::new("conflicting_decks", Code::ConflictingState, AnyPack, Model(conflicting_decks::check))
        .also_reports(&[Code::MissingId]),
    Lint::new("invalid_with", Code::InvalidWith, AnyPack, Model(invalid_with::check)),
    Lint::new("misplaced_properties", Code::MisplacedProperties, AnyPack, Model(misplaced_properties::check)),
    Lint::new("unreachable_row", Code::UnreachableRow, AnyPack, Table(unreachable_row::check)),
    Lint::new("overfull_table", Code::OverfullTable, AnyPack, Row(overfull_table::check)),
    Lint::new(
        "chances_look_exclusive",
        Code::ChancesLookExclusive,
        AnyPack,
        Row(chances_look_exclusive::check),
    ),
    Lint::new("repeated_row", Code::RepeatedRow, AnyPack, Row(repeated_row::check)),
    Lint::new("starved_pity", Code::StarvedPity, AnyPack, Row(starved_pity::check)),
    Lint::new("chance_beside_rolls", Code::ChanceBesideRolls, AnyPack, Row(chance_beside_rolls::check)),
    Lint::new("similar_labels", Code::SimilarLabels, AnyPack, Model(similar_labels::check)),
    Lint::new("shadowed_recipe", Code::ShadowedRecipe, AnyPack, Model(shadowed_recipe::check)),
    Lint::new("crafting_loop", Code::CraftingLoop, AnyPack, Model(crafting_loop::check)),
    Lint::new("failing_formula", Code::FailingFormula, NoErrors, Model(failing_formula::check))
        .also_reports(failing_formula::FAULT_CODES),
    Lint::new("constant_comparison", Code::ConstantComparison, NoErrors, Model(constant_comparison::check)),
    Lint::new("closed_row", Code::ClosedRow, NoErrors, Model(closed_row::check))
        .hidden_by(Code::ConstantComparison),
    Lint::new("shadowed_threshold", Code::UnreachableRow, NoErrors, Model(shadowed_threshold::check)),
    Lint::new("lost_properties", Code::LostProperties, NoErrors, Model(lost_properties::check)),
    Lint::new("idle_fallback", Code::IdleFallback, NoErrors, Model(idle_fallback::check)),
    Lint::new("idle_properties", Code::IdleProperties, NoErrors, Model(idle_properties::check)),
    Lint::new("idle_replace", Code::IdleReplace, NoErrors, Model(idle_replace::check)),
    Lint::new("undeclared_event", Code::UndeclaredEvent, NoErrors, Model(undeclared_event::check)),
    Lint::new("empty_table", Code::EmptyTable, NoErrors, Model(empty_table::check)),
    Lint::new("container_overflow", Code::ContainerOverflow, NoErrors, Model(container_overflow::check)),
    Lint::new("unreached_table", Code::UnreachedTable, NoErrors, Model(unreached_table::check)),
    Lint::new("ungranted_status", Code::UngrantedStatus, NoErrors, Model(ungranted_status::check)),
    Lint::new("unobtainable_item", Code::UnobtainableItem, NoErrors, Model(unobtainable_item::check)),
    Lint::new("unused_item", Code::UnusedItem, NoErrors, Model(unused_item::check)),
    Lint::new("unused_property", Code::UnusedProperty, NoErrors, Model(unused_property::check)),
    Lint::new("unused_function", Code::UnusedFunction, NoErrors, Model(unused_function::check)),
    Lint::new("rare_item", Code::RareItem, NoErrors, Model(rare_item::check)),
    Lint::new("cheap_recipe", Code::CheapRecipe, NoErrors, Model(cheap_recipe::check)),
];

#[cfg(test)]
mod tests {
    use lootsmith_diagnostics::Severity;

    use super::*;

    fn can_report_an_error(lint: &Lint) -> bool {
        let mut codes = Code::ALL.iter().filter(|code| lint.can_report(**code));
        codes.any(|code| code.lowest_severity() == Severity::Error)
    }

    #[test]
    fn each_file_of_a_lint_has_exactly_one_entry() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/lints")).expect("a folder");
        let mut files: Vec<_> =
            folder.map(|entry| entry.expect("a file").file_name().to_string_lossy().into_owned()).collect();
        files.retain(|file| file.ends_with(".rs") && file != "mod.rs");
        files.sort();
        let mut entries: Vec<_> = LINTS.iter().map(|lint| format!("{}.rs", lint.name)).collect();
        entries.sort();
        assert_eq!(entries, files);
    }

    #[test]
    fn errors_are_found_before_a_lint_needs_a_pack_without_them() {
        let later_lints = LINTS.iter().skip_while(|lint| lint.needs == AnyPack).skip(1);
        let too_late: Vec<_> =
            later_lints.filter(|lint| can_report_an_error(lint)).map(|lint| lint.name).collect();
        assert_eq!(too_late, [""; 0]);
    }

    #[test]
    fn a_lint_comes_after_the_one_that_can_hide_its_findings() {
        for (index, lint) in LINTS.iter().enumerate() {
            if let Some(code) = lint.hidden_by {
                assert!(LINTS[..index].iter().any(|earlier| earlier.can_report(code)), "{}", lint.name);
            }
        }
    }
}
