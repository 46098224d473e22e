//! What a player sets out to get.

use std::fmt;

use lootsmith_diagnostics::quoted;
use lootsmith_diagnostics::wording::grouped;

use super::Model;
use super::pattern::Pattern;
use crate::support::numbers::parse_count;

/// The stacks of an item are told apart by every combination of such needs.
const MOST_TESTS_OF_ONE_ITEM: usize = 8;
/// Beyond this, a list of needs is surely a mistake, such as `--each '*'` in a large game.
const MOST_NEEDS: usize = 2000;

/// A player must have all the needs at the same time. One item serves only one of them.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    needs: Vec<Need>,
    /// As they were asked for, such as `500 coin` or `each of #set`.
    parts: Vec<String>,
}

/// This many items that match a pattern.
#[derive(Clone, Debug)]
pub struct Need {
    pub pattern: Pattern,
    pub count: u64,
}

/// Whether a part of a goal asks for any items that match, or for each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Any,
    Each,
}

impl Goal {
    /// Splits `PATTERN=N` into its pattern and its count. Without `=N`, the count is 1.
    pub fn split_count(text: &str) -> Result<(&str, u64), String> {
        let after_tests = text.rfind(']').map_or(0, |bracket| bracket + 1);
        // An open bracket is a fault of the pattern, which is reported when that is read.
        let Some(offset) = text[after_tests..].find('=').filter(|_| !text[after_tests..].contains('['))
        else {
            return Ok((text, 1));
        };
        let (pattern, count) = text.split_at(after_tests + offset);
        match parse_count(count[1..].trim()) {
            Ok(count) => Ok((pattern.trim_end(), count)),
            Err(problem) => Err(format!("after the \"=\" in {}, {problem}", quoted(text))),
        }
    }

    /// Adds a part that is written as `PATTERN` or `PATTERN=N`. The error is a message for the user.
    pub fn add_text(&mut self, model: &Model, quantifier: Quantifier, text: &str) -> Result<(), String> {
        let (pattern, count) = Self::split_count(text)?;
        let pattern = Pattern::parse(model, pattern).map_err(|error| error.to_string())?;
        self.add(model, quantifier, Need { pattern, count })
    }

    /// The error is a message for the user.
    pub fn add(&mut self, model: &Model, quantifier: Quantifier, need: Need) -> Result<(), String> {
        let Need { pattern, count } = &need;
        if pattern.items().next().is_none() {
            return Err(format!("no item matches {}", quoted(&pattern.to_string())));
        }
        let amount = if *count == 1 { String::new() } else { format!("{} ", grouped(*count)) };
        match quantifier {
            Quantifier::Any => {
                self.parts.push(format!("{amount}{pattern}"));
                self.needs.push(need.clone());
            }
            Quantifier::Each => {
                self.parts.push(format!("{amount}each of {pattern}"));
                for item in pattern.items().take(MOST_NEEDS + 1) {
                    self.needs.push(Need { pattern: pattern.for_item(model, item), count: *count });
                }
            }
        }
        self.check_size(model, pattern)
    }

    pub fn needs(&self) -> &[Need] {
        &self.needs
    }

    fn check_size(&self, model: &Model, added: &Pattern) -> Result<(), String> {
        if self.needs.len() > MOST_NEEDS {
            return Err(format!(
                "a goal may ask for at most {} different things",
                grouped(MOST_NEEDS as u64)
            ));
        }
        let with_tests: Vec<_> = self.needs.iter().filter(|need| !need.pattern.tests().is_empty()).collect();
        for item in added.items() {
            if with_tests.iter().filter(|need| need.pattern.may_match(item)).count() > MOST_TESTS_OF_ONE_ITEM
            {
                let name = quoted(model.items.name(item));
                return Err(format!(
                    "at most {MOST_TESTS_OF_ONE_ITEM} parts of a goal may test the properties of {name}"
                ));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.parts.join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_equals_sign_after_the_tests_starts_a_count() {
        assert_eq!(Goal::split_count("coin=1,000"), Ok(("coin", 1000)));
        assert_eq!(Goal::split_count("*[damage>=14]"), Ok(("*[damage>=14]", 1)));
        assert_eq!(Goal::split_count("*[name=\"a]=2\"] = 3"), Ok(("*[name=\"a]=2\"]", 3)));
        assert!(Goal::split_count("coin=0").is_err());
    }
}
