//! Finds blocks by name. Results and loot use the class, and ingredients use the crafting id.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, is_one_typo, quoted};

use super::Blocks;
use super::columns::Field;
use crate::builder::BlockValue;
use crate::context::{Context, Dll};
use crate::syntax::{Piece, numbers};

/// The data value has 18 bits.
pub(crate) const MOST_DATA: i32 = (1 << 18) - 1;

pub(crate) enum Found<T> {
    Yes(T),
    /// Only a DLL, or a file that was not given, could have it.
    Maybe(T),
    No,
}

/// What the game does if a name is wrong.
#[derive(Clone, Copy)]
pub(crate) struct Loss {
    /// For a name that is certainly wrong.
    pub severity: Severity,
    pub outcome: &'static str,
}

impl Loss {
    pub fn certain(self, code: Code, span: Span, fault: &str) -> Diagnostic {
        Diagnostic::new(self.severity, code, span, format!("{fault}; {}", self.outcome))
    }

    pub(super) fn unless_dll(self, at: Piece<'_>, fault: &str, context: &Context) -> Diagnostic {
        let has_none =
            context.dll == Dll::Absent && !context.lacks_dependency && !context.base_files.is_empty();
        let condition = if has_none { "there is no DLL, so" } else { "unless a DLL has it," };
        Diagnostic::warning(Code::UnknownItem, at.span, format!("{fault}; {condition} {}", self.outcome))
    }
}

/// Whether a C# class could have this name.
pub(super) fn is_class_name(text: &str) -> bool {
    let fits = |character: char| character.is_alphanumeric() || character == '_';
    !text.is_empty() && text.chars().all(fits) && !text.starts_with(char::is_numeric)
}

impl<'a> Blocks<'a> {
    /// Reads `Class` or `Class:data`.
    pub fn find_value<'t>(
        &self,
        written: Piece<'t>,
        loss: Loss,
        context: &mut Context,
    ) -> Found<BlockValue<'t>> {
        let parts = written.split(':');
        let data = match parts[1..] {
            [data] => read_data(data, loss, context),
            _ => Some(0),
        };
        let found = self.find_class(parts[0], loss, context);
        let Some(data) = data else { return Found::No };
        let value = BlockValue { class: parts[0].text, data: (data & MOST_DATA) as u32 };
        match found {
            Found::Yes(()) => Found::Yes(value),
            Found::Maybe(()) => Found::Maybe(value),
            Found::No => Found::No,
        }
    }

    pub(super) fn find_class(&self, class: Piece<'_>, loss: Loss, context: &mut Context) -> Found<()> {
        if let Some(block) = self.by_class.get(class.text) {
            if !block.is_doubtful {
                return Found::Yes(());
            }
            let warning =
                loss.unless_dll(class, &format!("the game has no class {}", class.quoted()), context);
            context
                .report(warning.related(block.origin, "its row").help("a new block needs a class in a DLL"));
            return Found::Maybe(());
        }
        if !is_class_name(class.text) {
            context.report(self.impossible_class(class, loss));
            return Found::No;
        }
        // Every class of the game ends so.
        if !self.has_base && class.text.ends_with("Block") {
            return Found::Yes(());
        }
        let meant = self.class_meant_by(class.text, context);
        let is_typo = meant.is_some_and(|meant| is_one_typo(class.text, meant));
        let has_dll = context.dll == Dll::Shown || (context.dll == Dll::Possible && self.has_new_classes);
        if has_dll && class.text.ends_with("Block") && !is_typo {
            let advice = loss.unless_dll(class, &format!("no CSV has a row for {}", class.quoted()), context);
            let help = "if the class is in your DLL, give it a row with its DefaultCategory";
            context.report(Diagnostic { severity: Severity::Advice, ..advice.help(help) });
            return Found::Maybe(());
        }
        let warning =
            loss.unless_dll(class, &format!("no block has the class name {}", class.quoted()), context);
        let by_id = self.class_with_crafting_id(class.text);
        let by_name = meant.filter(|meant| is_same_name(class.text, meant));
        context.report(match (by_id, by_name) {
            (Some(by_id), Some(by_name)) if by_id != by_name => {
                warning.help(Help::suggest_because(by_id, "Or add \"Block\", for the whole block."))
            }
            // `Coal` alone could mean the chunk as well as `CoalBlock`.
            (_, Some(meant))
                if context.dll != Dll::Shown && (by_id.is_some() || meant.len() == class.text.len()) =>
            {
                class.replace_with(meant, warning)
            }
            (Some(meant), None) => {
                warning.help(Help::suggest_because(meant, "A crafting id is only for ingredients."))
            }
            _ => warning.help(Help::suggest_or(
                meant,
                "use a name from the first column of the blocks' data; the game's all end with \"Block\"",
            )),
        });
        Found::Maybe(())
    }

    pub(super) fn impossible_class(&self, class: Piece<'_>, loss: Loss) -> Diagnostic {
        let diagnostic = loss.certain(
            Code::UnknownItem,
            class.span,
            &format!("{} cannot be a class name", class.quoted()),
        );
        let narrowed = class.narrowed();
        let bare = narrowed.trim_matches(|character: char| {
            character.is_whitespace() || "\"\u{feff}\u{200b}".contains(character)
        });
        if is_class_name(bare) {
            class.replace_with(bare, diagnostic)
        } else if numbers::int(class.text).is_some() {
            diagnostic.help("write the block's class name, and not its index")
        } else {
            diagnostic.help("write a name such as \"FurBlock\"")
        }
    }

    pub(super) fn class_meant_by(&self, name: &str, context: &Context) -> Option<&'a str> {
        let closest = |name: &str| context.suggester.closest(name, self.by_class.keys().copied());
        let with_ending = format!("{name}Block");
        let found = if name.ends_with("Block") {
            closest(name)
        } else {
            closest(&with_ending).or_else(|| closest(name))
        }?;
        // The ending that all classes share would make any two short names seem alike.
        let stem = |class: &str| class.strip_suffix("Block").unwrap_or(class).to_owned();
        let has_alike_stem = context.suggester.closest(&stem(name), [stem(found).as_str()]).is_some();
        (has_alike_stem || is_one_typo(name, found)).then_some(found)
    }

    fn class_with_crafting_id(&self, id: &str) -> Option<&'a str> {
        let classes = self.classes_by_crafting_id.get(id.to_lowercase().as_str())?;
        classes.iter().copied().find(|class| is_same_name(id, class)).or(classes.first().copied())
    }

    /// The classes that have this crafting id.
    pub fn find_ingredient(&self, id: Piece<'_>, loss: Loss, context: &mut Context) -> Found<&[&'a str]> {
        if let Some(classes) = self.classes_by_crafting_id.get(id.text) {
            return Found::Yes(classes);
        }
        if id.text.is_empty() {
            context.report(
                loss.certain(Code::UnknownItem, id.span, "this ingredient is empty")
                    .help("write a crafting id"),
            );
            return Found::No;
        }
        if !self.has_base && !self.by_class.contains_key(id.text) && !id.text.contains(char::is_uppercase) {
            return Found::Maybe(&[]);
        }
        if let Some(&span) = self.replaced_ids.get(id.text).filter(|_| !context.is_in_mod(id.span)) {
            let message = format!(
                "no block has the crafting id {} after this, so the game loses its own recipes that use it",
                id.quoted()
            );
            context
                .report(Diagnostic::warning(Code::UnknownItem, span, message).help("leave this cell empty"));
            return Found::Maybe(&[]);
        }
        let warning = loss.unless_dll(id, &format!("no block has the crafting id {}", id.quoted()), context);
        let tidy_id = id.narrowed().trim().to_lowercase();
        let meant = match self.by_class.get(id.text) {
            Some(block) => block.text(Field::CraftingId),
            None => self.classes_by_crafting_id.get_key_value(tidy_id.as_str()).map(|(known, _)| *known),
        };
        context.report(match meant {
            Some(meant) if context.dll != Dll::Shown => id.replace_with(meant, warning),
            Some(meant) => warning.help(Help::suggest(meant)),
            None if self.by_class.contains_key(id.text) => warning
                .help(format!("{} is a class with no CraftingId; give it one in a CSV", quoted(id.text))),
            None => warning.help(Help::suggest_or(
                self.crafting_id_meant_by(id.text, context),
                "an ingredient is named by its CraftingId, such as \"ironingot\", and not by its class",
            )),
        });
        Found::Maybe(&[])
    }

    fn crafting_id_meant_by(&self, id: &str, context: &Context) -> Option<&'a str> {
        let of_class = || self.by_class[self.class_meant_by(id, context)?].text(Field::CraftingId);
        context.suggester.closest(id, self.classes_by_crafting_id.keys().copied()).or_else(of_class)
    }

    /// Reads the part after the colon of an ingredient.
    pub fn read_ingredient_data(data: Piece<'_>, loss: Loss, context: &mut Context) -> Option<u32> {
        let value = read_data(data, loss, context)?;
        if !(0..=MOST_DATA).contains(&value) {
            let fault = format!("a data value is from 0 to {MOST_DATA}");
            context
                .report(loss.certain(Code::OutOfRange, data.span, &fault).help("use a number in that range"));
            return None;
        }
        Some(value as u32)
    }
}

fn read_data(data: Piece<'_>, loss: Loss, context: &mut Context) -> Option<i32> {
    let value = numbers::int(data.text);
    if value.is_none() {
        let diagnostic =
            loss.certain(Code::WrongType, data.span, "the data after \":\" must be a whole number");
        context.report(numbers::ValueType::Int.advise(data, diagnostic));
    }
    value
}

/// Whether they differ only in case, and in the class's ending.
fn is_same_name(written: &str, class: &str) -> bool {
    written.eq_ignore_ascii_case(class)
        || class.strip_suffix("Block").is_some_and(|stem| written.eq_ignore_ascii_case(stem))
}
