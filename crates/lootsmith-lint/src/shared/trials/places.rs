//! Where each row is in its table, and the routes on which an event can get to it.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use lootsmith_core::analysis::input_points::InputValues;
use lootsmith_core::model::{Number, Row, Source};
use lootsmith_core::{Model, TableId, Time};

use super::budget::Budget;
use super::pieces::Owner;
use super::time_within;
use crate::pack::Pack;
use crate::shared::first_groups::is_first_group;

const MOST_ROUTES: usize = 16;
/// How many routes may be begun. Tables that share their subtables have exponentially many.
const MOST_PARTIAL_ROUTES: usize = 200;
/// How many of the rows that may win in place of a row are looked at.
const MOST_RIVALS: usize = 8;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub table: TableId,
    /// A time at which the table has the form with this row.
    at: Option<Time>,
    pub row: &'a Row,
    /// The index of the row around it, among the places of the table.
    parent: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Route<'a> {
    /// `None` for crafting.
    pub event: Option<TableId>,
    pub at: Option<Time>,
    /// From the row itself up to the root of the event.
    pub rows: Vec<&'a Row>,
}

pub struct Places<'a> {
    pack: &'a Pack<'a>,
    by_table: BTreeMap<TableId, Rc<[Place<'a>]>>,
    /// By table: the rows that roll it.
    links: BTreeMap<TableId, Rc<[Place<'a>]>>,
    events: Option<Vec<TableId>>,
}

impl<'a> Places<'a> {
    pub fn new(pack: &'a Pack<'a>) -> Self {
        Self { pack, by_table: BTreeMap::new(), links: BTreeMap::new(), events: None }
    }

    /// The rows of all the table's forms, parents first.
    pub fn in_table(&mut self, table: TableId) -> Rc<[Place<'a>]> {
        let definition = &self.pack.model.tables[table];
        let list = || {
            let mut places = Vec::new();
            add_places(Place { table, at: None, row: &definition.root, parent: None }, &mut places);
            for timed in &definition.timed {
                let at = Some(time_within(timed.period));
                add_places(Place { table, at, row: &timed.root, parent: None }, &mut places);
            }
            places.into()
        };
        self.by_table.entry(table).or_insert_with(list).clone()
    }

    /// The shortest first.
    pub fn routes_to(&mut self, owner: &Owner<'a>, budget: &mut Budget) -> Vec<Route<'a>> {
        let model = self.pack.model;
        match owner {
            Owner::Row(place) => self.routes_to_row(*place, budget),
            Owner::Recipe(_) => vec![Route::default()],
            Owner::Status(status) => {
                let all = self.events.get_or_insert_with(|| model.entry_tables());
                let events = model.statuses[*status].events.as_ref().unwrap_or(all);
                let route = |event: &TableId| Route { event: Some(*event), ..Route::default() };
                events.iter().take(MOST_ROUTES).map(route).collect()
            }
        }
    }

    fn routes_to_row(&mut self, place: Place<'a>, budget: &mut Budget) -> Vec<Route<'a>> {
        let declared = self.pack.model.events.as_deref().unwrap_or_default();
        let mut routes = Vec::new();
        let mut pending = VecDeque::from([self.extended(Route::default(), place)]);
        let mut room = MOST_PARTIAL_ROUTES;
        while routes.len() < MOST_ROUTES
            && let Some(route) = pending.pop_front()
            && let Some(table) = route.event
        {
            budget.spend(route.rows.len() as u64);
            let links = self.links_to(table, budget);
            for link in links.iter().take(room) {
                pending.push_back(self.extended(route.clone(), *link));
            }
            room = room.saturating_sub(links.len());
            if links.is_empty() || declared.contains(&table) {
                routes.push(route);
            }
        }
        routes
    }

    /// The route, continued from this place up to the root of its table.
    fn extended(&mut self, mut route: Route<'a>, place: Place<'a>) -> Route<'a> {
        let places = self.in_table(place.table);
        let upwards = std::iter::successors(Some(place), |place| Some(places[place.parent?]));
        route.rows.extend(upwards.map(|place| place.row));
        Route { event: Some(place.table), at: route.at.or(place.at), ..route }
    }

    fn links_to(&mut self, table: TableId, budget: &mut Budget) -> Rc<[Place<'a>]> {
        if let Some(links) = self.links.get(&table) {
            return links.clone();
        }
        let mut links = Vec::new();
        for parent in self.pack.table_graph().parents(table).into_iter().take(MOST_PARTIAL_ROUTES) {
            let places = self.in_table(parent);
            budget.spend_for_all(places.len() as u64);
            links.extend(places.iter().filter(|place| place.row.rolled_tables().any(|to| to == table)));
        }
        self.links.entry(table).or_insert(links.into()).clone()
    }
}

impl Route<'_> {
    /// Whether a row on it has pity, and may have no chance without that.
    pub fn may_need_pity(&self) -> bool {
        let may_be_zero = |number: &Number| number.literal().is_none_or(|literal| literal == 0.0);
        let mut with_pity = self.rows.iter().filter(|row| row.rules().pity.is_some());
        with_pity.any(|row| may_be_zero(&row.weight) || row.chance.as_ref().is_some_and(may_be_zero))
    }

    /// The values of the inputs that decide whether an event takes this route.
    pub fn gate_values(&self, model: &Model) -> InputValues {
        let mut values = InputValues::default();
        for row in &self.rows {
            values.add_gates(model, row);
            // Its `properties` and `with` are used only if one of these rows gives a stack.
            if row.gives_properties() {
                for source in rows_of_source(model, row).take(MOST_RIVALS) {
                    values.add_gates(model, source);
                }
            }
        }
        for pair in self.rows.windows(2) {
            let (row, outer) = (pair[0], pair[1]);
            for rival in rivals(row, outer).take(MOST_RIVALS) {
                values.add_gates(model, rival);
            }
            if let Source::Script(call) = &outer.source {
                values.add_code(model, &call.effects);
            }
        }
        values
    }
}

/// The rows that must fail for `row` to get its turn in `outer`.
fn rivals<'a>(row: &'a Row, outer: &'a Row) -> impl Iterator<Item = &'a Row> {
    let is_fallback = outer.rules().fallback.as_deref().is_some_and(|fallback| std::ptr::eq(fallback, row));
    let rows = if is_fallback || is_first_group(outer) { outer.children() } else { &[] };
    rows.iter().map(AsRef::as_ref).take_while(move |earlier| !std::ptr::eq(*earlier, row))
}

/// The row's children, or the root of the table that it rolls and the children of that.
fn rows_of_source<'a>(model: &'a Model, row: &'a Row) -> impl Iterator<Item = &'a Row> {
    let group: &Row = if let Source::Table(table) = row.source { &model.tables[table].root } else { row };
    std::iter::once(group).chain(group.children().iter().map(AsRef::as_ref))
}

fn add_places<'a>(place: Place<'a>, places: &mut Vec<Place<'a>>) {
    let parent = Some(places.len());
    places.push(place);
    for row in place.row.inner_rows() {
        add_places(Place { row, parent, ..place }, places);
    }
}
