//! The global loot modifiers of Forge and NeoForge. They run after the table that an event fires, on all its stacks.
//!
//! Each becomes a row beside the tables that it can reach. The row is closed when another table rolls that table.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexSet;
use lootsmith_core::TableId;
use lootsmith_core::model::minecraft::{Condition, MinecraftRules, Predicate};
use lootsmith_core::model::{Destination, Group, Mode, Row, Source};
use lootsmith_diagnostics::{Code, Span, quoted};
use lootsmith_source::json::JsonValue;

use super::inline::inlined;
use crate::ids::full_id;
use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::json::SpannedText;
use crate::read::reader::Reader;
use crate::versions::V26_1;
use crate::versions::V26_3;

/// The ids of the lists of the modifiers that run.
const LISTS: [&str; 2] = ["forge:global_loot_modifiers", "neoforge:global_loot_modifiers"];
const ADD_TABLE: &str = "neoforge:add_table";
/// A search for the tables that a condition names goes no deeper, since shared files can make it huge.
const DEEPEST_SEARCH: usize = 6;

impl Reader<'_> {
    pub fn add_global_modifiers(&mut self) {
        let mut everywhere = Vec::new();
        let mut by_table = BTreeMap::<TableId, Vec<Arc<Row>>>::new();
        for id in self.running_modifiers() {
            let Some(row) = self.global_modifier(&id) else { continue };
            let conditions = row.minecraft_rules().into_iter().flat_map(|rules| &rules.conditions);
            match tables_passing_all(conditions.map(|condition| &condition.test), DEEPEST_SEARCH) {
                None => everywhere.push(row),
                Some(tables) => {
                    for table in tables {
                        by_table.entry(table).or_default().push(row.clone());
                    }
                }
            }
        }
        let shared = everywhere
            .first()
            .map(|first| first.origin)
            .map(|origin| each(origin, everywhere, MinecraftRules::default()));
        for table in self.model.tables.ids() {
            let rows: Vec<_> = by_table.remove(&table).into_iter().flatten().chain(shared.clone()).collect();
            if !rows.is_empty() {
                self.add_after(table, rows);
            }
        }
    }

    /// It also reports the files that no list names. Later NeoForge has no list, and runs them all.
    fn running_modifiers(&mut self) -> IndexSet<String> {
        let resources = self.resources;
        let files = resources.ids(ResourceKind::GlobalModifier).filter(|id| !LISTS.contains(id));
        let mut listed = IndexSet::new();
        for list in LISTS {
            listed.extend(self.modifiers_in_list(list));
        }
        if self.version.is_at_least(V26_1) {
            return files.map(str::to_owned).collect();
        }
        for id in files.filter(|id| !listed.contains(*id)) {
            if let Some(file) = resources.in_effect(ResourceKind::GlobalModifier, id) {
                let message =
                    format!("no list of global loot modifiers has {}, so it never runs", quoted(id));
                let help = "add it to \"entries\" in data/neoforge/loot_modifiers/global_loot_modifiers.json, or data/forge/…";
                self.warning(Code::StrayFile, file.origin(), message, help);
                self.in_file(file, |reader, root| {
                    reader.tolerating("the mod loader would skip this file", |reader| {
                        reader.conditions_of_modifier(root)
                    })
                });
            }
        }
        listed
    }

    fn modifiers_in_list(&mut self, list: &str) -> IndexSet<String> {
        let resources = self.resources;
        let mut ids = IndexSet::new();
        for file in resources
            .definitions(ResourceKind::GlobalModifier, list)
            .iter()
            .filter(|file| resources.is_usable(file))
        {
            let root = file.document.root();
            self.check_keys(root, "this list", &["entries", "replace"]);
            if self.boolean(root.get("replace")) == Some(true) {
                ids.clear();
            }
            for entry in self.required_list(root, "entries") {
                let Some(name) = self.text(Some(entry)) else { continue };
                let id = full_id(name.text);
                if !resources.has_file(ResourceKind::GlobalModifier, &id) {
                    let message = format!(
                        "no loot modifier is called {}, so the mod loader goes on without it",
                        quoted(&id)
                    );
                    let help = self.help_for_missing(ResourceKind::GlobalModifier, &id);
                    self.warning(Code::UnknownName, name.span, message, help);
                }
                ids.insert(id);
            }
        }
        ids
    }

    fn global_modifier(&mut self, id: &str) -> Option<Arc<Row>> {
        let file = self.resources.in_effect(ResourceKind::GlobalModifier, id)?;
        let (content, notes) = self.in_file(file, |reader, root| {
            let root = reader.if_loaded(root, Place::OtherFile)?;
            let conditions = reader.conditions_of_modifier(root);
            Some((reader.added_by_modifier(id, root)?, conditions))
        });
        let (source, conditions) = content?;
        let rules = MinecraftRules {
            name: matches!(source, Source::Rows(_)).then(|| format!("loot modifier {id}").into()),
            conditions,
            reads: notes.inputs_read.into_iter().collect(),
            doubts: notes.doubts.into_iter().collect(),
            ..MinecraftRules::default()
        };
        Some(Arc::new(Row::with_minecraft_rules(file.document.root().span(), source, rules)))
    }

    /// The key is the mod loader's, so 26.3 does not rename it.
    fn conditions_of_modifier(&mut self, modifier: JsonValue<'_>) -> Vec<Condition> {
        if modifier.text_of("type") == Some(ADD_TABLE) && !self.version.is_at_least(V26_3) {
            self.required(modifier, "conditions");
        }
        let Some(list) = modifier.get("conditions") else { return self.conditions(modifier) };
        let values = self.list(Some(list));
        self.condition_list(values)
    }

    fn added_by_modifier(&mut self, id: &str, modifier: JsonValue<'_>) -> Option<Source> {
        let SpannedText { text: modifier_type, span } = self.required_text(modifier, "type")?;
        if modifier_type.starts_with("forge:") {
            let help = format!("NeoForge has \"{ADD_TABLE}\"; on Forge, a mod's code must add the type");
            self.warning(Code::UnknownChoice, span, "Forge has no loot modifiers of its own", help);
        }
        if modifier_type != ADD_TABLE {
            return Some(Source::Unknown(
                format!("the loot modifier {id}, whose type {} is a mod's code", quoted(modifier_type))
                    .into(),
            ));
        }
        let name = self.required_text(modifier, "table")?;
        let source = self.table_reference(&full_id(name.text), name.span);
        let Source::Table(table) = source else { return Some(source) };
        self.add_use(table, name.span, "loot modifier", Destination::Open);
        // The added table gets no modifiers itself, and a copy has none.
        let rows = vec![inlined(&self.model, table, &|_| true)];
        Some(Source::Rows(Box::new(Group { mode: Mode::Each, rows, ..Group::default() })))
    }

    /// The table's own functions do not act on what is added, so the rows go beside its root and not under it.
    fn add_after(&mut self, table: TableId, rows: Vec<Arc<Row>>) {
        let root = self.model.tables[table].root.clone();
        let test = Arc::new(Predicate::IsEvent(BTreeSet::from([table])));
        let condition =
            Condition { origin: rows[0].origin, name: "being the table of the event".into(), test };
        let rules = MinecraftRules {
            name: Some("loot modifiers".into()),
            conditions: vec![condition],
            ..MinecraftRules::default()
        };
        let modifiers = each(rows[0].origin, rows, rules);
        let mut rules = MinecraftRules::default();
        if let Some(own) = root.minecraft_rules() {
            rules.context = own.context.clone();
            rules.fingerprint = own.fingerprint;
        }
        self.model.tables[table].root = each(root.origin, vec![root, modifiers], rules);
    }
}

fn each(origin: Span, rows: Vec<Arc<Row>>, rules: MinecraftRules) -> Arc<Row> {
    let group = Group { mode: Mode::Each, rows, ..Group::default() };
    Arc::new(Row::with_minecraft_rules(origin, Source::Rows(Box::new(group)), rules))
}

/// The tables for whose events all the predicates can pass. `None` if it may be any table.
fn tables_passing_all<'p>(
    predicates: impl Iterator<Item = &'p Arc<Predicate>>,
    depth: usize,
) -> Option<BTreeSet<TableId>> {
    predicates
        .filter_map(|predicate| tables_passing(predicate, depth))
        .reduce(|first, second| &first & &second)
}

fn tables_passing(predicate: &Predicate, depth: usize) -> Option<BTreeSet<TableId>> {
    let depth = depth.checked_sub(1)?;
    match predicate {
        Predicate::IsEvent(tables) => Some(tables.clone()),
        Predicate::All(terms) => tables_passing_all(terms.iter(), depth),
        Predicate::Any(terms) => {
            let mut tables = BTreeSet::new();
            for term in terms {
                tables.extend(tables_passing(term, depth)?);
            }
            Some(tables)
        }
        _ => None,
    }
}
