//! The pack as it is saved, and the answers to a served page.

use std::path::PathBuf;
use std::sync::Arc;

use lootsmith_core::analysis::diff::{Side, diff};
use lootsmith_core::model::find;
use lootsmith_core::odds::Effort;
use lootsmith_core::support::parallel::STACK_SIZE;
use lootsmith_core::{Model, Scenario};
use lootsmith_diagnostics::Code;
use lootsmith_load::{Loaded, ReadError, Watcher};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::guide::{Guide, findings};
use super::{combat, curves, observed, table};
use crate::flags::{ScenarioFlags, SeedFlag, setting};

pub const QUESTIONS: [&str; 10] =
    ["state", "table", "luck", "waits", "sources", "roll", "changes", "tests", "combat", "observed"];

pub struct Live {
    pub saves: watch::Receiver<Versions>,
    flags: ScenarioFlags,
    worlds: Vec<PathBuf>,
}

#[derive(Clone, Default)]
pub struct Versions {
    /// It differs after each load.
    pub revision: u64,
    /// The last without errors, and the one before it.
    good: Option<Arc<Loaded>>,
    previous: Option<Arc<Loaded>>,
    /// The findings that keep the last save from being in force.
    rejected: Option<Arc<Value>>,
}

impl Versions {
    fn take(&mut self, load: Result<Arc<Loaded>, ReadError>) {
        self.revision += 1;
        self.rejected = match load {
            Ok(pack) if pack.has_errors() => Some(findings(&pack, &pack.diagnostics)),
            Ok(pack) => {
                self.previous = self.good.replace(pack);
                None
            }
            Err(error) => {
                let finding = json!({"code": Code::NoData, "severity": "error", "message": error.to_string(), "place": "", "excerpt": []});
                Some(json!({"list": [finding], "omitted": 0}))
            }
        }
        .map(Arc::new);
    }
}

impl Live {
    pub fn follow(
        first: Arc<Loaded>,
        loads: Watcher,
        flags: ScenarioFlags,
        worlds: Vec<PathBuf>,
    ) -> std::io::Result<Self> {
        // A page that outlives its server must notice the next one.
        let mut versions = Versions { revision: rand::random_range(0..1 << 40), ..Versions::default() };
        versions.take(Ok(first));
        let (sender, saves) = watch::channel(versions);
        let follow = move || loads.for_each(|load| sender.send_modify(|versions| versions.take(load)));
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(follow)?;
        Ok(Self { saves, flags, worlds })
    }

    /// `query` may hold an `id`, and any number of `set` and `status`, which go on top of the flags.
    pub fn answer(
        &self,
        question: &str,
        query: &[(String, String)],
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Value, String> {
        let versions = self.saves.borrow().clone();
        let given = |wanted: &'static str| {
            query.iter().filter(move |(key, _)| key == wanted).map(|(_, value)| value.as_str())
        };
        if question == "state" {
            let (pack, notes) = versions.good.as_ref().map_or((None, Vec::new()), |pack| {
                let (scenario, notes) = self.flags.with_notes(&pack.model);
                (Some(Guide::new(pack, scenario).pack(!self.worlds.is_empty())), notes)
            });
            return Ok(
                json!({"notes": notes, "revision": versions.revision, "pack": pack, "rejected": versions.rejected}),
            );
        }
        let scenario = |model: &Model| -> Result<Scenario, String> {
            let mut scenario = self.flags.with_notes(model).0;
            given("set").try_for_each(|text| {
                setting(model, text).map(|(input, value)| scenario.inputs.set(input, value))
            })?;
            given("status").try_for_each(|name| {
                find(&model.statuses, "status", name).map(|status| scenario.grant(model, status))
            })?;
            Ok(scenario)
        };
        let pack = versions.good.as_ref().ok_or("no version of the pack has been without errors yet")?;
        let (model, guide, id) =
            (&pack.model, Guide::new(pack, scenario(&pack.model)?), given("id").next().unwrap_or_default());
        let table = || find(&model.tables, "table", id);
        Ok(match question {
            "table" => table::answer(&guide, table()?),
            "roll" => table::roll(&guide, table()?, SeedFlag { seed: None }.pick()),
            "luck" => curves::luck(&guide, table()?, is_wanted),
            "waits" => curves::waits(&guide, table()?),
            "sources" => guide.sources(find(&model.items, "item", id)?),
            "tests" => guide.tests(),
            "combat" => combat::answer(pack),
            "observed" => observed::answer(&self.worlds).map_err(|error| error.to_string())?,
            // The earlier version may not know these inputs, and then there is nothing to compare.
            _ => json!(versions.previous.as_ref().and_then(|old| {
                let old_scenario = scenario(&old.model).ok()?;
                let before = Side::new(old.calculator(), &old_scenario);
                Some(diff(before, Side::new(guide.pack.calculator(), &guide.scenario), Effort::Full))
            })),
        })
    }
}
