//! Every diagnostic code. The page that explains a code is `pages/NAME.md`.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::severity::Severity;

/// Writes the enum and its tables from one list, so that a code without a page does not compile.
macro_rules! codes {
    ($($severity:ident: [$($variant:ident = $name:literal,)*],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $($($variant,)*)*
        }

        impl Code {
            /// In the order of the manual.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The code as users see it and write it.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                }
            }

            /// The lowest severity that the code can have. If that is an error, the code cannot be allowed.
            pub fn lowest_severity(self) -> Severity {
                match self {
                    $($(Self::$variant => Severity::$severity,)*)*
                }
            }

            /// Markdown: what the fault is, why it matters, a bad example and a good one.
            pub fn page(self) -> &'static str {
                match self {
                    $($(Self::$variant => include_str!(concat!("../pages/", $name, ".md")),)*)*
                }
            }
        }
    };
}

codes! {
    Error: [
        Syntax = "syntax",
        Encoding = "encoding",
        DuplicateKey = "duplicate-key",
        UnknownKey = "unknown-key",
        MissingKey = "missing-key",
        WrongType = "wrong-type",
        UnknownChoice = "unknown-choice",
        OutOfRange = "out-of-range",
        ReversedRange = "reversed-range",
        Limit = "limit",
        NoData = "no-data",
        MissingDependency = "missing-dependency",
        UnlistedPack = "unlisted-pack",
        MissingSheet = "missing-sheet",
        InvalidId = "invalid-id",
        InvalidTime = "invalid-time",
        DuplicateId = "duplicate-id",
        UnknownItem = "unknown-item",
        UnknownTable = "unknown-table",
        UnknownStatus = "unknown-status",
        UnknownTag = "unknown-tag",
        UnknownFunction = "unknown-function",
        UnknownName = "unknown-name",
        EventWithoutTable = "event-without-table",
        RowSource = "row-source",
        MisplacedKey = "misplaced-key",
        MisplacedProperties = "misplaced-properties",
        InvalidWith = "invalid-with",
        ChanceWithoutWeight = "chance-without-weight",
        OverfullTable = "overfull-table",
        InvalidPity = "invalid-pity",
        MissingId = "missing-id",
        ConflictingState = "conflicting-state",
        UnmatchedSelector = "unmatched-selector",
        TableCycle = "table-cycle",
        ValueCycle = "value-cycle",
        PercentInFormula = "percent-in-formula",
        MisplacedDraw = "misplaced-draw",
        MisplacedAction = "misplaced-action",
        FormulaResult = "formula-result",
        WrongArguments = "wrong-arguments",
        TopLevelCode = "top-level-code",
        ScriptError = "script-error",
        FailedTest = "failed-test",
        ConflictingParameters = "conflicting-parameters",
        NotExportable = "not-exportable",
        InvalidParent = "invalid-parent",
    ],
    Warning: [
        IntegerDivision = "integer-division",
        CaretOperator = "caret-operator",
        OverriddenDefinition = "overridden-definition",
        StrayFile = "stray-file",
        AmbiguousCell = "ambiguous-cell",
        AmbiguousCard = "ambiguous-card",
        MisreadValue = "misread-value",
        FailingFormula = "failing-formula",
        LostAssignment = "lost-assignment",
        LostProperties = "lost-properties",
        DiscardedResult = "discarded-result",
        MisusedResult = "misused-result",
        ConstantComparison = "constant-comparison",
        IdleFallback = "idle-fallback",
        IdleProperties = "idle-properties",
        SimilarLabels = "similar-labels",
        IdleReplace = "idle-replace",
        SkippedSelector = "skipped-selector",
        UndeclaredEvent = "undeclared-event",
        ChancesLookExclusive = "chances-look-exclusive",
        ChanceBesideRolls = "chance-beside-rolls",
        RepeatedRow = "repeated-row",
        UnreachableRow = "unreachable-row",
        ClosedRow = "closed-row",
        StarvedPity = "starved-pity",
        EmptyTable = "empty-table",
        UnreachedTable = "unreached-table",
        UngrantedStatus = "ungranted-status",
        UnobtainableItem = "unobtainable-item",
        ShadowedRecipe = "shadowed-recipe",
        CraftingLoop = "crafting-loop",
        AttributeStacking = "attribute-stacking",
        TableOverflow = "table-overflow",
        VersionMismatch = "version-mismatch",
        IgnoredFunction = "ignored-function",
        MissingContext = "missing-context",
        MissingPack = "missing-pack",
        CrossedFilter = "crossed-filter",
        ContainerOverflow = "container-overflow",
        NotExported = "not-exported",
        SlowToLoad = "slow-to-load",
        IgnoredEdit = "ignored-edit",
        IgnoredDrop = "ignored-drop",
        MisreadPattern = "misread-pattern",
        ImpossibleRecipe = "impossible-recipe",
        UnusedAllow = "unused-allow",
    ],
    Advice: [
        IdStyle = "id-style",
        UnlistedSheet = "unlisted-sheet",
        ImplicitDefault = "implicit-default",
        RareItem = "rare-item",
        CheapRecipe = "cheap-recipe",
        UnusedItem = "unused-item",
        UnusedProperty = "unused-property",
        UnusedFunction = "unused-function",
        InheritedLoot = "inherited-loot",
        NoLootOnFire = "no-loot-on-fire",
        MissingBase = "missing-base",
    ],
}

impl Code {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|code| code.name())
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
