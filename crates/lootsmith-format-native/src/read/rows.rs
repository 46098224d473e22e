//! One row, with the errors for keys that would give wrong odds in silence.

use std::sync::Arc;

use lootsmith_core::TableId;
use lootsmith_core::model::{Group, Mode, Number, Once, Pity, Row, Source, limits};
use lootsmith_diagnostics::{Code, Diagnostic, Related, Span};
use lootsmith_source::json::{JsonValue, Member};

use super::Reader;
use super::patches::Draft;
use super::sections::positive;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parent {
    /// The row is a table.
    None,
    Fallback,
    Group(Mode),
    /// The parent's mode is already reported as wrong.
    Unknown,
}

/// The keys that rules span several of.
#[derive(Default)]
struct Keys<'a> {
    sources: [Option<Member<'a>>; 4],
    mode: Option<Member<'a>>,
    out_of: Option<Member<'a>>,
    distinct: Option<Member<'a>>,
    weight: Option<Member<'a>>,
    luck_scale: Option<Member<'a>>,
    chance: Option<Member<'a>>,
    pity: Option<Member<'a>>,
    /// Whether a key is one that the schema does not know, and may be a slip for one that seems missing.
    has_unknown_key: bool,
}

impl Reader<'_> {
    /// `None` if the row is left out.
    pub(super) fn row(&mut self, draft: &Draft<'_>, parent: Parent, table: TableId) -> Option<Arc<Row>> {
        let mut row = Row::new(draft.node.span(), Source::Nothing);
        let mut keys = Keys::default();
        let absent =
            draft.members().any(|member| member.name == "optional" && member.value.bool() == Some(true))
                && (draft
                    .text_of("item")
                    .is_some_and(|item| item != "nothing" && self.model.items.find(item).is_none())
                    || draft.text_of("table").is_some_and(|table| self.model.tables.find(table).is_none()));
        if absent || !draft.node.is_object() {
            self.facts.incomplete.insert(table);
            return None;
        }
        let mut whole = true;
        for member in draft.members() {
            whole &= self.key(member, &mut row, &mut keys, parent).is_some();
        }
        if let Some(fallback) =
            draft.fallback.as_ref().and_then(|fallback| self.row(fallback, Parent::Fallback, table))
        {
            row.rules_mut().fallback = Some(fallback);
        }
        match self.source(draft, &keys, table) {
            Some(source) => row.source = source,
            None => whole = false,
        }
        if !whole {
            self.facts.faulty.insert(table);
        }
        self.check_placement(&keys, parent);
        if let Some((factor, origin)) = draft.scale {
            let scaled = if parent == Parent::Group(Mode::Weighted) {
                &mut row.weight
            } else {
                row.chance.get_or_insert(Number::fixed(origin, 1.0))
            };
            scaled.factor *= factor;
        }
        if draft.patched_by.is_some() {
            row.rules_mut().patched_by = draft.patched_by;
        }
        if row.rules().once.is_some() || row.rules().pity.is_some() {
            self.name_state(&mut row, &keys, table);
        }
        Some(Arc::new(row))
    }

    /// `None` if the key's value could not be read.
    fn key<'k>(
        &mut self,
        member: Member<'k>,
        row: &mut Row,
        keys: &mut Keys<'k>,
        parent: Parent,
    ) -> Option<()> {
        let (name, value) = (member.name, member.value);
        match name {
            "item" => keys.sources[0] = Some(member),
            "weight" => row.weight = self.number(keys.weight.insert(member).value, name)?,
            "count" => row.count = self.amount(value, name, limits::COUNT)?,
            "chance" => row.chance = Some(self.number(keys.chance.insert(member).value, name)?),
            "table" => keys.sources[1] = Some(member),
            "script" => keys.sources[2] = Some(member),
            "rows" => keys.sources[3] = Some(member),
            "mode" => keys.mode = Some(member),
            "out_of" => keys.out_of = Some(member),
            "distinct" => keys.distinct = Some(member).filter(|_| value.bool() != Some(false)),
            "rolls" => row.rolls = self.amount(value, name, limits::ROW_ROLLS)?,
            "luck_scale" => row.luck_scale = keys.luck_scale.insert(member).value.number()?,
            "require_luck" => row.rules_mut().require_luck = Some((value.number()?, member.span())),
            "when" => row.rules_mut().when = Some(self.test_formula(value)?),
            "once" => {
                row.rules_mut().once =
                    Some((if value.str()? == "event" { Once::Event } else { Once::Player }, member.span()))
            }
            "pity" => row.rules_mut().pity = Some(self.pity(*keys.pity.insert(member))?),
            "repeat_chance" => row.rules_mut().repeat_chance = Some(self.number(value, name)?),
            "hook" => row.rules_mut().hook = Some(self.call(value, name)?),
            "id" => {
                row.rules_mut().id = Some(value.str()?.into());
                self.check_id(value, "row");
            }
            "replace" if parent != Parent::None => {
                self.misplaced(member, "on an inner row", "put it on the table, or write a patch")
            }
            "allow" if parent != Parent::None => self.allowances.extend(lootsmith_format::allow::listed(
                value,
                lootsmith_format::allow::Scope::Definition(row.origin),
            )),
            "replace" | "allow" | "optional" | "fallback" | "comment" => {}
            _ => keys.has_unknown_key = true,
        }
        Some(())
    }

    fn source(&mut self, draft: &Draft<'_>, keys: &Keys<'_>, table: TableId) -> Option<Source> {
        let mut given = keys.sources.iter().flatten();
        let help = "a row has exactly one of \"item\", \"table\", \"script\" and \"rows\"";
        let Some(source) = given.next() else {
            if !keys.has_unknown_key {
                let is_item = draft.text_of("id").is_some_and(|id| self.model.items.find(id).is_some());
                let help =
                    if is_item { "to drop that item, write \"item\" in place of \"id\"" } else { help };
                self.report(
                    Diagnostic::error(Code::RowSource, draft.node.span(), "this row has no source")
                        .help(help),
                );
            }
            return None;
        };
        if let Some(second) = given.next() {
            let message = format!("this row has both \"{}\" and \"{}\"", source.name, second.name);
            self.report(Diagnostic::error(Code::RowSource, second.key.span(), message).help(help));
            return None;
        }
        if source.name == "rows" {
            return Some(Source::Rows(Box::new(self.group(draft, keys, table))));
        }
        for key in [keys.mode, keys.out_of, keys.distinct].into_iter().flatten() {
            self.misplaced(key, "without \"rows\"", "move it to the row that has the \"rows\"");
        }
        let (name, span) = (source.value.str()?, source.value.span());
        match source.name {
            "item" if name == "nothing" => Some(Source::Nothing),
            "item" => self.row_item(name, span).map(Source::Item),
            "table" => self.table(name, span).map(Source::Table),
            _ => self.call(source.value, "script").map(|call| Source::Script(Box::new(call))),
        }
    }

    fn group(&mut self, draft: &Draft<'_>, keys: &Keys<'_>, table: TableId) -> Group {
        let mode = match keys.mode.map(|mode| mode.value.str()) {
            None if keys.has_unknown_key => None,
            None | Some(Some("weighted")) => Some(Mode::Weighted),
            Some(Some("each")) => Some(Mode::Each),
            Some(Some("first")) => Some(Mode::First),
            Some(_) => None,
        };
        for key in [keys.out_of, keys.distinct]
            .into_iter()
            .flatten()
            .filter(|_| mode.is_some_and(|mode| mode != Mode::Weighted))
        {
            self.misplaced(
                key,
                "outside a weighted table",
                "remove it, or remove \"mode\" to choose by weight",
            );
        }
        let parent = mode.map_or(Parent::Unknown, Parent::Group);
        let first = self.diagnostics.len();
        let mut rows = Vec::with_capacity(draft.rows.len());
        rows.extend(draft.rows.iter().filter_map(|row| self.row(row, parent, table)));
        self.merge_mode_faults(first, draft, Code::ChanceWithoutWeight, |member| {
            (member.name == "chance").then(|| member.value.span())
        });
        self.merge_mode_faults(first, draft, Code::MisplacedKey, |member| {
            matches!(member.name, "weight" | "luck_scale").then(|| member.key.span())
        });
        let out_of = keys.out_of.and_then(|total| Some((total.value.number()?, total.span())));
        Group { mode: mode.unwrap_or_default(), rows, out_of, distinct: keys.distinct.is_some() }
    }

    /// A wrong or forgotten `mode` shows on every row, but is one fault. `place` finds the key that shows it.
    fn merge_mode_faults(
        &mut self,
        first: usize,
        group: &Draft<'_>,
        code: Code,
        place: fn(Member<'_>) -> Option<Span>,
    ) {
        if self.diagnostics.len() < first + 2 {
            return;
        }
        let own: std::collections::HashSet<Span> =
            group.rows.iter().flat_map(Draft::members).filter_map(place).collect();
        let shows = |diagnostic: &Diagnostic| diagnostic.code == code && own.contains(&diagnostic.span);
        let Some(kept) = self.diagnostics[first..].iter().position(shows).map(|at| first + at) else {
            return;
        };
        let repeats = self.diagnostics.extract_if(kept + 1.., |diagnostic| shows(diagnostic));
        let others: Vec<_> = repeats
            .map(|diagnostic| Related { span: diagnostic.span, label: "and here".to_owned() })
            .collect();
        self.diagnostics[kept].related.extend(others.into_iter().take(3));
    }

    fn check_placement(&mut self, keys: &Keys<'_>, parent: Parent) {
        let invalid_pity = |pity: Member<'_>, message: &str, help: &str| {
            Diagnostic::error(Code::InvalidPity, pity.key.span(), message).help(help)
        };
        match (parent, keys.pity, keys.chance) {
            (Parent::Unknown, ..) => return,
            (Parent::Group(Mode::Weighted), Some(pity), Some(_)) if keys.weight.is_some() => {
                self.report(invalid_pity(
                    pity,
                    "a row with pity in a weighted table cannot have \"chance\"",
                    "remove \"chance\": the row's share of the weight is its base chance",
                ));
            }
            (Parent::Group(Mode::Weighted), _, Some(chance))
                if keys.weight.is_none() && !keys.has_unknown_key =>
            {
                let message = "in a weighted table this chance only lets the row compete, with weight 1";
                let help = "to test each row on its own, add \"mode\": \"each\" beside \"rows\"; to keep both steps, add \"weight\"";
                self.report(
                    Diagnostic::error(Code::ChanceWithoutWeight, chance.value.span(), message).help(help),
                );
            }
            (Parent::Group(Mode::Weighted), ..) => {}
            (_, Some(pity), None) if !keys.has_unknown_key && keys.weight.is_none() => {
                self.report(invalid_pity(
                    pity,
                    "pity needs a \"chance\" to start from",
                    "add the row's base \"chance\"; 0 is allowed",
                ));
            }
            _ => {}
        }
        if let Some(key) = keys.weight.or(keys.luck_scale).filter(|_| parent != Parent::Group(Mode::Weighted))
        {
            let help = match parent {
                Parent::Group(_) => {
                    "use \"chance\" here, or remove the parent's \"mode\" to choose one row by weight"
                }
                _ => {
                    "a table or fallback competes with nothing; use \"chance\", or put the weight on the row that rolls it"
                }
            };
            self.misplaced(key, "outside a weighted table", help);
        }
    }

    fn misplaced(&mut self, key: Member<'_>, place: &str, help: &str) {
        self.report(
            Diagnostic::error(
                Code::MisplacedKey,
                key.key.span(),
                format!("\"{}\" does nothing {place}", key.name),
            )
            .help(help),
        );
    }

    fn pity(&mut self, member: Member<'_>) -> Option<Pity> {
        let node = Some(member.value).filter(|node| self.files.is_sound(node.span()))?;
        let (certain_at, ramp_from) =
            (node.get("certain_at").and_then(positive), node.get("ramp_from").and_then(positive));
        let ramp = node.get("ramp").and_then(JsonValue::number);
        let (code, message, help) = match (certain_at, ramp_from, ramp) {
            (None, _, None) => (
                Code::InvalidPity,
                "pity needs \"certain_at\" or \"ramp\"",
                "write {\"certain_at\": 50} for a guarantee on the 50th try",
            ),
            (_, Some(_), None) => (
                Code::InvalidPity,
                "\"ramp_from\" does nothing without \"ramp\"",
                "add \"ramp\": what each further try adds to the chance",
            ),
            (Some(certain), Some(from), _) if from > certain => (
                Code::ReversedRange,
                "the ramp starts after the row is already certain",
                "\"ramp_from\" must come before \"certain_at\"",
            ),
            _ => {
                return Some(Pity {
                    origin: member.span(),
                    certain_at,
                    ramp_from: ramp_from.unwrap_or(2),
                    ramp: ramp.unwrap_or(0.0),
                });
            }
        };
        self.report(Diagnostic::error(code, node.span(), message).help(help));
        None
    }

    /// The default id is the table and the source, so that it survives reordering.
    fn name_state(&mut self, row: &mut Row, keys: &Keys<'_>, table: TableId) {
        let source = keys.sources.iter().flatten().next();
        let default = source
            .and_then(|source| source.value.str())
            .map(|source| format!("{}/{source}", self.model.tables.name(table)));
        let rules = row.rules_mut();
        rules.state_id = rules.id.clone().or(default.map(Arc::from));
        match (&rules.state_id, rules.pity) {
            (Some(id), Some(pity)) => drop(self.model.pities.insert(id, pity)),
            (None, pity) if source.is_some_and(|source| source.name == "rows") && !keys.has_unknown_key => {
                let place = pity
                    .map(|pity| pity.origin)
                    .or(rules.once.map(|(_, origin)| origin))
                    .unwrap_or(row.origin);
                let diagnostic = Diagnostic::error(
                    Code::MissingId,
                    place,
                    "a group with pity or \"once\" needs an \"id\" to keep that state under",
                );
                self.report(diagnostic.help("add an \"id\" to this row, such as \"id\": \"rare\""));
            }
            _ => {}
        }
    }
}
