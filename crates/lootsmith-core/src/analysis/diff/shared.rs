//! Finds the edited tables that many others roll, so that a change in one of them can be told once.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use serde::Serialize;

use super::edit::{Edit, ReachedTable};
use super::is_only_for_properties;
use super::side::Side;
use crate::model::Reach;

/// A table counts as shared if more events than this roll it. For fewer, their own figures are worth the room.
const MOST_LISTED_EVENTS: usize = 4;

/// What to do with the tables that change only because a shared table does.
#[derive(Clone, Copy)]
pub enum Followers<'a> {
    Compared,
    /// They are only named, in [`super::Diff::shared`].
    Named {
        /// This table is compared anyway.
        except: Option<&'a str>,
    },
}

#[derive(Serialize)]
pub struct SharedEdit {
    pub table: String,
    /// The tables that roll it and have no other edit. They were not compared.
    pub followers: Vec<String>,
}

/// Takes the followers of shared tables out of the edit.
pub(super) fn remove_followers(
    edit: &mut Edit<'_>,
    sides: [Side<'_>; 2],
    except: Option<&str>,
) -> Vec<SharedEdit> {
    let model = sides[1].model;
    let only_follows = |table: &&ReachedTable<'_>| {
        table.is_edited && !edit.has_own_edit(table.name) && table.statuses.is_empty()
    };
    let mut followers_by_source = IndexMap::<&str, Vec<&str>>::new();
    for follower in edit.tables.iter().filter(only_follows) {
        let reached = Reach::of(model, model.tables.find(follower.name)).tables;
        let names = reached.into_iter().map(|table| model.tables.name(table));
        for source in names.filter(|name| edit.has_own_edit(name)) {
            followers_by_source.entry(source).or_default().push(follower.name);
        }
    }

    let events: BTreeSet<_> =
        model.entry_tables().into_iter().map(|table| model.tables.name(table)).collect();
    let mut kept: BTreeSet<_> = except.into_iter().collect();
    for (source, followers) in &followers_by_source {
        let is_shared = followers.iter().filter(|name| events.contains(*name)).count() > MOST_LISTED_EVENTS;
        // A table for `with` has no figures of its own.
        if !is_shared || is_only_for_properties(source, sides) {
            kept.extend(followers);
        }
    }

    let mut shared = Vec::new();
    let mut removed = BTreeSet::new();
    for (source, mut followers) in followers_by_source {
        followers.retain(|name| !kept.contains(name));
        removed.extend(followers.iter().copied());
        if !followers.is_empty() {
            let followers = followers.into_iter().map(str::to_owned).collect();
            shared.push(SharedEdit { table: source.to_owned(), followers });
        }
    }
    edit.tables.retain(|table| !removed.contains(table.name));
    shared
}
