//! The rows that a table may run, each with a name for `--vary` and with the row above it.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::model::minecraft::Role;
use lootsmith_core::model::{DEFAULT_NAMESPACE, Mode, Pattern, Reach, Row, Source};
use lootsmith_core::odds::Question;
use lootsmith_core::{Model, TableId};

/// An index into the rows.
pub(super) type RowId = usize;

pub(super) struct Rows<'a> {
    /// A row comes after those above it in its table.
    pub all: Vec<NamedRow<'a>>,
}

pub(super) struct NamedRow<'a> {
    pub row: &'a Row,
    /// Its id, or its table and its source as in `boss/sword`. If several have the same, they end with `#1` and so on.
    pub name: String,
    /// Its item, table or script. Empty for a group.
    source: &'a str,
    table: TableId,
    /// The group that it is in, or the row whose fallback or `with` it is.
    outer: Option<RowId>,
    is_in_group: bool,
}

impl<'a> Rows<'a> {
    pub fn new(question: &Question<'a>) -> Self {
        let model: &'a Model = question.model;
        let at = question.scenario.at;
        let mut rows = Self { all: Vec::new() };
        for table in Reach::of_form(model, question.table, at).tables {
            rows.add(model, model.tables[table].root_at(at), table, None);
        }
        rows.number_equal_names();
        rows
    }

    /// Those that name an item of the pattern, or whose script does.
    pub fn dropping(&self, pattern: &Pattern) -> Vec<RowId> {
        let drops = |id: &RowId| self.all[*id].row.own_items().any(|item| pattern.may_match(item));
        // One place in a file can make several rows, as a Minecraft tag does.
        let mut origins = BTreeSet::new();
        (0..self.all.len()).filter(drops).filter(|id| origins.insert(self.all[*id].row.origin)).collect()
    }

    /// The rows directly above: its outer row, or for the top of a table, the rows that roll that table.
    pub fn above(&self, id: RowId) -> Vec<RowId> {
        let NamedRow { table, outer, .. } = self.all[id];
        match outer {
            Some(outer) => vec![outer],
            None => (0..self.all.len())
                .filter(|id| self.all[*id].row.rolled_tables().any(|rolled| rolled == table))
                .collect(),
        }
    }

    pub fn is_top(&self, id: RowId) -> bool {
        self.all[id].outer.is_none()
    }

    /// The row itself, or its group if that picks by weight. There a chance would only let the row compete.
    pub fn place_for_chance(&self, id: RowId) -> RowId {
        match self.group_of(id) {
            Some(group) if picks_by_weight(self.all[group].row) => self.place_for_chance(group),
            _ => id,
        }
    }

    pub fn is_only_row(&self, id: RowId) -> bool {
        self.group_of(id).is_none_or(|group| self.all[group].row.children().len() == 1)
    }

    pub fn is_card(&self, id: RowId) -> bool {
        self.group_of(id).is_some_and(|group| self.all[group].row.deck().is_some())
    }

    /// Whether it competes with something by weight.
    pub fn has_rivals(&self, id: RowId) -> bool {
        let Some(outer) = self.group_of(id) else { return false };
        let row = self.all[outer].row;
        let Source::Rows(group) = &row.source else { return false };
        match row.minecraft_rules().map(|rules| &rules.role) {
            Some(Role::Plain) => false,
            Some(Role::Alternatives) => self.has_rivals(outer),
            Some(Role::Sequence | Role::Union) => group.rows.len() > 1 || self.has_rivals(outer),
            Some(Role::Pool { .. }) | None => {
                picks_by_weight(row) && (group.rows.len() > 1 || group.out_of.is_some())
            }
        }
    }

    /// For an entry of Minecraft, all the entries that are drawn from its pool. Otherwise none.
    pub fn entries_beside(&self, id: RowId) -> Vec<RowId> {
        let Some(pool) = self.pool_of(id) else { return Vec::new() };
        (pool..self.all.len()).filter(|entry| self.pool_of(*entry) == Some(pool)).collect()
    }

    /// What follows the name in `text`: nothing, or a key. `None` if the text does not start with a name of this row.
    pub fn after_name<'t>(&self, id: RowId, text: &'t str) -> Option<&'t str> {
        let NamedRow { name, source, .. } = &self.all[id];
        let unnumbered = name.rsplit_once('#').map_or("", |(unnumbered, _)| unnumbered);
        let namespace = format!("{DEFAULT_NAMESPACE}:");
        let names = [name, unnumbered, source].into_iter().filter(|name| !name.is_empty());
        let mut rests = names
            .flat_map(|name| [name.to_owned(), name.replace(&namespace, "")])
            .filter_map(|name| text.strip_prefix(&name));
        rests.find_map(|rest| if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') })
    }

    fn group_of(&self, id: RowId) -> Option<RowId> {
        self.all[id].outer.filter(|_| self.all[id].is_in_group)
    }

    fn pool_of(&self, id: RowId) -> Option<RowId> {
        let outer = self.group_of(id)?;
        match self.all[outer].row.minecraft_rules()?.role {
            Role::Pool { .. } => Some(outer),
            Role::Plain => None,
            _ => self.pool_of(outer),
        }
    }

    fn add(&mut self, model: &'a Model, row: &'a Row, table: TableId, outer: Option<RowId>) {
        let source = match &row.source {
            Source::Item(item) => model.items.name(*item),
            Source::Table(table) => model.tables.name(*table),
            Source::Script(call) => &call.name,
            Source::Nothing => "nothing",
            Source::Rows(_) | Source::Properties | Source::Unknown(_) => "",
        };
        let table_name = model.tables.name(table);
        let name = match (&row.rules().id, row.name()) {
            (Some(id), _) => id.to_string(),
            _ if outer.is_none() => table_name.to_owned(),
            _ if !source.is_empty() => format!("{table_name}/{source}"),
            (None, Some(name)) if !name.is_empty() => format!("{table_name}/{}", name.replace(' ', "")),
            _ => format!("{table_name}/row"),
        };
        let id = self.all.len();
        self.all.push(NamedRow { row, name, source, table, outer, is_in_group: false });
        for (index, inner) in row.inner_rows().enumerate() {
            let inner_id = self.all.len();
            self.add(model, inner, table, Some(id));
            self.all[inner_id].is_in_group = index < row.children().len();
        }
    }

    fn number_equal_names(&mut self) {
        let mut by_name = BTreeMap::<String, Vec<RowId>>::new();
        for (id, named) in self.all.iter().enumerate() {
            by_name.entry(named.name.clone()).or_default().push(id);
        }
        for ids in by_name.values().filter(|ids| ids.len() > 1) {
            for (index, id) in ids.iter().enumerate() {
                self.all[*id].name += &format!("#{}", index + 1);
            }
        }
    }
}

fn picks_by_weight(row: &Row) -> bool {
    matches!(&row.source, Source::Rows(group) if matches!(group.mode, Mode::Weighted | Mode::Deck))
}
