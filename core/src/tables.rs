//! Tables that are computed from the parameters on first use, and then shared by every thread.

use crate::field::counting::uncounted;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{OnceLock, PoisonError, RwLock};

pub trait Table: Send + Sync + 'static {
    /// The size of the field elements that it stores.
    fn bytes(&self) -> usize;
}

/// Rust has no generic statics, so a table is found by its type, which names the prime and back end,
/// and by a few numbers.
type Key = (TypeId, [usize; 3]);

static TABLES: RwLock<BTreeMap<Key, &'static (dyn Any + Send + Sync)>> = RwLock::new(BTreeMap::new());

thread_local! {
    static USED: RefCell<Option<BTreeMap<Key, usize>>> = const { RefCell::new(None) };
}

/// The table of this type and variant. `build` runs once, and its cost is not counted.
pub fn table<T: Table>(variant: [usize; 3], build: impl FnOnce() -> T) -> &'static T {
    let key = (TypeId::of::<T>(), variant);
    let slot = slot(key, || Box::leak(Box::new(OnceLock::<T>::new())));
    let slot: &OnceLock<T> = slot.downcast_ref().expect("the key holds the type");
    let table = slot.get_or_init(|| {
        let used = USED.take();
        let table = uncounted(build);
        USED.set(used);
        table
    });
    USED.with_borrow_mut(|used| used.as_mut().map(|used| used.insert(key, table.bytes())));
    table
}

fn slot(key: Key, empty: fn() -> &'static (dyn Any + Send + Sync)) -> &'static (dyn Any + Send + Sync) {
    let found = TABLES.read().unwrap_or_else(PoisonError::into_inner).get(&key).copied();
    found.unwrap_or_else(|| *TABLES.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(empty))
}

/// Runs `work`, and returns the size of the tables that it read on this thread.
pub fn table_bytes(work: impl FnOnce()) -> usize {
    let outer = USED.replace(Some(BTreeMap::new()));
    work();
    let used = USED.replace(outer).unwrap_or_default();
    USED.with_borrow_mut(|outer| outer.as_mut().map(|outer| outer.extend(&used)));
    used.values().sum()
}
