//! The signature of each method in the release. The compiler does the checking.
//!
//! Methods with `impl Trait` in their signature are called in the other modules.

// The types are written out, since they are what is checked.
#![allow(clippy::type_complexity)]

use std::time::SystemTime;

use lootsmith::{
    Change, Diagnostic, Error, ErrorKind, Estimate, Event, Item, LivePack, Method, Odds, OddsQuery, Pack,
    Player, Roller, Severity,
};

type Changes = Result<Vec<Change>, Error>;

const _: fn(&Error) -> ErrorKind = Error::kind;
const _: fn(&Error) -> &[Diagnostic] = Error::diagnostics;

const _: [fn(&Diagnostic) -> &str; 3] = [Diagnostic::code, Diagnostic::message, Diagnostic::file];
const _: [fn(&Diagnostic) -> usize; 2] = [Diagnostic::line, Diagnostic::column];
const _: fn(&Diagnostic) -> Severity = Diagnostic::severity;
const _: fn(&Diagnostic) -> Option<&str> = Diagnostic::help;

const _: fn(&Pack) -> &str = Pack::version;
const _: fn(&Pack) -> Vec<Diagnostic> = Pack::diagnostics;
const _: for<'a> fn(&'a Pack, &str) -> Option<Item<'a>> = Pack::item;
const _: fn(&Pack, u64) -> Roller = Pack::roller;
const _: fn(&Pack, &str) -> OddsQuery = Pack::odds;

// The text of an item lives as long as its pack, and not only as long as the `Item`.
const _: [fn(&Item<'static>) -> &'static str; 2] = [Item::id, Item::name];
const _: [fn(&Item<'static>) -> Option<&'static str>; 3] = [Item::kind, Item::rarity, Item::extra];
const _: fn(&Item<'static>) -> Option<u64> = Item::max_stack;

const _: fn(&LivePack) -> Pack = LivePack::current;
const _: fn(&LivePack) -> Result<Pack, Error> = LivePack::reload;
const _: fn(&LivePack, u64) -> Roller = LivePack::roller;

const _: fn(&str) -> Player = Player::new;
const _: fn(&Player) -> &str = Player::name;
const _: [fn(&Player, &str) -> u64; 2] = [Player::owned, Player::pity];
const _: fn(&mut Player, &str, u64) = Player::set_pity;

const _: [fn(String) -> Change; 3] =
    [Change::StatusGranted, Change::StatusEnded, Change::AchievementUnlocked];

const _: fn(&mut Roller, SystemTime) = Roller::set_time;
const _: fn(&mut Roller, &str, &mut Player) -> Result<Event, Error> = Roller::roll;
const _: [fn(&mut Roller, &str, u64, &mut Player) -> Changes; 3] =
    [Roller::craft, Roller::give, Roller::take];
const _: fn(&mut Roller, &str, &mut Player) -> Changes = Roller::grant;
const _: fn(&mut Roller, &Player) -> Result<Vec<(String, u64)>, Error> = Roller::statuses;

const _: fn(&Event) -> f64 = Event::luck;
const _: fn(&Event) -> Vec<Change> = Event::changes;
const _: fn(&Event) -> &Pack = Event::pack;

const _: fn(OddsQuery, &str) -> OddsQuery = OddsQuery::status;
const _: fn(OddsQuery, &Player) -> OddsQuery = OddsQuery::player;
const _: fn(OddsQuery, SystemTime) -> OddsQuery = OddsQuery::at;
const _: fn(OddsQuery, u64) -> OddsQuery = OddsQuery::within;
const _: fn(OddsQuery) -> OddsQuery = OddsQuery::long_run;
const _: fn(&OddsQuery) -> Result<Estimate<Odds>, Error> = OddsQuery::compute;
const _: fn(&OddsQuery, &str) -> Result<Estimate<Vec<(u64, f64)>>, Error> = OddsQuery::counts;
const _: fn(&OddsQuery, &[&str]) -> Result<Estimate<f64>, Error> = OddsQuery::all_of;
const _: fn(&OddsQuery, &str, f64) -> Result<Estimate<Option<u64>>, Error> = OddsQuery::tries;

const _: fn(&Estimate<Odds>) -> Method = Estimate::method;
const _: fn(&Estimate<Odds>) -> f64 = Estimate::error;
const _: fn(&Estimate<Odds>) -> &[Diagnostic] = Estimate::failures;

const _: [fn(&Odds, &str) -> Result<f64, Error>; 2] = [Odds::chance, Odds::mean];
const _: [fn(&Odds) -> f64; 2] = [Odds::empty, Odds::failure];

#[cfg(feature = "world")]
const _: () = {
    use lootsmith::World;

    let _: fn(&World, &str) -> Result<Player, Error> = World::player;
    let _: fn(&mut World, &mut Roller, &str, &str) -> Result<(u64, Event), Error> = World::roll;
    let _: [fn(&mut World, &mut Roller, &str, u64, &str) -> Changes; 3] =
        [World::craft, World::give, World::take];
    let _: fn(&mut World, &mut Roller, &str, &str) -> Changes = World::grant;
};

/// A program may cast these enums to numbers, so a new variant goes at the end.
#[test]
fn each_variant_keeps_its_number() {
    let kinds = [
        ErrorKind::Io,
        ErrorKind::InvalidPack,
        ErrorKind::InvalidArgument,
        ErrorKind::Script,
        ErrorKind::Refused,
        ErrorKind::World,
        ErrorKind::TooLarge,
    ];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2, 3, 4, 5, 6]);
    let severities = [Severity::Error, Severity::Warning, Severity::Advice];
    assert_eq!(severities.map(|severity| severity as u8), [0, 1, 2]);
    let methods = [Method::Exact, Method::Bounded, Method::Sampled, Method::Partial];
    assert_eq!(methods.map(|method| method as u8), [0, 1, 2, 3]);
}
