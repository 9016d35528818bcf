//! A position as a few words: its key. Two positions that differ only in which of some alike pieces is
//! which have the same one.

use super::classes::PieceClass;
use super::position::{CellId, Displacement, GONE, PieceMove};
use crate::base::{low_bits, ones};

/// The index of an anchor that a class cannot have.
const DEAD: u16 = u16::MAX;

/// Some bits of one word of a key.
#[derive(Clone, Copy, Default)]
struct BitField {
    word: usize,
    shift: u32,
    mask: u64,
}

impl BitField {
    #[inline(always)]
    fn get(self, key: &[u64]) -> u64 {
        key[self.word] >> self.shift & self.mask
    }

    #[inline(always)]
    fn set(self, key: &mut [u64], value: u64) {
        key[self.word] = key[self.word] & !(self.mask << self.shift) | value << self.shift;
    }
}

struct PackedClass {
    first: usize,
    end: usize,
    /// The anchor with each index. If its pieces can be taken off, the last is [`GONE`].
    anchors: Vec<CellId>,
    /// The index of each cell, and then that of [`GONE`].
    indices: Vec<u16>,
    /// If it has a bit for each anchor, the place of the first. Otherwise each piece has a field for its
    /// index, and those are in order.
    set: Option<usize>,
}

impl PackedClass {
    #[inline(always)]
    fn index(&self, anchor: CellId) -> u16 {
        self.indices[usize::from(anchor).min(self.indices.len() - 1)]
    }

    /// How many bits it has as a set.
    #[inline(always)]
    fn bits(&self) -> usize {
        self.anchors.len() - usize::from(self.index(GONE) != DEAD)
    }

    #[inline(always)]
    fn toggle(&self, first_bit: usize, anchor: CellId, key: &mut [u64]) {
        if anchor != GONE {
            let bit = first_bit + usize::from(self.index(anchor));
            key[bit / 64] ^= 1 << (bit % 64);
        }
    }
}

/// A piece whose class is no set.
struct FieldedPiece {
    piece: usize,
    field: BitField,
    /// Where its class begins in [`KeyLayout::anchors`].
    first: usize,
}

#[derive(Default)]
pub(super) struct KeyLayout {
    classes: Vec<PackedClass>,
    /// For each piece, the place of its class and its own field.
    pieces: Vec<(usize, BitField)>,
    fielded: Vec<FieldedPiece>,
    anchors: Vec<CellId>,
    /// The place of each class that is a set, and that of its first bit.
    sets: Vec<(usize, usize)>,
    state: BitField,
    pub(super) bits: usize,
}

/// The bits to flip in one word of a key.
pub(super) struct KeyChange {
    pub(super) word: usize,
    pub(super) bits: u64,
}

/// Adds a copy of `key` to `keys`, and gives the copy.
#[inline(always)]
pub(super) fn append<'a>(keys: &'a mut Vec<u64>, key: &[u64]) -> &'a mut [u64] {
    let first = keys.len();
    if let &[word] = key {
        keys.push(word)
    } else {
        keys.extend_from_slice(key)
    }
    &mut keys[first..]
}

fn bits_for(values: u64) -> usize {
    (u64::BITS - values.saturating_sub(1).leading_zeros()) as usize
}

impl KeyLayout {
    pub(super) fn new(classes: &[PieceClass], cells: usize, states: u64) -> Self {
        // Sets are quicker to change, so they are used wherever they cost no more words.
        let (least, quickest) =
            (Self::with(classes, cells, states, false), Self::with(classes, cells, states, true));
        if quickest.bits < 64 * least.words() { quickest } else { least }
    }

    fn with(classes: &[PieceClass], cells: usize, states: u64, prefers_sets: bool) -> Self {
        let mut layout = Self::default();
        layout.state = layout.field(bits_for(states));
        for (place, class) in classes.iter().enumerate() {
            let (count, mut anchors) = (class.pieces.len(), class.anchors.clone());
            anchors.extend(class.may_leave.then_some(GONE));
            let (width, mut indices) = (bits_for(anchors.len() as u64), vec![DEAD; cells + 1]);
            (0..)
                .zip(&anchors)
                .for_each(|(index, &anchor)| indices[usize::from(anchor).min(cells)] = index);
            let is_set = count > 1 && (prefers_sets || class.anchors.len() <= count * width);
            let set = is_set.then_some(layout.bits);
            layout.bits += if is_set { class.anchors.len() } else { 0 };
            for piece in class.pieces.clone() {
                let field = layout.field(if is_set { 0 } else { width });
                layout.pieces.push((place, field));
                if !is_set {
                    layout.fielded.push(FieldedPiece { piece, field, first: layout.anchors.len() });
                }
            }
            layout.anchors.extend(&anchors);
            layout.sets.extend(set.map(|first_bit| (place, first_bit)));
            layout.classes.push(PackedClass {
                first: class.pieces.start,
                end: class.pieces.end,
                anchors,
                indices,
                set,
            });
        }
        layout
    }

    /// Takes the next `width` bits that lie in one word.
    fn field(&mut self, width: usize) -> BitField {
        if width == 0 {
            return BitField::default();
        }
        if self.bits % 64 + width > 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let field = BitField {
            word: self.bits / 64,
            shift: (self.bits % 64) as u32,
            mask: low_bits(width),
        };
        self.bits += width;
        field
    }

    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        self.bits.div_ceil(64).max(1)
    }

    /// Whether the piece's class can have that anchor.
    #[inline(always)]
    pub(super) fn allows(&self, Displacement { piece, to }: Displacement) -> bool {
        self.classes[self.pieces[usize::from(piece)].0].index(to) != DEAD
    }

    /// Whether `word` can be unpacked, where keys have one word.
    #[inline]
    pub(super) fn is_key(&self, word: u64) -> bool {
        let fits = |class: &PackedClass| match class.set {
            Some(first_bit) => {
                let (count, pieces) = (
                    (word >> first_bit & low_bits(class.bits())).count_ones(),
                    class.end - class.first,
                );
                count as usize == pieces || (count as usize) < pieces && class.index(GONE) != DEAD
            }
            None => (class.first..class.end)
                .all(|it| self.pieces[it].1.get(&[word]) < class.anchors.len() as u64),
        };
        word >> self.bits == 0 && self.classes.iter().all(fits)
    }

    /// Fills in `at`, and gives the state.
    #[inline(always)]
    pub(super) fn unpack(&self, key: &[u64], at: &mut [CellId]) -> u64 {
        for &FieldedPiece { piece, field, first } in &self.fielded {
            at[piece] = self.anchors[first + field.get(key) as usize];
        }
        for &(class, first_bit) in &self.sets {
            let class = &self.classes[class];
            let bits = first_bit..first_bit + class.bits();
            let mut piece = class.first;
            for (word, &held) in
                key[..bits.end.div_ceil(64)].iter().enumerate().skip(bits.start / 64)
            {
                let own = low_bits((bits.end - 64 * word).min(64))
                    & !low_bits(bits.start.saturating_sub(64 * word));
                for bit in ones(held & own) {
                    at[piece] = class.anchors[64 * word + bit - first_bit];
                    piece += 1;
                }
            }
            at[piece..class.end].fill(GONE);
        }
        self.state.get(key)
    }

    /// Makes `key` that of a position, and puts the alike pieces of `at` in order. It says false if one
    /// is at an anchor that its class cannot have.
    pub(super) fn pack(&self, at: &mut [CellId], state: u64, key: &mut [u64]) -> bool {
        key.fill(0);
        self.state.set(key, state);
        for class in &self.classes {
            at[class.first..class.end].sort_unstable();
            for (piece, &anchor) in (class.first..class.end).zip(&at[class.first..]) {
                match (class.index(anchor), class.set) {
                    (DEAD, _) => return false,
                    (_, Some(first_bit)) => class.toggle(first_bit, anchor, key),
                    (index, None) => self.pieces[piece].1.set(key, index.into()),
                }
            }
        }
        true
    }

    /// Changes `key`, which is that of the pieces `at`, to the one after a move. It says false as
    /// [`Self::pack`] does. `spare` is only a buffer.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        (made, others): (&PieceMove, &[Displacement]),
        at: &[CellId],
        spare: &mut [CellId],
        key: &mut [u64],
    ) -> bool {
        let mover = Displacement { to: made.rests_at, ..made.mover };
        if self.state.mask != 0 {
            self.state.set(key, made.state);
        }
        if made.others.is_empty() {
            return self.displace(mover, at, key);
        }
        let class_of = |it: Displacement| self.pieces[usize::from(it.piece)].0;
        match *made.others(others) {
            [other]
                if class_of(other) != class_of(mover)
                    || self.classes[class_of(other)].set.is_some() =>
            {
                self.displace(other, at, key) && self.displace(mover, at, key)
            }
            _ => {
                spare.copy_from_slice(at);
                made.apply(others, spare);
                self.pack(spare, made.state, key)
            }
        }
    }

    /// What a move from `from` does to every key, if that is the same for all and lies in one word.
    pub(super) fn change(
        &self,
        from: CellId,
        Displacement { piece, to }: Displacement,
    ) -> Option<KeyChange> {
        let (class, field) = self.pieces[usize::from(piece)];
        let class = &self.classes[class];
        let [from, to] = [from, to].map(|anchor| usize::from(class.index(anchor)));
        let Some(first_bit) = class.set else {
            let bits = ((from ^ to) as u64) << field.shift;
            return (class.end - class.first == 1).then_some(KeyChange { word: field.word, bits });
        };
        let [from, to] = [first_bit + from, first_bit + to];
        (from / 64 == to / 64)
            .then_some(KeyChange { word: to / 64, bits: 1 << (from % 64) ^ 1 << (to % 64) })
    }

    /// Moves one piece in `key`. No other of its class may have moved, unless that is a set.
    #[inline(always)]
    pub(super) fn displace(
        &self,
        Displacement { piece, to }: Displacement,
        at: &[CellId],
        key: &mut [u64],
    ) -> bool {
        let mut place = usize::from(piece);
        let class = &self.classes[self.pieces[place].0];
        let index = class.index(to);
        if index == DEAD {
            return false;
        }
        if let Some(first_bit) = class.set {
            class.toggle(first_bit, at[place], key);
            class.toggle(first_bit, to, key);
            return true;
        }
        // The pieces that it passes in the order each move over by one field.
        while place > class.first && at[place - 1] > to {
            self.pieces[place].1.set(key, class.index(at[place - 1]).into());
            place -= 1;
        }
        while place >= usize::from(piece) && place + 1 < class.end && at[place + 1] < to {
            self.pieces[place].1.set(key, class.index(at[place + 1]).into());
            place += 1;
        }
        self.pieces[place].1.set(key, index.into());
        true
    }
}
