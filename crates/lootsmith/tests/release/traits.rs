//! The traits that each type had in the release. The compiler does the checking.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};

use lootsmith::{
    Change, Diagnostic, Error, ErrorKind, Estimate, Event, Item, LivePack, Method, Odds, OddsQuery, Pack,
    Player, Roller, Severity, Value,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

macro_rules! implement {
    ([$($types:ty),*]: $($bounds:tt)*) => {
        const _: () = {
            const fn check<T: $($bounds)*>() {}
            $(check::<$types>();)*
        };
    };
}

implement!([Pack, LivePack, Event, OddsQuery, Odds, Estimate<Odds>]: Clone + Debug + Send + Sync + Unpin + 'static);
implement!([Roller]: Debug + Send + Sync + Unpin + 'static);
implement!([Item<'static>]: Copy + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
implement!([LivePack]: UnwindSafe + RefUnwindSafe);
implement!(
    [Error, ErrorKind, Diagnostic, Severity, Method, Estimate<f64>, Player, Change, Value]:
    Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
implement!([ErrorKind, Severity, Method]: Copy + Eq + Hash);
implement!([Error]: std::error::Error);
implement!([Diagnostic]: Display);
implement!([Player]: Eq + Serialize + DeserializeOwned);
implement!([Change]: Eq);
implement!([Estimate<Odds>]: Deref<Target = Odds>);
implement!([Value]: PartialEq + From<bool> + From<i32> + From<u32> + From<i64> + From<f32> + From<f64>);
implement!([Value]: From<String> + for<'a> From<&'a str>);

#[cfg(feature = "watch")]
implement!([lootsmith::Watch]: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
#[cfg(feature = "world")]
implement!([lootsmith::World]: Debug + Send + Unpin + 'static);
