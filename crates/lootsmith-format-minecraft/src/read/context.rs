//! What a table asks about the world, as inputs. The same question gets the same input wherever it is asked.

use std::sync::Arc;

use lootsmith_core::Value;
use lootsmith_core::model::minecraft::Predicate;
use lootsmith_core::model::{Input, InputId, InputKind};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::{JsonValue, Kind as Json};

use super::Reader;
use super::conditions::{all, expect};
use super::keys::one_or_many;
use super::numbers::TOP_LEVEL;
use crate::layout::{Kind, full_id};
use crate::versions;

pub(super) const EXPLOSION_RADIUS: &str = "explosion_radius";
pub(super) const STRUCTURE_FOUND: &str = "structure_found";

/// Inputs that start as something other than false, 0 or "". Block states start as on a freshly placed block.
const TRUE_AT_FIRST: [&str; 3] = ["killed_by_player", "open_water", STRUCTURE_FOUND];
const TEXT_AT_FIRST: [(&str, &str); 7] = [
    ("minecraft:plains", "biome"),
    ("lower", "half"),
    ("head", "part"),
    ("bottom", "type"),
    ("white", "color"),
    ("0", "age level bites"),
    ("1", "layers candles pickles eggs flower_amount segment_amount"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Item,
    Entity,
    Damage,
    Location,
    Flags,
    Other,
}

impl Subject {
    fn keys(self) -> Option<&'static str> {
        Some(match self {
            Self::Item => {
                "item items tag count durability enchantments stored_enchantments potion nbt components predicates"
            }
            Self::Entity => {
                "type entity_type distance location stepping_on movement_affected_by effects nbt flags equipment player fishing_hook \
                 lightning_bolt type_specific vehicle passenger targeted_entity team catType slots movement periodic_tick components predicates entity_tags"
            }
            Self::Damage => {
                "tags source_entity direct_entity is_direct is_projectile is_explosion bypasses_armor bypasses_invulnerability bypasses_magic is_fire is_magic is_lightning"
            }
            Self::Location => {
                "biome biomes structure structures feature dimension position light block fluid smokey can_see_sky"
            }
            Self::Flags => {
                "is_on_fire is_sneaking is_sprinting is_swimming is_baby is_on_ground is_flying is_in_water is_fall_flying"
            }
            Self::Other => return None,
        })
    }

    fn of_key(key: &str) -> Self {
        match key {
            "vehicle" | "passenger" | "targeted_entity" | "source_entity" | "direct_entity" => Self::Entity,
            "location" | "stepping_on" | "movement_affected_by" => Self::Location,
            "mainhand" | "offhand" | "head" | "chest" | "legs" | "feet" | "body" => Self::Item,
            "flags" => Self::Flags,
            _ => Self::Other,
        }
    }
}

pub(super) fn entity_prefix(entity: &str) -> String {
    match entity {
        "this" => String::new(),
        "killer_player" => "attacking_player".to_owned(),
        _ => entity.replace("killer", "attacker"),
    }
}

fn join(prefix: &str, name: &str) -> String {
    if prefix.is_empty() || name.is_empty() { [prefix, name].concat() } else { format!("{prefix}.{name}") }
}

/// The name that a key adds to an input's, the same for each version's spelling of it.
fn segment(key: &str) -> &str {
    match key {
        "flags" | "components" | "predicates" | "equipment" | "fishing_hook" | "state" | "item" | "items"
        | "tag" | "blocks" | "fluids" => "",
        _ if key.starts_with("type_specific") => "",
        "type" | "entity_type" => "entity",
        "in_open_water" => "open_water",
        "biomes" => "biome",
        "structures" | "feature" => "structure",
        _ => key.rsplit('/').next().unwrap_or(key).trim_start_matches("is_"),
    }
}

impl Reader<'_> {
    /// These exist in every pack, so that a flag for one is never refused.
    pub(super) fn declare_inputs(&mut self) {
        self.model.inputs.insert("luck", Input::luck());
        ["fortune", "looting", "silk_touch"].into_iter().for_each(|name| _ = self.enchantment(name));
        let tool = self.input("tool", InputKind::String);
        self.model.inputs[tool].takes_items = true;
        self.input("biome", InputKind::String);
        ["killed_by_player", "open_water"].into_iter().for_each(|name| _ = self.flag_input(name));
        let radius = self.number_input(EXPLOSION_RADIUS);
        self.model.inputs[radius].min = Some(0.0);
    }

    fn input(&mut self, name: &str, kind: InputKind) -> InputId {
        let name = name.replace(['=', ' '], "_");
        let id = match self.model.inputs.find(&name) {
            Some(id) if self.model.inputs[id].kind == kind => id,
            Some(_) => return self.input(&format!("{name}_{}", format!("{kind:?}").to_lowercase()), kind),
            None => {
                let text = TEXT_AT_FIRST
                    .iter()
                    .find(|(_, names)| names.split(' ').any(|other| other == name))
                    .map(|(text, _)| Value::Text((*text).into()));
                let default = match kind {
                    InputKind::Bool => Value::Bool(TRUE_AT_FIRST.contains(&&*name)),
                    InputKind::Float if name == "size" => Value::Float(1.0),
                    _ => text.filter(|_| kind == InputKind::String).unwrap_or(kind.zero()),
                };
                self.model.inputs.insert(&name, Input::new(kind, default))
            }
        };
        self.notes.reads.insert(id);
        id
    }

    pub(super) fn flag_input(&mut self, name: &str) -> InputId {
        self.input(name, InputKind::Bool)
    }

    pub(super) fn number_input(&mut self, name: &str) -> InputId {
        self.input(name, InputKind::Float)
    }

    pub(super) fn score(&mut self, holder: &str, objective: &str) -> InputId {
        self.number_input(&join(&join("score", &entity_prefix(holder)), objective))
    }

    /// An enchantment's level. Silk Touch and tags of enchantments are only there or not.
    pub(super) fn enchantment(&mut self, id: &str) -> InputId {
        let name = id.trim_start_matches('#').trim_start_matches("minecraft:");
        if name == "silk_touch" || id.starts_with('#') {
            return self.flag_input(name);
        }
        let level = self.input(name, InputKind::Int);
        (self.model.inputs[level].min, self.model.inputs[level].max) = (Some(0.0), Some(TOP_LEVEL.into()));
        level
    }

    pub(super) fn enchantment_of(&mut self, node: JsonValue<'_>) -> InputId {
        node.get("enchantment").into_iter().for_each(|id| self.check_enchantment(id));
        let id = self.required_text(node, "enchantment").map_or("fortune", |(id, _)| id);
        self.enchantment(id)
    }

    pub(super) fn has_tool(&mut self, reader: Span) -> Predicate {
        self.notes.reads_tool.get_or_insert(reader);
        Predicate::HasTool
    }

    /// A predicate fails where its entity is missing. Without one the condition always passes.
    pub(super) fn exists(&mut self, entity: &str, predicate: Option<JsonValue<'_>>) -> Predicate {
        match (entity, predicate.map(JsonValue::count)) {
            ("attacking_player", Some(_)) => Predicate::Flag(self.flag_input("killed_by_player")),
            // Any further test has an input of its own, and setting that says that there is an attacker.
            ("attacker" | "direct_attacker", Some(0)) => {
                let flags = ["killed_by_player", entity].map(|name| Predicate::Flag(self.flag_input(name)));
                Predicate::Any(flags.map(Arc::new).into())
            }
            _ => all(Vec::new()),
        }
    }

    /// A table is only rolled for its own block, so the block is asked about only in a file that several share.
    pub(super) fn block_test(&mut self, node: JsonValue<'_>) -> Predicate {
        let states = node.entries("properties").chain(node.entries("state"));
        let mut terms: Vec<_> = states.map(|state| self.state_test(state.name, state.value)).collect();
        if let Some(blocks) = node.get("block").or(node.get("blocks")) {
            let file = &self.sources.text(node.span()).path;
            let is_own =
                |block: &str| file.ends_with(&format!("/{}.json", block.rsplit(':').next().unwrap_or(block)));
            if terms.is_empty() && !one_or_many(blocks).filter_map(JsonValue::str).any(is_own) {
                terms.push(self.one_of("block", Some(Kind::BlockTag), blocks, false));
            }
        }
        all(terms)
    }

    /// States are compared as text, or as numbers within a range.
    fn state_test(&mut self, name: &str, wanted: JsonValue<'_>) -> Predicate {
        let input = self.input(name, InputKind::String);
        let plain = |node: JsonValue<'_>| node.str().unwrap_or(node.raw()).to_owned();
        if wanted.is_object() {
            self.check_keys(wanted, "a range", &["min max"]);
            let [min, max] =
                ["min", "max"].map(|key| wanted.get(key).and_then(|end| plain(end).parse().ok()));
            let within = (0..=25)
                .filter(|state| (min.unwrap_or(0.0)..=max.unwrap_or(f64::MAX)).contains(&f64::from(*state)));
            self.model.inputs[input].tested.extend(within.map(|state: u8| state.to_string().into()));
            return Predicate::Range(input, min, max);
        }
        let text = plain(wanted);
        if matches!(&*text, "true" | "false") && self.model.inputs[input].default == Value::Text("".into()) {
            self.model.inputs[input].default = Value::Text("false".into());
        }
        self.model.inputs[input].tested.insert(text.as_str().into());
        Predicate::OneOf(input, vec![text.into()])
    }

    /// Each leaf of a predicate is a test of one input, named after the keys that lead to it.
    pub(super) fn question(&mut self, subject: Subject, name: &str, node: JsonValue<'_>) -> Predicate {
        let is_range = node.count() > 0
            && node.is_object()
            && node.members().all(|member| matches!(member.name, "min" | "max"));
        match node.kind() {
            Json::True | Json::False => {
                expect(Predicate::Flag(self.flag_input(name)), node.kind() == Json::True)
            }
            Json::Number => Predicate::Range(self.number_input(name), node.number(), node.number()),
            Json::Object if is_range => {
                self.check_order(node);
                Predicate::Range(
                    self.number_input(name),
                    self.figure(node.get("min")),
                    self.figure(node.get("max")),
                )
            }
            // The entity of a loot context exists, but a vehicle or an effect need not.
            Json::Object
                if node.count() == 0
                    && name.contains('.') | matches!(name, "vehicle" | "passenger" | "targeted_entity") =>
            {
                Predicate::Flag(self.flag_input(name))
            }
            Json::Object => {
                if subject == Subject::Item {
                    self.check_key_versions(node, versions::ITEM_PREDICATE);
                }
                if let Some(keys) =
                    subject.keys().filter(|_| node.members().all(|member| !member.name.contains('/')))
                {
                    self.check_keys(node, "this predicate", &[keys]);
                }
                all(node
                    .members()
                    .filter_map(|member| {
                        self.member_question(
                            subject,
                            name,
                            node,
                            member.name.trim_start_matches("minecraft:"),
                            member.value,
                        )
                    })
                    .collect())
            }
            _ if one_or_many(node).all(|value| value.str().is_some()) => self.one_of(name, None, node, false),
            _ => Predicate::Unknown(
                format!("the test of {name}, which is too intricate for an input").into(),
                node.span(),
            ),
        }
    }

    fn member_question(
        &mut self,
        subject: Subject,
        prefix: &str,
        parent: JsonValue<'_>,
        key: &str,
        value: JsonValue<'_>,
    ) -> Option<Predicate> {
        let name = join(prefix, segment(key));
        Some(match (key, value.kind()) {
            // Inside `type_specific`, the type only says which keys follow.
            ("type", _) if subject != Subject::Entity && parent.count() > 1 => return None,
            // The table's own entity stands where the table is rolled.
            ("biome" | "biomes", _) if prefix == "location" => self.question(Subject::Other, "biome", value),
            ("type" | "entity_type", _) => self.one_of(&name, Some(Kind::EntityTag), value, false),
            ("item" | "items" | "tag", _) if subject == Subject::Item => {
                self.one_of(&name, Some(Kind::ItemTag), value, key == "tag")
            }
            ("block" | "blocks" | "tag", Json::String | Json::Array) => {
                self.one_of(prefix, Some(Kind::BlockTag), value, key == "tag")
            }
            ("state", Json::Object) => all(value
                .members()
                .map(|state| self.state_test(&join(prefix, state.name), state.value))
                .collect()),
            ("enchantments", Json::Array) => {
                all(value.elements().map(|wanted| self.enchantment_test(wanted)).collect())
            }
            ("tags", Json::Array) if subject == Subject::Damage => {
                let tag = |tag: JsonValue<'_>| {
                    let id =
                        segment(tag.text_of("id")?.trim_start_matches('#').trim_start_matches("minecraft:"));
                    Some(expect(
                        Predicate::Flag(self.flag_input(&join(prefix, id))),
                        tag.get("expected")?.bool()?,
                    ))
                };
                all(value.elements().filter_map(tag).collect())
            }
            _ => self.question(Subject::of_key(key), &name, value),
        })
    }

    fn enchantment_test(&mut self, wanted: JsonValue<'_>) -> Predicate {
        self.check_keys(wanted, "an enchantment predicate", &["enchantment enchantments levels"]);
        let levels = wanted.get("levels");
        let [min, max] =
            ["min", "max"].map(|key| levels.and_then(|levels| levels.get(key).unwrap_or(levels).number()));
        let ids: Vec<_> = wanted
            .get("enchantment")
            .or(wanted.get("enchantments"))
            .into_iter()
            .flat_map(one_or_many)
            .inspect(|id| self.check_enchantment(*id))
            .filter_map(JsonValue::str)
            .collect();
        let ids = if ids.is_empty() { vec!["any_enchantment"] } else { ids };
        Predicate::Any(
            ids.into_iter()
                .map(|id| {
                    Arc::new(Predicate::Range(self.enchantment(id), Some(min.unwrap_or(1.0).max(1.0)), max))
                })
                .collect(),
        )
    }

    /// An id matches with or without `minecraft:`, and a tag also by its own name, as in `#minecraft:skeletons`.
    fn one_of(&mut self, name: &str, tags: Option<Kind>, node: JsonValue<'_>, is_tag: bool) -> Predicate {
        let input = self.input(name, InputKind::String);
        let written = one_or_many(node)
            .filter_map(JsonValue::str)
            .map(|text| if is_tag { format!("#{text}") } else { text.to_owned() });
        let (mut ids, mut doubt): (Vec<_>, _) = (written.collect(), None);
        if let Some(kind) = tags {
            let found = self.members(kind, node, is_tag);
            ids.extend(found.members);
            doubt = found.doubt;
        } else if let Some(tag) = ids.iter().find(|id| id.starts_with('#')) {
            doubt =
                Some(format!("the members of the tag {tag}; set {name}={tag} to say that it is one").into());
        }
        let spellings = ids.iter().flat_map(|id| {
            [
                id.clone(),
                id.replacen("minecraft:", "", 1),
                if id.starts_with('#') { id.clone() } else { full_id(id) },
            ]
        });
        let spellings: Vec<Arc<str>> = spellings.map(Arc::from).collect();
        self.model.inputs[input].tested.extend(spellings.iter().cloned());
        let listed = Predicate::OneOf(input, spellings);
        let Some(what) = doubt else { return listed };
        // An empty hand is in no tag, whatever else is.
        let something = expect(Predicate::OneOf(input, vec!["".into()]), false);
        Predicate::Any(vec![
            Arc::new(listed),
            Arc::new(all(vec![something, Predicate::Unknown(what, node.span())])),
        ])
    }
}
