//! The predicates that describe an item, an entity, damage or a place.
//!
//! Each innermost value tests one input, which is named after the keys that lead to it. For the entity `attacker`,
//! `{"flags": {"is_on_fire": true}}` tests the input `attacker.on_fire`.

use lootsmith_core::model::minecraft::Predicate;
use lootsmith_source::json::{JsonValue, Kind, Member};

use super::logic::{all, any, equals};
use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::read::inputs::names::{TOOL, join, part_for_key};
use crate::read::reader::Reader;
use crate::read::references::IdSyntax;
use crate::versions::{V1_19, V1_20_5, V26_2};
use crate::vocabulary::numbers::RANGE_KEYS;
use crate::vocabulary::predicates::Subject;
use crate::vocabulary::{changes, registries};

impl Reader<'_> {
    /// `name` is the input's name, or the start of the names if `wanted` has keys of its own.
    pub(super) fn input_test(&mut self, subject: Subject, name: &str, wanted: JsonValue<'_>) -> Predicate {
        match wanted.kind() {
            Kind::True | Kind::False => equals(self.flag_test(name), wanted.kind() == Kind::True),
            Kind::Number => Predicate::Range {
                input: self.number_input(name),
                min: wanted.number(),
                max: wanted.number(),
            },
            Kind::Object if is_range(wanted) => self.range_test(name, wanted),
            // An empty predicate only asks whether the thing exists.
            Kind::Object if wanted.count() == 0 && may_be_absent(subject, name) => self.flag_test(name),
            Kind::Object => self.object_test(subject, name, wanted),
            _ if wanted.one_or_many().all(|value| value.str().is_some()) => self.text_test(name, wanted),
            _ => self.assumed_test(name, &format!("the test of {name}"), wanted.span()),
        }
    }

    fn range_test(&mut self, name: &str, range: JsonValue<'_>) -> Predicate {
        self.check_range_order(range);
        let input = self.number_input(name);
        let min = self.number(range.get("min"));
        let max = self.number(range.get("max"));
        Predicate::Range { input, min, max }
    }

    fn object_test(&mut self, subject: Subject, prefix: &str, object: JsonValue<'_>) -> Predicate {
        self.check_predicate_keys(subject, object);
        let mut tests = Vec::new();
        for member in object.members() {
            let key = short_id(member.name);
            let is_known = key.contains(['/', ':']) || subject.keys().is_none_or(|keys| keys.contains(&key));
            if !is_known || self.version.mismatch(key, subject.key_changes()).is_some() {
                continue;
            }
            // Inside `type_specific`, the type only says which keys follow.
            if key == "type" && subject != Subject::Entity && object.count() > 1 {
                continue;
            }
            self.check_shape(subject, object, &member);
            tests.push(self.key_test(subject, prefix, key, member.value));
        }
        all(tests)
    }

    fn check_shape(&mut self, subject: Subject, object: JsonValue<'_>, member: &Member<'_>) {
        let value = Some(member.value).filter(|value| value.kind() != Kind::Null);
        match (subject, short_id(member.name)) {
            (Subject::Other, _) => {}
            (Subject::EntityFlags, _) => {
                self.boolean(value);
            }
            (Subject::Item, "enchantments") | (Subject::Damage, "tags") => {
                self.list(value);
            }
            (Subject::Item, "items") if self.version.is_before(V1_20_5) => {
                self.list(value);
            }
            (Subject::Item, "predicates") => {
                for inner in member.value.members().filter(|inner| short_id(inner.name) == "enchantments") {
                    self.list(Some(inner.value));
                }
            }
            (Subject::Block, _) => {}
            (_, key) if Subject::under_key(key) != Subject::Other => {
                self.check_is_object(object, member.name)
            }
            _ => {}
        }
    }

    /// The game ignores a key that it does not know. But from 26.2 those of an entity are ids, which must exist.
    fn check_predicate_keys(&mut self, subject: Subject, object: JsonValue<'_>) {
        let Some(keys) = subject.keys() else { return };
        // Keys such as `type_specific/sheep` are not listed.
        let path_keys = object.members().map(|member| short_id(member.name)).filter(|key| key.contains('/'));
        let known: Vec<_> = keys.iter().copied().chain(path_keys).collect();
        self.check_keys(object, "this predicate", &known);
        self.check_key_versions(object, subject.key_changes());
        if subject == Subject::Entity && self.version.is_at_least(V26_2) {
            for member in object.members().filter(|member| !short_id(member.name).contains(':')) {
                let is_old = self.version.mismatch(short_id(member.name), subject.key_changes()).is_some();
                if !self.refuse_key(&member) && is_old {
                    self.check_version(short_id(member.name), subject.key_changes(), member.key.span());
                }
            }
        }
        if subject == Subject::Item {
            for member in object.entries("components").chain(object.entries("predicates")) {
                self.check_id(member.key, &registries::COMPONENTS);
            }
        }
    }

    fn key_test(&mut self, subject: Subject, prefix: &str, key: &str, wanted: JsonValue<'_>) -> Predicate {
        let name = join(prefix, part_for_key(key));
        let syntax = if key == "tag" { IdSyntax::TagsOnly } else { IdSyntax::IdsOrTags };
        if matches!(key, "biome" | "biomes") && !self.version.behaves_as_before(V1_19) {
            for biome in wanted.one_or_many() {
                self.check_id(biome, &registries::BIOMES);
            }
        }
        match (key, wanted.kind()) {
            // The table's own entity stands where the table is rolled.
            ("biome" | "biomes", _) if prefix == "location" => {
                self.input_test(Subject::Other, "biome", wanted)
            }
            ("type" | "entity_type", _) => self.id_test(&name, ResourceKind::EntityTag, wanted, syntax),
            ("item" | "items" | "tag", _) if subject == Subject::Item => {
                self.id_test(&name, ResourceKind::ItemTag, wanted, syntax)
            }
            ("block" | "blocks" | "tag", Kind::String | Kind::Array) => {
                self.id_test(prefix, ResourceKind::BlockTag, wanted, syntax)
            }
            ("nbt" | "custom_data", Kind::String) => self.nbt_test(&name, wanted),
            ("state", Kind::Object) => {
                let tests =
                    wanted.members().map(|state| self.state_test(&join(prefix, state.name), state.value));
                all(tests.collect())
            }
            ("enchantments", Kind::Array) => {
                let tests = wanted.elements().map(|enchantment| self.enchantment_test(prefix, enchantment));
                all(tests.collect())
            }
            ("tags", Kind::Array) if subject == Subject::Damage => {
                let tests = wanted.elements().filter_map(|tag| self.damage_tag_test(prefix, tag));
                all(tests.collect())
            }
            _ => self.input_test(Subject::under_key(key), &name, wanted),
        }
    }

    /// Passes if any of the named enchantments has a level in the range, and at least level 1.
    fn enchantment_test(&mut self, prefix: &str, wanted: JsonValue<'_>) -> Predicate {
        self.check_keys(wanted, "an enchantment predicate", &["enchantment", "enchantments", "levels"]);
        // A bare number is both ends of the range.
        let end = |key| wanted.get("levels").and_then(|levels| levels.get(key).unwrap_or(levels).number());
        let min = end("min").unwrap_or(1.0).max(1.0);
        let max = end("max");

        let mut ids = Vec::new();
        self.check_key_versions(wanted, changes::ENCHANTMENT_PREDICATE_KEYS);
        let current = |key| self.get_current(wanted, key, changes::ENCHANTMENT_PREDICATE_KEYS);
        for name in
            current("enchantment").or(current("enchantments")).into_iter().flat_map(JsonValue::one_or_many)
        {
            if let Some(name) = self.text(Some(name)) {
                self.check_enchantment(name);
                ids.push(name.text.to_owned());
            }
        }
        if ids.is_empty() {
            let usual = if prefix.starts_with(TOOL) { &["fortune", "silk_touch"][..] } else { &["looting"] };
            ids.extend(["any_enchantment"].iter().chain(usual).map(|id| (*id).to_owned()));
        }
        let mut tests = Vec::new();
        // A tag's own input says that the test passes, for when the tag's file is not given.
        if let Some(tag) = wanted.get("enchantments").filter(|_| ids[0].starts_with('#')) {
            tests.push(Predicate::Flag(self.enchantment_input(&ids[0])));
            ids =
                self.id_set(ResourceKind::EnchantmentTag, tag, IdSyntax::IdsOrTags).ids.into_iter().collect();
        }
        // The plain names are for what the killer or the player holds.
        let is_of_victim = self.notes.table_type == "entity" && !prefix.contains('.') && prefix != TOOL;
        for id in ids {
            let name = if is_of_victim { join(prefix, short_id(&id)) } else { id };
            tests.push(Predicate::Range { input: self.enchantment_input(&name), min: Some(min), max });
        }
        any(tests)
    }

    /// Reads `{"id": "minecraft:is_fire", "expected": true}`.
    fn damage_tag_test(&mut self, prefix: &str, tag: JsonValue<'_>) -> Option<Predicate> {
        let id = short_id(tag.text_of("id")?.trim_start_matches('#'));
        let has_tag = self.flag_test(&join(prefix, part_for_key(id)));
        let expected = tag.get("expected")?.bool()?;
        Some(equals(has_tag, expected))
    }
}

fn is_range(object: JsonValue<'_>) -> bool {
    object.count() > 0 && object.members().all(|member| RANGE_KEYS.contains(&member.name))
}

/// The entity of a loot context exists, but a vehicle or an effect may not.
fn may_be_absent(subject: Subject, name: &str) -> bool {
    let last_part = name.rsplit('.').next().unwrap_or(name);
    let is_always_there = matches!(last_part, "count" | "durability" | "distance" | "position" | "light");
    match subject {
        Subject::Entity => name.contains('.') || matches!(name, "vehicle" | "passenger" | "targeted_entity"),
        Subject::Other => name.contains('.') && !is_always_there,
        _ => false,
    }
}
