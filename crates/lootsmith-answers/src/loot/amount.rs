//! A number that is often whole.

use serde::{Serialize, Serializer};

/// JSON shows a whole one without a decimal point, and an infinite one as `null`.
#[derive(Clone, Copy, Debug)]
pub struct Amount(pub f64);

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
