//! Named things in the order of their definition, each reachable by name or by a typed number.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The position of an entry in its [`Registry`].
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

impl Id for usize {
    fn from_index(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(ItemId, TableId, StatusId, InputId, PropertyId);

#[derive(Clone, Debug)]
pub struct Registry<I, T> {
    entries: IndexMap<Box<str>, T, FxBuildHasher>,
    id: PhantomData<I>,
}

impl<I, T> Default for Registry<I, T> {
    fn default() -> Self {
        Self { entries: IndexMap::default(), id: PhantomData }
    }
}

impl<I: Id, T> Registry<I, T> {
    /// A name that is already here keeps its id.
    pub fn insert(&mut self, name: &str, value: T) -> I {
        I::from_index(self.entries.insert_full(name.into(), value).0)
    }

    pub fn reserve(&mut self, additional: usize) {
        self.entries.reserve(additional);
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.entries.get_index_of(name).map(I::from_index)
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.entries.get(name)
    }

    pub fn name(&self, id: I) -> &str {
        self.entries.get_index(id.index()).map_or("", |(name, _)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.entries.keys().map(AsRef::as_ref)
    }

    pub fn ids(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.entries.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &str, &T)> {
        self.entries.iter().enumerate().map(|(index, (name, value))| (I::from_index(index), &**name, value))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<I: Id, T> Index<I> for Registry<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.entries[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Registry<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.entries[id.index()]
    }
}
