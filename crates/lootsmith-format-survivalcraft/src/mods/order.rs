//! The order in which mods load: by rising `LoadOrder`, and each after its dependencies.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use rustc_hash::FxHashMap;

use super::info::Dependency;
use super::{GAME_PACKAGE, Mod};
use crate::context::{Api, Context};

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    /// The number of its dependencies that have been looked at.
    Open(usize),
    Placed(usize),
}

pub(super) fn sort<'a>(mut mods: Vec<Mod<'a>>, context: &mut Context) -> Vec<Mod<'a>> {
    mods.sort_by_key(|each| each.info.load_order);
    let by_package = packages(&mods, context);
    let mut progress = vec![Progress::Waiting; mods.len()];
    let mut placed = 0;
    let mut pending: Vec<_> = (0..mods.len()).rev().collect();
    while let Some(index) = pending.pop() {
        let looked_at = match progress[index] {
            Progress::Waiting => 0,
            Progress::Open(count) => count,
            Progress::Placed(_) => continue,
        };
        let Some(dependency) = mods[index].info.dependencies.get(looked_at) else {
            progress[index] = Progress::Placed(placed);
            placed += 1;
            continue;
        };
        progress[index] = Progress::Open(looked_at + 1);
        pending.push(index);
        match by_package.get(dependency.package.as_str()) {
            Some(&needed) if matches!(progress[needed], Progress::Open(_)) => {
                context.report(circle(dependency, context.api))
            }
            Some(&needed) => {
                check_version(dependency, &mods[needed], context);
                pending.push(needed);
            }
            None if dependency.package == GAME_PACKAGE => {}
            None => report_missing(dependency, context),
        }
    }
    let mut with_places: Vec<_> = progress.into_iter().zip(mods).collect();
    with_places.sort_by_key(|(progress, _)| if let Progress::Placed(place) = progress { *place } else { 0 });
    with_places.into_iter().map(|(_, each)| each).collect()
}

fn packages<'a>(mods: &'a [Mod<'_>], context: &mut Context) -> FxHashMap<&'a str, usize> {
    let mut by_package = FxHashMap::default();
    for (index, each) in mods.iter().enumerate() {
        let Some(package) = each.info.package.as_deref() else { continue };
        let first = *by_package.entry(package).or_insert(index);
        if first != index {
            let outcome = if context.api == Api::V1_9 { "disables both" } else { "logs an error" };
            let message = format!("two mods have the package name {}; the game {outcome}", quoted(package));
            let error = Diagnostic::error(Code::DuplicateId, each.info.origin, message);
            context.report(
                error.related(mods[first].info.origin, "the other mod").help("rename one, or pass only one"),
            );
        }
    }
    by_package
}

fn outcome_without_dependency(api: Api) -> &'static str {
    if api == Api::V1_9 { "the game disables this mod" } else { "the game skips this mod and all later ones" }
}

/// The player may well have it, so this is no error.
fn report_missing(dependency: &Dependency, context: &mut Context) {
    context.lacks_dependency = true;
    let message = format!(
        "this mod needs {}, which was not given; without it, {}",
        quoted(&dependency.package),
        outcome_without_dependency(context.api)
    );
    let help = "pass that mod with --pack, or add it to \"base\" in lootsmith.json";
    context.report(Diagnostic::warning(Code::MissingDependency, dependency.origin, message).help(help));
}

fn check_version(dependency: &Dependency, needed: &Mod<'_>, context: &mut Context) {
    if !dependency.requirement.accepts(&needed.info.version) {
        let message = format!(
            "{} has the version {}, which this mod does not accept; {}",
            quoted(&dependency.package),
            quoted(&needed.info.version),
            outcome_without_dependency(context.api)
        );
        let error = Diagnostic::error(Code::MissingDependency, dependency.origin, message);
        context.report(error.help("ask for that version, or pass another one"));
    }
}

fn circle(dependency: &Dependency, api: Api) -> Diagnostic {
    let outcome = if api == Api::V1_9 { "disables them" } else { "cannot start" };
    let message = format!("this mod and {} need each other; the game {outcome}", quoted(&dependency.package));
    Diagnostic::error(Code::MissingDependency, dependency.origin, message)
        .help("remove one of the dependencies")
}
