//! Every diagnostic code, with the page that explains it.

use lootsmith_source::Severity;

pub struct Rule {
    pub code: &'static str,
    /// The mildest that it can be. Only a rule that can be milder than an error can be allowed.
    pub severity: Severity,
    /// Markdown: what, why, a bad example and a good one.
    pub page: &'static str,
}

pub fn find(code: &str) -> Option<&'static Rule> {
    RULES.iter().find(|rule| rule.code == code)
}

macro_rules! rules {
    ($($severity:ident: [$($code:literal),* $(,)?]),* $(,)?) => {
        &[$($(Rule {
            code: $code,
            severity: Severity::$severity,
            page: include_str!(concat!("../pages/", $code, ".md")),
        }),*),*]
    };
}

pub const RULES: &[Rule] = rules! {
    Error: [
        "syntax",
        "encoding",
        "duplicate-key",
        "unknown-key",
        "missing-key",
        "wrong-type",
        "unknown-choice",
        "out-of-range",
        "reversed-range",
        "limit",
        "no-data",
        "missing-dependency",
        "invalid-id",
        "invalid-time",
        "duplicate-id",
        "unknown-item",
        "unknown-table",
        "unknown-status",
        "unknown-tag",
        "unknown-function",
        "unknown-name",
        "event-without-table",
        "row-source",
        "misplaced-key",
        "chance-without-weight",
        "overfull-table",
        "invalid-pity",
        "missing-id",
        "conflicting-state",
        "unmatched-selector",
        "table-cycle",
        "value-cycle",
        "percent-in-formula",
        "misplaced-draw",
        "misplaced-action",
        "formula-result",
        "wrong-arguments",
        "top-level-code",
        "script-error",
        "failed-test",
        "conflicting-parameters",
    ],
    Warning: [
        "integer-division",
        "caret-operator",
        "overridden-definition",
        "stray-file",
        "failing-formula",
        "lost-assignment",
        "discarded-result",
        "constant-comparison",
        "idle-fallback",
        "idle-replace",
        "undeclared-event",
        "chances-look-exclusive",
        "chance-beside-rolls",
        "repeated-row",
        "unreachable-row",
        "closed-row",
        "starved-pity",
        "empty-table",
        "unreached-table",
        "ungranted-status",
        "unobtainable-item",
        "shadowed-recipe",
        "crafting-loop",
        "attribute-stacking",
        "table-overflow",
        "version-mismatch",
        "ignored-function",
        "unused-allow",
    ],
    Advice: [
        "id-style",
        "implicit-default",
        "rare-item",
        "cheap-recipe",
        "unused-item",
        "unused-function",
    ],
};
