//! Reads one row.

use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::{Mode, Number, Once, Row, Source, limits};
use lootsmith_diagnostics::{Code, Diagnostic, Spanned};
use lootsmith_format::allow::{self, Scope};
use lootsmith_source::json::Member;

use super::Reader;
use super::drafts::{Draft, Scale};
use super::row_keys::{Parent, RowKeys};
use super::scripts::CallKind;

const ONE_SOURCE_HELP: &str = "a row has exactly one of \"item\", \"table\", \"script\" and \"rows\"";

impl Reader<'_> {
    /// `None` if the row is left out.
    pub(super) fn row(&mut self, draft: &Draft<'_>, parent: Parent, table: TableId) -> Option<Arc<Row>> {
        if self.is_optional_and_absent(draft) || !draft.json.is_object() {
            self.facts.incomplete.insert(table);
            return None;
        }
        let mut row = Row::new(draft.json.span(), Source::Nothing);
        let mut keys = RowKeys::default();
        for member in draft.members() {
            if self.read_key(member, &mut row, &mut keys, parent).is_none() {
                self.facts.faulty.insert(table);
            }
        }
        if let Some(fallback) = &draft.fallback
            && let Some(fallback) = self.row(fallback, Parent::Fallback, table)
        {
            row.rules_mut().fallback = Some(fallback);
        }
        if let Some(with) = &draft.with
            && let Some(with) = self.row(with, Parent::With, table)
        {
            row.rules_mut().with = Some(with);
        }
        if let Some(source) = self.source(draft, &keys, table) {
            row.source = source;
        } else {
            self.facts.faulty.insert(table);
        }
        self.check_placement(&keys, parent);
        if let Some(scale) = draft.scale {
            apply_scale(&mut row, scale, parent);
        }
        if parent == Parent::Group(Mode::Deck) {
            self.check_card_count(&row, draft.scale);
        }
        if draft.patched_by.is_some() {
            row.rules_mut().patched_by = draft.patched_by;
        }
        if row.rules().once.is_some() || row.rules().pity.is_some() {
            self.assign_state_id(&mut row, &keys, table);
        }
        Some(Arc::new(row))
    }

    fn is_optional_and_absent(&self, draft: &Draft<'_>) -> bool {
        let is_optional =
            draft.members().any(|member| member.name == "optional" && member.value.bool() == Some(true));
        let is_unknown_item = |item| item != "nothing" && self.model.items.find(item).is_none();
        let is_unknown_table = |table| self.model.tables.find(table).is_none();
        is_optional
            && (draft.text_of("item").is_some_and(is_unknown_item)
                || draft.text_of("table").is_some_and(is_unknown_table))
    }

    /// `None` if the key's value could not be read.
    fn read_key<'k>(
        &mut self,
        member: Member<'k>,
        row: &mut Row,
        keys: &mut RowKeys<'k>,
        parent: Parent,
    ) -> Option<()> {
        let name = member.name;
        let value = member.value;
        match name {
            "item" => keys.item = Some(member),
            "weight" => {
                keys.weight = Some(member);
                row.weight = self.number(value, name)?;
            }
            "count" => row.count = self.amount(value, name, limits::COUNT)?,
            "chance" => {
                keys.chance = Some(member);
                row.chance = Some(self.number(value, name)?);
            }
            "table" => keys.table = Some(member),
            "script" => keys.script = Some(member),
            "rows" => keys.rows = Some(member),
            "mode" => keys.mode = Some(member),
            "out_of" => keys.out_of = Some(member),
            "distinct" => keys.distinct = (value.bool() != Some(false)).then_some(member),
            "rolls" => row.rolls = self.amount(value, name, limits::ROW_ROLLS)?,
            "luck_scale" => {
                keys.luck_scale = Some(member);
                row.luck_scale = value.number()?;
            }
            "require_luck" => {
                row.require_luck = Some(Spanned { value: value.number()?, span: member.span() })
            }
            "when" => row.rules_mut().when = Some(self.when_formula(value)?),
            "once" => {
                let once = if value.str()? == "event" { Once::Event } else { Once::Player };
                row.rules_mut().once = Some(Spanned { value: once, span: member.span() });
            }
            "pity" => {
                keys.pity = Some(member);
                row.rules_mut().pity = Some(self.pity(member)?);
            }
            "repeat_chance" => row.rules_mut().repeat_chance = Some(self.number(value, name)?),
            "properties" => {
                keys.properties = Some(member);
                row.rules_mut().properties = self.assignments(value)?;
            }
            "hook" => row.rules_mut().hook = Some(self.call(value, CallKind::Hook)?),
            "id" => {
                row.rules_mut().id = Some(value.str()?.into());
                self.check_id(value);
            }
            "replace" if parent != Parent::None => {
                self.report_misplaced(member, "on an inner row", "put it on the table, or write a patch");
            }
            "minecraft" if parent != Parent::None || !row.origin.contains(member.span()) => {
                self.report_misplaced(member, "on an inner row or in a patch", "put it on the table");
            }
            "allow" if parent != Parent::None => {
                self.allowances.extend(allow::listed(value, Scope::Definition(row.origin)));
            }
            "replace" | "allow" | "minecraft" | "optional" | "fallback" | "with" | "comment" => {}
            _ => keys.has_unknown_key = true,
        }
        Some(())
    }

    fn source(&mut self, draft: &Draft<'_>, keys: &RowKeys<'_>, table: TableId) -> Option<Source> {
        let mut sources = keys.sources();
        let Some(source) = sources.next() else {
            if keys.has_unknown_key {
                return None;
            }
            if keys.properties.is_none() {
                self.report_missing_source(draft);
                return None;
            }
            self.report_group_keys(keys);
            return Some(Source::Properties);
        };
        if let Some(second) = sources.next() {
            let message = format!("this row has both \"{}\" and \"{}\"", source.name, second.name);
            self.report(Diagnostic::error(Code::RowSource, second.key.span(), message).help(ONE_SOURCE_HELP));
            return None;
        }
        if source.name == "rows" {
            return Some(Source::Rows(Box::new(self.group(draft, keys, table))));
        }
        self.report_group_keys(keys);
        let name = source.value.str()?;
        let span = source.value.span();
        match source.name {
            "item" if name == "nothing" => Some(Source::Nothing),
            "item" => self.row_item(name, span).map(Source::Item),
            "table" => self.table(name, span).map(Source::Table),
            _ => self.call(source.value, CallKind::Script).map(|call| Source::Script(Box::new(call))),
        }
    }

    fn report_group_keys(&mut self, keys: &RowKeys<'_>) {
        for &member in [&keys.mode, &keys.out_of, &keys.distinct].into_iter().flatten() {
            self.report_misplaced(member, "without \"rows\"", "move it to the row that has the \"rows\"");
        }
    }

    fn report_missing_source(&mut self, draft: &Draft<'_>) {
        let id_is_an_item = draft.text_of("id").is_some_and(|id| self.model.items.find(id).is_some());
        let help = if id_is_an_item {
            "to drop that item, write \"item\" in place of \"id\""
        } else if draft.with.is_some() {
            "add the \"item\" or \"table\" whose stacks get the properties"
        } else {
            ONE_SOURCE_HELP
        };
        self.report(
            Diagnostic::error(Code::RowSource, draft.json.span(), "this row has no source").help(help),
        );
    }
}

fn apply_scale(row: &mut Row, scale: Scale, parent: Parent) {
    if matches!(parent, Parent::Group(Mode::Weighted | Mode::Deck)) {
        row.weight.factor *= scale.factor;
    } else {
        row.chance.get_or_insert(Number::fixed(scale.origin, 1.0)).factor *= scale.factor;
    }
}
