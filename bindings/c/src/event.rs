//! What a roller reports.

use std::ffi::c_char;
use std::ptr::null;

use crate::drops::Drops;
use crate::memory::Arena;

/// What a call of a roller did. Its lists belong to the roller, and are valid until you use or free that again.
#[repr(C)]
pub struct Event {
    /// One for each item, without properties, in the order in which they first dropped.
    /// The text of each `item` here keeps its address until the roller is freed.
    pub drops: *const Stack,
    pub drop_count: usize,
    /// The same drops, stack by stack and with their properties. If no stack has one, this is the same list.
    pub stacks: *const Stack,
    pub stack_count: usize,
    /// What else happened to the player.
    pub changes: *const Change,
    pub change_count: usize,
    /// Only `lootsmith_roller_trace` gives it.
    pub trace: *const TraceLine,
    pub trace_count: usize,
    /// The luck that the event used, including that of statuses.
    pub luck: f64,
}

#[repr(C)]
pub struct Stack {
    pub item: *const c_char,
    pub count: u64,
    /// In the order of their declaration.
    pub properties: *const Property,
    pub property_count: usize,
}

/// The field that `type` names has its value. `as_float` is also set for an integer.
#[repr(C)]
pub struct Property {
    pub name: *const c_char,
    pub r#type: PropertyType,
    pub as_bool: bool,
    pub as_int: i64,
    pub as_float: f64,
    pub as_text: *const c_char,
}

#[repr(C)]
pub enum PropertyType {
    Bool,
    Int,
    Float,
    Text,
}

#[repr(C)]
pub struct Change {
    pub kind: ChangeKind,
    /// Of the status or the achievement.
    pub id: *const c_char,
}

#[repr(C)]
pub enum ChangeKind {
    StatusGranted,
    StatusEnded,
    AchievementUnlocked,
}

/// One step of an event.
#[repr(C)]
pub struct TraceLine {
    /// How many tables and rows the step is inside.
    pub depth: usize,
    /// Such as `draw` or `drop`.
    pub kind: *const c_char,
    pub text: *const c_char,
    /// NULL if the step has no place in the pack.
    pub file: *const c_char,
    pub line: usize,
}

impl Event {
    pub const fn empty() -> Self {
        Self {
            drops: null(),
            drop_count: 0,
            stacks: null(),
            stack_count: 0,
            changes: null(),
            change_count: 0,
            trace: null(),
            trace_count: 0,
            luck: 0.0,
        }
    }

    #[inline(always)]
    pub fn set_result(&mut self, event: &lootsmith::Event, drops: &mut Drops, arena: &Arena) {
        let drops = drops.of(event);
        self.drops = drops.as_ptr();
        self.drop_count = drops.len();
        self.stacks = drops.as_ptr();
        self.stack_count = drops.len();
        self.luck = event.luck();
        if event.has_properties() {
            self.set_stacks(event, arena);
        }
        let changes = event.changes();
        if !changes.is_empty() {
            self.set_changes(&changes, arena);
        }
    }

    #[inline(never)]
    fn set_stacks(&mut self, event: &lootsmith::Event, arena: &Arena) {
        let stacks = arena.list(event.stacks().map(|stack| Stack::new(&stack, arena)));
        self.stacks = stacks.as_ptr();
        self.stack_count = stacks.len();
    }

    #[inline(never)]
    pub fn set_changes(&mut self, changes: &[lootsmith::Change], arena: &Arena) {
        let changes = arena.list(changes.iter().filter_map(|change| Change::new(change, arena)));
        self.changes = changes.as_ptr();
        self.change_count = changes.len();
    }

    pub fn set_trace(&mut self, lines: &[lootsmith::TraceLine], arena: &Arena) {
        let lines = arena.list(lines.iter().map(|line| TraceLine::new(line, arena)));
        self.trace = lines.as_ptr();
        self.trace_count = lines.len();
    }
}

impl Stack {
    fn new(stack: &lootsmith::Stack<'_>, arena: &Arena) -> Self {
        let properties =
            arena.list(stack.properties().map(|(name, value)| Property::new(name, &value, arena)));
        Self {
            item: arena.text(stack.item()),
            count: stack.count(),
            properties: properties.as_ptr(),
            property_count: properties.len(),
        }
    }
}

impl Property {
    fn new(name: &str, value: &lootsmith::Value, arena: &Arena) -> Self {
        let r#type = if value.as_bool().is_some() {
            PropertyType::Bool
        } else if value.as_i64().is_some() {
            PropertyType::Int
        } else if value.as_f64().is_some() {
            PropertyType::Float
        } else {
            PropertyType::Text
        };
        Self {
            name: arena.text(name),
            r#type,
            as_bool: value.as_bool().unwrap_or(false),
            as_int: value.as_i64().unwrap_or(0),
            as_float: value.as_f64().unwrap_or(0.0),
            as_text: arena.optional_text(value.as_str()),
        }
    }
}

impl Change {
    fn new(change: &lootsmith::Change, arena: &Arena) -> Option<Self> {
        let (kind, id) = match change {
            lootsmith::Change::StatusGranted(id) => (ChangeKind::StatusGranted, id),
            lootsmith::Change::StatusEnded(id) => (ChangeKind::StatusEnded, id),
            lootsmith::Change::AchievementUnlocked(id) => (ChangeKind::AchievementUnlocked, id),
            _ => return None,
        };
        Some(Self { kind, id: arena.text(id) })
    }
}

impl TraceLine {
    fn new(line: &lootsmith::TraceLine, arena: &Arena) -> Self {
        Self {
            depth: line.depth(),
            kind: arena.text(line.kind()),
            text: arena.text(line.text()),
            file: arena.optional_text(line.file()),
            line: line.line().unwrap_or(0),
        }
    }
}
