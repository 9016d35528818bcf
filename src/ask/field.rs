//! What is known of a question before it is asked: its name, its ends and the fields of its answer.

pub(crate) struct Ask {
    pub(crate) name: &'static str,
    pub(crate) fields: &'static [FieldSpec],
    /// The fields that are worked out only if they are asked for.
    pub(crate) on_request: &'static [&'static str],
    pub(crate) ends: Ends,
    /// Whether a strategy does the work.
    pub(crate) searches: bool,
    /// Whether a later formula can read a number for each cell, as `NAME[cell]`.
    pub(crate) is_indexed: bool,
    /// Whether it reads the cells' `.value` itself, and so needs the case even with no formulas.
    pub(crate) reads_values: bool,
}

/// Where the mover of a question begins and ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ends {
    /// Nothing moves.
    NoMover,
    /// The question is about all of the mover's cells at once.
    Everywhere,
    /// It has any number of starts, which may be none.
    AnyStarts,
    Starts,
    StartsAndGoals,
    /// Several pieces move, from where they stand.
    Position,
    PositionAndGoal,
    /// Nothing moves, but pieces are added.
    Placement,
    /// It has any starts and goals, and with none it may begin or end anywhere.
    Tour,
}

pub(crate) struct FieldSpec {
    pub(crate) name: &'static str,
    pub(crate) kind: FieldType,
    /// How text for people gives it, as in `{} cell(s) reached`. A list gives its length, a record its
    /// first entry, and a truth puts `not` before it or nothing.
    pub(crate) phrase: Option<&'static str>,
}

/// What a field holds, as a later formula sees it.
#[derive(Clone, Copy)]
pub(crate) enum FieldType {
    Number,
    Numbers,
    Text,
    Texts,
    Cells,
    /// A number for each cell, in rows.
    Grid,
    Record,
    Records,
}

/// A field, by its place among those of its question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Field(pub(super) u8);

/// Declares the fields of a question once. It gives their enum, and their table for [`Ask::fields`].
macro_rules! fields {
    ($own:ident { $($variant:ident = $name:literal: $kind:ident $(=> $phrase:literal)?,)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum $own { $($variant),* }

        impl $own {
            const ALL: &[$crate::ask::field::FieldSpec] = &[$($crate::ask::field::FieldSpec {
                name: $name,
                kind: $crate::ask::FieldType::$kind,
                phrase: [$(Some($phrase),)? None][0],
            }),*];

            #[inline]
            fn of(field: $crate::ask::Field) -> Self {
                [$(Self::$variant),*][usize::from(field.0)]
            }
        }

        impl From<$own> for $crate::ask::Field {
            #[inline]
            fn from(field: $own) -> Self {
                Self(field as u8)
            }
        }
    };
}
pub(super) use fields;

impl Ask {
    /// A question that needs no strategy, is not indexed, and gives all its `fields` unasked.
    pub(super) const fn new(name: &'static str, fields: &'static [FieldSpec], ends: Ends) -> Self {
        Self {
            name,
            fields,
            on_request: &[],
            ends,
            searches: false,
            is_indexed: false,
            reads_values: false,
        }
    }

    #[inline]
    pub(crate) fn has_goals(&self) -> bool {
        matches!(self.ends, Ends::StartsAndGoals | Ends::PositionAndGoal)
    }

    /// Whether it is about several pieces.
    pub(crate) fn is_of_positions(&self) -> bool {
        matches!(self.ends, Ends::Position | Ends::PositionAndGoal)
    }

    /// Whether its answer may be that there is no path, placement or tour.
    pub(crate) fn can_fail(&self) -> bool {
        self.has_goals() && self.searches || self.is_solved()
    }

    /// Whether a [`Solver`](crate::Solver) does the work.
    pub(crate) fn is_solved(&self) -> bool {
        matches!(self.ends, Ends::Placement | Ends::Tour)
    }

    pub(crate) fn each_field(&self) -> impl Iterator<Item = (Field, &'static FieldSpec)> + use<> {
        self.fields.iter().zip(0..).map(|(spec, place)| (Field(place), spec))
    }

    pub(crate) fn field(&self, name: &str) -> Option<Field> {
        self.each_field().find(|(_, spec)| spec.name == name).map(|(field, _)| field)
    }

    pub(crate) fn spec(&self, field: Field) -> &'static FieldSpec {
        &self.fields[usize::from(field.0)]
    }

    /// The usual fields that one entry of a table can give, as a value or as a length.
    pub(crate) fn brief_fields(&self) -> Fields {
        let is_brief = |spec: &FieldSpec| {
            spec.phrase.is_some() || matches!(spec.kind, FieldType::Number | FieldType::Text)
        };
        let usual = self.usual_fields();
        let brief = self.each_field().filter(|(field, spec)| usual.has(*field) && is_brief(spec));
        brief.map(|(field, _)| field).collect()
    }

    /// The fields whose names are words of `text`, in quotes or not.
    pub(crate) fn fields_in(&self, text: &str) -> Fields {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter_map(|word| self.field(word)).collect()
    }

    /// The fields of a query that does not choose its own.
    pub(crate) fn usual_fields(&self) -> Fields {
        let usual = self.each_field().filter(|(_, spec)| !self.on_request.contains(&spec.name));
        usual.map(|(field, _)| field).collect()
    }
}

/// Some fields of one question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fields(u64);

impl Fields {
    #[inline]
    pub(crate) fn has(self, field: impl Into<Field>) -> bool {
        self.0 >> field.into().0 & 1 != 0
    }

    #[inline]
    pub(crate) fn any(self, fields: impl IntoIterator<Item = impl Into<Field>>) -> bool {
        self.0 & Self::from_iter(fields).0 != 0
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl<F: Into<Field>> FromIterator<F> for Fields {
    #[inline]
    fn from_iter<I: IntoIterator<Item = F>>(fields: I) -> Self {
        Self(fields.into_iter().fold(0, |set, field| set | 1 << field.into().0))
    }
}
