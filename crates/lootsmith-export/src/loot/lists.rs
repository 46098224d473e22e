//! Builds a small node from all the lists that a script, a hook or `distinct` can give.
//!
//! The lists are sorted into a tree by their first part, their second part, and so on. Equal subtrees get the same
//! id, and parts that lead to the same subtree become one choice. For example, ten independent drops give 1,024 lists.
//! What follows the first drop is the same whether it dropped or not, so they become ten small choices again.

use super::{Loot, LootId, NOTHING, Stack, Store, Weighted, rounded_bits, width};
use crate::FxIndexMap;

/// Below this many forks the lists are written out, so that a long loop does not nest without end. It is enough for
/// as many independent draws as [`super::MOST_BRANCHES`] allows.
const MOST_FORKS: usize = 18;
const SMALL_CHOICE: usize = 3;

pub(crate) struct List {
    pub chance: f64,
    pub parts: Vec<LootId>,
}

/// The lists that go on in the same way after their next part.
#[derive(Default)]
struct Group {
    next_parts: Vec<Weighted>,
    /// How many ways there are to go on.
    tail_count: usize,
}

impl Store {
    pub fn one_of_lists(&mut self, mut lists: Vec<List>) -> LootId {
        self.steps += lists.len() as u64;
        lists.sort_by(|a, b| a.parts.cmp(&b.parts));
        lists.dedup_by(|later, kept| {
            let is_equal = later.parts == kept.parts;
            if is_equal {
                kept.chance += later.chance;
            }
            is_equal
        });
        let mut parts = lists.iter().flat_map(|list| &list.parts);
        let first = parts.next();
        // A loop of one drop reads best as a choice of how many.
        let forks_left = if parts.all(|part| Some(part) == first) { 0 } else { MOST_FORKS };
        self.tails(&lists, 0, forks_left)
    }

    /// As [`Self::choice`], but equally likely counts of one item become a range.
    pub fn choice_with_ranges(&mut self, options: Vec<Weighted>) -> LootId {
        let mut joined = Vec::new();
        let mut by_kind = FxIndexMap::<_, Vec<WeightedStack>>::default();
        for option in options {
            if let Loot::Stack(stack) = &*self.get(option.loot) {
                let kind = by_kind.entry((stack.item, stack.properties.clone())).or_default();
                kind.push(WeightedStack { weight: option.weight, stack: stack.clone() });
            } else {
                joined.push(option);
            }
        }
        let mut ranges = Vec::new();
        for mut stacks in by_kind.into_values() {
            stacks.sort_by_key(|each| each.stack.count);
            stacks.dedup_by(|later, kept| kept.extend_by(later));
            for WeightedStack { weight, stack } in stacks {
                ranges.push(Weighted { weight, loot: self.add(Loot::Stack(stack)) });
            }
        }
        self.choice(ranges.into_iter().chain(joined))
    }

    /// The lists are sorted and differ, and they agree before `start`.
    fn tails(&mut self, lists: &[List], start: usize, forks_left: usize) -> LootId {
        let (Some(first), Some(last)) = (lists.first(), lists.last()) else { return NOTHING };
        if forks_left == 0 {
            let tail = |list: &List| Weighted { weight: list.chance, loot: self.all(&list.parts[start..]) };
            let options: Vec<_> = lists.iter().map(tail).collect();
            return self.choice(options);
        }
        let pairs = first.parts[start..].iter().zip(&last.parts[start..]);
        let mut parts: Vec<_> = pairs.take_while(|(a, b)| a == b).map(|(part, _)| *part).collect();
        if lists.len() > 1 {
            parts.push(self.fork(lists, start + parts.len(), forks_left - 1));
        }
        self.all(&parts)
    }

    fn fork(&mut self, lists: &[List], position: usize, forks_left: usize) -> LootId {
        let mut options = Vec::new();
        let mut list_count = 0;
        let mut groups = FxIndexMap::<LootId, Group>::default();
        for same_next in lists.chunk_by(|a, b| a.parts.get(position) == b.parts.get(position)) {
            let weight = same_next.iter().map(|list| list.chance).sum();
            if let Some(&next) = same_next[0].parts.get(position) {
                let group = groups.entry(self.tails(same_next, position + 1, forks_left)).or_default();
                group.next_parts.push(Weighted { weight, loot: next });
                group.tail_count = same_next.len();
            } else {
                options.push(Weighted { weight, loot: NOTHING });
                list_count = 1;
            }
        }
        // An optional part has a longer tail than the parts after it, so those are done first.
        groups.reverse();
        groups.sort_by(|_, a, _, b| a.tail_count.cmp(&b.tail_count));
        for (tail, Group { mut next_parts, tail_count }) in groups {
            let is_optional = list_count == tail_count && self.flat_choice(&options) == tail;
            list_count += tail_count * next_parts.len();
            if is_optional {
                let weight = options.drain(..).map(|option| option.weight).sum();
                next_parts.push(Weighted { weight, loot: NOTHING });
            }
            let weight = next_parts.iter().map(|part| part.weight).sum();
            let next = self.choice_with_ranges(next_parts);
            options.insert(0, Weighted { weight, loot: self.all(&[next, tail]) });
        }
        self.flat_choice(&options)
    }

    /// As [`Self::choice`], but a small choice among the options does not become a table of its own.
    fn flat_choice(&mut self, options: &[Weighted]) -> LootId {
        let mut flat = Vec::new();
        for option in options {
            match &*self.get(option.loot) {
                Loot::Choice(branches) if branches.len() <= SMALL_CHOICE => {
                    for branch in branches {
                        flat.push(Weighted { weight: option.weight * branch.share, loot: branch.loot });
                    }
                }
                _ => flat.push(*option),
            }
        }
        self.choice(flat)
    }
}

struct WeightedStack {
    weight: f64,
    stack: Stack,
}

impl WeightedStack {
    /// False, with nothing changed, unless the other one continues this range.
    fn extend_by(&mut self, other: &Self) -> bool {
        let continues = other.stack.count.min - 1 == self.stack.count.max
            && other.weight_of_each() == self.weight_of_each();
        if continues {
            self.weight += other.weight;
            self.stack.count.max = other.stack.count.max;
        }
        continues
    }

    fn weight_of_each(&self) -> u64 {
        rounded_bits(self.weight / width(self.stack.count) as f64)
    }
}
