//! Builds a scenario from texts such as `luck=5`.

use lootsmith_core::model::find;
use lootsmith_core::{Model, Scenario, Stack, Time};
use lootsmith_diagnostics::quoted;

use super::inputs::Setting;

/// A scenario in names. It belongs to no model, so it can be used again after a reload.
#[derive(Clone, Debug, Default)]
pub struct ScenarioOptions {
    /// Each is `NAME=VALUE`.
    pub settings: Vec<String>,
    /// A status that is listed twice has two stacks.
    pub statuses: Vec<String>,
    /// Each is `ITEM=N`.
    pub owned: Vec<String>,
    /// Each is `ID=N`.
    pub pity: Vec<String>,
    pub at: Option<Time>,
}

/// A scenario without the options that its model does not accept.
pub struct PartialScenario {
    pub scenario: Scenario,
    pub skipped: Vec<SkippedOption>,
}

pub struct SkippedOption {
    /// As it is written on the command line, such as `--set luck=5`.
    pub option: String,
    pub problem: String,
}

impl ScenarioOptions {
    /// Fails if the model does not accept every option.
    pub fn build(&self, model: &Model) -> Result<Scenario, String> {
        let mut partial = self.build_partial(model);
        match partial.skipped.pop() {
            Some(skipped) => Err(skipped.problem),
            None => Ok(partial.scenario),
        }
    }

    /// For a pack that may change while the options stay the same.
    pub fn build_partial(&self, model: &Model) -> PartialScenario {
        let scenario = Scenario { at: self.at, ..Scenario::new(model) };
        let mut partial = PartialScenario { scenario, skipped: Vec::new() };
        partial.apply(model, "--set", &self.settings, set_input);
        partial.apply(model, "--status", &self.statuses, grant_status);
        partial.apply(model, "--owned", &self.owned, give_items);
        partial.apply(model, "--pity", &self.pity, set_pity);
        partial
    }
}

impl PartialScenario {
    /// A sentence for each option that was skipped.
    pub fn notes(&self) -> Vec<String> {
        self.skipped
            .iter()
            .map(|skipped| format!("{} is left out: {}", skipped.option, skipped.problem))
            .collect()
    }

    fn apply(
        &mut self,
        model: &Model,
        flag: &str,
        texts: &[String],
        apply_one: fn(&mut Scenario, &Model, &str) -> Result<(), String>,
    ) {
        for text in texts {
            if let Err(problem) = apply_one(&mut self.scenario, model, text) {
                self.skipped.push(SkippedOption { option: format!("{flag} {text}"), problem });
            }
        }
    }
}

/// Sets an input from `NAME=VALUE`.
pub fn set_input(scenario: &mut Scenario, model: &Model, text: &str) -> Result<(), String> {
    let setting = Setting::parse(model, text)?;
    scenario.inputs.set(setting.input, setting.value);
    Ok(())
}

pub fn grant_status(scenario: &mut Scenario, model: &Model, name: &str) -> Result<(), String> {
    let status = find(&model.statuses, "status", name)?;
    scenario.grant(model, status);
    Ok(())
}

fn give_items(scenario: &mut Scenario, model: &Model, text: &str) -> Result<(), String> {
    let (name, count) = split_count(text, "--owned ITEM=N")?;
    let item = find(&model.items, "item", name)?;
    scenario.player.gain(model, Stack { item, count }, &mut Vec::new());
    Ok(())
}

fn set_pity(scenario: &mut Scenario, model: &Model, text: &str) -> Result<(), String> {
    let (name, failed_tries) = split_count(text, "--pity ID=N")?;
    let pity = find(&model.pities, "row with pity", full_pity_id(model, name))?;
    scenario.player.pity.insert(model.pities.name(pity).to_owned(), failed_tries);
    Ok(())
}

/// A pity's default id is `table/source`. The source alone is enough if only one id ends with it.
fn full_pity_id<'a>(model: &'a Model, name: &'a str) -> &'a str {
    if model.pities.find(name).is_some() {
        return name;
    }
    let suffix = format!("/{name}");
    let matching: Vec<_> = model.pities.names().filter(|id| id.ends_with(&suffix)).collect();
    match matching[..] {
        [id] => id,
        _ => name,
    }
}

/// Splits `NAME=N`. `usage` shows that form in the error.
fn split_count<'a>(text: &'a str, usage: &str) -> Result<(&'a str, u64), String> {
    if let Some((name, count)) = text.rsplit_once('=')
        && let Ok(count) = count.parse()
    {
        return Ok((name, count));
    }
    Err(format!("expected {usage} with a whole number of 0 or more, not {}", quoted(text)))
}
