//! Reads the attributes of one recipe.

use std::collections::BTreeMap;

use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, closest};

use super::merge::Written;
use super::pattern::{self, Shape};
use crate::blocks::{Blocks, Found, Loss};
use crate::builder::BlockValue;
use crate::context::{Api, Context};
use crate::syntax::numbers::{self, ValueType};
use crate::syntax::{Edited, Piece};

pub(super) const RECIPE_IS_LOST: Loss =
    Loss { severity: Severity::Error, outcome: "the game loses this recipe" };
const REQUIRED_ATTRIBUTES: [&str; 5] =
    ["Result", "ResultCount", "RemainsCount", "RequiredHeatLevel", "Description"];
const OPTIONAL_ATTRIBUTES: [&str; 4] = ["Remains", "RequiredPlayerLevel", "Message", "DisplayOrder"];
const FURNACE_SLOTS: usize = 2;

pub(super) struct Recipe<'a> {
    /// Its last edit, or else its result.
    pub origin: Span,
    pub result: Product<'a>,
    pub remains: Option<Product<'a>>,
    pub heat: f64,
    /// Of two recipes that match, the lower wins.
    pub display_order: i32,
    pub shape: Shape<'a>,
    /// False if it never gives anything. It can still hide another recipe.
    pub can_be_made: bool,
}

pub(super) struct Product<'a> {
    pub value: BlockValue<'a>,
    pub count: u64,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(super) struct Ingredient<'a> {
    pub id: &'a str,
    /// `None` for any.
    pub data: Option<u32>,
    /// Empty if the files do not say which have the id.
    pub classes: &'a [&'a str],
    pub span: Span,
}

/// By letter. One is `None` if it has a fault.
pub(super) type Letters<'a> = BTreeMap<char, Option<Ingredient<'a>>>;

pub(super) struct Decoder<'a, 'b> {
    pub blocks: &'a Blocks<'a>,
    pub hottest_fuel: f64,
    pub context: &'b mut Context,
}

impl<'a> Decoder<'a, '_> {
    /// `None` if the game loses it. Every part is read first, so that each fault is reported.
    pub fn decode(&mut self, written: &Written<'a>) -> Option<Recipe<'a>> {
        let xml = &written.xml;
        let result = self.product(xml, "Result");
        let has_remains = xml.text_of("Remains").is_some_and(|remains| !remains.is_empty());
        let remains = if has_remains { self.product(xml, "Remains").map(Some) } else { Some(None) };
        let heat = self.value(xml, "RequiredHeatLevel", ValueType::Float);
        let description = self.value(xml, "Description", ValueType::Text);
        let letters = self.letters(xml);
        let shape = pattern::read(written, &letters, self.context);
        self.check_optional_attributes(xml);
        if description.is_none() || letters.values().any(Option::is_none) {
            return None;
        }
        let heat = heat?;
        let order = xml.text_of("DisplayOrder").filter(|_| self.context.api == Api::V1_9);
        let mut recipe = Recipe {
            origin: xml.edits.last().map_or(xml.get("Result")?.span, |(_, value)| value.span),
            result: result?,
            remains: remains?,
            heat: numbers::float(heat.text)?,
            display_order: order.and_then(numbers::int).unwrap_or(0),
            shape: shape?,
            can_be_made: true,
        };
        self.check_that_it_can_be_made(&mut recipe, heat);
        Some(recipe)
    }

    fn product(&mut self, xml: &Edited<'a>, name: &str) -> Option<Product<'a>> {
        let class = xml.get(name)?;
        let found = self.blocks.find_value(class, RECIPE_IS_LOST, self.context);
        let count = self.value(xml, &format!("{name}Count"), ValueType::Int)?;
        let (Found::Yes(value) | Found::Maybe(value)) = found else { return None };
        Some(Product { value, count: numbers::int(count.text)?.max(0) as u64, span: class.span })
    }

    /// A required attribute, if it is valid.
    fn value(&mut self, xml: &Edited<'a>, name: &str, value_type: ValueType) -> Option<Piece<'a>> {
        let Some(value) = xml.get(name) else {
            self.context.report(missing_attribute(xml, name));
            return None;
        };
        if !value_type.accepts(value.text) {
            let fault = format!("{name} must be {}, and not {}", value_type.describe(), value.quoted());
            self.context.report(
                value_type.advise(value, RECIPE_IS_LOST.certain(Code::WrongType, value.span, &fault)),
            );
            return None;
        }
        if value_type == ValueType::Float {
            self.context.diagnostics.extend(numbers::decimal_comma(value));
        }
        Some(value)
    }

    fn letters(&mut self, xml: &Edited<'a>) -> Letters<'a> {
        let mut letters = Letters::new();
        for name in xml.names() {
            if let Some((letter, value)) =
                name.parse::<char>().ok().filter(|letter| letter.is_lowercase()).zip(xml.get(name))
            {
                letters.insert(letter, self.ingredient(value));
            }
        }
        letters
    }

    fn ingredient(&mut self, written: Piece<'a>) -> Option<Ingredient<'a>> {
        let parts = written.split(':');
        let found = self.blocks.find_ingredient(parts[0], RECIPE_IS_LOST, self.context);
        let data = match parts.get(1) {
            Some(data) => Some(Blocks::read_ingredient_data(*data, RECIPE_IS_LOST, self.context)?),
            None => None,
        };
        let (Found::Yes(classes) | Found::Maybe(classes)) = found else { return None };
        Some(Ingredient { id: parts[0].text, data, classes, span: written.span })
    }

    fn check_optional_attributes(&mut self, xml: &Edited<'_>) {
        for name in
            xml.element.attributes.iter().map(|attribute| attribute.name).filter(|name| name.text.len() > 1)
        {
            let is_known =
                OPTIONAL_ATTRIBUTES.contains(&name.text) || REQUIRED_ATTRIBUTES.contains(&name.text);
            if !is_known
                && let Some(meant) =
                    closest(name.text, OPTIONAL_ATTRIBUTES).filter(|meant| xml.get(meant).is_none())
            {
                let warning = Diagnostic::warning(
                    Code::UnknownKey,
                    name.span,
                    format!("the game ignores {}", name.quoted()),
                );
                self.context.report(warning.help(Help::suggest(meant)));
            }
        }
        if let Some(level) =
            xml.get("RequiredPlayerLevel").filter(|level| numbers::float(level.text).is_none())
        {
            let warning = Diagnostic::warning(
                Code::WrongType,
                level.span,
                "this is not a number, so the game takes level 1",
            );
            self.context.report(ValueType::Float.advise(level, warning));
        }
    }

    fn check_that_it_can_be_made(&mut self, recipe: &mut Recipe<'_>, heat: Piece<'_>) {
        let Shape { width, height, .. } = recipe.shape;
        let (span, fault, help) = if width == 0 {
            (
                recipe.result.span,
                "its pattern has no ingredient".to_owned(),
                "use its lower-case letters in the pattern",
            )
        } else if recipe.result.count == 0 {
            (recipe.origin, "its ResultCount is under 1".to_owned(), "make it 1 or more")
        } else if recipe.heat > 0.0 && (width > FURNACE_SLOTS || height > 1) {
            let fault = format!("it needs heat, and the game's furnace has one row of {FURNACE_SLOTS} slots");
            (heat.span, fault, "use such a pattern, or write 0 for the crafting table")
        } else if recipe.heat > self.hottest_fuel {
            let fault = format!(
                "it needs a heat of {}, and the best fuel gives {}",
                number(recipe.heat),
                number(self.hottest_fuel)
            );
            (heat.span, fault, "lower it, or give a block a higher FuelHeatLevel")
        } else {
            return;
        };
        recipe.can_be_made = false;
        let unless = if span == heat.span { " without a DLL" } else { "" };
        let message = format!("this recipe can never be made{unless}: {fault}");
        self.context.report(Diagnostic::warning(Code::ImpossibleRecipe, span, message).help(help));
    }
}

fn missing_attribute(xml: &Edited<'_>, name: &str) -> Diagnostic {
    let fault = format!("this recipe has no \"{name}\"");
    let names = xml.element.attributes.iter().map(|attribute| attribute.name);
    let is_misspelt = |written: &Piece<'_>| {
        !REQUIRED_ATTRIBUTES.contains(&written.text) && closest(written.text, [name]).is_some()
    };
    if let Some(written) = names.into_iter().find(is_misspelt) {
        let error = RECIPE_IS_LOST.certain(Code::MissingKey, written.span, &fault);
        return if written.text.eq_ignore_ascii_case(name) {
            written.replace_with(name, error)
        } else {
            error.help(Help::suggest(name))
        };
    }
    let tag = xml.element.tag;
    let error = RECIPE_IS_LOST.certain(Code::MissingKey, tag.span, &fault);
    match name {
        "Description" => error
            .help("add Description=\"\"; it may be empty")
            .fix(Span { start: tag.span.end, ..tag.span }, " Description=\"\""),
        "RequiredHeatLevel" => {
            error.help("add RequiredHeatLevel=\"0\" for the crafting table, or \"1\" for the furnace")
        }
        _ => error.help(format!("add {name}=\"1\"")),
    }
}
