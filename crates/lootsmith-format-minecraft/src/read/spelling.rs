//! Names that are known, but of another version, and names that are nearly known.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, closest, quoted};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::keys::words;
use crate::versions;
use crate::versions::Renames;

const ENCHANTMENTS: &str = "aqua_affinity bane_of_arthropods binding_curse blast_protection breach channeling \
    density depth_strider efficiency feather_falling fire_aspect fire_protection flame fortune frost_walker impaling \
    infinity knockback looting loyalty luck_of_the_sea lunge lure mending multishot piercing power \
    projectile_protection protection punch quick_charge respiration riptide sharpness silk_touch smite soul_speed \
    sweeping sweeping_edge swift_sneak thorns unbreaking vanishing_curse wind_burst";
const ENTITIES: &str = "this attacker direct_attacker attacking_player killer direct_killer killer_player \
    target_entity interacting_entity";
const TABLE_TYPES: &str = "advancement_entity advancement_location advancement_reward archaeology barter block \
    block_interact block_use chest command empty entity entity_interact equipment fishing generic gift selector \
    shearing vault";

impl Reader<'_> {
    pub(super) fn check_version(&mut self, name: &str, renames: &Renames, span: Span) {
        let Some((message, meant)) = self.resources.version.mismatch(name, renames) else { return };
        if self.resources.version.certain {
            let what = format!("what this game makes of \"{name}\", a name from another version");
            self.notes.doubts.push((what.into(), span));
        }
        let help = match meant {
            "" => "this version has no such name in this place".to_owned(),
            _ => format!("in this version it is \"{meant}\", whose keys may differ"),
        };
        self.diagnostics.push(Diagnostic::warning(Code::VersionMismatch, span, message).help(help));
    }

    /// A pack for several versions gives both spellings of a key, which is no fault.
    pub(super) fn check_key_versions(&mut self, node: JsonValue<'_>, renames: &Renames) {
        for member in node.members() {
            let mismatch = self.resources.version.mismatch(member.name, renames);
            if mismatch.is_some_and(|(_, meant)| node.get(meant).is_none()) {
                self.check_version(member.name, renames, member.key.span());
            }
        }
    }

    pub(super) fn check_enchantment(&mut self, id: JsonValue<'_>) {
        self.check_near_miss(id, "enchantment", ENCHANTMENTS);
    }

    pub(super) fn check_entity(&mut self, target: JsonValue<'_>) {
        self.check_near_miss(target, "entity of a loot context", ENTITIES);
        self.check_version(target.str().unwrap_or_default(), versions::ENTITIES, target.span());
    }

    pub(super) fn check_table_type(&mut self, kind: JsonValue<'_>) {
        self.check_near_miss(kind, "type of table", TABLE_TYPES);
    }

    /// Packs and newer games add to these lists, so only a near miss is reported.
    fn check_near_miss(&mut self, given: JsonValue<'_>, noun: &str, known: &str) {
        let name = given.str().unwrap_or_default().trim_start_matches("minecraft:");
        let known = words(known);
        if name.contains([':', '#']) || known.clone().any(|other| other == name) {
            return;
        }
        if let Some(meant) = closest(name, known) {
            let message = format!("Minecraft has no such {noun}: {}", quoted(name));
            self.notes.doubts.push((format!("what the game makes of {}", quoted(name)).into(), given.span()));
            self.diagnostics.push(
                Diagnostic::warning(Code::UnknownChoice, given.span(), message).help(Help::suggest(meant)),
            );
        }
    }
}
