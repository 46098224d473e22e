//! The random functions. Each makes one choice among a finite number of outcomes, so that the odds can list them.

use std::fmt::Display;
use std::sync::Arc;

use lootsmith_core::dice::{BinomialChoice, Choice, RecentBinomials, Weights};
use lootsmith_core::model::limits;
use lootsmith_core::script::NoteKind;
use lootsmith_core::{Fault, describe_draw};
use lootsmith_diagnostics::wording::percent;
use lootsmith_diagnostics::{Code, Span};
use rhai::{Dynamic, Engine, NativeCallContext};

use crate::sandbox::arguments::{self, script_error};
use crate::sandbox::session::{self, FaultResult, RhaiResult, Session};

/// This keeps the sum of the weights finite.
const MAX_WEIGHT: f64 = 1e300;

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("chance", chance);
    engine.register_fn("between", between);
    let recent = RecentBinomials::default();
    engine.register_fn("binomial", move |call: NativeCallContext<'_>, trials: Dynamic, p: Dynamic| {
        binomial(call, trials, p, &recent)
    });
    engine.register_fn("pick", pick);
    engine.register_fn("weighted", weighted);
}

fn chance(call: NativeCallContext<'_>, p: Dynamic) -> RhaiResult<bool> {
    session::with(&call, |session, origin| {
        let p = arguments::number(&p, "chance", origin)?.clamp(0.0, 1.0);
        let passes = choose(session, Choice::Chance(p), origin)? == 0;
        add_to_trace(session, origin, &passes, || format!("chance({})", percent(p)));
        Ok(passes)
    })
}

fn between(call: NativeCallContext<'_>, min: Dynamic, max: Dynamic) -> RhaiResult<i64> {
    session::with(&call, |session, origin| {
        let min = arguments::whole_number(&min, "between", origin)?;
        let max = arguments::whole_number(&max, "between", origin)?;
        if min > max {
            let message = format!("between({min}, {max}) has its limits the wrong way round");
            return Err(Fault::new(Code::ReversedRange, origin, message).help("the smaller one comes first"));
        }
        let value = min + choose(session, Choice::Uniform(max.abs_diff(min) + 1), origin)? as i64;
        add_to_trace(session, origin, &value, || format!("between({min}, {max})"));
        Ok(value)
    })
}

fn binomial(
    call: NativeCallContext<'_>,
    trials: Dynamic,
    p: Dynamic,
    recent: &RecentBinomials,
) -> RhaiResult<i64> {
    session::with(&call, |session, origin| {
        let trials = arguments::count(&trials, "binomial", limits::BINOMIAL_TRIALS, origin)?;
        let p = arguments::number(&p, "binomial", origin)?.clamp(0.0, 1.0);
        let BinomialChoice { least, choice } = recent.get(trials, p);
        session.state.operations += Choice::operations_to_build(choice.outcomes());
        let successes = (least + choose(session, choice, origin)?) as i64;
        add_to_trace(session, origin, &successes, || format!("binomial({trials}, {})", percent(p)));
        Ok(successes)
    })
}

fn pick(call: NativeCallContext<'_>, options: Dynamic) -> RhaiResult<Dynamic> {
    session::with(&call, |session, origin| {
        let mut options = arguments::array(options, "pick", origin)?;
        let count = options.len();
        if count == 0 {
            return Err(script_error(origin, "pick was given an empty array").help("test is_empty() first"));
        }
        let index = choose(session, Choice::Uniform(count as u64), origin)?;
        let chosen = options.swap_remove(index as usize);
        add_to_trace(session, origin, &chosen, || format!("pick from {count}"));
        Ok(chosen)
    })
}

fn weighted(call: NativeCallContext<'_>, pairs: Dynamic) -> RhaiResult<Dynamic> {
    session::with(&call, |session, origin| {
        let mut options = Vec::new();
        let mut weights = Vec::new();
        for pair in arguments::array(pairs, "weighted", origin)? {
            let pair = pair.flatten().into_array().unwrap_or_default();
            let Ok([option, weight]) = <[Dynamic; 2]>::try_from(pair) else {
                return Err(script_error(origin, "each entry of weighted must be a pair")
                    .help("write weighted([[\"a\", 3], [\"b\", 1]])"));
            };
            options.push(option);
            weights.push(arguments::number(&weight, "weighted", origin)?.clamp(0.0, MAX_WEIGHT));
        }

        let count = options.len();
        session.state.operations += Choice::operations_to_build(count as u64);
        let Some(weights) = Weights::quick_to_build(weights) else {
            return Err(
                script_error(origin, "weighted was given no weight above 0").help("test for that case first")
            );
        };
        let index = choose(session, Choice::Weighted(Arc::new(weights)), origin)?;
        let chosen = options.swap_remove(index as usize);
        add_to_trace(session, origin, &chosen, || format!("weighted among {count}"));
        Ok(chosen)
    })
}

/// Returns the number of the outcome.
fn choose(session: &mut Session, choice: Choice, origin: Span) -> FaultResult<u64> {
    let outcome = session.state.choose(choice);
    outcome.map_err(|_| Fault::new(Code::MisplacedDraw, origin, "this formula may not draw"))
}

/// `describe_call` runs only if there is a trace.
fn add_to_trace(
    session: &mut Session,
    origin: Span,
    result: &impl Display,
    describe_call: impl FnOnce() -> String,
) {
    let draw = session.state.last_draw;
    session
        .state
        .note(origin, NoteKind::Draw, || format!("{}{}: {result}", describe_call(), describe_draw(draw)));
}
