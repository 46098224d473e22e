//! A status that no item or script ever gives.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let given_by_items: BTreeSet<_> =
        pack.model.items.iter().flat_map(|(_, _, item)| [item.grants, item.while_held]).flatten().collect();
    for (id, name, status) in pack.model.statuses.iter() {
        if !given_by_items.contains(&id) && !pack.reach().grants.contains(&id) {
            let message = format!("nothing grants the status {}", quoted(name));
            let help = "name it in an item's \"grants\" or \"while_held\"; if the game grants it, add \"allow\": [\"ungranted-status\"]";
            found.push(Diagnostic::warning(Code::UngrantedStatus, status.origin, message).help(help));
        }
    }
}
