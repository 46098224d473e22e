//! The functions that scripts read, draw and act with.

use std::sync::Arc;

use lootsmith_core::dice::{Choice, Weights};
use lootsmith_core::model::{Id, Registry, limits};
use lootsmith_core::script::{Action, Fact};
use lootsmith_core::{Fault, Stack, Value, drew};
use lootsmith_diagnostics::wording::{grouped, percent};
use lootsmith_diagnostics::{Code, Span, did_you_mean, quoted};
use rhai::{Array, Dynamic, Engine, ImmutableString, NativeCallContext, Position};

use crate::session;
use crate::session::{Called, Session};

type Checked<T> = Result<T, Box<Fault>>;
pub(crate) type Call<'a> = NativeCallContext<'a>;

/// The `ctx` of a script. What it reads is in the session.
#[derive(Clone, Copy)]
pub(crate) struct Context;

pub(crate) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<Context>("ctx");
    // Rhai falls back on the indexer for a property that has no getter.
    engine.register_indexer_get(|call: Call<'_>, _: &mut Context, name: ImmutableString| read(&call, &name));
    engine.register_fn("chance", chance).register_fn("between", between).register_fn("binomial", binomial);
    engine.register_fn("pick", pick).register_fn("weighted", weighted);
    engine
        .register_fn("drop", drop_stack)
        .register_fn("drop", |call: Call<'_>, item: Dynamic| drop_stack(call, item, 1_i64.into()));
    engine.register_fn("roll", roll).register_fn("grant", grant);
    engine.register_fn("owned", owned).register_fn("has_status", has_status);

    // The print callback is not told its place, so these note it on the way there.
    engine.register_fn("print", |call: Call<'_>, text: ImmutableString| printing(&call, text));
    engine.register_fn("print", |call: Call<'_>, value: i64| printing(&call, value.to_string().into()));
    engine.register_fn("print", |call: Call<'_>, value: f64| printing(&call, value.to_string().into()));
    engine.register_fn("print", |call: Call<'_>, value: bool| printing(&call, value.to_string().into()));
    engine.on_print(|text| print(text, Position::NONE));
    engine.on_debug(|text, _, position| print(text, position));
}

pub(crate) fn to_dynamic(value: Value) -> Dynamic {
    match value {
        Value::Bool(value) => value.into(),
        Value::Int(value) => value.into(),
        Value::Float(value) => value.into(),
        Value::Text(value) => (&*value).into(),
    }
}

fn read(call: &Call<'_>, name: &str) -> Called<Dynamic> {
    session::with(call, |session, origin| {
        let value = session.tape.read(name).unwrap_or_else(|| {
            let model = &session.tape.context.model;
            let names = model.inputs.names().chain(model.values.names()).chain(["event"]);
            let help = did_you_mean(name, names)
                .unwrap_or_else(|| "declare it under \"inputs\" or \"values\"".into());
            Err(Fault::new(Code::UnknownName, origin, format!("ctx has no {}", quoted(name))).help(help))
        });
        value.map(to_dynamic)
    })
}

fn chance(call: Call<'_>, p: Dynamic) -> Called<bool> {
    session::with(&call, |session, origin| {
        let p = number(&p, "chance", origin)?.clamp(0.0, 1.0);
        let passes = choose(session, Choice::Chance(p), origin)? == 0;
        Ok(note(session, origin, passes, || format!("chance({})", percent(p))))
    })
}

fn between(call: Call<'_>, min: Dynamic, max: Dynamic) -> Called<i64> {
    session::with(&call, |session, origin| {
        let (min, max) = (whole(&min, "between", origin)?, whole(&max, "between", origin)?);
        if min > max {
            let message = format!("between({min}, {max}) has its limits the wrong way round");
            return Err(Fault::new(Code::ReversedRange, origin, message).help("the smaller one comes first"));
        }
        let value = min + choose(session, Choice::Uniform(max.abs_diff(min) + 1), origin)? as i64;
        Ok(note(session, origin, value, || format!("between({min}, {max})")))
    })
}

fn binomial(call: Call<'_>, trials: Dynamic, p: Dynamic) -> Called<i64> {
    session::with(&call, |session, origin| {
        let trials = count(&trials, "binomial", limits::BINOMIAL_TRIALS, origin)?;
        let p = number(&p, "binomial", origin)?.clamp(0.0, 1.0);
        let (least, choice) = Choice::binomial(trials, p);
        session.tape.operations += choice.outcomes() / 4;
        let successes = (least + choose(session, choice, origin)?) as i64;
        Ok(note(session, origin, successes, || format!("binomial({trials}, {})", percent(p))))
    })
}

fn pick(call: Call<'_>, options: Dynamic) -> Called<Dynamic> {
    session::with(&call, |session, origin| {
        let mut options = array(options, "pick", origin)?;
        let count = options.len();
        if count == 0 {
            return Err(misuse(origin, "pick was given an empty array").help("test is_empty() first"));
        }
        let chosen = options.swap_remove(choose(session, Choice::Uniform(count as u64), origin)? as usize);
        Ok(note(session, origin, chosen, || format!("pick from {count}")))
    })
}

fn weighted(call: Call<'_>, pairs: Dynamic) -> Called<Dynamic> {
    session::with(&call, |session, origin| {
        let (mut options, mut weights) = (Vec::new(), Vec::new());
        for pair in array(pairs, "weighted", origin)? {
            let Ok([option, weight]) =
                <[Dynamic; 2]>::try_from(pair.flatten().into_array().unwrap_or_default())
            else {
                return Err(misuse(origin, "each entry of weighted must be a pair")
                    .help("write weighted([[\"a\", 3], [\"b\", 1]])"));
            };
            options.push(option);
            weights.push(number(&weight, "weighted", origin)?.clamp(0.0, 1e300));
        }
        session.tape.operations += weights.len() as u64 / 4;
        let weights = Weights::new(weights).ok_or_else(|| {
            misuse(origin, "weighted was given no weight above 0").help("test for that case first")
        })?;
        let count = options.len();
        let chosen =
            options.swap_remove(choose(session, Choice::Weighted(Arc::new(weights)), origin)? as usize);
        Ok(note(session, origin, chosen, || format!("weighted among {count}")))
    })
}

fn drop_stack(call: Call<'_>, item: Dynamic, amount: Dynamic) -> Called<()> {
    session::with(&call, |session, origin| {
        let stack = stack(&session.tape.context.model, &item, &amount, "drop", origin)?;
        session.tape.actions.extend(stack.map(|stack| (Action::Drop(stack), origin)));
        Ok(())
    })
}

/// `None` for `nothing` or a count of 0.
pub(crate) fn stack(
    model: &lootsmith_core::Model,
    item: &Dynamic,
    amount: &Dynamic,
    user: &str,
    origin: Span,
) -> Checked<Option<Stack>> {
    let count = count(amount, user, limits::COUNT, origin)?;
    if item.read_lock::<ImmutableString>().is_some_and(|name| *name == "nothing") {
        return Ok(None);
    }
    let item = find(&model.items, item, ("item", Code::UnknownItem), origin)?;
    Ok((count > 0).then_some(Stack { item, count }))
}

fn roll(call: Call<'_>, table: Dynamic) -> Called<()> {
    session::with(&call, |session, origin| {
        let table = find(&session.tape.context.model.tables, &table, ("table", Code::UnknownTable), origin)?;
        session.tape.actions.push((Action::Roll(table), origin));
        Ok(())
    })
}

fn grant(call: Call<'_>, status: Dynamic) -> Called<()> {
    session::with(&call, |session, origin| {
        let status =
            find(&session.tape.context.model.statuses, &status, ("status", Code::UnknownStatus), origin)?;
        session.tape.actions.push((Action::Grant(status), origin));
        Ok(())
    })
}

fn owned(call: Call<'_>, item: Dynamic) -> Called<i64> {
    session::with(&call, |session, origin| {
        let item = find(&session.tape.context.model.items, &item, ("item", Code::UnknownItem), origin)?;
        Ok(session.tape.ask(Fact::Owned(item)).try_into().unwrap_or(i64::MAX))
    })
}

fn has_status(call: Call<'_>, status: Dynamic) -> Called<bool> {
    session::with(&call, |session, origin| {
        let status =
            find(&session.tape.context.model.statuses, &status, ("status", Code::UnknownStatus), origin)?;
        Ok(session.tape.ask(Fact::HasStatus(status)) > 0)
    })
}

fn printing(call: &Call<'_>, text: ImmutableString) -> Called<ImmutableString> {
    session::with(call, |session, origin| {
        session.last_print = Some(origin);
        Ok(text)
    })
}

fn print(text: &str, position: Position) {
    // A script that is being stopped has nothing more to say.
    let _ = session::at(position, |session, origin| {
        session.tape.note(session.last_print.take().unwrap_or(origin), true, || format!("prints: {text}"));
        Ok(())
    });
}

fn choose(session: &mut Session, choice: Choice, origin: Span) -> Checked<u64> {
    session
        .tape
        .choose(choice)
        .map_err(|_| Fault::new(Code::MisplacedDraw, origin, "this formula may not draw"))
}

fn note<T: std::fmt::Display>(
    session: &mut Session,
    origin: Span,
    value: T,
    call: impl FnOnce() -> String,
) -> T {
    let draw = session.tape.last_draw;
    session.tape.note(origin, false, || format!("{}{}: {value}", call(), drew(draw)));
    value
}

fn misuse(origin: Span, message: impl Into<String>) -> Box<Fault> {
    Fault::new(Code::ScriptError, origin, message)
}

pub(crate) fn describe(value: &Dynamic) -> String {
    match value.type_name() {
        "string" => format!("the text {}", quoted(&value.to_string())),
        "array" => "an array".to_owned(),
        "map" => "a map".to_owned(),
        "()" => "nothing".to_owned(),
        "i64" | "f64" | "bool" => value.to_string(),
        _ => "a value of another type".to_owned(),
    }
}

fn number(value: &Dynamic, user: &str, origin: Span) -> Checked<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    number.ok().filter(|number| number.is_finite()).ok_or_else(|| {
        let help = if number.is_ok() {
            "look for a division by zero"
        } else {
            "write a number without quotes; 5% is 0.05"
        };
        misuse(origin, format!("{user} needs a number, not {}", describe(value))).help(help)
    })
}

fn whole(value: &Dynamic, user: &str, origin: Span) -> Checked<i64> {
    let number = number(value, user, origin)?;
    if number.abs() > 9e15 {
        return Err(Fault::new(Code::Limit, origin, format!("{value} is too large for {user}"))
            .help("cap it with min(…)"));
    }
    if (number - number.round()).abs() > 1e-9 {
        return Err(misuse(origin, format!("{user} needs a whole number, not {number}"))
            .help("wrap it in floor(…), ceiling(…) or round(…)"));
    }
    Ok(number.round() as i64)
}

fn count(value: &Dynamic, user: &str, most: u64, origin: Span) -> Checked<u64> {
    match u64::try_from(whole(value, user, origin)?) {
        Ok(count) if count <= most => Ok(count),
        Ok(_) => Err(Fault::new(
            Code::Limit,
            origin,
            format!("{user} takes at most {}, not {value}", grouped(most)),
        )
        .help("cap it with min(…)")),
        Err(_) => Err(misuse(origin, format!("{user} needs a count of 0 or more, not {value}"))
            .help("wrap it in max(0, …)")),
    }
}

fn array(value: Dynamic, user: &str, origin: Span) -> Checked<Array> {
    value.flatten().try_cast_result().map_err(|value| {
        misuse(origin, format!("{user} needs an array, not {}", describe(&value)))
            .help("write the options in [ ]")
    })
}

fn find<I: Id, T>(
    registry: &Registry<I, T>,
    name: &Dynamic,
    (noun, code): (&str, Code),
    origin: Span,
) -> Checked<I> {
    let Some(name) = name.read_lock::<ImmutableString>() else {
        return Err(misuse(origin, format!("expected the id of the {noun}, not {}", describe(name)))
            .help("write the id in double quotes"));
    };
    registry.find(&name).ok_or_else(|| {
        let help = did_you_mean(&name, registry.names().take(2000))
            .unwrap_or_else(|| format!("define that {noun}, or correct the id").into());
        Fault::new(code, origin, format!("no {noun} is called {}", quoted(&name))).help(help)
    })
}
