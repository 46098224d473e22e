//! Adds, edits and removes recipes. Any element below the root with a `Result` is one.

use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, closest};

use super::pattern;
use crate::context::{Api, Context};
use crate::syntax::{Attribute, Documents, Edited, Element, Piece};

/// Each edit searches all the recipes, so it counts as this many.
const COST_OF_EDIT: usize = 10;
const MOST_RECIPES: usize = 20_000;

pub(super) struct Written<'a> {
    pub xml: Edited<'a>,
    pub pattern: Piece<'a>,
}

struct Merger<'a, 'b> {
    recipes: Vec<Written<'a>>,
    has_base: bool,
    /// With the edits and removals.
    count: usize,
    is_full: bool,
    context: &'b mut Context,
}

pub(super) fn merge<'a>(files: &'a Documents<'a>, context: &mut Context) -> Vec<Written<'a>> {
    let mut merger =
        Merger { recipes: Vec::new(), has_base: files.base.is_some(), count: 0, is_full: false, context };
    for root in files.base.iter().chain(&files.of_mods) {
        if let Some(result) = root.attribute("Result") {
            let message = "the top element is not read as a recipe, so this one does not exist";
            let help = "put it inside another element, such as <Recipes>";
            merger
                .context
                .report(Diagnostic::warning(Code::MisplacedKey, result.name.span, message).help(help));
        }
        merger.merge_children(root);
    }
    merger.recipes
}

impl<'a> Merger<'a, '_> {
    fn merge_children(&mut self, outer: &'a Element<'a>) {
        for (index, element) in outer.children.iter().enumerate() {
            let has_removed = self.merge_element(element);
            if let Some(next) =
                outer.children.get(index + 1).filter(|_| has_removed && self.context.api < Api::V1_9)
            {
                let message = "before API 1.9, the game skips what follows a removal in the same element";
                let help = "put the removal last, or in a group of its own";
                return self
                    .context
                    .report(Diagnostic::warning(Code::IgnoredEdit, next.tag.span, message).help(help));
            }
            self.merge_children(element);
        }
    }

    /// Whether it removed a recipe.
    fn merge_element(&mut self, element: &'a Element<'a>) -> bool {
        let Some(result) = element.get("Result") else {
            self.context.diagnostics.extend(missing_result(element));
            return false;
        };
        if self.count >= MOST_RECIPES {
            if !std::mem::replace(&mut self.is_full, true) {
                let message = format!(
                    "there are more than {} recipes, where an edit counts as {COST_OF_EDIT}",
                    grouped(MOST_RECIPES as u64)
                );
                self.context.report(
                    Diagnostic::error(Code::Limit, result.span, message).help("check fewer mods together"),
                );
            }
            return false;
        }
        self.count += 1;
        let is_1_9 = self.context.api == Api::V1_9;
        let is_removal = |attribute: &&Attribute<'_>| {
            attribute.name.text.starts_with("r-") || (is_1_9 && attribute.name.text == "Remove")
        };
        if let Some((edit, name)) =
            element.attributes.iter().find_map(|each| Some((each, each.edited_name(is_1_9)?)))
        {
            if let Some(target) = self.target(element, edit, result.span) {
                let recipe = &mut self.recipes[target];
                recipe.xml.set(name, edit.value());
                if !is_1_9 {
                    recipe.pattern = element.text();
                }
            }
        } else if let Some(removal) = element.attributes.iter().find(is_removal) {
            return self
                .target(element, removal, result.span)
                .map(|target| self.recipes.remove(target))
                .is_some();
        } else {
            let of_1_9 = element
                .attributes
                .iter()
                .find(|each| each.name.text == "Remove" || each.edited_name(true).is_some());
            if let Some(attribute) = of_1_9 {
                let message = format!(
                    "before API 1.9, the game ignores {}, and adds this as a new recipe",
                    attribute.name.quoted()
                );
                let help =
                    "write \"new-\" in lower case to edit, or a name that starts with \"r-\" to remove";
                self.context
                    .report(Diagnostic::warning(Code::IgnoredEdit, attribute.name.span, message).help(help));
            }
            self.recipes.push(Written { xml: Edited::new(element), pattern: element.text() });
        }
        false
    }

    /// The recipe that an edit or a removal hits. `action` is the attribute that makes it one.
    fn target(&mut self, element: &Element<'_>, action: &Attribute<'_>, origin: Span) -> Option<usize> {
        let others = || element.attributes.iter().filter(|attribute| attribute.name.text != action.name.text);
        let has_values = |recipe: &Written<'_>| {
            others().all(|each| recipe.xml.text_of(each.name.text) == Some(each.value().text))
        };
        let has_names = |recipe: &Written<'_>| others().all(|each| recipe.xml.get(each.name.text).is_some());
        self.count += COST_OF_EDIT - 1;
        let rows = pattern::row_texts(element.text());
        let meant = self
            .recipes
            .iter()
            .position(|recipe| has_values(recipe) && pattern::row_texts(recipe.pattern) == rows);
        if !self.has_base {
            return meant;
        }
        let hit = if self.context.api == Api::V1_9 { meant } else { self.recipes.iter().position(has_names) };
        let origin_of = |recipe: &Written<'_>| recipe.xml.get("Result").unwrap_or_default().span;
        let warning = |message: String| Diagnostic::warning(Code::IgnoredEdit, origin, message);
        match hit.map(|hit| &self.recipes[hit]) {
            None => {
                let warning = warning(
                    "no recipe has this pattern and these other attributes, so nothing changes".to_owned(),
                );
                let warning = match self.recipes.iter().find(|recipe| {
                    recipe.xml.text_of("Result") == element.get("Result").map(|result| result.text)
                }) {
                    Some(alike) => warning.related(origin_of(alike), "a recipe with this result"),
                    None => warning,
                };
                self.context.report(warning.help("copy the recipe exactly, and add one \"new-\" attribute; to change more, remove it and add a new one"));
            }
            Some(wrong) if hit != meant && !has_values(wrong) => {
                let result = wrong.xml.text_of("Result").unwrap_or_default();
                let message = format!(
                    "before API 1.9, the game compares only the names of attributes, so this changes a recipe for {result}"
                );
                let warning = warning(message).related(origin_of(wrong), "that recipe");
                self.context.report(warning.help("only API 1.9 can be relied on to edit or remove a recipe"));
            }
            Some(_) => {}
        }
        hit
    }
}

/// For an element that was meant to be a recipe.
fn missing_result(element: &Element<'_>) -> Option<Diagnostic> {
    let mut names = element.attributes.iter().map(|attribute| attribute.name);
    let misspelt = names.find(|name| closest(name.text, ["Result"]).is_some());
    if misspelt.is_none()
        && ["ResultCount", "RequiredHeatLevel"].iter().all(|name| element.attribute(name).is_none())
    {
        return None;
    }
    let message = "without \"Result\" this is no recipe, and the game skips it in silence";
    Some(match misspelt {
        Some(name) if name.text.eq_ignore_ascii_case("Result") => {
            name.replace_with("Result", Diagnostic::warning(Code::MissingKey, name.span, message))
        }
        Some(name) => Diagnostic::warning(Code::MissingKey, name.span, message).help(Help::suggest("Result")),
        None => Diagnostic::warning(Code::MissingKey, element.tag.span, message)
            .help("add Result=\"…\" with a class name"),
    })
}
