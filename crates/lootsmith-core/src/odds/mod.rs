//! Computes the odds of a table from the same plan that is rolled. Every answer says how it was found.
//!
//! # A worked example
//!
//! A chest rolls both of these rows:
//!
//! 1. One gem, with a chance of 1/2.
//! 2. A weighted group: two gems with weight 1, or one coin with weight 3.
//!
//! We could list the four ways in which the event can go. But such a list multiplies with every row and every
//! roll. So each row is reduced to two numbers for each item, and only those are combined:
//!
//! | | chance of a gem | mean of gems | chance of a coin |
//! |---|---|---|---|
//! | row 1 | 1/2 | 1/2 | 0 |
//! | row 2: *add* its choices, each times its chance | 1/4 | 1/4 × 2 = 1/2 | 3/4 |
//! | the chest: row 1, *then* row 2 | 1/2 + (1 − 1/2) × 1/4 = 5/8 | 1/2 + 1/2 = 1 | 3/4 |
//!
//! Two chests give no gem with a chance of (3/8)² = 9/64, so they give one with a chance of 55/64.
//!
//! ```
//! # use std::sync::Arc;
//! # use lootsmith_core::model::{Amount, Group, Item, Mode, Model, Number, Row, Source, Table};
//! # use lootsmith_core::odds::{Calculator, Horizon, Method, Question, Rate, Unanswerable};
//! # use lootsmith_core::plan::Scenario;
//! # let origin = Default::default();
//! # let mut model = Model::default();
//! # let gem = model.items.insert("gem", Item::default());
//! # let coin = model.items.insert("coin", Item::default());
//! # let group = |mode, rows: [Row; 2]| {
//! #     let group = Group { mode, rows: rows.map(Arc::new).to_vec(), ..Group::default() };
//! #     Row::new(origin, Source::Rows(Box::new(group)))
//! # };
//! # let mut one_gem = Row::new(origin, Source::Item(gem));
//! # one_gem.chance = Some(Number::fixed(origin, 0.5));
//! # let mut two_gems = Row::new(origin, Source::Item(gem));
//! # two_gems.count = Amount::Range(2, 2);
//! # let mut one_coin = Row::new(origin, Source::Item(coin));
//! # one_coin.weight = Number::fixed(origin, 3.0);
//! # let root = Arc::new(group(Mode::Each, [one_gem, group(Mode::Weighted, [two_gems, one_coin])]));
//! # let chest = model.tables.insert("chest", Table { origin, root, timed: Vec::new(), removed: Vec::new() });
//! let scenario = Scenario::new(&model);
//! let calculator = Calculator::new(Arc::new(model));
//! let question = Question::new(&calculator, chest, &scenario);
//!
//! let one_chest = question.odds()?;
//! assert_eq!(one_chest.method, Method::Exact);
//! assert_eq!(one_chest.value.rate(gem), Rate { chance: 5.0 / 8.0, mean: 1.0 });
//! assert_eq!(one_chest.value.rate(coin).chance, 3.0 / 4.0);
//!
//! let two_chests = question.over(Horizon::Within(2)).odds()?;
//! assert!((two_chests.value.rate(gem).chance - 55.0 / 64.0).abs() < 1e-15);
//! # Ok::<(), Unanswerable>(())
//! ```
//!
//! *Add* and *then* are `Measure::add` and `Measure::then`. The rest of this module applies them to harder rows.
//! A script becomes a list of its endings, each with its chance. Pity and `once` make later rolls depend on earlier
//! ones, so the numbers are kept apart for each value of that state. Many events in a row are a Markov chain.
//!
//! # The files, in reading order
//!
//! | Step | File | Job |
//! |---|---|---|
//! | Asking | `question`, `sought`, `answer`, `calculator` | What goes in and what comes out. |
//! | | `custom_items` | Asks about each named or custom Minecraft item of a table. |
//! | | `method` | Chooses between an exact, a bounded and a sampled answer. |
//! | | `allowance` | Divides the work of one command among its questions. |
//! | | `budget`, `attempt` | Limits the work of one attempt, and collects what it finds. |
//! | One event | `measure/` | The arithmetic. Start with `then` in `rates.rs`. |
//! | | `slots`, `detail`, `distribution` | What keeps outcomes apart, and how outcomes are summed. |
//! | | `sorter`, `followed` | Which stacks a pattern or a group counts, and the properties that this needs. |
//! | | `event/` | Goes through a plan, row by row. |
//! | | `enchanting/` | The enchantments that Minecraft's modifiers give. |
//! | | `gated` | The shares of weighted rows that also have a `chance`. |
//! | | `explore`, `script_cache` | Lists the endings of a script. |
//! | | `branches` | Offers those two to code that translates a plan. |
//! | Many events | `feedback`, `influence/`, `focus` | Finds which rows and which state can affect which items. |
//! | | `equal_rows` | Merges equal `once` rows and equal cards, so that they are counted and not listed. |
//! | | `equal_items` | Does the same for the pieces of a set that `gained` or `owned` protects. |
//! | | `chain/` | Builds a Markov chain from single events. |
//! | | `markov/` | Totals, waiting times and the long run of a chain. |
//! | Answering | `solve/` | Computes each kind of question from the parts above. |
//! | | `sample/` | Estimates an answer by rolling, if computing it is too much work. |
//! | | `until/` | How long a player needs for a goal. |
//! | | `caveats` | What an answer does not cover. |
//!
//! # Glossary
//!
//! `docs/glossary.md` has the terms that users see, such as event, row, gate and pity. The code also uses these:
//!
//! | Term | Meaning |
//! |---|---|
//! | plan, node | A table with its formulas evaluated for one set of inputs, and one row of it. |
//! | site | A place in a plan where a script, a hook or a formula that draws must run. |
//! | horizon | How many events a question is about: one, several, or the long run. |
//! | way | One sequence of draws, with all that follows from it. Ways are never listed one by one. |
//! | mass | The total probability of a set of ways. |
//! | hit | The part of the mass in which something happens at least once. A miss is the rest. |
//! | measure | The numbers that stand for a set of ways: its mass, and what the question needs. |
//! | slot | One number of state: a pity counter, the cards drawn from a row, or whether a row has been chosen. |
//! | touch | A node touches a slot if it may read or write it. |
//! | live | A slot is live if something that comes later reads it. |
//! | tracked | A slot is tracked if it can affect the answer. Other slots stay 0. |
//! | focus | The rows, the tracked state and the items that one computation looks at. |
//! | detail | What one computation measures, and which facts about the drops it records. |
//! | followed | A property is followed if the question tests it or a hook can see it. The others are left out. |
//! | category | The stacks that match one pattern, or that have one value of a property. |
//! | outcome | All the ways that end with the same live slots and the same record of drops. |
//! | distribution | The outcomes of part of an event, and the remainder. |
//! | remainder | The mass that has no outcome, because the event failed or the way is unexplored. |
//! | unexplored | Not followed to its end, to save work. This mass is the error of a bounded answer. |
//! | floor | The probability below which a way is left unexplored. It is usually 0. |
//! | share | The chance that one roll of a weighted group chooses a row. |
//! | state, move | In a Markov chain: a player between two events, and a way from one state to the next. |
//! | allowance | The most work that all the questions of one command may do. |
//! | budget | The most work that one attempt may do, counted in steps and not in time. |
//! | attempt | One try to compute an answer, with one strategy and its own budget. |

mod allowance;
mod answer;
mod attempt;

mod branches;
mod budget;
mod calculator;
pub mod caveats;
mod chain;
mod custom_items;
mod detail;
mod distribution;
mod enchanting;
mod equal_items;
mod equal_rows;
mod event;
mod explore;
mod feedback;
mod focus;
mod followed;
mod gated;
mod influence;
mod markov;
mod measure;
mod method;
mod question;
mod sample;
mod script_cache;
mod slots;
mod solve;
mod sorter;
mod sought;
pub mod until;

pub use crate::model::Horizon;
pub use allowance::Allowance;
pub use answer::{
    Answer, Answered, GroupRate, Method, Rate, Summary, Unanswerable, Variant, Wait, WaitInterval,
};
pub use branches::Branches;
pub use budget::Effort;
pub use calculator::Calculator;
pub use custom_items::CustomItem;
pub use explore::{Exploration, WeightedEnding};
pub use question::Question;
pub use sought::Sought;
