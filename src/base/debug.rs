//! `Debug` for the public types whose insides are buffers and tables, of no use to a reader.

/// Shows the type's name, and any facts about `$this` that are listed.
macro_rules! debug_as {
    ($type:ty, $name:literal $(, |$this:ident| $($fact:ident: $value:expr),+)?) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let shown = &mut f.debug_struct($name);
                $(
                    let $this = self;
                    $(shown.field(stringify!($fact), &$value);)+
                )?
                shown.finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use debug_as;
