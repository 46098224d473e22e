//! What the author of a loot member probably forgot. The game loads it all, and rolls other odds than were meant.

use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, closest, similar};

use super::{Children, Creatures, LOOT, LOOT_ON_FIRE, row};
use crate::database::{Object, ObjectId};

const MOST_RELATED: usize = 3;

impl Creatures<'_, '_> {
    pub(super) fn find_oversights(&mut self, member: ObjectId, children: &Children<'_>) {
        let database = self.database;
        for id in database
            .own_children(member)
            .filter(|id| self.context.is_in_mod(database.get(*id).origin()))
            .collect::<Vec<_>>()
        {
            if [LOOT, LOOT_ON_FIRE].contains(&database.get(id).name()) {
                self.check_inherited_rows(id);
            } else {
                self.context.diagnostics.extend(self.misplaced_rows(id, member));
            }
        }
        self.context.diagnostics.extend(self.nothing_on_fire(member, children));
    }

    fn misplaced_rows(&self, id: ObjectId, member: ObjectId) -> Option<Diagnostic> {
        let database = self.database;
        let object = database.get(id);
        let name = object.xml.get("Name")?;
        let is_row = |object: &Object<'_>| object.xml.get("Value").is_some_and(row::looks_like_a_row);
        if is_row(object) {
            let message = "this row is in no set, so it never drops, and the game logs nothing";
            let help = "put it in <ParameterSet Name=\"Loot\">";
            return Some(Diagnostic::warning(Code::MisplacedKey, name.span, message).help(help));
        }
        let meant = closest(name.text, [LOOT, LOOT_ON_FIRE]);
        if object.tag() != "ParameterSet"
            || !(meant.is_some() || database.own_children(id).any(|child| is_row(database.get(child))))
        {
            return None;
        }
        let message = format!(
            "the game rolls only the sets \"{LOOT}\" and \"{LOOT_ON_FIRE}\", so {} never drops",
            name.quoted()
        );
        let warning = Diagnostic::warning(Code::UnknownKey, name.span, message);
        let is_taken =
            |meant: &str| database.own_children(member).any(|sibling| database.get(sibling).name() == meant);
        Some(match meant {
            Some(meant) if is_taken(meant) => {
                warning.help(format!("move its rows into the set \"{meant}\", and use that set's GUID"))
            }
            Some(meant) if similar(name.text, meant) && database.has_base => {
                name.replace_with(meant, warning)
            }
            meant => warning.help(Help::suggest_or(meant, "use one of those names")),
        })
    }

    /// A row hides only the inherited row of the same name.
    fn check_inherited_rows(&mut self, id: ObjectId) {
        let database = self.database;
        let lineage = database.lineage(id);
        let children = database.children(&lineage);
        let mut inherited: Vec<_> =
            children.values().copied().filter(|row| database.get(*row).holder != id).collect();
        inherited.retain(|row| self.row(*row).is_some());
        if inherited.is_empty() {
            return;
        }
        let own_count = database.own_children(id).count();
        let names_of_parents = lineage.objects[1..].iter().flat_map(|parent| database.own_children(*parent));
        let replaces_a_row = names_of_parents
            .into_iter()
            .any(|row| database.get(children[database.get(row).name()]).holder == id);
        // A set that only adds rows probably means to keep the others.
        let severity = if own_count == 0 || replaces_a_row { Severity::Warning } else { Severity::Advice };
        let set = database.get(id);
        let reason = if own_count == 0 {
            "an empty set clears nothing"
        } else {
            "a row replaces only the one with the same Name"
        };
        let message =
            format!("{reason}, so this set also drops {}", plural(inherited.len(), "inherited row"));
        let mut diagnostic = Diagnostic::new(severity, Code::InheritedLoot, set.origin(), message);
        for row in inherited.iter().take(MOST_RELATED).map(|row| database.get(*row)) {
            diagnostic = diagnostic
                .related(row.xml.get("Value").map_or(row.origin(), |value| value.span), "inherited");
        }
        let name = lootsmith_diagnostics::quoted(database.get(inherited[0]).name());
        self.context.report(diagnostic.help(format!(
            "to silence a row, add one with its Name, such as {name}, and the Value \"AirBlock;0;0\""
        )));
    }

    /// An empty `LootOnFire` says that it is meant.
    fn nothing_on_fire(&self, member: ObjectId, children: &Children<'_>) -> Option<Diagnostic> {
        let database = self.database;
        let set = *children.get(LOOT).filter(|set| database.get(**set).holder == member)?;
        let first_new_row = database
            .own_children(set)
            .map(|row| database.get(row))
            .find(|row| self.context.is_in_mod(row.origin()))?;
        let on_fire = children.get(LOOT_ON_FIRE).map(|set| database.get(*set));
        if on_fire.is_some_and(|set| set.is_written_by_mod) {
            return None;
        }
        let origin = if self.context.is_in_mod(database.get(set).origin()) {
            database.get(set).origin()
        } else {
            first_new_row.origin()
        };
        let message =
            format!("a creature that burns rolls only \"{LOOT_ON_FIRE}\", so it drops none of the new rows");
        let help = format!(
            "add that set too; an empty <ParameterSet Name=\"{LOOT_ON_FIRE}\"> says that this is meant"
        );
        let help = if on_fire.is_some_and(|set| set.holder == member) {
            "add them to that set too, with its GUID; the set alone says that this is meant".to_owned()
        } else {
            help
        };
        Some(Diagnostic::advice(Code::NoLootOnFire, origin, message).help(help))
    }
}
