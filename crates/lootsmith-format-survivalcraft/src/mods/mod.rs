//! The mods of a check. `info` reads one manifest, `order` sorts them, and `versions` compares their versions.

mod info;
mod order;
mod versions;

use lootsmith_source::json::Document;
use lootsmith_source::{Layer, Sources};

use crate::context::{Api, Context, Game};
use crate::files::{self, Role};
use info::Info;

/// The package name of the game's own data.
const GAME_PACKAGE: &str = "survivalcraft";

pub(crate) struct Mod<'a> {
    pub layer: &'a Layer,
    pub info: Info,
    pub is_the_game: bool,
}

/// A mod may have the game's files too, to replace them. It then has a package name of its own.
pub(crate) fn is_the_game(layer: &Layer) -> bool {
    let names_the_game =
        |manifest| Document::parse_quietly(manifest).root().text_of("PackageName") == Some(GAME_PACKAGE);
    layer.files.iter().any(|file| files::role(&file.path) == Some(Role::Base))
        && layer.file(files::MANIFEST).is_none_or(names_the_game)
}

/// The game comes first. This also notes its version.
pub(crate) fn in_load_order<'a>(
    layers: &'a [Layer],
    sources: &mut Sources,
    context: &mut Context,
) -> Vec<Mod<'a>> {
    let read = |layer| {
        let is_the_game = is_the_game(layer);
        Mod { layer, info: Info::read(layer, is_the_game, sources, context), is_the_game }
    };
    let (mut sorted, mods): (Vec<_>, Vec<_>) = layers.iter().map(read).partition(|each| each.is_the_game);

    let game = sorted.last().map(|game| &game.info);
    context.game = match game.and_then(|game| game.game_version.get(..3)) {
        Some("2.3") => Game::V2_3,
        None if context.api == Api::V1_7 => Game::V2_3,
        _ => Game::V2_4,
    };
    let api_of_game = game.and_then(|game| Api::of_version(&game.api_version));
    context.base_may_be_older = context.api == Api::V1_9 && api_of_game != Some(Api::V1_9);

    sorted.extend(order::sort(mods, context));
    sorted
}
