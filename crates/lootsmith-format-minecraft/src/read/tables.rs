//! Tables, pools and entries.

use std::hash::BuildHasher;
use std::sync::Arc;

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::minecraft::{MinecraftRules, Modifier, Provider, Role};
use lootsmith_core::model::{Group, Mode, Removal, RemovalCause, Removed, Row, Source, Table};
use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};
use lootsmith_format::{Reference, Symbol};
use lootsmith_source::json::{Document, JsonValue};

use super::functions::add_products;
use super::keys::{Type, Vocabulary, one_or_many};
use super::{Notes, Reader};
use crate::layout::{Kind, full_id};
use crate::versions;

pub(super) const ENTRIES: &Vocabulary = &[
    "item name weight quality",
    "empty weight quality",
    "loot_table name value expand weight quality",
    "tag name items expand weight quality",
    "dynamic name weight quality",
    "slots slot_source weight quality",
    "alternatives children",
    "sequence children",
    "group children",
];
const ATTACHMENTS: &str = "conditions condition functions modifier";
/// The types of table whose events have no tool.
const TOOLLESS: [&str; 4] = ["entity", "chest", "gift", "barter"];

/// The modifiers of the rows around one, innermost first.
type Around<'a> = [&'a [Modifier]];

fn row(origin: Span, source: Source, minecraft: MinecraftRules) -> Row {
    Row::with_minecraft_rules(origin, source, minecraft)
}

fn rows(mode: Mode, rows: impl IntoIterator<Item = Row>) -> Source {
    Source::Rows(Box::new(Group { mode, rows: rows.into_iter().map(Arc::new).collect(), ..Group::default() }))
}

fn named(mut row: Row, name: &str) -> Row {
    if let Some(rules) = row.minecraft_rules_mut() {
        rules.name = Some(name.into());
    }
    row
}

impl Reader<'_> {
    pub(super) fn tables(&mut self) {
        let tables =
            self.resources.all(Kind::Table).filter_map(|(id, versions)| Some((id, versions.split_last()?)));
        let nothing = Arc::new(row(Span::default(), Source::Nothing, MinecraftRules::default()));
        for (id, ((_, document), _)) in tables.clone() {
            let origin = Span { end: document.root().span().start + 1, ..document.root().span() };
            self.model
                .tables
                .insert(id, Table { origin, root: nothing.clone(), timed: Vec::new(), removed: Vec::new() });
        }
        for (table, (id, ((_, document), replaced))) in self.model.tables.ids().zip(tables) {
            let (root, origin) = (document.root(), self.model.tables[table].origin);
            let kind = root.text_of("type").unwrap_or_default().trim_start_matches("minecraft:");
            self.notes = Notes::default();
            if !document.broken {
                let mut root = self.table(root, &[]);
                if let Some(minecraft) = root.minecraft_rules_mut() {
                    (minecraft.reads, minecraft.doubts) =
                        (self.notes.reads.iter().copied().collect(), std::mem::take(&mut self.notes.doubts));
                    minecraft.lacks_tool = TOOLLESS.contains(&kind);
                    minecraft.fingerprint = rustc_hash::FxBuildHasher.hash_one(&document.text.content);
                }
                self.model.tables[table].root = Arc::new(root);
            }
            if let Some(span) = self.notes.reads_tool.filter(|_| TOOLLESS.contains(&kind)) {
                let message =
                    format!("this reads the tool, but a table of type \"{kind}\" is rolled without one");
                let help = "for a mob's killer, use the functions and conditions for Looting; if only a block rolls this table, give it the type \"block\"";
                self.diagnostics.push(Diagnostic::warning(Code::IgnoredFunction, span, message).help(help));
            }
            if let Some((_, old)) = replaced.last() {
                let message = format!(
                    "the table {} in {} replaces the one in {}",
                    quoted(id),
                    document.text.full_path(),
                    old.text.full_path()
                );
                let help = "the game drops the whole earlier table, so keep its pools unless they are meant to go; lootsmith diff shows what moved";
                self.diagnostics
                    .push(Diagnostic::warning(Code::OverriddenDefinition, origin, message).help(help));
                self.model.tables[table].removed = self.removals(old, origin);
            }
        }
    }

    fn removals(&self, old: &Document, by: Span) -> Vec<Removal> {
        let yields = |entry: JsonValue<'_>| {
            let id = full_id(entry.text_of("name").or(entry.text_of("value"))?);
            match entry.text_of("type")?.trim_start_matches("minecraft:") {
                "item" => self.model.items.find(&id).map(Removed::Item),
                "loot_table" => self.model.tables.find(&id).map(Removed::Table),
                _ => None,
            }
        };
        old.root()
            .descendants()
            .filter_map(yields)
            .map(|yields| Removal { yields, cause: RemovalCause::Override, by, period: None })
            .collect()
    }

    fn is_object(&mut self, node: JsonValue<'_>, noun: &str) -> bool {
        if !node.is_object() {
            self.error(Code::WrongType, node.span(), format!("{noun} must be an object"), "write it in { }");
        }
        node.is_object()
    }

    fn table(&mut self, node: JsonValue<'_>, around: &Around<'_>) -> Row {
        self.is_object(node, "a loot table");
        self.check_keys(node, "a loot table", &["type pools random_sequence functions modifier"]);
        node.get("type").into_iter().for_each(|kind| self.check_table_type(kind));
        let modifiers = self.modifiers(node);
        let around = [&[&modifiers[..]], around].concat();
        let pools =
            self.list(node.get("pools")).into_iter().zip(1..).filter_map(|(pool, number)| {
                Some(named(self.pool(pool, &around)?, &format!("pool {number}")))
            });
        row(
            node.span(),
            rows(Mode::Each, pools.collect::<Vec<_>>()),
            MinecraftRules { modifiers, ..MinecraftRules::default() },
        )
    }

    fn pool(&mut self, node: JsonValue<'_>, around: &Around<'_>) -> Option<Row> {
        self.is_object(node, "a pool").then_some(())?;
        // Forge gives pools a name.
        self.check_keys(node, "a pool", &["rolls bonus_rolls entries name", ATTACHMENTS]);
        let rolls_per_luck =
            node.get("bonus_rolls").map_or(Provider::Constant(0.0), |bonus| self.number(bonus));
        if !matches!(rolls_per_luck, Provider::Constant(0.0)) {
            self.notes.reads.insert(LUCK);
        }
        let role = Role::Pool { rolls: self.required_number(node, "rolls"), rolls_per_luck };
        let (conditions, modifiers) = (self.conditions(node), self.modifiers(node));
        let entries = self.entries(node, "entries", &[&[&modifiers[..]], around].concat());
        Some(row(
            node.span(),
            rows(Mode::Weighted, entries),
            MinecraftRules { role, conditions, modifiers, ..MinecraftRules::default() },
        ))
    }

    fn entries(&mut self, node: JsonValue<'_>, key: &str, around: &Around<'_>) -> Vec<Row> {
        let list = if key == "entries" { self.required(node, key) } else { node.get(key) };
        self.list(list).into_iter().map(|entry| self.entry(entry, around)).collect()
    }

    fn entry(&mut self, node: JsonValue<'_>, outer: &Around<'_>) -> Row {
        let (kind, origin) = (self.typed(node, "an entry", ["type"; 2], ATTACHMENTS, ENTRIES), node.span());
        let (weight, quality) = (
            self.figure(node.get("weight")).unwrap_or(1.0).trunc(),
            self.figure(node.get("quality")).unwrap_or(0.0).trunc(),
        );
        if let Some(given) = node
            .get("weight")
            .filter(|given| given.number().is_some_and(|given| given != weight || given < 0.0))
        {
            let diagnostic = Diagnostic::warning(
                Code::WrongType,
                given.span(),
                format!("a weight is a whole number, so the game reads this as {}", weight.max(0.0)),
            );
            self.diagnostics.push(diagnostic.help("multiply all of the pool's weights until they are whole"));
        }
        if quality != 0.0 {
            self.notes.reads.insert(LUCK);
        }
        let mut minecraft = MinecraftRules {
            quality,
            conditions: self.conditions(node),
            modifiers: self.modifiers(node),
            ..MinecraftRules::default()
        };
        if matches!(kind, Type::Known("alternatives" | "sequence" | "group"))
            && let Some(functions) = node.get("functions").filter(|_| node.get("modifier").is_none())
            && !std::mem::take(&mut minecraft.modifiers).is_empty()
        {
            let message =
                "an entry with children has no \"functions\", so the game and the odds ignore these";
            let diagnostic = Diagnostic::warning(Code::IgnoredFunction, functions.span(), message);
            self.diagnostics.push(diagnostic.help("put them on each child"));
        }
        let own = minecraft.modifiers.clone();
        let around = [&[&own[..]], outer].concat();
        let weighed = |mut row: Row| {
            row.weight.factor = weight;
            if let Some(rules) = row.minecraft_rules_mut() {
                rules.quality = quality;
            }
            row
        };
        let expands = self.flag(node.get("expand")) == Some(true);
        let (name, parts) = match kind {
            Type::Known(name @ ("alternatives" | "sequence" | "group")) => {
                minecraft.role = match name {
                    "alternatives" => Role::Alternatives,
                    "sequence" => Role::Sequence,
                    _ => Role::Union,
                };
                return named(
                    row(origin, rows(Mode::Each, self.entries(node, "children", &around)), minecraft),
                    name,
                );
            }
            Type::Known("item") => (
                "",
                self.required_text(node, "name")
                    .map(|(name, span)| self.item_row(name, Some(span), origin, &around))
                    .into_iter()
                    .collect(),
            ),
            Type::Known("tag") => ("tag", self.tag_rows(node, &mut minecraft, expands, &around)),
            Type::Known("loot_table") => ("tables", self.table_rows(node, &around)),
            Type::Known("empty") => ("", vec![row(origin, Source::Nothing, MinecraftRules::default())]),
            Type::Known(name) => {
                let what = format!(
                    "the {name} entry {}, which comes from the block or an inventory",
                    quoted(node.text_of("name").unwrap_or(name))
                );
                ("", vec![row(origin, Source::Unknown(what.into()), MinecraftRules::default())])
            }
            Type::Unknown(what) => {
                ("", vec![row(origin, Source::Unknown(what.into()), MinecraftRules::default())])
            }
        };
        if expands {
            return named(
                row(
                    origin,
                    rows(Mode::Each, parts.into_iter().map(weighed)),
                    MinecraftRules { role: Role::Union, ..minecraft },
                ),
                name,
            );
        }
        match <[Row; 1]>::try_from(parts) {
            Ok([only]) if only.children().is_empty() => {
                let MinecraftRules { becomes, transforms, .. } =
                    only.minecraft_rules().cloned().unwrap_or_default();
                weighed(row(origin, only.source, MinecraftRules { becomes, transforms, ..minecraft }))
            }
            parts => weighed(named(
                row(origin, rows(Mode::Each, parts.map_or_else(|parts| parts, Vec::from)), minecraft),
                name,
            )),
        }
    }

    /// `span` is where the id stands, if it has not been checked yet.
    fn item_row(&mut self, name: &str, span: Option<Span>, origin: Span, around: &Around<'_>) -> Row {
        let item = match span {
            Some(span) => self.item(name, span),
            None => self.trusted_item(name),
        };
        if self.model.items.name(item) == "minecraft:air" {
            return row(origin, Source::Nothing, MinecraftRules::default());
        }
        let mut items = vec![item];
        around.iter().for_each(|modifiers| _ = add_products(modifiers, &mut items));
        row(
            origin,
            Source::Item(item),
            MinecraftRules { becomes: items.split_off(1), ..MinecraftRules::default() },
        )
    }

    fn tag_rows(
        &mut self,
        node: JsonValue<'_>,
        minecraft: &mut MinecraftRules,
        expands: bool,
        around: &Around<'_>,
    ) -> Vec<Row> {
        self.check_key_versions(node, versions::TAG_ENTRY);
        let Some(names) = node.get("items").or_else(|| self.required(node, "name")) else {
            return Vec::new();
        };
        let tag = self.members(Kind::ItemTag, names, node.get("items").is_none());
        if let Some(function) = minecraft.modifiers.first().filter(|_| expands) {
            let diagnostic = Diagnostic::warning(
                Code::IgnoredFunction,
                function.origin,
                "an expanded tag ignores its own functions (bug MC-212671), and so do these odds",
            );
            self.diagnostics
                .push(diagnostic.help("put the function on the pool, where every version applies it"));
            minecraft.modifiers.clear();
        }
        let unknown =
            tag.doubt.map(|what| row(node.span(), Source::Unknown(what), MinecraftRules::default()));
        tag.members.iter().map(|id| self.item_row(id, None, node.span(), around)).chain(unknown).collect()
    }

    fn table_rows(&mut self, node: JsonValue<'_>, around: &Around<'_>) -> Vec<Row> {
        self.check_key_versions(node, versions::TABLE_ENTRY);
        let Some(value) = node.get("name").or_else(|| self.required(node, "value")) else {
            return Vec::new();
        };
        let transforms = around.iter().any(|modifiers| add_products(modifiers, &mut Vec::new()));
        let reference = |value: JsonValue<'_>| {
            let Some((name, span)) = self.text(Some(value).filter(|value| !value.is_object())) else {
                return self.table(value, around);
            };
            let id = full_id(name);
            let source = match self.model.tables.find(&id) {
                Some(table) => {
                    self.references.push(Reference { span, symbol: Symbol::Table(table) });
                    Source::Table(table)
                }
                None if id == "minecraft:empty" => Source::Nothing,
                None if name.starts_with('#') => {
                    Source::Unknown(format!("the tag of tables {name}, which is not read").into())
                }
                None => Source::Unknown(self.missing(Kind::Table, &id, span)),
            };
            row(span, source, MinecraftRules { transforms, ..MinecraftRules::default() })
        };
        one_or_many(value).map(reference).collect()
    }
}
