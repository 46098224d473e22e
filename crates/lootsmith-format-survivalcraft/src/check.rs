//! One check, from the layers to the model.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_format::Checked;
use lootsmith_format::settings::Settings;
use lootsmith_lint::{Facts, Selection};
use lootsmith_source::Layer;

use crate::blocks::Blocks;
use crate::builder::Builder;
use crate::context::{Api, Context};
use crate::database::Database;
use crate::files::Kind;
use crate::format::SETTINGS;
use crate::inventory::Inventory;
use crate::syntax::{Documents, Element};
use crate::{creatures, mods, recipes};

const LINTS: &[Code] = &[Code::CraftingLoop, Code::UnobtainableItem];

pub(crate) fn check(layers: &[Layer]) -> Checked {
    let mut checked = Checked::default();
    let own_layer = layers.iter().rfind(|layer| !mods::is_the_game(layer));
    let settings = Settings::read(own_layer.or(layers.last()), &SETTINGS, &mut checked);
    let mut context = Context {
        api: api(&settings, &mut checked.diagnostics),
        keeps_going: settings.keeps_going() || layers.iter().any(|layer| layer.keeps_going),
        ..Context::default()
    };

    let mods = mods::in_load_order(layers, &mut checked.sources, &mut context);
    checked.name = mods.iter().rev().find_map(|each| each.info.name.clone());
    let inventory = Inventory::new(&mods, &mut checked.sources, &mut context);
    let builder = read(&inventory, &mut context);
    builder.finish(&mut checked, &context, |model, diagnostics| {
        settings.add_inputs_and_tests(model, diagnostics)
    });
    checked.diagnostics.append(&mut context.diagnostics);

    skip_survivable_errors(&mut checked, &context);
    lootsmith_lint::run(&mut checked, &Facts::default(), Selection::Only(LINTS));
    if own_layer.is_some() {
        let is_the_games = |found: &Diagnostic| inventory.game_files.contains(&found.span.file);
        // A mod can cause these in the game's own files.
        let may_be_caused = |found: &Diagnostic| {
            found.is_error() || found.code == Code::UnknownItem || LINTS.contains(&found.code)
        };
        checked.diagnostics.retain(|found| may_be_caused(found) || !is_the_games(found));
    }
    settings.apply_allow(&mut checked);
    lootsmith_diagnostics::sort(&mut checked.diagnostics);
    checked
}

fn api(settings: &Settings, diagnostics: &mut Vec<Diagnostic>) -> Api {
    let Some(written) = settings.get("api") else { return Api::default() };
    Api::of_version(written.str().unwrap_or(written.raw())).unwrap_or_else(|| {
        let error =
            Diagnostic::error(Code::UnknownChoice, written.span(), "Lootsmith does not know this API");
        diagnostics.push(error.help("write \"1.7\", \"1.8\" or \"1.9\""));
        Api::default()
    })
}

fn read(inventory: &Inventory, context: &mut Context) -> Builder {
    let mut builder = Builder::new();
    let database_files = Documents::parse(inventory.of(Kind::Database), context);
    let empty_root = Element::default();
    let database = Database::new(&database_files, &empty_root, context);
    let blocks = Blocks::read(inventory.of(Kind::Blocks), context);
    blocks.check_behaviors(&database, context);
    blocks.add_items(&mut builder);
    creatures::add_tables(&database, &blocks, &mut builder, context);
    blocks.add_tables(&mut builder, context);
    let recipe_files = Documents::parse(inventory.of(Kind::Recipes), context);
    recipes::add_recipes(&recipe_files, &blocks, &mut builder, context);
    builder
}

fn skip_survivable_errors(checked: &mut Checked, context: &Context) {
    let is_survivable =
        |file: &u32| context.survivable_files.contains(file) && !context.base_files.contains(file);
    let files_with_errors: Vec<_> = checked.errors().map(|error| error.span.file).collect();
    checked.could_keep_going = !context.keeps_going && files_with_errors.iter().all(is_survivable);
    if !context.keeps_going {
        return;
    }
    checked.skipped_files = files_with_errors.into_iter().filter(is_survivable).collect();
    let skipped = checked.sources.iter().filter(|text| checked.skipped_files.contains(&text.number));
    let left_out = skipped.map(|text| format!("all or part of {}", text.path).into()).collect();
    if let Some(model) = Arc::get_mut(&mut checked.model) {
        model.left_out = left_out;
    }
}
