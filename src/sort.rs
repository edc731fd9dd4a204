//! Stable sorting with one copy of the algorithm. The standard library makes another, of 8 KB, for each place that
//! sorts, and a browser has to fetch them all.

use std::cmp::Ordering;

pub trait Order<T> {
    /// As `sort_by`.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if self.len() < 2 {
            return;
        }
        let mut sources = places_in_order(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        // Each cycle of the permutation is followed once, and a place that is settled becomes its own source.
        for start in 0..self.len() {
            let mut place = start;
            while sources[place] != start {
                let source = std::mem::replace(&mut sources[place], place);
                self.swap(place, source);
                place = source;
            }
            sources[place] = place;
        }
    }
}

fn places_in_order(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..len).collect();
    places.sort_by(|one, other| compare(*one, *other));
    places
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_sorts_as_the_standard_library_does(mut items: Vec<(u8, u16)>) {
        let mut expected = items.clone();
        expected.sort_by_key(|(key, _)| key % 8);
        items.order_by_key(|(key, _)| key % 8);
        assert_eq!(items, expected);
    }
}
