//! A value for each of some keys, where a step changes few and taking it back copies none.

/// The place of the value that every key has at first.
pub const BOTTOM: usize = 0;

/// New values are pushed, and each key holds the place of its newest.
pub struct UndoStack<T, const KEYS: usize> {
    places: [u16; KEYS],
    values: Vec<T>,
    /// For each value, its key and the place of the one that it replaced.
    replaced: Vec<(u16, u16)>,
    top: usize,
}

impl<T: Copy, const KEYS: usize> UndoStack<T, KEYS> {
    pub fn new(bottom: T) -> Self {
        UndoStack {
            places: [BOTTOM as u16; KEYS],
            values: vec![bottom],
            replaced: vec![(0, 0)],
            top: BOTTOM + 1,
        }
    }

    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    /// By key: its newest value.
    #[inline(always)]
    pub fn newest<'a>(&'a self) -> impl Fn(usize) -> &'a T + Copy {
        let (places, values) = (&self.places, &self.values[..]);
        #[inline(always)]
        move |key| &values[usize::from(places[key % KEYS])]
    }

    /// Forgets what was pushed since the stack was this high.
    #[inline(always)]
    pub fn rewind(&mut self, top: usize) {
        for &(key, place) in self.replaced[top..self.top].iter().rev() {
            self.places[usize::from(key) % KEYS] = place;
        }
        self.top = top;
    }

    /// Begins to push values, with room for `count`.
    #[inline(always)]
    pub fn frame(&mut self, count: usize) -> StackFrame<'_, T, KEYS> {
        if self.values.len() < self.top + count {
            self.values.resize(self.top + count, self.values[BOTTOM]);
            self.replaced.resize(self.top + count, (0, 0));
        }
        let (below, above) = self.values.split_at_mut(self.top);
        StackFrame {
            below,
            above: &mut above[..count],
            replaced: &mut self.replaced[self.top..][..count],
            places: &mut self.places,
            top: &mut self.top,
            count: 0,
        }
    }
}

/// The values that one step pushes. They join the stack when this is dropped.
pub struct StackFrame<'a, T, const KEYS: usize> {
    /// The older values, by place.
    pub below: &'a [T],
    /// The new ones, in the order of their keys' [`StackFrame::push`]. They are for the caller to write.
    pub above: &'a mut [T],
    pub count: usize,
    replaced: &'a mut [(u16, u16)],
    places: &'a mut [u16; KEYS],
    top: &'a mut usize,
}

impl<T, const KEYS: usize> StackFrame<'_, T, KEYS> {
    /// Gives the key the next new value, and returns the place of its old one.
    #[inline(always)]
    pub fn push(&mut self, key: usize) -> u16 {
        let old = std::mem::replace(&mut self.places[key % KEYS], (self.below.len() + self.count) as u16);
        self.replaced[self.count] = (key as u16, old);
        self.count += 1;
        old
    }

    /// The same, unless the key has a new value already. Then it changes nothing, and returns that value's place.
    #[inline(always)]
    pub fn push_once(&mut self, key: usize) -> u16 {
        let place = &mut self.places[key % KEYS];
        let (old, is_first) = (*place, usize::from(*place) < self.below.len());
        *place = std::hint::select_unpredictable(is_first, (self.below.len() + self.count) as u16, old);
        self.replaced[self.count] = (key as u16, old);
        self.count += usize::from(is_first);
        old
    }

    /// Each old value with its new one.
    #[inline(always)]
    pub fn pairs(&mut self) -> impl Iterator<Item = (&T, &mut T)> {
        let below = self.below;
        self.replaced[..self.count]
            .iter()
            .map(move |&(_, old)| &below[usize::from(old)])
            .zip(&mut *self.above)
    }
}

impl<T, const KEYS: usize> Drop for StackFrame<'_, T, KEYS> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.top += self.count;
    }
}
