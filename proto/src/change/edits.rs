//! Encodes which items have left a list and which have entered it. Each edit is a triple: how many
//! items to keep, to remove and to insert.

use std::mem::take;

use super::{MalformedChange, corrections::CorrectionWriter, item::Item};

/// The most items that edits may leave in a list. Real frames have far fewer. Without a limit, a
/// series of malformed changes could grow a frame for ever.
pub const MAX_ITEMS: usize = 1 << 16;

/// Returns the edits that turn `old` into `new`, and the items that they insert. The differences in
/// the items that stay are written to `corrections`.
pub fn diff_list<T: Item<N>, const N: usize>(
    old: Vec<T>,
    mut new: &[T],
    corrections: &mut CorrectionWriter,
) -> (Vec<u32>, Vec<T>) {
    let mut edits = EditWriter { triples: Vec::new(), inserted: Vec::new(), kept: 0, removed: 0 };
    for mut item in old {
        let old_numbers = item.numbers();
        let place = new.iter().position(|other| other.is_same(&item)).filter(|&place| {
            item.set_numbers(new[place].numbers());
            item == new[place]
        });
        if let Some(place) = place {
            corrections.compare(&old_numbers, &item.numbers());
            edits.end_edit(&new[..place]);
            edits.kept += 1;
            new = &new[place + 1..];
        } else {
            // A removed item still has its place among the numbers.
            corrections.compare(&old_numbers, &old_numbers);
            edits.removed += 1;
        }
    }
    edits.end_edit(new);
    (edits.triples, edits.inserted)
}

struct EditWriter<T> {
    triples: Vec<u32>,
    inserted: Vec<T>,
    /// How many items have been kept since the last triple.
    kept: u32,
    /// How many items have been removed since the last item that was kept.
    removed: u32,
}

impl<T: Clone> EditWriter<T> {
    /// Writes a triple, unless there is nothing to remove or insert.
    fn end_edit(&mut self, inserted: &[T]) {
        if self.removed > 0 || !inserted.is_empty() {
            let triple = [take(&mut self.kept), take(&mut self.removed), inserted.len() as u32];
            self.triples.extend(triple);
            self.inserted.extend_from_slice(inserted);
        }
    }
}

/// Applies edits to a list. They must insert all of `inserted`.
pub fn apply_edits<T>(
    list: &mut Vec<T>,
    edits: &[u32],
    inserted: Vec<T>,
) -> Result<(), MalformedChange> {
    let (triples, []) = edits.as_chunks::<3>() else { return Err(MalformedChange) };
    let mut old = take(list).into_iter();
    let mut inserted = inserted.into_iter();
    for triple in triples {
        let [keep, remove, insert] = triple.map(|count| count as usize);
        if keep.saturating_add(remove) > old.len() || insert > inserted.len() {
            return Err(MalformedChange);
        }
        list.extend(old.by_ref().take(keep));
        old.by_ref().take(remove).for_each(drop);
        list.extend(inserted.by_ref().take(insert));
    }
    list.extend(old);
    if inserted.len() == 0 && list.len() <= MAX_ITEMS { Ok(()) } else { Err(MalformedChange) }
}
